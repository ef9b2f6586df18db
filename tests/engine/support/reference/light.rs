//! The reference's light. It tries every wall against every ray, and every index against every shade.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use palcade::glam::{IVec2, UVec3, ivec2, uvec3};
use palcade::internal::base::Matcher;
use palcade::{Palette, Rgb};

use super::bayer;

/// All of it is in the game's world.
pub struct Lighting {
    palette: Palette,
    glowing: RangeInclusive<u8>,
    matcher: Matcher<u8>,
    /// 128 is as painted.
    pub ambient: UVec3,
    pub lamps: Vec<Lamp>,
    /// The cells that are walls.
    pub walls: HashSet<IVec2>,
    pub wall_size: IVec2,
    pub wall_depth: i64,
    /// What has been worked out before: the light at samples, and the nearest index to colours.
    samples: RefCell<HashMap<IVec2, UVec3>>,
    nearest: RefCell<HashMap<UVec3, u8>>,
}

pub struct Lamp {
    pub centre: IVec2,
    pub radius: i32,
    pub levels: UVec3,
    pub casts_shadows: bool,
}

impl Lighting {
    pub fn new(palette: &Palette, glowing: RangeInclusive<u8>) -> Self {
        let shades = (0..=255).filter(|index| !glowing.contains(index));
        Self {
            matcher: Matcher::new(shades.map(|index| (palette[index], index))),
            palette: palette.clone(),
            glowing,
            ambient: UVec3::splat(128),
            lamps: Vec::new(),
            walls: HashSet::new(),
            wall_size: IVec2::ONE,
            wall_depth: 1,
            samples: RefCell::default(),
            nearest: RefCell::default(),
        }
    }

    pub fn shade(&self, index: u8, pixel: IVec2) -> u8 {
        let Rgb(red, green, blue) = self.palette[index];
        let painted = uvec3(red.into(), green.into(), blue.into());
        let lit = (painted * self.level_at(pixel) / 128).min(UVec3::splat(255));
        if self.glowing.contains(&index) || lit / 8 == painted / 8 {
            return index;
        }
        *self.nearest.borrow_mut().entry(lit / 8).or_insert_with(|| {
            let middle = (lit / 8 * 8 + 4).as_u8vec3();
            self.matcher.nearest(Rgb(middle.x, middle.y, middle.z)).unwrap()
        })
    }

    fn level_at(&self, pixel: IVec2) -> UVec3 {
        let first = pixel.div_euclid(IVec2::splat(4)) * 4;
        let mut sum = UVec3::ZERO;
        for sample in [ivec2(0, 0), ivec2(4, 0), ivec2(0, 4), ivec2(4, 4)].map(|step| first + step) {
            let weight = (4 - (pixel - sample).abs()).element_product() as u32;
            sum += *self.samples.borrow_mut().entry(sample).or_insert_with(|| self.lamps_at(sample)) * weight;
        }
        let level = sum / 16;
        let spread = level.min(UVec3::splat(20));
        (self.ambient + level - spread / 2 + spread * bayer(pixel) / 16).min(UVec3::splat(255))
    }

    fn lamps_at(&self, point: IVec2) -> UVec3 {
        let mut sum = UVec3::ZERO;
        for lamp in &self.lamps {
            let nearness =
                (256 - point.distance_squared(lamp.centre) * 256 / lamp.radius.pow(2)).max(0) as u32;
            let mut strength = nearness.pow(2) / 256;
            if lamp.casts_shadows && strength > 0 {
                strength = strength * self.transmitted(lamp.centre, point) / 256;
            }
            sum += lamp.levels * strength / 256;
        }
        sum.min(UVec3::splat(255))
    }

    /// The ray runs between the middles of two pixels. Places along it are whole numbers out of `whole`.
    fn transmitted(&self, from: IVec2, to: IVec2) -> u32 {
        let delta = (to - from).as_i64vec2();
        let whole = 2 * delta.x.abs().max(1) * delta.y.abs().max(1);
        let mut in_walls = 0;
        for &cell in &self.walls {
            // In half pixels from the ray's start.
            let near = (2 * (cell * self.wall_size - from) - 1).as_i64vec2();
            let far = near + 2 * self.wall_size.as_i64vec2();
            let mut enters = 0;
            let mut leaves = whole;
            for axis in 0..2 {
                if delta[axis] != 0 {
                    let edges = [near[axis], far[axis]].map(|edge| edge * whole / (2 * delta[axis]));
                    enters = enters.max(edges[0].min(edges[1]));
                    leaves = leaves.min(edges[0].max(edges[1]));
                } else if near[axis] > 0 || far[axis] < 0 {
                    leaves = 0;
                }
            }
            in_walls += (leaves - enters).max(0);
        }
        let eighths_long = 8 * delta.abs().max_element() + 3 * delta.abs().min_element();
        let thickness = in_walls * 4096 / whole * eighths_long / 128;
        (256 - thickness / self.wall_depth).max(0) as u32
    }
}
