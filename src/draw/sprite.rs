//! Sprites, and the 12-byte instance that an upright one is packed into.

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, Vec2};

use super::atlas::ImageId;
use super::direction::direction;
use super::grid::PixelGrid;
use super::needs::Needs;
use super::shape::Shape;
use super::style::{Style, style_methods};

/// An image to draw.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite {
    pub(super) image: ImageId,
    position: Vec2,
    pub(super) style: Style,
}

impl Sprite {
    /// `position` is the top left corner, in game pixels from that of the view.
    #[inline]
    pub fn new(image: ImageId, position: Vec2) -> Self {
        Self { image, position, style: Style::PLAIN }
    }

    /// Mirrors the image within its own box, left to right (x) and top to bottom (y).
    #[inline]
    pub fn flip(self, axes: BVec2) -> Self {
        Self { style: self.style.with_flip(axes), ..self }
    }

    /// Draws all of the image's pixels in one colour: a shadow, an outline or a flash.
    #[inline]
    pub fn silhouette(self, index: u8) -> Self {
        Self { style: Style { index, ..self.style.with_flags(Style::SILHOUETTE) }, ..self }
    }

    style_methods!();

    #[inline]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }

    #[inline]
    pub(super) fn needs(self) -> Needs {
        Needs::of_image(self.style, self.image)
    }

    /// If the image has two parts, the quad is still to be split into one for each.
    #[inline]
    pub(super) fn to_quad(self, grid: PixelGrid) -> Quad {
        Quad { position: grid.snap(self.position), source: self.image.0, style: self.style }
    }

    /// If the image has two parts, the shape is still to be split into one for each.
    #[inline]
    pub(super) fn to_shape(self, transform: Transform, grid: PixelGrid) -> Shape {
        let Transform { pivot, scale, angle } = transform;
        let zoom = grid.zoom as f32;
        let along = direction(angle) * zoom;
        let x_axis = along * scale.x;
        let y_axis = along.perp() * scale.y;
        // It is the upright image that keeps to the grid, so a pivot may be in the middle of a pixel.
        let upright_corner = grid.snap_to_float(self.position - pivot);
        let corner = upright_corner + (pivot * zoom - x_axis * pivot.x - y_axis * pivot.y);
        Shape { corner, x_axis, y_axis, region: self.image.0, style: self.style, ..Shape::BLANK }
    }
}

/// How a sprite is scaled and then turned about its pivot. The default changes nothing.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Transform {
    pivot: Vec2,
    scale: Vec2,
    angle: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::about(Vec2::ZERO)
    }
}

impl Transform {
    /// `pivot` is the point that lands on the sprite's position, in pixels from the image's top left corner.
    #[inline]
    pub fn about(pivot: Vec2) -> Self {
        Self { pivot, scale: Vec2::ONE, angle: 0.0 }
    }

    /// Clockwise, in radians.
    #[inline]
    pub fn turn(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The same along both of the image's axes.
    #[inline]
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(Vec2::splat(scale))
    }

    /// A scale for each of the image's axes. One below zero mirrors it about the pivot.
    #[inline]
    pub fn stretch(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }
}

/// An upright sprite or box: the instance that `sprite.wgsl` reads. Only renderers read it back.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The top left corner, in scene pixels.
    pub position: [i16; 2],
    /// A sprite's image, or a box's width in the low half and its height in the high one.
    pub source: u32,
    pub style: Style,
}

const _: () = assert!(size_of::<Quad>() == 12);

impl Quad {
    /// It draws nothing.
    pub(super) const BLANK: Self = Self { position: [0; 2], source: 0, style: Style::PLAIN };

    pub(super) fn needs(self) -> Needs {
        if self.style.has(Style::FILL) {
            Needs::solid(self.style)
        } else {
            Needs::of_image(self.style, ImageId(self.source))
        }
    }
}
