//! Cuts a Tiled map's tiles out of its pictures, flipped, scaled and turned as the map has them.

use glam::{UVec2, ivec2};

use super::indexer::Indexer;
use super::sheet::{TrimmedFrame, trim};
use crate::base::{IndexedImage, Transparency};
use crate::formats::map::{Stamp, TilePicture};
use crate::formats::{FormatError, picture};

/// Each stamp's number and frame. The inset is from the point that the map places it by.
pub fn cut(
    source: &TilePicture,
    bytes: &[u8],
    indexer: &mut Indexer,
    remarks: &mut Vec<String>,
) -> Result<Vec<(u16, TrimmedFrame)>, FormatError> {
    let mut bitmap = picture::parse(bytes)?;
    if let Some(color) = source.transparent {
        bitmap.hide(color);
    }
    let image = indexer.index_for_map(bitmap, remarks);
    Ok(source.stamps.iter().map(|stamp| (stamp.number, resample(stamp, &image))).collect())
}

fn resample(stamp: &Stamp, source: &IndexedImage) -> TrimmedFrame {
    let size = (stamp.bounds.max() + 1 - stamp.bounds.min()).as_uvec2();
    let first = stamp.area.min();
    // The file may have been saved again, and smaller, since the map was read.
    let last = stamp.area.max().min(source.size().as_ivec2() - 1);
    let source_width = source.size().x as usize;

    let mut indices = Vec::with_capacity(size.element_product() as usize);
    for y in stamp.bounds.top..=stamp.bounds.bottom {
        indices.extend((stamp.bounds.left..=stamp.bounds.right).map(|x| {
            let from = stamp.source_of(ivec2(x, y));
            let is_inside = from.x >= first.x && from.y >= first.y && from.x <= last.x && from.y <= last.y;
            if is_inside { source.indices()[from.y as usize * source_width + from.x as usize] } else { 0 }
        }));
    }
    let frame = trim(&IndexedImage::new(size, indices, Transparency::Key(0)), UVec2::ZERO, size);
    TrimmedFrame { inset: frame.inset + stamp.bounds.min(), ..frame }
}
