//! Makes a frame's light map, with the sums of `light.wgsl`, and shades indices by it.

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::blit::LANES;
use crate::draw::{FramePart, LIGHT_SAMPLE_PX, LightInstance, Lighting, Shades, WallGrid};
use crate::render::source::dither_rank;

/// Lights are dithered by up to half of this, which breaks up the bands between a palette's shades.
const DITHER_LEVELS: u16 = 20;
/// Strengths are out of this.
const WHOLE: u32 = 256;
const STEP: usize = LIGHT_SAMPLE_PX as usize;

/// Red, green and blue, where 128 is as painted. The fourth is always 0, and makes it one word.
type Level = [u8; 4];

pub struct LightMap {
    /// The sum of the lights at every fourth pixel.
    samples: Vec<Level>,
    levels: Vec<Level>,
    /// For each column and row of the target: the map's column, and where the map's row starts.
    columns: Vec<u16>,
    row_starts: Vec<u32>,
    /// That of the target, in the coordinates of the instances.
    corner: IVec2,
    ambient: Level,
    /// Each index as it looks where no light reaches.
    ambient_shades: [u8; 256],
}

impl Default for LightMap {
    fn default() -> Self {
        Self {
            samples: Vec::new(),
            levels: Vec::new(),
            columns: Vec::new(),
            row_starts: Vec::new(),
            corner: IVec2::ZERO,
            ambient: [0; 4],
            ambient_shades: [0; 256],
        }
    }
}

impl LightMap {
    pub fn make(&mut self, lighting: &Lighting, part: &FramePart) {
        let [red, green, blue] = lighting.ambient;
        self.ambient = [red, green, blue, 0];
        self.ambient_shades = std::array::from_fn(|index| lighting.shades.shade(index as u8, self.ambient));
        self.sum_lights(lighting);
        self.blend_samples(lighting);

        let visible = part.visible();
        let on_map = |pixel: IVec2| {
            (pixel + lighting.offset)
                .div_euclid(IVec2::splat(part.zoom as i32))
                .clamp(IVec2::ZERO, lighting.size - 1)
        };
        self.corner = visible.min();
        self.columns.clear();
        self.columns
            .extend((visible.left..=visible.right + LANES as i32).map(|x| on_map(ivec2(x, 0)).x as u16));
        self.row_starts.clear();
        self.row_starts
            .extend((visible.top..=visible.bottom).map(|y| (on_map(ivec2(0, y)).y * lighting.size.x) as u32));
    }

    fn sum_lights(&mut self, lighting: &Lighting) {
        let count = lighting.samples();
        self.samples.resize(count.element_product() as usize, [0; 4]);
        self.samples.par_chunks_mut(count.x as usize).enumerate().for_each(|(row, samples)| {
            samples.fill([0; 4]);
            for light in lighting.lights {
                add_light(light, (row * STEP) as i32, lighting.walls, samples);
            }
        });
    }

    fn blend_samples(&mut self, lighting: &Lighting) {
        let width = lighting.size.x as usize;
        let sample_columns = lighting.samples().x as usize;
        self.levels.resize(lighting.size.element_product() as usize, [0; 4]);
        self.levels.par_chunks_mut(width).enumerate().with_min_len(STEP).for_each(|(y, levels)| {
            let upper = self.samples[y / STEP * sample_columns..].array_windows::<2>();
            let lower = self.samples[(y / STEP + 1) * sample_columns..].array_windows::<2>();
            let ranks = std::array::from_fn(|lane| dither_rank(ivec2(lane as i32 / 4, y as i32)).into());
            for ((levels, upper), lower) in levels.as_chunks_mut::<STEP>().0.iter_mut().zip(upper).zip(lower)
            {
                *levels = blend_square(upper, lower, (y % STEP) as u16, &ranks, self.ambient);
            }
        });
    }
}

/// Adds one light to the samples that lie at a height.
fn add_light(light: &LightInstance, y: i32, walls: &WallGrid, samples: &mut [Level]) {
    let centre = IVec2::from(light.centre.map(i32::from));
    let radius_squared = i32::from(light.radius).pow(2);
    let Some(half_chord) = (radius_squared - (y - centre.y).pow(2) - 1).checked_isqrt() else { return };
    let first = (centre.x - half_chord + LIGHT_SAMPLE_PX - 1).max(0) / LIGHT_SAMPLE_PX;
    let columns = (first * LIGHT_SAMPLE_PX..=centre.x + half_chord).step_by(STEP);
    let has_shadows = light.casts_shadows != 0 && !walls.cells.is_empty();

    for (sample, x) in samples.iter_mut().skip(first as usize).zip(columns) {
        let pixel = ivec2(x, y);
        let nearness = WHOLE - pixel.distance_squared(centre) as u32 * WHOLE / radius_squared as u32;
        let mut strength = nearness * nearness / WHOLE;
        if has_shadows && strength > 0 {
            strength = strength * transmitted(centre, pixel, walls) / WHOLE;
        }
        for (sum, level) in sample.iter_mut().zip(light.levels) {
            *sum = (u32::from(*sum) + u32::from(level) * strength / WHOLE).min(255) as u8;
        }
    }
}

/// How much of a light gets from one pixel to another, out of [`WHOLE`]. It steps through the cells on the
/// way, and adds up the length that lies in walls.
fn transmitted(start: IVec2, end: IVec2, walls: &WallGrid) -> u32 {
    let delta = (end - start).abs();
    let step = (end - start).signum();
    // Progress is counted so that every cell's edge is met at a whole number: a pixel along one axis is
    // twice the span along the other.
    let span = delta.max(IVec2::ONE);
    let whole = 2 * span.x * span.y;
    let half_pixel = ivec2(span.y, span.x);

    let mut cell = (start - walls.corner) / walls.cell_size;
    let within = start - walls.corner - cell * walls.cell_size;
    let pixels_to_edge = IVec2::select(step.cmpgt(IVec2::ZERO), walls.cell_size - 1 - within, within);
    let mut next_edge =
        IVec2::select(delta.cmpeq(IVec2::ZERO), IVec2::MAX, (2 * pixels_to_edge + 1) * half_pixel);
    let mut progress = 0;
    let mut in_walls = 0;
    while progress < whole {
        let reached = next_edge.min_element().min(whole);
        in_walls += (reached - progress) * i32::from(walls.cells[(cell.y * walls.columns + cell.x) as usize]);
        progress = reached;
        let crosses = IVec2::from(next_edge.cmpeq(IVec2::splat(reached)));
        cell += step * crosses;
        next_edge += 2 * walls.cell_size * half_pixel * crosses;
    }
    if in_walls == 0 {
        return WHOLE;
    }

    // This is within 7% of the true length, and needs no root.
    let eighths_long = (8 * delta.max_element() + 3 * delta.min_element()) as u32;
    let thickness = (((in_walls as u32) << 12) / whole as u32 * eighths_long) >> 7;
    WHOLE.saturating_sub(thickness / walls.depth)
}

/// One row, `down` pixels from the top, of the square between four samples.
#[inline]
fn blend_square(
    upper: &[Level; 2],
    lower: &[Level; 2],
    down: u16,
    ranks: &[u16; 4 * STEP],
    ambient: Level,
) -> [Level; STEP] {
    const SIDE: u16 = STEP as u16;
    if [upper, lower] == [&[[0; 4]; 2]; 2] {
        return [ambient; STEP];
    }
    // Each channel of each pixel is one lane of a vector.
    let spread_out = |level: Level| bytemuck::cast::<_, [u8; 4 * STEP]>([level; STEP]).map(u16::from);
    let [upper_left, upper_right] = upper.map(spread_out);
    let [lower_left, lower_right] = lower.map(spread_out);
    let ambient = spread_out(ambient);
    let mut levels = [0; 4 * STEP];
    for lane in 0..levels.len() {
        let across = (lane / 4) as u16;
        let left = upper_left[lane] * (SIDE - down) + lower_left[lane] * down;
        let right = upper_right[lane] * (SIDE - down) + lower_right[lane] * down;
        let level = (left * (SIDE - across) + right * across) / (SIDE * SIDE);
        let spread = level.min(DITHER_LEVELS);
        let dithered = level - spread / 2 + spread * ranks[lane] / 16;
        levels[lane] = (ambient[lane] + dithered).min(255) as u8;
    }
    bytemuck::cast(levels)
}

/// Shades indices by the light at their pixels.
#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub map: &'a LightMap,
    pub shades: &'a Shades,
}

impl Shading<'_> {
    /// The pixel must be in the target.
    #[inline]
    pub fn shade(&self, index: u8, pixel: IVec2) -> u8 {
        let map = self.map;
        let at = (pixel - map.corner).as_usizevec2();
        let level = map.levels[map.row_starts[at.y] as usize + usize::from(map.columns[at.x])];
        self.shades.shade(index, level)
    }

    /// Whether a row of the target, other than its first, has the same light as the one above.
    pub fn repeats_row_above(&self, y: i32) -> bool {
        let row = (y - self.map.corner.y) as usize;
        self.map.row_starts[row] == self.map.row_starts[row - 1]
    }

    /// The indices are those of a row of pixels from `start`, which must be in the target.
    #[inline]
    pub fn shade_vector(&self, indices: &mut [u8; LANES], start: IVec2) {
        let map = self.map;
        let start = (start - map.corner).as_usizevec2();
        let row = &map.levels[map.row_starts[start.y] as usize..];
        let columns = &map.columns[start.x..][..LANES];
        if row[columns[0].into()..=columns[LANES - 1].into()].iter().all(|&level| level == map.ambient) {
            for index in indices {
                *index = map.ambient_shades[usize::from(*index)];
            }
        } else {
            for (index, &column) in indices.iter_mut().zip(columns) {
                *index = self.shades.shade(*index, row[usize::from(column)]);
            }
        }
    }
}
