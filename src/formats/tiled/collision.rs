//! Collision for layers that are offset by part of a tile, and so lie across the map's cells.

use std::collections::HashMap;

use glam::{IVec2, ivec2};

use super::{Budget, Result, within_limit};
use crate::formats::map::{Attribute, Attributes, Map, TileKind};

/// Of all the cells that are made of several tiles' parts.
const MAX_MASK_PIXELS: u64 = 64 << 20;

/// The tiles that collide off the grid: each one's top left corner in pixels, and its attribute.
#[derive(Default)]
pub struct OffGrid(Vec<(IVec2, Attribute)>);

impl OffGrid {
    pub fn add(&mut self, corner: IVec2, attribute: Attribute, budget: &mut Budget) -> Result<()> {
        self.0.push((corner, attribute));
        budget.spend_items(1)
    }

    /// Paints them on the map's main plane. A cell that one covers in part gets a kind of its own.
    pub fn paint(self, map: &mut Map) -> Result<()> {
        let Some(plane) = map.main_plane.map(|main| &mut map.planes[main]) else { return Ok(()) };
        let size = plane.size.as_ivec2();
        let tile = plane.tile_size;
        let kinds = &mut map.tile_kinds;
        let mut painted = HashMap::new();
        for (corner, attribute) in self.0 {
            let cells =
                [ivec2(0, 0), IVec2::X, IVec2::Y, IVec2::ONE].map(|step| corner.div_euclid(tile) + step);
            for cell in
                cells.into_iter().filter(|cell| cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all())
            {
                let kind = &mut plane.cells[cell.y as usize * size.x as usize + cell.x as usize];
                let shift = corner - cell * tile;
                if let Some(&known) = painted.get(&(*kind, attribute, shift)) {
                    *kind = known;
                    continue;
                }
                let count = kinds.len() as u64;
                let what = "the number of different cells that offset layers collide in";
                within_limit(
                    what,
                    count,
                    (MAX_MASK_PIXELS / tile.element_product() as u64).min(u16::MAX.into()),
                )?;
                kinds.push(overlaid(&kinds[*kind as usize], &kinds[attribute as usize], attribute, shift));
                painted.insert((*kind, attribute, shift), count as u32);
                *kind = count as u32;
            }
        }
        Ok(())
    }
}

/// `over` is the plain kind of `attribute`. As on the grid, water fills only what is clear.
fn overlaid(under: &TileKind, over: &TileKind, attribute: Attribute, shift: IVec2) -> TileKind {
    let size = under.size;
    let code = |at: IVec2| {
        let within = at - shift;
        let is_covered =
            within.cmpge(IVec2::ZERO).all() && within.cmplt(size).all() && over.at(within) == attribute;
        let old = under.at(at);
        let is_replaced = is_covered && (attribute != Attribute::Water || old == Attribute::Clear);
        if is_replaced { attribute as u8 } else { old as u8 }
    };
    let codes = (0..size.y).flat_map(|y| (0..size.x).map(move |x| code(ivec2(x, y))));
    TileKind { size, attributes: Attributes::Mask(codes.collect()) }
}
