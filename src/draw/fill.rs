//! Boxes, lines and circles of one colour.

use glam::{Mat2, Vec2};

use super::grid::PixelGrid;
use super::shape::Shape;
use super::sprite::Quad;
use super::style::{Style, style_methods};

/// A box, a line or a circle of one colour to draw. Lines and circles are made of whole game pixels.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fill {
    form: Form,
    style: Style,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Box { corner: Vec2, size: Vec2 },
    Line { from: Vec2, to: Vec2, width: f32 },
    Ring { centre: Vec2, radius: f32, width: f32 },
}

/// What a fill is packed into.
pub(super) enum Instance {
    Quad(Quad),
    Shape(Shape),
}

impl Fill {
    /// A box, in game pixels as for a [`Sprite`](super::Sprite).
    pub fn new(position: Vec2, size: Vec2, index: u8) -> Self {
        Self::of(Form::Box { corner: position, size }, index)
    }

    /// A line from one pixel to another, both included. At a width of 1 it has no doubled pixels.
    pub fn line(from: Vec2, to: Vec2, width: f32, index: u8) -> Self {
        Self::of(Form::Line { from, to, width }, index)
    }

    /// A disc that reaches `radius` pixels each way from the pixel `centre`.
    pub fn circle(centre: Vec2, radius: f32, index: u8) -> Self {
        Self::ring(centre, radius, f32::INFINITY, index)
    }

    /// The outermost `width` pixels of a [circle](Self::circle).
    pub fn ring(centre: Vec2, radius: f32, width: f32, index: u8) -> Self {
        Self::of(Form::Ring { centre, radius, width }, index)
    }

    fn of(form: Form, index: u8) -> Self {
        Self { form, style: Style { index, ..Style::PLAIN.with_flags(Style::FILL) } }
    }

    style_methods!();

    pub(super) fn to_instance(self, grid: PixelGrid) -> Instance {
        let zoom = grid.zoom as f32;
        // A shape with a corner that is not a number is left out later.
        let middle_of =
            |pixel: Vec2| if pixel.is_nan() { Vec2::NAN } else { grid.pixel(pixel).as_vec2() + zoom / 2.0 };
        match self.form {
            Form::Box { corner, size } => Instance::Quad(box_quad(corner, size, self.style, grid)),
            Form::Line { from, to, width } => {
                Instance::Shape(line_shape(middle_of(from), middle_of(to), width, zoom, self.style))
            }
            Form::Ring { centre, radius, width } => {
                // The radius is counted from the middle of the centre pixel.
                let radius = radius + 0.5;
                let corner = middle_of(centre) - radius * zoom;
                let style = self.style.with_flags(Style::ROUND);
                let disc = Shape::fill(Vec2::splat(2.0 * radius), corner, Mat2::IDENTITY * zoom, style);
                Instance::Shape(Shape { hole_radius: (radius - width).max(0.0), ..disc })
            }
        }
    }
}

fn box_quad(corner: Vec2, size: Vec2, style: Style, grid: PixelGrid) -> Quad {
    // Both corners are snapped, so that boxes which touch in the view touch in the scene.
    let [left, top] = grid.snap(corner);
    let [right, bottom] = grid.snap(corner + size);
    let width = (i32::from(right) - i32::from(left)).max(0) as u32;
    let height = (i32::from(bottom) - i32::from(top)).max(0) as u32;
    Quad { position: [left, top], source: width | height << 16, style }
}

/// `from` and `to` are in scene pixels.
fn line_shape(from: Vec2, to: Vec2, width: f32, zoom: f32, style: Style) -> Shape {
    let delta = (to - from) / zoom;
    // A thin line is measured along the screen's axes, which gives it one pixel in each row or column.
    let is_thin = width <= 1.0;
    let length = if is_thin { delta.abs().max_element() } else { delta.length() };
    let along = if length > 0.0 { delta / length } else { Vec2::X };
    let across = match is_thin {
        true if along.x.abs() >= along.y.abs() => Vec2::Y,
        true => Vec2::X,
        false => along.perp(),
    };
    let axes = Mat2::from_cols(along, across) * zoom;
    // Half a pixel more at each end takes in the end's own pixel.
    Shape::fill(Vec2::new(length + 1.0, width), from - axes * Vec2::new(0.5, width / 2.0), axes, style)
}
