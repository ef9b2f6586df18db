//! Shapes as signed distances, negative inside, from which both coverage and lighting follow.
//!
//! `a + b` is their union, `a & b` their overlap, and `a - b` is `a` with `b` cut out.

use std::ops::{Add, BitAnd, Sub};
use std::rc::Rc;

use glam::{DVec2, DVec3, dvec2};

/// Lets a drawing give its measures as whole numbers or as fractions.
pub trait Number: Into<f64> + Copy {}
impl<T: Into<f64> + Copy> Number for T {}

#[derive(Clone)]
pub struct Shape {
    /// The corners of a box that holds it.
    pub min: DVec2,
    pub max: DVec2,
    pub field: Rc<dyn Fn(DVec2) -> f64>,
}

pub fn pixel_centre(x: i32, y: i32) -> DVec2 {
    dvec2(x.into(), y.into()) + 0.5
}

impl Shape {
    pub fn new(min: DVec2, max: DVec2, field: impl Fn(DVec2) -> f64 + 'static) -> Self {
        Self { min, max, field: Rc::new(field) }
    }

    pub fn distance(&self, x: i32, y: i32) -> f64 {
        (self.field)(pixel_centre(x, y))
    }

    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.distance(x, y) < 0.0
    }

    /// The way out of the shape at this pixel.
    pub fn outward(&self, x: i32, y: i32) -> DVec2 {
        let slope = |dx, dy| self.distance(x + dx, y + dy) - self.distance(x - dx, y - dy);
        dvec2(slope(1, 0), slope(0, 1)) / 2.0
    }

    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        let min = self.min.floor().as_ivec2();
        let max = self.max.ceil().as_ivec2();
        (min.y..max.y)
            .flat_map(move |y| (min.x..max.x).map(move |x| (x, y)))
            .filter(|&(x, y)| self.covers(x, y))
    }

    /// A negative distance shrinks it.
    pub fn grown(&self, by: impl Number) -> Self {
        let field = self.field.clone();
        let by = by.into();
        Self::new(self.min - by, self.max + by, move |point| field(point) - by)
    }

    pub fn moved(&self, x: impl Number, y: impl Number) -> Self {
        let field = self.field.clone();
        let by = dvec2(x.into(), y.into());
        Self::new(self.min + by, self.max + by, move |point| field(point - by))
    }

    /// About the origin.
    pub fn scaled(&self, by: f64) -> Self {
        let field = self.field.clone();
        Self::new(self.min * by, self.max * by, move |point| field(point / by) * by)
    }

    /// Together with its reflection in an upright line.
    pub fn with_mirror(&self, axis: impl Number) -> Self {
        let field = self.field.clone();
        let across = axis.into() * 2.0;
        let min = self.min.with_x(across - self.max.x);
        let max = self.max.with_x(across - self.min.x);
        self.clone() + Self::new(min, max, move |point| field(point.with_x(across - point.x)))
    }

    /// A band just inside the edge.
    pub fn rim(&self, width: impl Number) -> Self {
        self.clone() - self.grown(-width.into())
    }
}

impl Add for Shape {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let min = self.min.min(other.min);
        let max = self.max.max(other.max);
        Self::new(min, max, move |point| (self.field)(point).min((other.field)(point)))
    }
}

impl Sub for Shape {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.min, self.max, move |point| (self.field)(point).max(-(other.field)(point)))
    }
}

impl BitAnd for Shape {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self::new(self.min, self.max, move |point| (self.field)(point).max((other.field)(point)))
    }
}

pub fn union(shapes: impl IntoIterator<Item = Shape>) -> Shape {
    shapes.into_iter().reduce(Add::add).unwrap_or_else(|| rect(0, 0, 0, 0))
}

pub fn rect(left: impl Number, top: impl Number, width: impl Number, height: impl Number) -> Shape {
    let min = dvec2(left.into(), top.into());
    let half = dvec2(width.into(), height.into()) / 2.0;
    Shape::new(min, min + half * 2.0, move |point| {
        let beyond = (point - min - half).abs() - half;
        beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0)
    })
}

/// About its centre, with a half width and a half height.
pub fn oval(x: impl Number, y: impl Number, across: impl Number, down: impl Number) -> Shape {
    let centre = dvec2(x.into(), y.into());
    let radii = dvec2(across.into(), down.into());
    let field = move |point: DVec2| (((point - centre) / radii).length() - 1.0) * radii.min_element();
    Shape::new(centre - radii, centre + radii, field)
}

pub fn disc(x: impl Number, y: impl Number, radius: impl Number) -> Shape {
    oval(x, y, radius, radius)
}

/// How far along a segment, from 0 to 1, a point's nearest neighbour lies.
fn along(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0)
}

fn corners(pairs: &[impl Number]) -> Vec<DVec2> {
    pairs.chunks(2).map(|pair| dvec2(pair[0].into(), pair[1].into())).collect()
}

/// From x, y, x, y...
pub fn polygon(pairs: &[impl Number]) -> Shape {
    let corners = corners(pairs);
    let min = corners.iter().copied().fold(DVec2::MAX, DVec2::min);
    let max = corners.iter().copied().fold(DVec2::MIN, DVec2::max);
    Shape::new(min, max, move |point| {
        let mut nearest = f64::MAX;
        let mut sign = 1.0;
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            nearest = nearest.min(point.distance(from.lerp(to, along(point, from, to))));
            let spans = (from.y > point.y) != (to.y > point.y);
            if spans && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) {
                sign = -sign;
            }
        }
        nearest * sign - 1e-6
    })
}

/// Each end is x, y and radius.
fn taper(from: DVec3, to: DVec3) -> Shape {
    let reach = from.z.max(to.z);
    Shape::new(from.min(to).truncate() - reach, from.max(to).truncate() + reach, move |point| {
        let nearest = from.lerp(to, along(point, from.truncate(), to.truncate()));
        point.distance(nearest.truncate()) - nearest.z
    })
}

/// Straight from pixel to pixel, through x, y, x, y...
pub fn line(pairs: &[impl Number], width: impl Number) -> Shape {
    let ends: Vec<_> = corners(pairs).iter().map(|&at| (at + 0.5).extend(width.into() / 2.0)).collect();
    union(ends.windows(2).map(|pair| taper(pair[0], pair[1])))
}

/// A smooth, swelling stroke through x, y, width, x, y, width...
pub fn stroke(triples: &[impl Number]) -> Shape {
    const STEPS: usize = 6;
    let knot = |triple: &[_]| {
        DVec3::new(Into::into(triple[0]), Into::into(triple[1]), Into::<f64>::into(triple[2]) / 2.0)
    };
    let knots: Vec<_> = triples.chunks(3).map(knot).collect();
    let last = knots.len() - 1;
    let catmull_rom = |step: usize| {
        let t = (step % STEPS) as f64 / STEPS as f64;
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|ahead| knots[(step / STEPS + ahead).saturating_sub(1).min(last)]);
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    };
    union((0..last * STEPS).map(|step| taper(catmull_rom(step), catmull_rom(step + 1))))
}
