//! Draws the part of a plane that is in view as one tile map, where that is no slower than sprites.
//!
//! A map reads a cell for each pixel, empty or not. It was measured to keep up with sprites only where those
//! are lit too, and only if the tiles are small and leave no gap. `docs/performance.md` has the figures.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::context::ViewContext;
use crate::base::Rgb;
use crate::draw::{DrawList, PaletteRow, Tile, TileMap};
use crate::platformer::content::{Plane, SpriteFrame};

const LARGEST_TILE_PX: i32 = 8;

/// The cells of a plane that are in view.
pub struct CellsInView<'a> {
    pub plane: &'a Plane,
    /// Where the first of them starts in the view.
    pub origin: Vec2,
    pub row: PaletteRow,
    pub opacity: u8,
}

impl CellsInView<'_> {
    pub fn count(&self, view: UVec2) -> IVec2 {
        ((view.as_vec2() - self.origin) / self.plane.tile_size.as_vec2()).ceil().as_ivec2()
    }

    /// A picture as a tile, unless it sticks out of its cell. `inset` is from the cell's top left corner.
    pub fn tile_of(&self, frame: &SpriteFrame, inset: IVec2) -> Option<Tile> {
        let fits = inset.min_element() >= 0 && (inset + frame.size).cmple(self.plane.tile_size).all();
        fits.then(|| Tile::new(frame.image).inset(inset.as_i16vec2()))
    }

    /// Returns whether it drew them. `tile_at` counts from the first cell, and gives `None` for one that is
    /// empty or needs a sprite.
    pub fn draw_as_map(
        &self,
        tile_at: impl Fn(IVec2) -> Option<Tile>,
        cx: &ViewContext,
        out: &mut DrawList,
    ) -> bool {
        let effects = &cx.level.effects;
        let is_shaded = !cx.options.classic && effects.ambient.0 != Rgb::WHITE && effects.is_lit(self.plane);
        let count = self.count(out.layout().view());
        let is_full = || (0..count.y).all(|y| (0..count.x).all(|x| tile_at(ivec2(x, y)).is_some()));
        if !is_shaded || self.plane.tile_size.max_element() > LARGEST_TILE_PX || !is_full() {
            return false;
        }
        let map = TileMap::new(count.as_uvec2(), self.plane.tile_size.as_uvec2()).at(self.origin);
        out.tile_map(map.palette(self.row).opacity(self.opacity), |cell| {
            tile_at(cell.as_ivec2()).unwrap_or_default()
        });
        true
    }
}
