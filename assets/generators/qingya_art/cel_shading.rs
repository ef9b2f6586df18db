//! Cel shading for flat drawings: portraits and icons.

use glam::{DVec2, dvec2};

use crate::tools::canvas::Canvas;
use crate::tools::paint::shift_shade;
use crate::tools::shape::{Number, Shape, polygon};

/// A polygon through x, y, x, y... with its corners rounded off. A point given twice stays sharp.
pub fn blob(pairs: &[impl Number]) -> Shape {
    let cut = |ring: Vec<DVec2>| -> Vec<DVec2> {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect()
    };
    let ring = cut(cut(pairs.chunks(2).map(|pair| dvec2(pair[0].into(), pair[1].into())).collect()));
    polygon(&ring.iter().flat_map(DVec2::to_array).collect::<Vec<_>>())
}

impl Canvas {
    pub fn fill(&mut self, shape: Shape, color: u8) {
        self.paint(shape, |_, _| color);
    }

    /// Darkens what lies just beyond a shape, most on the side away from the light.
    pub fn shadow(&mut self, shape: &Shape, contour: i32) {
        self.tint(shape.moved(1, 2) - shape.clone(), -1);
        self.tint(shape.grown(0.9) - shape.clone(), -contour);
    }

    /// A solid part with a contour, a lit rim and a shaded side.
    pub fn part(&mut self, shape: Shape, color: u8) {
        self.shadow(&shape, 2);
        let girth = shape.pixels().map(|(x, y)| -shape.distance(x, y)).fold(0.0, f64::max);
        let bottom = self.height - 1;
        let reach = (girth * 0.55).clamp(1.0, 6.0) as i32;
        self.paint(shape.clone(), |x, y| {
            let is_outside = |dx, dy: i32| y + dy < bottom && !shape.covers(x + dx, y + dy);
            let on_shaded_side = is_outside(reach, (reach + 1) / 2);
            let on_shaded_edge = reach > 2 && is_outside(1, 0);
            let steps = match (on_shaded_side, on_shaded_edge) {
                (true, true) => -2,
                (true, false) | (false, true) => -1,
                _ if is_outside(-reach.min(2), -reach.min(2)) => 1,
                _ => 0,
            };
            shift_shade(color, steps)
        });
    }
}
