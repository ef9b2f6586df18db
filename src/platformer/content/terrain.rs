//! What each pixel of the main plane is made of.

use glam::IVec2;

use super::{Cell, Plane};
use crate::formats::map::{Attribute, TileKind};

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub(super) plane: &'a Plane,
    pub(super) kinds: &'a [TileKind],
    pub(super) holes: &'a [IVec2],
}

impl<'a> Terrain<'a> {
    /// The same, with these cells knocked out.
    pub fn with_holes(self, holes: &'a [IVec2]) -> Self {
        Self { holes, ..self }
    }

    pub fn size(self) -> IVec2 {
        self.plane.size_px()
    }

    pub fn tile_size(self) -> IVec2 {
        self.plane.tile_size
    }

    #[inline]
    pub fn at(self, point: IVec2) -> Attribute {
        // Negative coordinates become huge ones, which are off the plane too.
        let point = point.as_uvec2();
        let tile_size = self.plane.tile_size.as_uvec2();
        let cell = (point / tile_size).as_ivec2();
        let Cell::Tile(id) = self.plane.cell(cell) else { return Attribute::Clear };
        if self.holes.contains(&cell) {
            return Attribute::Clear;
        }
        let Some(kind) = self.kinds.get(usize::from(id)) else { return Attribute::Clear };
        kind.at((point % tile_size).as_ivec2())
    }

    pub fn is(self, point: IVec2, attribute: Attribute) -> bool {
        self.at(point) == attribute
    }

    /// Whether this pixel is the top of something that bears weight, such as a ladder.
    pub fn is_floor(self, point: IVec2) -> bool {
        use Attribute::{Climb, Ground, Solid};
        let above = || self.at(point - IVec2::Y);
        match self.at(point) {
            Solid => above() != Solid,
            Ground => !matches!(above(), Solid | Ground),
            Climb => !matches!(above(), Solid | Ground | Climb),
            _ => false,
        }
    }
}
