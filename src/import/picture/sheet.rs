//! Cuts a sheet into frames, and trims their transparent borders.

use glam::{IVec2, UVec2, uvec2};

use crate::base::{IndexedImage, Transparency};
use crate::formats::picture::sheet::{FrameTooLarge, cell_corners};

/// A frame without its transparent border.
#[derive(Default)]
pub struct TrimmedFrame {
    pub image: IndexedImage,
    /// From the top left of its cell.
    pub inset: IVec2,
}

/// The cells of a sheet in reading order. Those that pad the last row are no frames, but an empty one
/// among the others is.
pub fn cut_sheet(
    sheet: &IndexedImage,
    cell: UVec2,
    max_frames: u32,
    remarks: &mut Vec<String>,
) -> Result<Vec<TrimmedFrame>, FrameTooLarge> {
    let corners = cell_corners(sheet.size(), cell, max_frames, remarks)?;
    let mut frames = Vec::from_iter(corners.into_iter().map(|corner| trim(sheet, corner, cell)));
    while frames.last().is_some_and(|frame| frame.image.indices().is_empty()) {
        frames.pop();
    }
    Ok(frames)
}

/// The part of a cell that is not index 0. A cell that has none gives an empty frame.
pub(super) fn trim(sheet: &IndexedImage, corner: UVec2, cell: UVec2) -> TrimmedFrame {
    let row = |y: u32| {
        let start = (corner.y + y) * sheet.size().x + corner.x;
        &sheet.indices()[start as usize..][..cell.x as usize]
    };

    let mut min = UVec2::MAX;
    let mut max = UVec2::ZERO;
    for y in 0..cell.y {
        if let Some(first) = row(y).iter().position(|&index| index != 0)
            && let Some(last) = row(y).iter().rposition(|&index| index != 0)
        {
            min = min.min(uvec2(first as u32, y));
            max = max.max(uvec2(last as u32, y));
        }
    }
    if min == UVec2::MAX {
        return TrimmedFrame::default();
    }

    let rows = Vec::from_iter((min.y..=max.y).map(|y| &row(y)[min.x as usize..=max.x as usize]));
    let image = IndexedImage::new(max - min + 1, rows.concat(), Transparency::Key(0));
    TrimmedFrame { image, inset: min.as_ivec2() }
}
