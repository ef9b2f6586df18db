//! Cuts a Tiled map's tiles out of its pictures, flipped, scaled and turned as the map has them.

use glam::UVec2;

use super::indexer::Indexer;
use super::sheet::{TrimmedFrame, trim};
use crate::base::{IndexedImage, Transparency};
use crate::formats::FormatError;
use crate::formats::map::{Stamp, TilePicture};

/// Each stamp's number and frame. The inset is from the point that the map places it by.
pub fn cut(
    source: &TilePicture,
    bytes: &[u8],
    indexer: &mut Indexer,
    remarks: &mut Vec<String>,
) -> Result<Vec<(u16, TrimmedFrame)>, FormatError> {
    let image = indexer.index_for_map(source.decode(bytes)?, remarks);
    Ok(source.stamps.iter().map(|stamp| (stamp.number, resample(stamp, &image))).collect())
}

fn resample(stamp: &Stamp, source: &IndexedImage) -> TrimmedFrame {
    let size = (stamp.bounds.max() + 1 - stamp.bounds.min()).as_uvec2();
    let pixels = stamp.source_pixels(source.size());
    let indices = pixels.map(|pixel| pixel.map_or(0, |pixel| source.indices()[pixel])).collect();
    let frame = trim(&IndexedImage::new(size, indices, Transparency::Key(0)), UVec2::ZERO, size);
    TrimmedFrame { inset: frame.inset + stamp.bounds.min(), ..frame }
}
