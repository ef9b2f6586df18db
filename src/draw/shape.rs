//! The instance for what is not upright: turned sprites, lines and circles.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2};

use super::style::Style;

/// A box with axes of its own, which `shape.wgsl` reads. Its units are an image's texels or game pixels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    /// In scene pixels.
    pub corner: Vec2,
    /// The scene pixels that one unit covers along each axis.
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    /// A fill's. An image has that of its region.
    pub size: Vec2,
    /// A circle is empty within this distance of its centre.
    pub hole_radius: f32,
    /// An image's, in the atlas.
    pub region: u32,
    pub style: Style,
    /// Makes it three texels of a texture.
    pub padding: u32,
}

impl Shape {
    /// It draws nothing.
    pub(super) const BLANK: Self = Self {
        corner: Vec2::ZERO,
        x_axis: Vec2::X,
        y_axis: Vec2::Y,
        size: Vec2::ZERO,
        hole_radius: 0.0,
        region: 0,
        style: Style::PLAIN,
        padding: 0,
    };

    pub(super) fn fill(size: Vec2, corner: Vec2, axes: Mat2, style: Style) -> Self {
        Self { corner, x_axis: axes.x_axis, y_axis: axes.y_axis, size, style, ..Self::BLANK }
    }

    pub fn axes(&self) -> Mat2 {
        Mat2::from_cols(self.x_axis, self.y_axis)
    }

    /// Renderers divide by its area, so a shape that has none, or is not finite, must not reach them.
    #[inline]
    pub(super) fn can_be_drawn(&self) -> bool {
        const LEAST_AREA: f32 = 1e-12;
        let area = self.x_axis.perp_dot(self.y_axis).abs();
        // With no branch, a crowd's loop can be vectorised. Zero times anything that is not finite is no number.
        let is_finite = (self.corner * 0.0 + self.size * 0.0).element_sum() + area * 0.0 == 0.0;
        is_finite & (area >= LEAST_AREA)
    }
}
