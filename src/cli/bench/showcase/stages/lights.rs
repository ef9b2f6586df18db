//! Strings of coloured lights fly through the caves, among ledges that cast shadows.

use glam::{IVec2, UVec2, Vec2, ivec2, vec2};

use super::cast::{Actor, flight_path};
use super::scenery::{self, Scenery};
use super::{Moment, Stage};
use crate::base::{BoxError, Palette, Rgb, mix};
use crate::draw::{DrawList, ImageId, Layout, Light, PaletteRow, Sprite, Walls};
use crate::platformer::Key;

const STRINGS: [Rgb; 6] = [
    Rgb(255, 170, 60),
    Rgb(70, 170, 255),
    Rgb(255, 70, 150),
    Rgb(90, 255, 140),
    Rgb(255, 90, 50),
    Rgb(190, 110, 255),
];
/// How long after a string's head its tail passes.
const STRING_SECONDS: f32 = 1.6;
/// Each light is shown by a mote, and the first are larger.
const LARGE_MOTES: u32 = 48;
const RADIUS: f32 = 110.0;
const AMBIENT: Rgb = Rgb(58, 58, 88);
const TILE_SIDE: i32 = 32;
/// The numbers of a ledge's two tiles.
const LEDGE_TILES: [i32; 2] = [14, 8];
/// The indices from here on are the level's own, and those below are the cast's.
const FIRST_SCENERY_INDEX: u8 = 128;

/// The left cell of each ledge from the middle of the view, and who stands on it.
const LEDGES: [(IVec2, &str); 6] = [
    (ivec2(-8, 0), "gunner"),
    (ivec2(-5, 3), "crab"),
    (ivec2(-1, 1), "hero"),
    (ivec2(2, -2), "crab"),
    (ivec2(3, 3), "gunner"),
    (ivec2(6, 0), "bomber"),
];

pub struct Lights {
    scenery: Scenery,
    tiles: Vec<ImageId>,
    /// One for each ledge.
    actors: Vec<Actor>,
}

impl Lights {
    pub fn new(scenery: Scenery) -> Result<Self, BoxError> {
        let assets = &scenery.level.assets;
        let tiles = LEDGE_TILES.iter().filter_map(|&number| assets.frame(Key::of("caves_tiles"), number));
        let actors = LEDGES
            .iter()
            .map(|(_, name)| Actor::new(name, if *name == "hero" { "stand" } else { "idle" }, assets));
        Ok(Self {
            tiles: tiles.map(|frame| frame.image).collect(),
            actors: actors.collect::<Result<_, _>>()?,
            scenery,
        })
    }

    fn draw_ledges(&self, seconds: f32, out: &mut DrawList) {
        for (&(cell, _), actor) in LEDGES.iter().zip(&self.actors) {
            let corner = (cell * TILE_SIDE).as_vec2();
            for (column, &tile) in (0..).zip(&self.tiles) {
                out.sprite(Sprite::new(tile, corner + Vec2::X * (column * TILE_SIDE) as f32));
            }
            out.sprite(actor.standing(corner + Vec2::X * TILE_SIDE as f32, cell.x < 0, seconds));
        }
        let is_ledge = |cell: IVec2| LEDGES.iter().any(|&(left, _)| cell == left || cell == left + IVec2::X);
        out.set_walls(Walls::new(UVec2::splat(TILE_SIDE as u32)).depth(24), is_ledge);
    }
}

impl Stage for Lights {
    fn layout(&self, output: UVec2) -> Layout {
        scenery::layout(output)
    }

    /// The caves are painted dark, and light needs something to show.
    fn palette(&self) -> Palette {
        let painted = self.scenery.palette();
        Palette::from_fn(|index| match painted[index] {
            color if index < FIRST_SCENERY_INDEX => color,
            color => {
                let lighter = color.luma().saturating_mul(3);
                color.towards(Rgb(lighter, lighter, lighter), 190)
            }
        })
    }

    fn draw(&self, moment: Moment, out: &mut DrawList) {
        let view = out.layout().view();
        self.scenery.draw(scenery::corner_of(view, 420.0), moment.seconds * 30.0, PaletteRow::default(), out);
        out.set_camera(-(view / 2).as_vec2());
        out.set_ambient(AMBIENT);
        self.draw_ledges(moment.seconds, out);

        // More lights are each fainter, or together they would be plain white.
        let intensity = 5.5 / (moment.count as f32 + 6.0).powf(0.74);
        for number in 0..moment.count {
            let string = number as usize % STRINGS.len();
            let along = (number / STRINGS.len() as u32).reverse_bits() as f32 / u32::MAX as f32;
            let point = flight_path(string, 0.7 * moment.seconds - along * STRING_SECONDS);
            let own = (mix(number) >> 16) as f32 / 65536.0;
            let circling = Vec2::from_angle(number as f32 + 2.0 * moment.seconds) * 22.0 * own * along.sqrt();
            let position = point * view.as_vec2() * vec2(0.46, 0.42) + circling;
            out.light(Light::new(position, RADIUS).color(STRINGS[string]).intensity(intensity));
            let side = if number < LARGE_MOTES { 4.0 } else { 2.0 };
            out.fill_rgb(
                position - side / 2.0,
                Vec2::splat(side),
                STRINGS[string].towards(Rgb::WHITE, 150),
                u8::MAX,
            );
        }
    }
}
