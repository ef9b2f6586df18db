//! A gid is the number by which a map knows a tile, with the tile's flips in its top bits.

use glam::BVec2;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
const TURN_HEXAGON: u32 = 1 << 28;
pub const NUMBER_BITS: u32 = TURN_HEXAGON - 1;

/// The three bits that flip a tile are the top ones.
#[cfg(feature = "games")]
pub const FLIP_SHIFT: u32 = 29;

/// In degrees. On a hexagonal map, the bit that would transpose a tile turns it.
pub fn hexagon_turn(gid: u32) -> f32 {
    60.0 * f32::from(gid & TRANSPOSE != 0) + 120.0 * f32::from(gid & TURN_HEXAGON != 0)
}

/// The gid by which a map knows a tile set's first tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FirstGid {
    pub gid: u32,
    /// An index among the map's tile sets.
    pub tileset: usize,
}

/// A tile, and how it is flipped where it is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId {
    pub tileset: usize,
    pub number: u32,
    flips: u32,
}

impl TileId {
    /// `None` if no tile set starts so low.
    pub fn of(gid: u32, first_gids: &[FirstGid]) -> Option<Self> {
        let number = gid & NUMBER_BITS;
        let low_enough = &first_gids[..first_gids.partition_point(|first| first.gid <= number)];
        let first = low_enough.last()?;
        Some(Self {
            tileset: first.tileset,
            number: number - first.gid,
            flips: gid & (FLIP_X | FLIP_Y | TRANSPOSE),
        })
    }

    pub fn with_number(self, number: u32) -> Self {
        Self { number, ..self }
    }

    pub fn without_transposing(self) -> Self {
        Self { flips: self.flips & !TRANSPOSE, ..self }
    }

    /// They come after any transposing.
    pub fn flips(self) -> BVec2 {
        BVec2::new(self.flips & FLIP_X != 0, self.flips & FLIP_Y != 0)
    }

    pub fn is_transposed(self) -> bool {
        self.flips & TRANSPOSE != 0
    }
}
