//! Turns an artist's picture into the game's indices, and cuts it into frames.

pub mod backdrop;
mod indexer;
pub mod stamps;
mod tables;

use glam::{IVec2, UVec2, uvec2};
pub use indexer::Indexer;
pub use tables::GameTables;

use crate::base::{IndexedImage, Transparency};
use crate::formats::FormatError;

/// A frame without its transparent border.
#[derive(Default)]
pub struct Cut {
    pub image: IndexedImage,
    /// From the top left of its cell.
    pub inset: IVec2,
}

/// The cells of a sheet in reading order. Those that pad the last row are no frames, but an empty one
/// among the others is.
pub fn cut(
    sheet: &IndexedImage,
    cell: UVec2,
    max_frames: u32,
    remarks: &mut Vec<String>,
) -> Result<Vec<Cut>, FormatError> {
    let size = sheet.size();
    let sizes = format!("it is {}x{}, and its frames are {}x{}", size.x, size.y, cell.x, cell.y);
    if cell.min_element() == 0 || cell.cmpgt(size).any() {
        return Err(FormatError::Elsewhere(format!("{sizes}: there is no room for one")));
    }
    if let Some(axis) = (0..2).find(|&axis| !size[axis].is_multiple_of(cell[axis])) {
        let [side, step] = [size, cell].map(|lengths| lengths[axis]);
        remarks.push(format!("{sizes}: {side} is no multiple of {step}, so take out any margins and gaps"));
    }
    let count = size / cell;
    if count.element_product() > max_frames {
        remarks.push(format!("{sizes}: only the first {max_frames} are read"));
    }
    let numbers = 0..count.element_product().min(max_frames);
    let corners = numbers.map(|number| uvec2(number % count.x, number / count.x) * cell);
    let mut cuts = Vec::from_iter(corners.map(|corner| trim(sheet, corner, cell)));
    while cuts.pop_if(|cut| cut.image.indices().is_empty()).is_some() {}
    Ok(cuts)
}

fn trim(sheet: &IndexedImage, corner: UVec2, cell: UVec2) -> Cut {
    let row =
        |y: u32| &sheet.indices()[((corner.y + y) * sheet.size().x + corner.x) as usize..][..cell.x as usize];
    let spans = (0..cell.y).filter_map(|y| {
        let first = row(y).iter().position(|&index| index != 0)?;
        let last = row(y).iter().rposition(|&index| index != 0)?;
        Some((uvec2(first as u32, y), uvec2(last as u32, y)))
    });
    let Some((min, max)) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return Cut::default() };
    let rows = Vec::from_iter((min.y..=max.y).map(|y| &row(y)[min.x as usize..=max.x as usize]));
    Cut {
        image: IndexedImage::new(max - min + 1, rows.concat(), Transparency::Key(0)),
        inset: min.as_ivec2(),
    }
}
