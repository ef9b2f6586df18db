//! One picture that never changes: its colours cycle, and Enter swaps them. `cargo run --example palettes`

use palcade::draw::{Atlas, DrawList, ImageId, Sprite};
use palcade::glam::{UVec2, Vec2, uvec2, vec2};
use palcade::kit::{self, App, Button, Error, Tick};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const VIEW: UVec2 = uvec2(640, 360);
/// The darkest and the brightest colour of water, fire and jade.
const RAMPS: [[u32; 2]; 3] = [[0x06204A, 0xB8F0FF], [0x3A0505, 0xFFE070], [0x04281C, 0xB0F5C0]];

struct Ripples {
    picture: ImageId,
    ramp: usize,
    ticks: u32,
}

impl Ripples {
    fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let index_at = |x: u32, y: u32| {
            let distances =
                [vec2(200.0, 150.0), vec2(450.0, 230.0)].map(|drop| drop.distance(vec2(x as f32, y as f32)));
            ((distances[0] * distances[1]).sqrt() * 4.0) as u32 as u8
        };
        let group = atlas.group();
        Ok(Self {
            picture: atlas.add(&group, &IndexedImage::from_fn(VIEW, Transparency::Opaque, index_at))?,
            ramp: 0,
            ticks: 0,
        })
    }
}

impl App for Ripples {
    fn tick(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if tick.pressed(Button::Confirm) {
            self.ramp = (self.ramp + 1) % RAMPS.len();
        }
    }

    fn palette(&self) -> Palette {
        let [dark, bright] = RAMPS[self.ramp].map(Rgb::from_u32);
        let mut palette = Palette::from_fn(|index| dark.towards(bright, index.min(255 - index) * 2));
        palette.rotate(0..=255, 2 * self.ticks);
        palette
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        out.sprite(Sprite::new(self.picture, Vec2::ZERO));
    }
}

fn main() -> Result<(), Error> {
    kit::run("Palettes", VIEW, Ripples::new)
}

#[test]
fn colours_move_up_and_are_swapped() {
    let mut app = Ripples::new(&mut Atlas::default()).unwrap();
    let first = app.palette()[0];
    app.tick(&mut Tick::default());
    assert_eq!(app.palette()[2], first);
    app.tick(&mut Tick::default().then(&[Button::Confirm]));
    assert_eq!(app.palette()[4], Rgb::from_u32(RAMPS[1][0]));
}
