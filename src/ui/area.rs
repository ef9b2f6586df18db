//! A box on the screen.

use glam::{Vec2, vec2};

use crate::base::Rect;

/// A box by its top left corner and its size. Unlike a [`Rect`], it need not lie on whole pixels.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { corner: vec2(x, y), size: vec2(width, height) }
    }

    /// The bottom right corner.
    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { corner: self.corner - margin, size: self.size + 2.0 * margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { corner: rect.min().as_vec2(), size: (rect.max() - rect.min() + 1).as_vec2() }
    }
}
