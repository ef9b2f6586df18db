//! Collects a frame's lights and walls, and places them on the light map.

use std::ops::RangeInclusive;

use glam::{IVec2, UVec2, Vec2, Vec3, ivec2};

use super::hues::HueMap;
use super::lighting::{FULL_LIGHT, LIGHT_SAMPLE_PX, LightInstance, Lighting, WallGrid};
use super::{Light, Walls};
use crate::base::{Palette, Rect, Rgb};
use crate::draw::grid::PixelGrid;
use crate::draw::limits::Limits;
use crate::draw::shades::Shades;

/// The lights that reach into the view.
pub(in crate::draw) const MAX_LIGHTS: usize = 4096;
/// The cells within a light's reach of the view.
const MAX_WALL_CELLS: usize = 2_000_000;

/// Where the light map lies. It is fixed to the game's coordinates, so that shadows and dithering do
/// not crawl as the camera moves.
#[derive(Clone, Copy)]
pub(in crate::draw) struct MapPlace {
    size: IVec2,
    offset: IVec2,
    zoom: i32,
}

impl MapPlace {
    pub fn new(view: UVec2, grid: PixelGrid) -> Self {
        let zoom = grid.zoom as i32;
        let step = LIGHT_SAMPLE_PX as u32;
        Self {
            size: view.map(|side| side.next_multiple_of(step) + step).as_ivec2(),
            offset: grid.camera.rem_euclid(IVec2::splat(LIGHT_SAMPLE_PX * zoom)),
            zoom,
        }
    }

    /// The light map's pixel that holds a point.
    fn pixel(&self, position: Vec2, grid: PixelGrid) -> IVec2 {
        (grid.place(position) + self.offset).div_euclid(IVec2::splat(self.zoom))
    }

    fn bounds(&self) -> Rect {
        Rect::spanning(IVec2::ZERO, self.size)
    }
}

/// Collects a frame's light.
pub(in crate::draw) struct LightList {
    /// The first call of a frame that is about light sets this.
    place: Option<MapPlace>,
    pub ambient: Rgb,
    /// `None` while the palette is the one that the lights were chosen for.
    pub hues: Option<HueMap>,
    lights: Vec<LightInstance>,
    walls: WallGrid,
    glows: [bool; 256],
    /// Made for the first frame with any light.
    shades: Option<Shades>,
}

impl Default for LightList {
    fn default() -> Self {
        Self {
            place: None,
            ambient: Rgb::WHITE,
            hues: None,
            lights: Vec::new(),
            walls: WallGrid::default(),
            glows: [false; 256],
            shades: None,
        }
    }
}

impl LightList {
    pub fn begin(&mut self) {
        self.place = None;
        self.ambient = Rgb::WHITE;
        self.hues = None;
        self.lights.clear();
        self.walls.cells.clear();
        self.glows = [false; 256];
    }

    /// Fixes the light map to this camera, unless that has been done.
    pub fn place(&mut self, view: UVec2, grid: PixelGrid) -> MapPlace {
        *self.place.get_or_insert_with(|| MapPlace::new(view, grid))
    }

    pub fn add(&mut self, light: Light, view: UVec2, grid: PixelGrid, limits: &mut Limits) {
        let place = self.place(view, grid);
        let radius = light.radius.round() as u32;
        if !limits.allow("a light's radius", radius.into(), Light::MAX_RADIUS as usize) {
            return;
        }
        let centre = place.pixel(light.position, grid);
        let levels = (self.levels_of(light.color) * light.intensity).round().as_u16vec3();
        let is_seen =
            radius > 0 && levels.max_element() > 0 && place.bounds().grown(radius as i32).contains(centre);
        if is_seen && limits.allow("the number of lights in view", self.lights.len() as u64 + 1, MAX_LIGHTS) {
            self.lights.push(LightInstance {
                centre: centre.as_i16vec2().into(),
                radius: radius as i16,
                casts_shadows: light.casts_shadows.into(),
                levels: levels.extend(0).into(),
            });
        }
    }

    pub fn set_walls(
        &mut self,
        walls: Walls,
        mut is_wall: impl FnMut(IVec2) -> bool,
        view: UVec2,
        grid: PixelGrid,
        limits: &mut Limits,
    ) {
        let place = self.place(view, grid);
        self.walls.cells.clear();
        let longer_side = walls.cell_size.max_element().into();
        let is_large_enough = walls.cell_size.min_element() >= Walls::MIN_CELL_SIDE;
        if !limits.allow("a wall's longer side", longer_side, Walls::MAX_CELL_SIDE as usize)
            || !limits.require(is_large_enough, "a wall's sides must be at least 4 pixels")
        {
            return;
        }

        let cell_size = walls.cell_size.as_ivec2();
        let origin = place.pixel(Vec2::ZERO, grid);
        let reach = place.bounds().grown(Light::MAX_RADIUS as i32).moved(-origin);
        let cells = Rect::spanning(reach.min().div_euclid(cell_size), reach.max().div_euclid(cell_size));
        let count = cells.size().as_u64vec2().element_product();
        if !limits.allow("the number of wall cells near the view", count, MAX_WALL_CELLS) {
            return;
        }
        for y in cells.top..=cells.bottom {
            self.walls.cells.extend((cells.left..=cells.right).map(|x| u8::from(is_wall(ivec2(x, y)))));
        }
        self.walls.columns = cells.size().x;
        self.walls.cell_size = cell_size;
        self.walls.corner = origin + cells.min() * cell_size;
        self.walls.depth = walls.depth.max(1);
    }

    pub fn set_glowing(&mut self, indices: RangeInclusive<u8>) {
        for index in indices {
            self.glows[usize::from(index)] = true;
        }
    }

    fn levels_of(&self, color: Rgb) -> Vec3 {
        let painted = color.channels();
        self.hues.map_or(painted, |hues| hues.apply(painted)) * f32::from(FULL_LIGHT)
    }

    /// Whether any pixel could be shaded.
    pub fn is_on(&self) -> bool {
        self.ambient != Rgb::WHITE || !self.lights.is_empty()
    }

    pub fn finish(&mut self, palette: &Palette) -> Option<Lighting<'_>> {
        let MapPlace { size, offset, .. } = self.place.filter(|_| self.is_on())?;
        let ambient = self.levels_of(self.ambient).round().as_u8vec3().into();
        let shades = self.shades.get_or_insert_default();
        shades.follow(palette, &self.glows);
        Some(Lighting { ambient, lights: &self.lights, walls: &self.walls, shades, size, offset })
    }
}
