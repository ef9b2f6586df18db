//! A whole game: steer a lantern to the sparks, by keys or pad. `cargo run --example own_game`

use palcade::draw::{Atlas, DrawList, Emitter, Fill, ImageId, Sprite};
use palcade::glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use palcade::kit::{self, App, Button, Error, Sound, Tick};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const VIEW: UVec2 = uvec2(320, 180);
/// The night, then the lantern's flame, paper and brass.
const COLORS: [u32; 4] = [0x101828, 0xFFE9A0, 0xD8402A, 0xC8962E];
const FLAME: u8 = 1;
const BRASS: u8 = 3;
/// Each digit is an index of the palette.
const LANTERN: [&str; 8] =
    ["00033000", "02222220", "22211222", "22111122", "22111122", "22211222", "02222220", "00033000"];
const SPEED_PX: i32 = 2;
const REACH_PX: i32 = 8;

struct Lantern {
    image: ImageId,
    chime: Sound,
    position: IVec2,
    spark: IVec2,
    score: i32,
}

impl Lantern {
    fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let index_at = |x: u32, y: u32| LANTERN[y as usize].as_bytes()[x as usize] - b'0';
        let picture = IndexedImage::from_fn(uvec2(8, 8), Transparency::Key(0), index_at);
        let group = atlas.group();
        let image = atlas.add(&group, &picture)?;
        Ok(Self { image, chime: chime(), position: ivec2(40, 90), spark: ivec2(200, 90), score: 0 })
    }
}

/// A sine wave that fades out.
fn chime() -> Sound {
    const SAMPLES: i32 = 6000;
    let sample_at = |at: i32| ((at as f32 / 4.0).sin() * (SAMPLES - at) as f32) as i16;
    Sound::new(22_050, (0..SAMPLES).map(sample_at).collect())
}

impl App for Lantern {
    fn tick(&mut self, tick: &mut Tick) {
        let axis = |negative, positive| i32::from(tick.held(positive)) - i32::from(tick.held(negative));
        let direction = ivec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        self.position = (self.position + SPEED_PX * direction).clamp(IVec2::ZERO, VIEW.as_ivec2());

        if self.position.distance_squared(self.spark) < REACH_PX * REACH_PX {
            tick.emit(Emitter::burst(200).at(self.spark).colors(FLAME..=BRASS).round());
            tick.play(&self.chime);
            self.score += 1;
            self.spark = (self.spark + ivec2(137, 71)) % (VIEW.as_ivec2() - 20) + 10;
        }
    }

    fn palette(&self) -> Palette {
        Palette::new(&COLORS.map(Rgb::from_u32))
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        out.set_background(out.palette()[0]);
        let score_bar = Vec2::new(4.0 * self.score as f32, 3.0);
        out.fill(Fill::new(Vec2::splat(4.0), score_bar, BRASS));
        out.fill(Fill::new(self.spark.as_vec2() - 1.0, Vec2::splat(3.0), FLAME));
        out.sprite(Sprite::new(self.image, self.position.as_vec2() - 4.0));
        out.particles(Vec2::ZERO, blend);
    }
}

fn main() -> Result<(), Error> {
    kit::run("Lantern", VIEW, Lantern::new)
}

#[test]
fn reaching_the_spark_scores_with_a_chime_and_a_burst() -> Result<(), Error> {
    let mut game = kit::Setup::new("Lantern", VIEW).headless(|tick| Lantern::new(tick.assets.atlas()))?;
    game.hold(Button::Right);
    game.run_until(80, |game| game.app().score == 1)?;
    assert!(game.audio().played(&game.app().chime));
    assert_eq!(game.emitters().len(), 1);
    Ok(())
}
