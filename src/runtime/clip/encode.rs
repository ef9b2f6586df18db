//! Turns the frames that were kept into a GIF.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::FRAME_TIME;
use super::colors::Indexer;
use super::history::Segment;
use crate::base::{IndexedImage, Transparency};
use crate::formats::gif_encoder::GifEncoder;

/// A smaller view is enlarged by a whole number, since whatever shows the GIF would blur it.
const LEAST_LONGER_SIDE: u32 = 480;

/// It has the frames from `start` on. If the view changed its size, the smaller frames are centred on black.
pub fn gif_of(segments: Vec<Arc<Segment>>, start: Duration) -> io::Result<Vec<u8>> {
    let mut frames = Vec::from_iter(segments.iter().flat_map(|segment| &segment.frames).copied());
    frames.retain(|frame| frame.moment >= start);
    let size = frames.iter().fold(UVec2::ONE, |size, frame| size.max(frame.size));
    let scale = LEAST_LONGER_SIDE.div_ceil(size.max_element());
    let mut ends = frames.iter().skip(1).map(|next| next.moment);

    let mut indexer = Indexer::default();
    let mut encoder = GifEncoder::default();
    // Each segment is let go as soon as it is written, so that play can fill it again.
    for segment in segments {
        segment.unpack(|frame, pixels| {
            if frame.moment < start {
                return Ok(());
            }
            let end = ends.next().unwrap_or(frame.moment + FRAME_TIME);
            let (indices, palette) = indexer.index(&centred(pixels, frame.size, size));
            let image = IndexedImage::new(size * scale, enlarged(indices, size, scale), Transparency::Opaque);
            encoder.push(&image, &palette, end - frame.moment)
        })?;
    }
    encoder.finish()
}

fn centred(pixels: &[u32], size: UVec2, canvas: UVec2) -> Vec<u32> {
    let mut centred = vec![0; canvas.element_product() as usize];
    let corner = ((canvas - size) / 2).as_usizevec2();
    let rows = centred.chunks_mut(canvas.x as usize).skip(corner.y);
    for (row, source) in rows.zip(pixels.chunks(size.x as usize)) {
        row[corner.x..][..source.len()].copy_from_slice(source);
    }
    centred
}

fn enlarged(indices: Vec<u8>, size: UVec2, scale: u32) -> Vec<u8> {
    if scale == 1 {
        return indices;
    }
    let scale = scale as usize;
    let widened =
        |row: &[u8]| Vec::from_iter(row.iter().flat_map(|&index| std::iter::repeat_n(index, scale)));
    Vec::from_iter(indices.chunks(size.x as usize).map(|row| widened(row).repeat(scale))).concat()
}
