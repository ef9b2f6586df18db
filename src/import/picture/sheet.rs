//! Cuts a sheet into frames, and trims their transparent borders.

use std::fmt;

use glam::{IVec2, UVec2, uvec2};

use crate::base::{IndexedImage, Transparency};

/// A frame without its transparent border.
#[derive(Default)]
pub struct TrimmedFrame {
    pub image: IndexedImage,
    /// From the top left of its cell.
    pub inset: IVec2,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}: there is no room for one")]
pub struct FrameTooLarge(SheetSizes);

/// Begins each message about a sheet.
#[derive(Clone, Copy, Debug)]
struct SheetSizes {
    sheet: UVec2,
    cell: UVec2,
}

impl fmt::Display for SheetSizes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { sheet, cell } = self;
        write!(out, "it is {}x{}, and its frames are {}x{}", sheet.x, sheet.y, cell.x, cell.y)
    }
}

/// The cells of a sheet in reading order. Those that pad the last row are no frames, but an empty one
/// among the others is.
pub fn cut_sheet(
    sheet: &IndexedImage,
    cell: UVec2,
    max_frames: u32,
    remarks: &mut Vec<String>,
) -> Result<Vec<TrimmedFrame>, FrameTooLarge> {
    let size = sheet.size();
    let sizes = SheetSizes { sheet: size, cell };
    if cell.min_element() == 0 || cell.cmpgt(size).any() {
        return Err(FrameTooLarge(sizes));
    }
    if let Some(axis) = (0..2).find(|&axis| !size[axis].is_multiple_of(cell[axis])) {
        let side = size[axis];
        let step = cell[axis];
        remarks.push(format!("{sizes}: {side} is no multiple of {step}, so take out any margins and gaps"));
    }
    let grid = size / cell;
    if grid.element_product() > max_frames {
        remarks.push(format!("{sizes}: only the first {max_frames} are read"));
    }

    let mut frames = Vec::new();
    for number in 0..grid.element_product().min(max_frames) {
        let corner = uvec2(number % grid.x, number / grid.x) * cell;
        frames.push(trim(sheet, corner, cell));
    }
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
