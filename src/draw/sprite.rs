//! Sprites, and the 12-byte instance that an upright one is packed into.

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, Mat2, Vec2};

use super::atlas::ImageId;
use super::grid::PixelGrid;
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

    /// If the image has two parts, the quad is still to be split into one for each.
    #[inline]
    pub(super) fn to_quad(self, grid: PixelGrid) -> Quad {
        Quad { position: grid.snap(self.position), source: self.image.0, style: self.style }
    }

    /// `region` is one of the image's parts.
    pub(super) fn to_shape(self, region: u32, transform: Transform, grid: PixelGrid) -> Shape {
        let axes = Mat2::from_scale_angle(transform.scale * grid.zoom as f32, transform.angle);
        let corner = grid.pixel(self.position).as_vec2() - axes * transform.pivot;
        Shape::image(region, corner, axes, self.style)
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
    pub fn about(pivot: Vec2) -> Self {
        Self { pivot, scale: Vec2::ONE, angle: 0.0 }
    }

    /// Clockwise, in radians.
    pub fn turn(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The same along both of the image's axes.
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(Vec2::splat(scale))
    }

    /// A scale for each of the image's axes. One below zero mirrors it about the pivot.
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
    /// A sprite's atlas region, or a box's width in the low half and its height in the high one.
    pub source: u32,
    pub style: Style,
}

const _: () = assert!(size_of::<Quad>() == 12);
