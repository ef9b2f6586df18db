//! The game that `docs/library.md` ends with. `cargo run --example gull`

use palcade::prelude::*;

const VIEW: UVec2 = uvec2(480, 270);
const FLAP: Action = Action::new("Flap").keys(0, &[Key::Space]).buttons(&[PadButton::South]);
const ROUND_TICKS: u32 = 30 * 60;

struct Gull {
    sky: Asset<Image>,
    wings: Asset<Sheet>,
    fish_image: Asset<Image>,
    bite: Asset<Sound>,
    white: u8,
    black: u8,
    position: Vec2,
    velocity: Vec2,
    fish: Vec<Vec2>,
    ticks_left: u32,
    score: u32,
    best: u32,
}

impl Gull {
    fn new(tick: &mut Tick) -> Result<Self, Error> {
        let palette = tick.assets.use_palette("palettes/harbour.gpl")?;
        let music = tick.assets.music("music/harbour.mid")?;
        tick.audio.play_music(&music);
        Ok(Self {
            sky: tick.assets.image("images/harbour_sky.1280x408.png")?,
            wings: tick.assets.sheet("images/gull.96x64.png")?,
            fish_image: tick.assets.image("images/fish.24x16.png")?,
            bite: tick.assets.sound("sounds/bite.wav")?,
            white: palette.nearest(Rgb::WHITE),
            black: palette.nearest(Rgb::BLACK),
            position: vec2(380.0, 100.0),
            velocity: Vec2::ZERO,
            fish: Vec::new(),
            ticks_left: ROUND_TICKS,
            score: 0,
            best: tick.store.get("best")?.unwrap_or(0),
        })
    }

    fn fly(&mut self, tick: &Tick) {
        self.velocity.x = tick.movement().x * 3.0;
        self.velocity.y = if tick.pressed(FLAP) { -3.5 } else { self.velocity.y + 0.12 };
        let next = (self.position + self.velocity).clamp(Vec2::ZERO, VIEW.as_vec2() - 16.0);
        self.velocity = next - self.position;
        self.position = next;
    }

    fn catch_fish(&mut self, tick: &mut Tick) {
        if tick.random.chance(0.03) {
            self.fish.push(vec2(-12.0, tick.random.range(30.0..240.0)));
        }
        for fish in &mut self.fish {
            fish.x += 2.0;
        }
        self.fish.retain(|fish| fish.x < 500.0);
        for fish in self.fish.extract_if(.., |fish| fish.distance(self.position) < 24.0) {
            self.score += 1;
            tick.play(&self.bite.pitch(1.0 + self.score as f32 / 50.0));
            tick.emit(Emitter::burst(40).at(fish).round().gradient(&[self.white]));
            tick.rumble(0, 0.4, 6);
        }
        self.best = self.best.max(self.score);
        tick.store.set("best", &self.best);
    }
}

impl App for Gull {
    fn tick(&mut self, tick: &mut Tick) {
        self.fly(tick);
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            self.catch_fish(tick);
        } else if tick.pressed(Button::Confirm) {
            self.ticks_left = ROUND_TICKS;
            self.score = 0;
        }
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        out.sprite(self.sky.at(Vec2::ZERO));
        for &fish in &self.fish {
            out.sprite(self.fish_image.centered(fish));
        }
        let frame = self.wings.frame(self.ticks_left as usize / 5 % 8);
        out.sprite(frame.centered(self.position - self.velocity * (1.0 - blend)));
        out.particles(Vec2::ZERO, blend);

        out.begin_hud();
        let status = match self.ticks_left.div_ceil(60) {
            0 => format!("{} fish! The best is {}.\nEnter or A plays again.", self.score, self.best),
            seconds => format!("{} fish   {seconds} s", self.score),
        };
        let text = Text::new(status, vec2(240.0, 8.0), self.white);
        out.text(text.align(Align::Center).outline(self.black));
    }
}

fn setup() -> Setup {
    Setup::new("Gull", VIEW).assets(palcade::assets!("$CARGO_MANIFEST_DIR/assets/saltwind")).action(FLAP)
}

fn main() -> Result<(), Error> {
    setup().run(Gull::new)
}

#[test]
fn a_fish_that_is_caught_is_heard_and_counted() -> Result<(), Error> {
    let mut game = setup().headless(Gull::new)?;
    game.tap(FLAP);
    game.run(10)?;
    assert!(game.app().position.y < 100.0);

    let beak = game.app().position;
    game.app_mut().fish.push(beak);
    game.run(1)?;
    assert!(game.audio().played(&game.app().bite));
    assert_eq!(game.emitters().len(), 1);
    assert_eq!(game.store().get("best")?, Some(1));
    assert_eq!(game.screenshot()?.size, VIEW);
    Ok(())
}
