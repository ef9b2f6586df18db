//! A floor in perspective under a wavering sun, from one table of lines. `cargo run --example raster`

use palcade::draw::{DrawList, Fill, Scanline, Tile, TileMap};
use palcade::glam::{BVec2, UVec2, Vec2, uvec2, vec2};
use palcade::kit::{self, App, Button, Error, Tick};
use palcade::{Palette, Rgb};

const VIEW: UVec2 = uvec2(640, 360);
const HORIZON: f32 = 190.0;
const DUSK: Rgb = Rgb(250, 120, 90);
/// The palette's indices.
const SKY: u8 = 0;
const SUN: u8 = 1;
const FLOOR: [u8; 2] = [2, 3];
/// How many palettes lead from the dusk of the horizon to the plain colours.
const HAZE_STEPS: usize = 32;

#[derive(Default)]
struct Flight {
    position: Vec2,
    heading: f32,
    ticks: u32,
}

impl Flight {
    /// What the line at this height shows.
    fn scanline(&self, y: f32) -> Scanline {
        if y < HORIZON {
            let heat = (1.0 - (HORIZON - y) / 70.0).max(0.0);
            return Scanline::scrolled(vec2(5.0 * heat * (y / 2.0 + self.ticks as f32 / 8.0).sin(), 0.0));
        }
        // A line that is twice as far below the horizon is half as far away, and twice as large.
        let scale = (y - HORIZON + 4.0) / 100.0;
        let ahead = self.position + self.forward() * 300.0 / scale;
        Scanline::scrolled(ahead - vec2(VIEW.x as f32 / 2.0, y)).scale(scale).turn(self.heading)
    }

    fn forward(&self) -> Vec2 {
        Vec2::from_angle(self.heading).rotate(Vec2::NEG_Y)
    }
}

impl App for Flight {
    fn tick(&mut self, tick: &mut Tick) {
        self.heading += 0.02 * (f32::from(tick.held(Button::Right)) - f32::from(tick.held(Button::Left)));
        // The floor repeats, so the position may.
        self.position = (self.position + 3.0 * self.forward()) % 128.0;
        self.ticks += 1;
    }

    fn palette(&self) -> Palette {
        Palette::new(&[Rgb(40, 20, 80), Rgb(255, 230, 120), Rgb(20, 30, 70), Rgb(60, 190, 190)])
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        let haze: [_; HAZE_STEPS] = std::array::from_fn(|step| {
            out.add_palette(&out.palette().towards(DUSK, (220 - 220 * step / (HAZE_STEPS - 1)) as u8))
        });
        let size = VIEW.as_vec2();
        let raster = out.add_raster(0.0..size.y, |y| {
            let step = ((y - HORIZON).abs() / 5.0) as usize;
            self.scanline(y).palette(haze[step.min(HAZE_STEPS - 1)])
        });
        out.set_raster(Some(raster));

        out.set_clip(Vec2::ZERO, size.with_y(HORIZON));
        out.fill(Fill::new(-size, 3.0 * size, SKY));
        out.fill(Fill::circle(vec2(size.x / 2.0, HORIZON - 50.0), 70.0, SUN));

        out.set_clip(vec2(0.0, HORIZON), size);
        let board = TileMap::new(uvec2(2, 2), uvec2(64, 64)).wrap(BVec2::TRUE);
        out.tile_map(board, |cell| Tile::filled(FLOOR[(cell.x ^ cell.y) as usize]));
    }
}

fn main() -> Result<(), Error> {
    kit::run("Raster", VIEW, |_| Ok(Flight::default()))
}

#[test]
fn the_floor_s_squares_shrink_towards_the_horizon() {
    use palcade::draw::{Atlas, Layout, ParticlePool, Renderer};

    let flight = Flight::default();
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(VIEW), &flight.palette());
    flight.draw(0.0, &mut list);
    let mut renderer = palcade::SoftwareRenderer::default();
    renderer.render(&list.finish(&Atlas::default(), &ParticlePool::default())).unwrap();

    let picture = renderer.screenshot().unwrap();
    let squares_in_row =
        |y: usize| picture.pixels[y * VIEW.x as usize..][..VIEW.x as usize].chunk_by(Rgb::eq).count();
    assert_eq!([236, 286].map(squares_in_row), [20, 10]);
}
