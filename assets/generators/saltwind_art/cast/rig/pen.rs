//! Paints shapes back to front, with outlines and cel shading.

use std::collections::BTreeSet;

use glam::{Affine2, IVec2, Mat2, Vec2, ivec2, vec2};

use super::shape::Shape;
use crate::palette::{CREAM, FUR, GOLD, INK, PINK, RED, Ramp, STEEL};
use crate::tools::canvas::Canvas;

/// A material: its ramp and the shade that it has in plain light.
#[derive(Clone, Copy)]
pub struct Tone(pub Ramp, pub i32);

impl Tone {
    pub const INK: Self = Self(INK, 1);
    pub const BRASS: Self = Self(GOLD, 5);

    fn lit(self, light: i32) -> u8 {
        let Self(ramp, shade) = self;
        ramp.shade((shade + light).max(1))
    }
}

/// The way that the light travels.
const FROM_LIGHT: Vec2 = vec2(0.55, 0.83);

/// Columns and rows.
type Pixels = BTreeSet<(i32, i32)>;

pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    frame: Affine2,
    /// Added to every shade.
    exposure: i32,
    /// The pixels of the last part, and the light on each.
    surface: Vec<((i32, i32), i32)>,
}

impl<'a> Pen<'a> {
    /// Starts at the canvas's centre. `facing` is 1 for right and -1 for left.
    pub fn new(canvas: &'a mut Canvas, facing: f32) -> Self {
        let centre = ivec2(canvas.width, canvas.height).as_vec2() / 2.0;
        let frame = Affine2::from_scale_angle_translation(vec2(facing, 1.0), 0.0, centre);
        Self { canvas, frame, exposure: 0, surface: Vec::new() }
    }

    fn child(&mut self, frame: Affine2, exposure: i32) -> Pen<'_> {
        Pen { canvas: self.canvas, frame, exposure, surface: Vec::new() }
    }

    /// Moves and turns. The origin lands on a whole pixel, so that a part keeps its shape as it travels.
    pub fn at(&mut self, origin: Vec2, degrees: f32) -> Pen<'_> {
        let mut frame = self.frame * Affine2::from_angle_translation(degrees.to_radians(), origin);
        frame.translation = frame.translation.round();
        self.child(frame, self.exposure)
    }

    pub fn scaled(&mut self, scale: Vec2) -> Pen<'_> {
        self.child(self.frame * Affine2::from_scale(scale), self.exposure)
    }

    /// For the darker limbs on the far side.
    pub fn far(&mut self) -> Pen<'_> {
        self.child(self.frame, self.exposure - 1)
    }

    /// The pixels inside a shape, by scanline.
    fn cover(&self, shape: &Shape) -> Pixels {
        let mut pixels = Pixels::new();
        for ring in &shape.0 {
            let ring: Vec<Vec2> = ring.iter().map(|&point| self.frame.transform_point2(point)).collect();
            for row in 0..self.canvas.height {
                let y = row as f32 + 0.5;
                let mut crossings: Vec<i32> = (ring.iter().zip(ring.iter().cycle().skip(1)))
                    .filter(|(from, to)| (from.y <= y) != (to.y <= y))
                    .map(|(from, &to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x.round() as i32)
                    .collect();
                crossings.sort_unstable();
                pixels.extend(crossings.chunks(2).flat_map(|span| span[0]..span[1]).map(|x| (x, row)));
            }
        }
        pixels
    }

    /// A solid part, with a contour and a shadow on whatever lies behind it.
    pub fn part(&mut self, shape: Shape, tone: Tone) -> &mut Self {
        let pixels = self.cover(&shape);

        // The shadow falls two pixels lower, on all but the darkest shades.
        for &(x, y) in &pixels {
            let behind = self.canvas.get(x, y + 2);
            if behind % 8 > 1 {
                self.canvas.set(x, y + 2, behind - 1);
            }
        }
        let Tone(ramp, shade) = tone;
        let contour_shade = if ramp == INK || shade > 4 { 1 } else { 0 };
        self.fill(&pixels, tone, Some(ramp.shade(contour_shade)))
    }

    /// A part that grows out of what lies behind it, with no contour between them.
    pub fn bulge(&mut self, shape: Shape, tone: Tone) -> &mut Self {
        self.fill(&self.cover(&shape), tone, None)
    }

    fn fill(&mut self, pixels: &Pixels, tone: Tone, contour: Option<u8>) -> &mut Self {
        let neighbours = pixels.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        let border: Pixels = neighbours.filter(|pixel| !pixels.contains(pixel)).collect();
        let outline = Tone::INK.lit(0);

        // The outline is ink against the background, and `contour` against another part.
        for &(x, y) in &border {
            let behind = self.canvas.get(x, y);
            self.canvas.set(x, y, if behind <= outline { outline } else { contour.unwrap_or(behind) });
        }

        let girth = 2.0 * pixels.len() as f32 / border.len() as f32;
        self.surface = pixels.iter().map(|&pixel| (pixel, light(pixels, pixel, girth))).collect();
        self.paint(pixels, tone)
    }

    /// A marking on the last part, which shares its light.
    pub fn mark(&mut self, shape: Shape, tone: Tone) -> &mut Self {
        self.paint(&self.cover(&shape), tone)
    }

    fn paint(&mut self, pixels: &Pixels, tone: Tone) -> &mut Self {
        for &((x, y), light) in self.surface.iter().filter(|(pixel, _)| pixels.contains(pixel)) {
            self.canvas.set(x, y, tone.lit(light + self.exposure));
        }
        self
    }

    /// One colour, with neither outline nor shading.
    pub fn flat(&mut self, shape: Shape, tone: Tone) -> &mut Self {
        for (x, y) in self.cover(&shape) {
            self.canvas.set(x, y, tone.lit(0));
        }
        self
    }

    pub fn erase(&mut self, shape: Shape) {
        for (x, y) in self.cover(&shape) {
            self.canvas.set(x, y, 0);
        }
    }

    /// Rows of letters, parted by spaces and centred here. They turn only by right angles, to stay crisp.
    pub fn stamp(&mut self, x: f32, y: f32, picture: &str) -> &mut Self {
        let snap = |axis: Vec2| {
            if axis.x.abs() > axis.y.abs() { Vec2::X * axis.x.signum() } else { Vec2::Y * axis.y.signum() }
        };
        let across = snap(self.frame.x_axis);
        let axes = Mat2::from_cols(across, across.perp() * self.frame.matrix2.determinant().signum());
        let rows: Vec<&str> = picture.split_whitespace().collect();
        let half = vec2(rows[0].len() as f32, rows.len() as f32) / 2.0;
        let corner = (self.frame.transform_point2(vec2(x, y)) - axes * half).round();
        for (row, letters) in (0..).zip(rows) {
            for (column, letter) in (0..).zip(letters.chars()).filter(|&(_, letter)| letter != '.') {
                let IVec2 { x, y } = (corner + axes * (ivec2(column, row).as_vec2() + 0.5)).as_ivec2();
                self.canvas.set(x, y, stamp_color(letter).lit(0));
            }
        }
        self
    }
}

/// Crescents of light and shade, as wide as suits a part of this girth.
fn light(pixels: &Pixels, (x, y): (i32, i32), girth: f32) -> i32 {
    let leaves = |distance: f32| {
        let step = (FROM_LIGHT * distance).round().as_ivec2();
        !pixels.contains(&(x + step.x, y + step.y))
    };
    if girth > 5.5 && leaves(girth * -0.11) && !leaves(girth * 0.5) {
        2
    } else if girth > 5.5 && leaves(girth * 0.17) {
        -2
    } else if leaves((girth * 0.5).max(0.8)) {
        -1
    } else if leaves((girth * -0.4).min(-0.8)) {
        1
    } else {
        0
    }
}

/// The colour of a letter in a stamp.
fn stamp_color(letter: char) -> Tone {
    match letter {
        '#' => Tone::INK,
        '+' => Tone(INK, 6),
        'W' => Tone(STEEL, 7),
        'w' => Tone(STEEL, 5),
        'b' => Tone(FUR, 1),
        'f' => Tone(FUR, 3),
        'F' => Tone(FUR, 6),
        'c' => Tone(CREAM, 2),
        'r' => Tone(RED, 1),
        'R' => Tone(RED, 4),
        'P' => Tone(PINK, 4),
        'Y' => Tone(GOLD, 6),
        'y' => Tone(GOLD, 3),
        _ => panic!("no colour is called {letter}"),
    }
}
