//! A whole game: steer a lantern to the sparks, by keys or pad. `cargo run --example own_game`

use palcade::draw::{Atlas, DrawList, Emitter, Fill, ImageId, Sprite};
use palcade::glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use palcade::kit::{self, App, Button, Error, Sound, Tick};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const VIEW: UVec2 = uvec2(320, 180);
const LANTERN: [&str; 8] =
    ["00033000", "02222220", "22211222", "22111122", "22111122", "22211222", "02222220", "00033000"];

struct Lantern {
    image: ImageId,
    chime: Sound,
    at: IVec2,
    spark: IVec2,
    score: i32,
}

impl Lantern {
    fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let index_at = |x: u32, y: u32| LANTERN[y as usize].as_bytes()[x as usize] - b'0';
        let group = atlas.group();
        let image = atlas.add(&group, &IndexedImage::from_fn(uvec2(8, 8), Transparency::Key(0), index_at))?;
        let chime = Sound::new(
            22_050,
            (0..6000).map(|at| ((at as f32 / 4.0).sin() * (6000 - at) as f32) as i16).collect(),
        );
        Ok(Self { image, chime, at: ivec2(40, 90), spark: ivec2(200, 90), score: 0 })
    }
}

impl App for Lantern {
    fn tick(&mut self, tick: &mut Tick) {
        let axis = |less, more| i32::from(tick.held(more)) - i32::from(tick.held(less));
        let way = ivec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        self.at = (self.at + 2 * way).clamp(IVec2::ZERO, VIEW.as_ivec2());
        if self.at.distance_squared(self.spark) < 64 {
            let mut burst = Emitter::default();
            (burst.position, burst.count, burst.colors, burst.round) = (self.spark, 200, [1, 3], true);
            tick.emit(burst);
            tick.play(&self.chime);
            self.score += 1;
            self.spark = (self.spark + ivec2(137, 71)) % (VIEW.as_ivec2() - 20) + 10;
        }
    }

    fn palette(&self) -> Palette {
        Palette::new(&[0x101828, 0xFFE9A0, 0xD8402A, 0xC8962E].map(Rgb::from_u32))
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        out.set_background(out.palette()[0]);
        out.fill(Fill::new(Vec2::splat(4.0), Vec2::new(4.0 * self.score as f32, 3.0), 3));
        out.fill(Fill::new(self.spark.as_vec2() - 1.0, Vec2::splat(3.0), 1));
        out.sprite(Sprite::new(self.image, self.at.as_vec2() - 4.0));
        out.particles(Vec2::ZERO, blend);
    }
}

fn main() -> Result<(), Error> {
    kit::run("Lantern", VIEW, Lantern::new)
}

#[test]
fn reaching_the_spark_scores() {
    let (mut game, mut tick) =
        (Lantern::new(&mut Atlas::default()).unwrap(), Tick::default().then(&[Button::Right]));
    (0..80).for_each(|_| game.tick(&mut tick));
    assert_eq!(game.score, 1);
}
