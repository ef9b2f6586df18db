use palcade::prelude::*;

struct Ball(Vec2);

impl App for Ball {
    fn tick(&mut self, tick: &mut Tick) {
        self.0 += tick.movement() * 2.0;
    }

    fn draw(&self, _blend: f32, out: &mut DrawList) {
        out.fill(Fill::circle(self.0, 8.0, colors::YELLOW));
        out.text(Text::new("Hello, 世界!", vec2(8.0, 8.0), colors::WHITE));
    }
}

fn main() -> Result<(), Error> {
    Setup::new("First", uvec2(320, 180)).run(|_| Ok(Ball(vec2(160.0, 90.0))))
}
