//! Collision for layers that are offset by part of a tile, and so lie across the map's cells.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{IVec2, ivec2};

use super::budget::MapBudget;
use crate::base::Rect;
use crate::formats::map::{Attribute, Attributes, Map, TileKind};
use crate::formats::{Result, check_limit};

/// Of all the cells that are made of several tiles' parts.
const MAX_MASK_PIXELS: u64 = 64 << 20;
/// From the cell that an offset tile's corner is in to each that it may reach into.
const COVERED_CELLS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

struct OffsetTile {
    corner_px: IVec2,
    attribute: Attribute,
}

/// The tiles that collide off the grid.
#[derive(Default)]
pub struct OffGridTiles(Vec<OffsetTile>);

impl OffGridTiles {
    pub fn add(&mut self, corner_px: IVec2, attribute: Attribute, budget: &mut MapBudget) -> Result<()> {
        self.0.push(OffsetTile { corner_px, attribute });
        budget.spend_items(1)
    }

    /// Paints them on the map's main plane. A cell that one covers in part gets a kind of its own.
    pub fn paint(self, map: &mut Map) -> Result<()> {
        let Some(main_plane) = map.main_plane else { return Ok(()) };
        let plane = &mut map.planes[main_plane];
        let all_cells = Rect::spanning(IVec2::ZERO, plane.size.as_ivec2() - 1);
        // By the kind that was there, and the attribute and the shift of what was painted over it.
        let mut painted_kinds = HashMap::new();
        for OffsetTile { corner_px, attribute } in self.0 {
            let cells = COVERED_CELLS.map(|step| corner_px.div_euclid(plane.tile_size) + step);
            for cell in cells.into_iter().filter(|&cell| all_cells.contains(cell)) {
                let shift = corner_px - cell * plane.tile_size;
                let kind = &mut plane.cells[cell.y as usize * plane.size.x as usize + cell.x as usize];
                *kind = match painted_kinds.entry((*kind, attribute, shift)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        *new.insert(add_kind(&mut map.tile_kinds, *kind, attribute, shift)?)
                    }
                };
            }
        }
        Ok(())
    }
}

/// Adds the kind that `under` becomes when a shifted tile is painted over it, and returns its number.
fn add_kind(kinds: &mut Vec<TileKind>, under: u32, attribute: Attribute, shift: IVec2) -> Result<u32> {
    let under = &kinds[under as usize];
    let limit = (MAX_MASK_PIXELS / under.size.element_product() as u64).min(u16::MAX.into());
    let number = check_limit(
        "the number of different cells that offset layers collide in",
        kinds.len() as u64,
        limit,
    )?;
    // The first kinds are the plain ones, in the order of their attributes.
    kinds.push(overlaid(under, &kinds[attribute as usize], attribute, shift));
    Ok(number as u32)
}

/// `over` is the plain kind of `attribute`. As on the grid, water fills only what is clear.
fn overlaid(under: &TileKind, over: &TileKind, attribute: Attribute, shift: IVec2) -> TileKind {
    let size = under.size;
    let whole_tile = Rect::spanning(IVec2::ZERO, size - 1);
    let mut codes = Vec::with_capacity(size.element_product() as usize);
    for y in 0..size.y {
        for x in 0..size.x {
            let old = under.at(ivec2(x, y));
            let within_over = ivec2(x, y) - shift;
            let is_covered = whole_tile.contains(within_over) && over.at(within_over) == attribute;
            let is_replaced = is_covered && (attribute != Attribute::Water || old == Attribute::Clear);
            codes.push(if is_replaced { attribute as u8 } else { old as u8 });
        }
    }
    TileKind { size, attributes: Attributes::Mask(codes) }
}
