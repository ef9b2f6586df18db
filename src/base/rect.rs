//! Boxes of pixels or cells.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// A box of pixels that includes all four edges. Tables write it as `[left, top, right, bottom]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn spanning(min: IVec2, max: IVec2) -> Self {
        Self::new(min.x, min.y, max.x, max.y)
    }

    pub fn with_size(corner: IVec2, size: IVec2) -> Self {
        Self::spanning(corner, corner + size - 1)
    }

    pub fn around(centre: IVec2, half: IVec2) -> Self {
        Self::spanning(centre - half, centre + half)
    }

    pub fn min(self) -> IVec2 {
        IVec2::new(self.left, self.top)
    }

    pub fn max(self) -> IVec2 {
        IVec2::new(self.right, self.bottom)
    }

    pub fn size(self) -> IVec2 {
        self.max() - self.min() + 1
    }

    pub fn is_empty(self) -> bool {
        self.right < self.left || self.bottom < self.top
    }

    pub fn centre(self) -> IVec2 {
        (self.min() + self.max()) / 2
    }

    /// Level files leave a box at zero to say that there is none.
    pub fn if_set(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self::spanning(self.min() + by, self.max() + by)
    }

    pub fn grown(self, by: i32) -> Self {
        Self::spanning(self.min() - by, self.max() + by)
    }

    /// Reflected in the line x = 0.
    pub fn mirrored(self) -> Self {
        Self::new(-self.right, self.top, -self.left, self.bottom)
    }

    pub fn contains(self, point: IVec2) -> bool {
        self.overlaps(Self::spanning(point, point))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self::spanning(self.min().min(other.min()), self.max().max(other.max()))
    }

    pub fn including(self, point: IVec2) -> Self {
        self.union(Self::spanning(point, point))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::spanning(self.min().max(other.min()), self.max().min(other.max()))
    }
}

impl From<[i32; 4]> for Rect {
    fn from([left, top, right, bottom]: [i32; 4]) -> Self {
        Self::new(left, top, right, bottom)
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.right, rect.bottom]
    }
}
