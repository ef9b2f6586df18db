//! Renders 3D models and shades them along the palette's ramps, so that all things share one sun.
//!
//! Space is in pixels: x to the right, y towards us and z up. A material is a color in plain light.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use glam::{DAffine3, DVec2, DVec3, IVec2, dvec2, dvec3};

use crate::palette::{CLIFF, FIRE};
use crate::tools::canvas::Canvas;
use crate::tools::paint::{picture, shift_shade};
use crate::tools::shape::{Number, pixel_centre};

const TO_SUN: DVec3 = dvec3(-0.6, 0.38, 0.704);
const TO_EYE: DVec3 = dvec3(0.0, 0.894, 0.447);
/// The shadow map's width and height.
const SHADOW_MAP_SIZE: i32 = 1024;
/// A step in depth greater than this is drawn with a contour.
const CONTOUR_DEPTH: f64 = 4.5;

pub fn at(x: impl Number, y: impl Number, z: impl Number) -> DVec3 {
    dvec3(x.into(), y.into(), z.into())
}

/// A point of a surface, in the space in which it was described.
#[derive(Clone, Copy)]
pub struct Fragment {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    /// Where it lies on its patch, from 0 to 1 each way.
    pub uv: DVec2,
    /// The way that the surface faces, with each component made positive.
    pub normal: DVec3,
}

impl Fragment {
    /// The distance along an upright face.
    pub fn along(self) -> f64 {
        if self.normal.x > self.normal.y { self.y } else { self.x }
    }

    /// Whether this is at the end of a wall that runs on into the next cell.
    pub fn joins_previous_cell(self) -> bool {
        self.x < -10.9
    }

    pub fn is_level(self) -> bool {
        self.normal.z > 0.7
    }
}

/// A color, or a pattern of them in which 0 leaves a hole.
pub trait Material: Copy {
    fn color(self, fragment: Fragment) -> u8;
}

impl Material for u8 {
    fn color(self, _: Fragment) -> u8 {
        self
    }
}

impl<F: Fn(Fragment) -> u8 + Copy> Material for F {
    fn color(self, fragment: Fragment) -> u8 {
        self(fragment)
    }
}

#[derive(Clone, Copy)]
struct Pixel {
    place: DVec3,
    color: u8,
    /// How squarely it faces the sun; `None` if it keeps its color.
    sun: Option<f64>,
    outlined: bool,
}

pub struct Model {
    /// Places whatever is described next.
    pub frame: DAffine3,
    pub casts_shadows: bool,
    /// The half width of a shadow on the ground.
    pub shadow_radius: f64,
    /// Where to leave the outline off, so as to run into the ground or a neighbour.
    pub omits_outline: fn(Fragment) -> bool,
    width: i32,
    height: i32,
    origin: DVec2,
    pixels: Vec<Option<Pixel>>,
    /// How near the sun the nearest surface is, for each ray of its light.
    shadow_map: Vec<f32>,
}

fn project_from_sun(place: DVec3) -> DVec2 {
    let (across, up) = TO_SUN.normalize().any_orthonormal_pair();
    dvec2(place.dot(across), place.dot(up)) + f64::from(SHADOW_MAP_SIZE / 2)
}

/// The index of a point in a grid of this size.
fn slot(point: DVec2, width: i32, height: i32) -> Option<usize> {
    let IVec2 { x, y } = point.floor().as_ivec2();
    let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
    if is_inside { Some((y * width + x) as usize) } else { None }
}

/// Visits the middle of each pixel in a triangle, with the weights of its corners there.
fn rasterise([a, b, c]: [DVec2; 3], mut visit: impl FnMut(DVec2, DVec3)) {
    let area = (b - a).perp_dot(c - a);
    let min = a.min(b).min(c).round().as_ivec2();
    let max = a.max(b).max(c).round().as_ivec2();
    for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
        let point = pixel_centre(x, y);
        let weights = DVec3::from_array(
            [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(point - from) / area),
        );
        if area != 0.0 && weights.min_element() > -1e-6 {
            visit(point, weights);
        }
    }
}

impl Model {
    /// The origin is centred, `lift` pixels above the bottom edge.
    pub fn new(width: i32, height: i32, lift: i32) -> Self {
        Self {
            frame: DAffine3::IDENTITY,
            casts_shadows: true,
            shadow_radius: 0.0,
            omits_outline: |_| false,
            width,
            height,
            origin: dvec2((width / 2).into(), (height - lift).into()),
            pixels: vec![None; (width * height) as usize],
            shadow_map: vec![f32::MIN; (SHADOW_MAP_SIZE * SHADOW_MAP_SIZE) as usize],
        }
    }

    /// Turns to the map's axes: x runs down-right, y down-left, and a cell is 24 each way.
    pub fn on_grid(&mut self) {
        self.frame *= DAffine3::from_rotation_z(FRAC_PI_4) * DAffine3::from_scale(at(SQRT_2, SQRT_2, 1));
    }

    /// Describes parts under a further transform.
    pub fn within(&mut self, frame: DAffine3, describe: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame *= frame;
        describe(self);
        self.frame = outer;
    }

    pub fn placed(&mut self, origin: DVec3, scale: f64, describe: impl FnOnce(&mut Self)) {
        self.within(DAffine3::from_translation(origin) * DAffine3::from_scale(DVec3::splat(scale)), describe);
    }

    /// With x and y exchanged.
    pub fn with_axes_swapped(&mut self, describe: impl FnOnce(&mut Self)) {
        self.within(DAffine3::from_cols(DVec3::Y, DVec3::X, DVec3::Z, DVec3::ZERO), describe);
    }

    /// Where a place shows in the picture.
    fn project(&self, place: DVec3) -> DVec2 {
        self.origin + dvec2(place.x, place.y / 2.0 - place.z)
    }

    /// Keeps a pixel unless a nearer one is already there.
    fn put(&mut self, point: DVec2, pixel: Pixel) {
        if let Some(slot) = slot(point, self.width, self.height)
            && self.pixels[slot].is_none_or(|old| (pixel.place - old.place).dot(TO_EYE) > -1e-6)
        {
            self.pixels[slot] = Some(pixel);
        }
    }

    fn block_sun(&mut self, place: DVec3) {
        if self.casts_shadows
            && let Some(slot) = slot(project_from_sun(place), SHADOW_MAP_SIZE, SHADOW_MAP_SIZE)
        {
            self.shadow_map[slot] = self.shadow_map[slot].max(place.dot(TO_SUN) as f32);
        }
    }

    /// Each corner is its position and its uv.
    fn triangle(&mut self, corners: [(DVec3, DVec2); 3], material: impl Material) {
        let local = corners.map(|(position, _)| position);
        let places = local.map(|point| self.frame.transform_point3(point));
        let normal_of = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).normalize_or_zero();
        let facing = normal_of(places);
        let normal = normal_of(local).abs();
        let sun = Some(facing.dot(TO_SUN) * facing.dot(TO_EYE).signum());
        let blend = |[a, b, c]: [DVec3; 3], weights: DVec3| a * weights.x + b * weights.y + c * weights.z;
        let fragment = |weights| {
            let DVec3 { x, y, z } = blend(local, weights);
            let uv = blend(corners.map(|(_, uv)| uv.extend(0.0)), weights).truncate();
            Fragment { x, y, z, uv, normal }
        };

        // Into the picture.
        rasterise(places.map(|place| self.project(place)), |point, weights| {
            let fragment = fragment(weights);
            if let color @ 1.. = material.color(fragment) {
                self.put(
                    point,
                    Pixel {
                        place: blend(places, weights),
                        color,
                        sun,
                        outlined: !(self.omits_outline)(fragment),
                    },
                );
            }
        });

        // Into the shadow map.
        if self.casts_shadows {
            rasterise(places.map(project_from_sun), |_, weights| {
                if material.color(fragment(weights)) != 0 {
                    self.block_sun(blend(places, weights));
                }
            });
        }
    }

    /// A surface of so many facets each way, given its point for each pair from 0 to 1.
    pub fn patch(
        &mut self,
        [across, down]: [i32; 2],
        point: impl Fn(f64, f64) -> DVec3,
        material: impl Material,
    ) {
        let corner = |column: i32, row: i32| {
            let uv = dvec2(f64::from(column) / f64::from(across), f64::from(row) / f64::from(down));
            (point(uv.x, uv.y), uv)
        };
        for (column, row) in (0..down).flat_map(|row| (0..across).map(move |column| (column, row))) {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| corner(column + dx, row + dy));
            self.triangle([a, b, c], material);
            self.triangle([a, c, d], material);
        }
    }

    /// A leaf: a few pixels around a point, lit as though they faced one way.
    pub fn fleck(&mut self, point: DVec3, facing: DVec3, offsets: &[(i32, i32)], color: u8) {
        let place = self.frame.transform_point3(point);
        let sun = Some(facing.normalize_or_zero().dot(TO_SUN));
        for &(x, y) in offsets {
            let place = place + at(x, 0, -y);
            self.put(self.project(place), Pixel { place, color, sun, outlined: true });
            self.block_sun(place);
        }
    }

    /// One pixel of exactly this color, with no outline.
    pub fn dot(&mut self, point: DVec3, (right, down): (i32, i32), color: u8) {
        let place = self.frame.transform_point3(point) + at(right, 0, -down);
        self.put(self.project(place), Pixel { place, color, sun: None, outlined: false });
    }

    /// A line one pixel wide.
    pub fn polyline(&mut self, points: &[DVec3], color: u8) {
        for pair in points.windows(2) {
            let [from, to] = [0, 1].map(|end| self.project(self.frame.transform_point3(pair[end])));
            let steps = (to - from).abs().max_element().ceil().max(1.0);
            for step in 0..=steps as i32 {
                self.dot(pair[0].lerp(pair[1], f64::from(step) / steps), (0, 0), color);
            }
        }
    }

    fn pixel(&self, x: i32, y: i32) -> Option<Pixel> {
        self.pixels[slot(pixel_centre(x, y), self.width, self.height)?]
    }

    /// A pixel's color under the sun, in shadow, or behind a contour.
    fn shade(&self, x: i32, y: i32, pixel: Pixel) -> u8 {
        let Some(sun) = pixel.sun else { return pixel.color };
        if pixel.color >= FIRE.0 {
            return pixel.color;
        }
        let blocker = slot(project_from_sun(pixel.place), SHADOW_MAP_SIZE, SHADOW_MAP_SIZE)
            .map_or(f32::MIN, |slot| self.shadow_map[slot]);
        let shadowed = f64::from(blocker) > pixel.place.dot(TO_SUN) + 3.5;
        let sun = if shadowed { sun.min(0.1) } else { sun };
        let light = match sun {
            0.9.. => 2,
            0.695.. => 1,
            0.3.. => 0,
            -0.12.. => -1,
            _ => -2,
        };
        let overhung = [(0, -1), (-1, 0), (1, 0), (0, 1)].iter().any(|(dx, dy)| {
            self.pixel(x + dx, y + dy).is_some_and(|other| {
                other.outlined && (other.place - pixel.place).dot(TO_EYE) > CONTOUR_DEPTH
            })
        });
        shift_shade(pixel.color, if overhung { light.min(0) - 2 } else { light })
    }

    pub fn render(&self) -> Canvas {
        picture(self.width, self.height, |x, y| {
            if let Some(pixel) = self.pixel(x, y) {
                return self.shade(x, y, pixel);
            }

            // An empty pixel may take an outline, or the shadow on the ground.
            let beside =
                |(dx, dy)| self.pixel(x + dx, y + dy).filter(|pixel| pixel.outlined && pixel.color < FIRE.0);
            let from_foot =
                (pixel_centre(x, y) - self.origin - dvec2(self.shadow_radius * 0.15, 0.5)) * dvec2(1.0, 2.1);
            match [(0, -1), (-1, 0), (1, 0), (0, 1)].map(beside) {
                [Some(pixel), ..] | [_, Some(pixel), ..] => shift_shade(pixel.color, -7),
                [_, _, Some(pixel), _] | [.., Some(pixel)] => {
                    let ramp_start = pixel.color & !7;
                    if self.casts_shadows { ramp_start + 1 } else { ramp_start.max(1) }
                }
                _ if from_foot.length() < self.shadow_radius && (x + y) % 2 == 0 => CLIFF + 2,
                _ => 0,
            }
        })
    }
}
