//! A picture that is cut into the frames of an animation.

use glam::UVec2;

use crate::formats::{Bitmap, Patch, Pixels};

const MAX_FRAMES: u32 = 65_536;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("it is {}x{}, so there is no room for a frame of {}x{}", .sheet.x, .sheet.y, .cell.x, .cell.y)]
    NoRoom { sheet: UVec2, cell: UVec2 },
    #[error("the number of its frames is {0}, and the limit is {MAX_FRAMES}")]
    TooManyFrames(u32),
    #[error("only a still picture can be cut into frames")]
    NotAStill,
}

/// Its frames are in reading order.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub cell: UVec2,
    pub frame_count: u32,
    /// Of the whole picture.
    size: UVec2,
}

impl Sheet {
    /// As in a game, the empty cells that pad the last row are no frames.
    pub fn of(picture: &Bitmap, cell: UVec2) -> Result<Self, SheetError> {
        let size = picture.size;
        if cell.min_element() == 0 || cell.cmpgt(size).any() {
            return Err(SheetError::NoRoom { sheet: size, cell });
        }
        let cells = (size / cell).element_product();
        if cells > MAX_FRAMES {
            return Err(SheetError::TooManyFrames(cells));
        }
        let all = Self { cell, frame_count: cells, size };
        let picture_of = |frame| all.patch_in(frame, Patch::of_whole(cell, 1)).cut_from(picture);
        let last_used = (0..cells).rfind(|&frame| !is_empty(&picture_of(frame))).unwrap_or(0);
        Ok(Self { frame_count: last_used + 1, ..all })
    }

    /// Where a patch of a frame is in the whole picture.
    pub fn patch_in(self, frame: u32, patch: Patch) -> Patch {
        let columns = self.size.x / self.cell.x;
        Patch { corner: patch.corner + UVec2::new(frame % columns, frame / columns) * self.cell, ..patch }
    }

    pub fn remark(self) -> Option<String> {
        let axis = (0..2).find(|&axis| !self.size[axis].is_multiple_of(self.cell[axis]))?;
        Some(format!("{} is no multiple of {}, so its edge is in no frame", self.size[axis], self.cell[axis]))
    }
}

fn is_empty(cell: &Bitmap) -> bool {
    match (&cell.alpha, &cell.pixels) {
        (Some(zeros), _) | (None, Pixels::Indexed { indices: zeros, .. }) => {
            zeros.iter().all(|&value| value == 0)
        }
        (None, Pixels::True(_)) => false,
    }
}
