//! A dark hall with pillars, and a lantern that the arrows move. `cargo run --example lights`

use palcade::draw::{Atlas, DrawList, Fill, ImageId, Light, Tile, TileMap, Walls};
use palcade::glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use palcade::kit::{self, App, Button, Error, Tick};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const VIEW: UVec2 = uvec2(640, 360);
const TILE: UVec2 = uvec2(20, 20);
/// The palette has 60 shades of each. Light can only choose among them.
const RAMPS: [u32; 4] = [0xD8D4E0, 0xFFC080, 0x80C8FF, 0xFF70A0];
const FLAME: u8 = 255;

struct Hall {
    floor: ImageId,
    pillar: ImageId,
    lantern: Vec2,
    ticks: u32,
}

fn is_pillar(cell: IVec2) -> bool {
    cell.x % 5 == 3 && cell.y % 5 == 3
}

impl Hall {
    fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let group = atlas.group();
        let mut stone = |face: u8| {
            let index_at =
                |x: u32, y: u32| if x == 0 || y == 0 { face - 12 } else { face - (x * y % 5) as u8 };
            atlas.add(&group, &IndexedImage::from_fn(TILE, Transparency::Opaque, index_at))
        };
        Ok(Self { floor: stone(38)?, pillar: stone(58)?, lantern: vec2(320.0, 180.0), ticks: 0 })
    }
}

impl App for Hall {
    fn tick(&mut self, tick: &mut Tick) {
        let axis = |less, more| f32::from(tick.held(more)) - f32::from(tick.held(less));
        self.lantern += 2.0 * vec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        self.ticks += 1;
    }

    fn palette(&self) -> Palette {
        Palette::from_fn(|index| match RAMPS.get(usize::from(index / 60)) {
            Some(&brightest) => Rgb::BLACK.towards(Rgb::from_u32(brightest), index % 60 * 4 + 19),
            None => Rgb(255, 240, 180),
        })
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        out.tile_map(TileMap::new(VIEW / TILE, TILE), |cell| {
            Tile::new(if is_pillar(cell.as_ivec2()) { self.pillar } else { self.floor })
        });
        out.fill(Fill::circle(self.lantern, 3.0, FLAME));

        let time = self.ticks as f32;
        out.set_ambient(Rgb(40, 40, 56));
        out.set_glowing(FLAME..=FLAME);
        out.set_walls(Walls::new(TILE).depth(14), is_pillar);
        out.light(
            Light::new(self.lantern, 220.0).color(Rgb(255, 190, 120)).intensity(1.6).flicker(0.2, time, 0),
        );
        for (phase, color) in [(0.0, Rgb(90, 170, 255)), (3.0, Rgb(255, 80, 140))] {
            let position = vec2(320.0, 180.0) + Vec2::from_angle(phase + time / 150.0) * vec2(240.0, 130.0);
            out.fill(Fill::circle(position, 2.0, FLAME));
            out.light(Light::new(position, 150.0).color(color).intensity(1.4));
        }
    }
}

fn main() -> Result<(), Error> {
    kit::run("Lights", VIEW, Hall::new)
}

#[test]
fn a_pillar_casts_a_shadow() {
    use palcade::draw::{Layout, ParticlePool, Renderer};

    let mut atlas = Atlas::default();
    let mut hall = Hall::new(&mut atlas).unwrap();
    hall.lantern = vec2(330.0, 170.0);
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(VIEW), &hall.palette());
    hall.draw(0.0, &mut list);
    let mut renderer = palcade::SoftwareRenderer::default();
    renderer.render(&list.finish(&atlas, &ParticlePool::default())).unwrap();

    let picture = renderer.screenshot().unwrap();
    let red_at = |x: usize, y: usize| picture.pixels[y * VIEW.x as usize + x].0;
    let behind_pillar = red_at(390, 170);
    let as_far_in_the_open = red_at(330, 110);
    assert!(behind_pillar < as_far_in_the_open / 3);
}
