//! The scenes of tile maps, rasters and light. Each builds on the planes of [`Tiles`].

use glam::{BVec2, UVec2, Vec2, uvec2, vec2};

use super::scenes::{SIZE, Scene, TILE, Tiles, random};
use crate::base::Rgb;
use crate::draw::{DrawList, Light, Scanline, Tile, TileMap, Walls};

/// Along each side of a plane.
const CELLS: u32 = 64;
const TILE_SIZE: UVec2 = UVec2::splat(TILE as u32);

/// The same picture as [`Tiles`].
pub struct TileMaps(pub Tiles);

impl TileMaps {
    fn draw_planes(&self, count: i32, tick: u32, out: &mut DrawList) {
        let Tiles(planes) = &self.0;
        for (speed, plane) in (1..=count).zip(planes) {
            let map = TileMap::new(UVec2::splat(CELLS), TILE_SIZE).wrap(BVec2::TRUE);
            let position = -Tiles::scroll(speed, tick).as_vec2();
            out.tile_map(map.at(position), |cell| Tile::new(plane[(cell.y * CELLS + cell.x) as usize]));
        }
    }
}

impl Scene for TileMaps {
    fn draw(&self, tick: u32, out: &mut DrawList) {
        self.draw_planes(3, tick, out);
    }
}

pub struct Scanlines(pub TileMaps);

impl Scene for Scanlines {
    fn draw(&self, tick: u32, out: &mut DrawList) {
        let height = SIZE.y as f32;
        let under_water = out.add_palette(&out.palette().tinted(Rgb(96, 176, 255)));
        let waves = out.add_raster(0.0..height, |y| {
            let line = Scanline::scrolled(vec2(12.0 * ((y + tick as f32) / 20.0).sin(), 0.0));
            if y > height / 2.0 { line.palette(under_water) } else { line }
        });
        out.set_raster(Some(waves));
        self.0.draw(tick, out);
        out.set_raster(None);
    }
}

pub struct Lights {
    pub maps: TileMaps,
    pub count: u32,
}

impl Scene for Lights {
    fn draw(&self, tick: u32, out: &mut DrawList) {
        const RADIUS: f32 = 200.0;
        const ORBIT_RADIUS: f32 = 60.0;

        self.maps.draw_planes(1, tick, out);
        out.set_ambient(Rgb(40, 40, 64));
        out.set_walls(Walls::new(TILE_SIZE), |cell| {
            random(8, (cell.y * 1024 + cell.x) as u32).is_multiple_of(5)
        });
        for number in 0..self.count {
            let [x, y, color, phase] = std::array::from_fn(|field| random(9, 4 * number + field as u32));
            let angle = (tick + phase % 256) as f32 / 40.0;
            let position = (uvec2(x, y) % SIZE).as_vec2() + Vec2::from_angle(angle) * ORBIT_RADIUS;
            out.light(Light::new(position, RADIUS).color(Rgb::from_u32(color)).flicker(
                0.2,
                tick as f32,
                number,
            ));
        }
    }
}
