//! Flat shapes. Lists of points are written as in SVG: `"x,y x,y"`.

use std::ops::Add;

use glam::{Vec2, vec2};

/// A union of polygons.
pub struct Shape(pub Vec<Vec<Vec2>>);

impl Add for Shape {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }
}

/// The unit vector at this angle.
pub fn heading(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

fn points(list: &str) -> Vec<Vec2> {
    let numbers: Vec<f32> = list.split([' ', ',']).map(|text| text.parse().expect("a coordinate")).collect();
    numbers.chunks(2).map(Vec2::from_slice).collect()
}

pub fn polygon(list: &str) -> Shape {
    Shape(vec![points(list)])
}

/// A polygon with its corners rounded off. A point given twice stays sharp.
pub fn blob(list: &str) -> Shape {
    let cut_corners = |ring: Vec<Vec2>| -> Vec<Vec2> {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect()
    };
    Shape(vec![cut_corners(cut_corners(points(list)))])
}

pub fn oval(x: f32, y: f32, half_width: f32, half_height: f32) -> Shape {
    let rim = |step| vec2(x, y) + heading(step as f32 * 11.25) * vec2(half_width, half_height);
    Shape(vec![(0..32).map(rim).collect()])
}

pub fn disc(centre: Vec2, radius: f32) -> Shape {
    oval(centre.x, centre.y, radius, radius)
}

/// Joins circles, given as centres and radii.
pub fn tube(centres: &[Vec2], radii: &[f32]) -> Shape {
    let mut shape = disc(centres[0], radii[0]);
    for (ends, radii) in centres.windows(2).zip(radii.windows(2)) {
        let across = (ends[1] - ends[0]).normalize_or_zero().perp();
        let from = across * radii[0];
        let to = across * radii[1];
        shape.0.push(vec![ends[0] + from, ends[1] + to, ends[1] - to, ends[0] - from]);
        shape = shape + disc(ends[1], radii[1]);
    }
    shape
}

pub fn line(list: &str, width: f32) -> Shape {
    let centres = points(list);
    tube(&centres, &vec![width / 2.0; centres.len()])
}

/// A tail or a ribbon, in links of one length. `angle` gives the heading of each from its number.
pub fn trail(root: Vec2, link: f32, radii: &[f32], angle: impl Fn(f32) -> f32) -> Shape {
    let mut centres = vec![root];
    for number in 0..radii.len() - 1 {
        centres.push(centres[number] + heading(angle(number as f32)) * link);
    }
    tube(&centres, radii)
}

/// Its rays are long and short by turns. `turn` is in degrees.
pub fn star(centre: Vec2, rays: i32, outer: f32, inner: f32, turn: f32) -> Shape {
    let corner = |step: i32| {
        let radius = [outer, inner, outer * 0.72, inner][step as usize % 4];
        centre + heading(turn + step as f32 * 180.0 / rays as f32) * radius
    };
    Shape(vec![(0..rays * 2).map(corner).collect()])
}

/// Part of an ellipse's rim that is sharp at both ends and `width` thick near its last angle.
pub fn crescent(centre: Vec2, radii: Vec2, [from, to]: [f32; 2], width: f32) -> Shape {
    let edge = |step: i32, width: f32| {
        let along = step as f32 / 24.0;
        let inset = width * heading(along.powf(1.6) * 180.0).y + width.min(0.8);
        centre + heading(from + (to - from) * along) * (radii - inset * radii / radii.max_element())
    };
    let outer = (0..=24).map(|step| edge(step, 0.0));
    Shape(vec![outer.chain((0..24).rev().map(|step| edge(step, width))).collect()])
}
