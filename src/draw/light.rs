//! Lights, the walls that block them, and what a frame keeps of both.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2, Vec3, ivec2};

use super::grid::PixelGrid;
use super::limits::Limits;
use super::shades::Shades;
use crate::base::{Palette, Rect, Rgb, mix};

/// The level of a channel of light at which a colour is as painted. A byte holds up to twice that.
const FULL_LIGHT: u8 = 128;
/// Lights are worked out at points this many game pixels apart, and blended in between.
pub const LIGHT_SAMPLE_PX: i32 = 4;

/// The lights that reach into the view.
pub(super) const MAX_LIGHTS: usize = 4096;
/// The cells within a light's reach of the view.
const MAX_WALL_CELLS: usize = 2_000_000;

/// A point of light. It adds to the ambient level and to other lights, up to twice the painted brightness.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Light {
    position: Vec2,
    radius: f32,
    color: Rgb,
    intensity: f32,
    casts_shadows: bool,
}

impl Light {
    /// The largest radius, in game pixels.
    pub const MAX_RADIUS: u32 = 512;

    /// A white light that fades to nothing at `radius`, in game pixels.
    pub fn new(position: Vec2, radius: f32) -> Self {
        Self { position, radius, color: Rgb::WHITE, intensity: 1.0, casts_shadows: true }
    }

    /// Sets its colour.
    pub fn color(self, color: Rgb) -> Self {
        Self { color, ..self }
    }

    /// Multiplies its strength. At 1, a white light alone shows the colours at its centre as painted.
    pub fn intensity(self, factor: f32) -> Self {
        Self { intensity: self.intensity * factor, ..self }
    }

    /// Makes it waver like a flame, by up to `amount` of its strength. `ticks` is the time, with any
    /// fraction. Lights with different seeds waver apart.
    pub fn flicker(self, amount: f32, ticks: f32, seed: u32) -> Self {
        const SLOW_TICKS: f32 = 11.0;
        const QUICK_TICKS: f32 = 4.0;
        const QUICK_SHARE: f32 = 0.35;
        /// The radius changes this much less than the strength.
        const RADIUS_SHARE: f32 = 0.2;

        let slow = noise(ticks / SLOW_TICKS, seed);
        let quick = noise(ticks / QUICK_TICKS, !seed);
        let dip = amount.clamp(0.0, 1.0) * (slow + (quick - slow) * QUICK_SHARE);
        Self { radius: self.radius * (1.0 - dip * RADIUS_SHARE), ..self.intensity(1.0 - dip) }
    }

    /// Lets it shine through walls, as one that lies inside them must.
    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }
}

/// From 0 to 1: a random value at each whole `time`, and a smooth curve between.
fn noise(time: f32, seed: u32) -> f32 {
    let value_at = |step: u32| mix(mix(seed).wrapping_add(step)) as f32 / u32::MAX as f32;
    let step = time.floor() as i64 as u32;
    let part = time - time.floor();
    let eased = part * part * (3.0 - 2.0 * part);
    value_at(step) * (1.0 - eased) + value_at(step.wrapping_add(1)) * eased
}

/// A grid whose cells may block light. Cell (0, 0) starts at the origin of the game's coordinates.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Walls {
    cell_size: UVec2,
    depth: u32,
}

impl Walls {
    /// The longest side of a cell, in game pixels.
    pub const MAX_CELL_SIDE: u32 = 2048;

    /// `cell_size` is in game pixels. Light gets as deep into a wall as a cell's shorter side.
    pub fn new(cell_size: UVec2) -> Self {
        Self { cell_size, depth: cell_size.min_element() }
    }

    /// How many game pixels of wall put a light out. More lights a wall's face further in, and makes
    /// shadows softer. Some light gets through a wall that is thinner than this.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }
}

/// A light in a frame: the instance that `light.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// In the light map's pixels.
    pub centre: [i16; 2],
    pub radius: i16,
    /// 1 or 0.
    pub casts_shadows: i16,
    /// Red, green and blue at the centre, where [`FULL_LIGHT`] is as painted. The fourth is not used.
    pub levels: [u16; 4],
}

/// The walls within a light's reach of the view.
#[derive(Debug, Default)]
pub struct WallGrid {
    /// 1 for a wall and 0 for none, row by row. It is empty if the frame has no walls.
    pub cells: Vec<u8>,
    pub columns: i32,
    pub cell_size: IVec2,
    /// The top left corner of the first cell, in the light map's pixels.
    pub corner: IVec2,
    /// At least 1.
    pub depth: u32,
}

/// A frame's light. Renderers turn it into a light map, which has a level for each game pixel in view.
#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    /// The level everywhere, before any lamp.
    pub ambient: [u8; 3],
    pub lamps: &'a [Lamp],
    pub walls: &'a WallGrid,
    pub shades: &'a Shades,
    /// The light map's, in game pixels. It is a whole number of steps between samples.
    pub size: IVec2,
    /// Where the scene's top left corner is on the light map, in scene pixels.
    pub offset: IVec2,
}

impl Lighting<'_> {
    /// How many columns and rows of samples there are. The last of each lie on the map's far edges.
    pub fn samples(&self) -> IVec2 {
        self.size / LIGHT_SAMPLE_PX + 1
    }
}

/// Where the light map lies. It is fixed to the game's coordinates, so that shadows and dithering do
/// not crawl as the camera moves.
#[derive(Clone, Copy)]
pub(super) struct MapPlace {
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
        (grid.pixel(position) + self.offset).div_euclid(IVec2::splat(self.zoom))
    }

    fn bounds(&self) -> Rect {
        Rect::spanning(IVec2::ZERO, self.size)
    }
}

/// Collects a frame's light.
pub(super) struct Lights {
    /// The first call of a frame that is about light sets this.
    place: Option<MapPlace>,
    pub ambient: Rgb,
    lamps: Vec<Lamp>,
    walls: WallGrid,
    glows: [bool; 256],
    /// Made for the first frame with any light.
    shades: Option<Shades>,
}

impl Default for Lights {
    fn default() -> Self {
        Self {
            place: None,
            ambient: Rgb::WHITE,
            lamps: Vec::new(),
            walls: WallGrid::default(),
            glows: [false; 256],
            shades: None,
        }
    }
}

impl Lights {
    pub fn begin(&mut self) {
        self.place = None;
        self.ambient = Rgb::WHITE;
        self.lamps.clear();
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
        let Rgb(red, green, blue) = light.color;
        let color = Vec3::new(red.into(), green.into(), blue.into()) / 255.0;
        let levels = (color * light.intensity * f32::from(FULL_LIGHT)).round().as_u16vec3();
        let is_seen =
            radius > 0 && levels.max_element() > 0 && place.bounds().grown(radius as i32).contains(centre);
        if is_seen && limits.allow("the number of lights in view", self.lamps.len() as u64 + 1, MAX_LIGHTS) {
            self.lamps.push(Lamp {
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
        let has_size = walls.cell_size.min_element() > 0;
        if !limits.allow("a wall's longer side", longer_side, Walls::MAX_CELL_SIDE as usize) || !has_size {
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

    /// Whether any pixel could be shaded.
    pub fn is_on(&self) -> bool {
        self.ambient != Rgb::WHITE || !self.lamps.is_empty()
    }

    pub fn finish(&mut self, palette: &Palette) -> Option<Lighting<'_>> {
        let MapPlace { size, offset, .. } = self.place.filter(|_| self.is_on())?;
        let shades = self.shades.get_or_insert_default();
        shades.follow(palette, &self.glows);
        let Rgb(red, green, blue) = self.ambient;
        let level = |channel: u8| ((u32::from(channel) * u32::from(FULL_LIGHT) + 127) / 255) as u8;
        let ambient = [red, green, blue].map(level);
        Some(Lighting { ambient, lamps: &self.lamps, walls: &self.walls, shades, size, offset })
    }
}
