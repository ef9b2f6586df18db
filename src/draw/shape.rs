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
}

impl Shape {
    pub(super) fn image(region: u32, corner: Vec2, axes: Mat2, style: Style) -> Self {
        Self { region, ..Self::fill(Vec2::ZERO, corner, axes, style) }
    }

    pub(super) fn fill(size: Vec2, corner: Vec2, axes: Mat2, style: Style) -> Self {
        Self { corner, x_axis: axes.x_axis, y_axis: axes.y_axis, size, hole_radius: 0.0, region: 0, style }
    }

    pub fn axes(&self) -> Mat2 {
        Mat2::from_cols(self.x_axis, self.y_axis)
    }

    /// Renderers divide by its area, so a shape that has none, or is not finite, must not reach them.
    pub(super) fn can_be_drawn(&self) -> bool {
        const LEAST_AREA: f32 = 1e-12;
        let area = self.axes().determinant().abs();
        (LEAST_AREA..f32::INFINITY).contains(&area) && self.corner.is_finite() && self.size.is_finite()
    }
}
