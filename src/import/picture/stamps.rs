//! Cuts a Tiled map's tiles out of its pictures, flipped, scaled and turned as the map has them.

use glam::{UVec2, ivec2};

use super::{Cut, Indexer, trim};
use crate::base::{IndexedImage, Transparency};
use crate::formats::map::{Stamp, TilePicture};
use crate::formats::{FormatError, picture};

/// Each stamp's number and frame. The inset is from the point that the map places it by.
pub fn cut(
    source: &TilePicture,
    bytes: &[u8],
    indexer: &mut Indexer,
    remarks: &mut Vec<String>,
) -> Result<Vec<(u16, Cut)>, FormatError> {
    let mut bitmap = picture::parse(bytes)?;
    if let Some(color) = source.transparent {
        bitmap.hide(color);
    }
    let image = indexer.index_for_map(bitmap, remarks);
    Ok(source.stamps.iter().map(|stamp| (stamp.number, print(stamp, &image))).collect())
}

fn print(stamp: &Stamp, source: &IndexedImage) -> Cut {
    let size = (stamp.bounds.max() + 1 - stamp.bounds.min()).as_uvec2();
    // The file may have been saved again since the map was read.
    let last = stamp.area.max().min(source.size().as_ivec2() - 1);
    let first = stamp.area.min();
    let width = source.size().x as usize;
    let mut indices = Vec::with_capacity(size.element_product() as usize);
    for y in stamp.bounds.top..=stamp.bounds.bottom {
        let row = (stamp.bounds.left..=stamp.bounds.right).map(|x| stamp.source_of(ivec2(x, y)));
        indices.extend(row.map(|at| {
            let is_inside = at.x >= first.x && at.y >= first.y && at.x <= last.x && at.y <= last.y;
            if is_inside { source.indices()[at.y as usize * width + at.x as usize] } else { 0 }
        }));
    }
    let cut = trim(&IndexedImage::new(size, indices, Transparency::Key(0)), UVec2::ZERO, size);
    Cut { inset: cut.inset + stamp.bounds.min(), ..cut }
}
