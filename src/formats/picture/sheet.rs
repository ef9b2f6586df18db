//! A sheet: one picture that is a grid of frames. `pine.96x128.png` has frames of that size.

use std::fmt;

use glam::{UVec2, uvec2};

/// A picture's name, read from its stem.
pub struct SheetName<'a> {
    pub name: &'a str,
    /// The size of each frame. A picture that states none is one frame.
    pub cell: Option<UVec2>,
}

impl<'a> SheetName<'a> {
    pub fn parse(stem: &'a str) -> Self {
        if let Some((name, size)) = stem.rsplit_once('.')
            && let Some((width, height)) = size.split_once(['x', 'X'])
            && let Ok(width) = width.parse()
            && let Ok(height) = height.parse()
        {
            return Self { name, cell: Some(UVec2::new(width, height)) };
        }
        Self { name: stem, cell: None }
    }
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

/// The top left corner of each cell in a sheet of this size, in reading order.
pub fn cell_corners(
    size: UVec2,
    cell: UVec2,
    max_frames: u32,
    remarks: &mut Vec<String>,
) -> Result<Vec<UVec2>, FrameTooLarge> {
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

    let numbers = 0..grid.element_product().min(max_frames);
    Ok(numbers.map(|number| uvec2(number % grid.x, number / grid.x) * cell).collect())
}
