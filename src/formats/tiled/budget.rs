//! Limits on totals. A small file can name the same large things again and again.

use super::node::PropertyMap;
use crate::formats::picture::PixelBudget;
use crate::formats::{Result, check_limit};

pub const MAX_CELLS: u64 = 48_000_000;
const MAX_BYTES: u64 = 128 << 20;
const MAX_ITEMS: u64 = 4_000_000;
#[cfg(feature = "games")]
const MAX_PLACED_TILES: u64 = 8_000_000;
const MAX_OBJECTS: u64 = 500_000;
const MAX_FILES: u64 = 20_000;

/// What has been read so far: of one level, or of all a role-playing game's maps.
#[derive(Default)]
pub struct MapBudget {
    bytes: u64,
    items: u64,
    cells: u64,
    files: u64,
    objects: u64,
    #[cfg(feature = "games")]
    placed_tiles: u64,
    pub(super) pixels: PixelBudget,
}

impl MapBudget {
    pub(super) fn spend_bytes(&mut self, count: usize) -> Result<()> {
        spend(
            &mut self.bytes,
            count as u64,
            "the number of bytes in the map, its tile sets and templates",
            MAX_BYTES,
        )
    }

    /// Elements, attributes and properties, and the copies that are made of them.
    pub(super) fn spend_items(&mut self, count: usize) -> Result<()> {
        spend(&mut self.items, count as u64, "the number of elements and attributes", MAX_ITEMS)
    }

    pub(super) fn spend_cells(&mut self, count: u64) -> Result<()> {
        spend(&mut self.cells, count, "the number of tiles", MAX_CELLS)
    }

    pub(super) fn spend_on_file(&mut self) -> Result<()> {
        spend(&mut self.files, 1, "the number of tile sets, templates and pictures", MAX_FILES)
    }

    pub(super) fn spend_on_object(&mut self) -> Result<()> {
        spend(&mut self.objects, 1, "the number of objects", MAX_OBJECTS)
    }

    /// An isometric map keeps a list of its tiles, which takes more room than a grid.
    #[cfg(feature = "games")]
    pub(super) fn spend_on_placed_tiles(&mut self, count: usize) -> Result<()> {
        spend(&mut self.placed_tiles, count as u64, "the number of tiles in all maps", MAX_PLACED_TILES)
    }

    /// Before the properties of a template or a tile are copied.
    pub(super) fn spend_on_copy(&mut self, properties: &PropertyMap) -> Result<()> {
        self.spend_items(properties.len())?;
        self.spend_bytes(properties.iter().map(|(name, value)| name.len() + value.len()).sum())
    }
}

fn spend(total: &mut u64, count: u64, what: &'static str, limit: u64) -> Result<()> {
    *total = total.saturating_add(count);
    check_limit(what, *total, limit)?;
    Ok(())
}
