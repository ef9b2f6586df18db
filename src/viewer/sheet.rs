//! A picture that is cut into the frames of an animation.

use glam::UVec2;

use crate::formats::{Bitmap, Patch, Pixels};

const MAX_FRAMES: u32 = 65_536;
/// Gaps that come closer together than this are taken to be within a figure.
const LEAST_GUESSED_SIDE: usize = 8;
const COMMON_SIDES: [u32; 4] = [32, 16, 24, 8];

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

/// A guess at the size of a sheet's frames. Where figures stand apart it cuts through none. Otherwise it is a
/// square: a strip's own height, or the commonest that fits.
pub fn likely_cell(picture: &Bitmap) -> UVec2 {
    let whole = picture.size;
    let between_figures = UVec2::from(lines_of(picture).map(|lines| side_between_figures(&lines)));
    let strip = (whole.max_element() >= 3 * whole.min_element()).then_some(whole.min_element());
    let squares = strip.into_iter().chain(COMMON_SIDES).map(UVec2::splat);
    let mut cells = [between_figures].into_iter().chain(squares);
    cells.find(|&cell| cell != whole && whole % cell == UVec2::ZERO).unwrap_or((whole / 2).max(UVec2::ONE))
}

/// A column or a row of pixels.
#[derive(Clone, Copy, Default)]
struct Line {
    is_drawn_on: bool,
    /// Whether a figure goes on in it from the line before.
    continues_figure: bool,
}

/// Its columns and its rows. In an opaque picture, the first pixel has the colour of the background.
fn lines_of(picture: &Bitmap) -> [Vec<Line>; 2] {
    let [width, height] = picture.size.as_usizevec2().into();
    let background = (picture.alpha_at(0) > 0).then(|| picture.pixels.color_at(0));
    let is_drawn = |pixel| picture.alpha_at(pixel) > 0 && Some(picture.pixels.color_at(pixel)) != background;

    let mut columns = vec![Line::default(); width];
    let mut rows = vec![Line::default(); height];
    for pixel in (0..picture.area()).filter(|&pixel| is_drawn(pixel)) {
        let x = pixel % width;
        let y = pixel / width;
        columns[x].is_drawn_on = true;
        columns[x].continues_figure |= x > 0 && is_drawn(pixel - 1);
        rows[y].is_drawn_on = true;
        rows[y].continues_figure |= y > 0 && is_drawn(pixel - width);
    }
    [columns, rows]
}

/// The least that goes evenly into the lines, cuts no figure, and leaves empty cells only at the end.
fn side_between_figures(lines: &[Line]) -> u32 {
    let used = lines.iter().rposition(|line| line.is_drawn_on).map_or(lines.len(), |last| last + 1);
    let is_frame = |cell: &[Line]| !cell[0].continues_figure && cell.iter().any(|line| line.is_drawn_on);
    let fits = |&side: &usize| lines.len().is_multiple_of(side) && lines[..used].chunks(side).all(is_frame);
    (LEAST_GUESSED_SIDE..lines.len()).find(fits).unwrap_or(lines.len()) as u32
}

fn is_empty(cell: &Bitmap) -> bool {
    match (&cell.alpha, &cell.pixels) {
        (Some(zeros), _) | (None, Pixels::Indexed { indices: zeros, .. }) => {
            zeros.iter().all(|&value| value == 0)
        }
        (None, Pixels::True(_)) => false,
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::base::Rgb;

    fn guess(size: UVec2, is_drawn: impl Fn(u32, u32) -> bool) -> [u32; 2] {
        let pixels = 0..size.element_product();
        let indices = Vec::from_iter(pixels.map(|pixel| u8::from(is_drawn(pixel % size.x, pixel / size.x))));
        let guesses = [None, Some(Bitmap::keyed_alpha(&indices, 0))].map(|alpha| {
            let pixels = Pixels::Indexed { indices: indices.clone(), colors: vec![Rgb::BLACK, Rgb::WHITE] };
            likely_cell(&Bitmap { size, bits_per_pixel: 8, pixels, alpha })
        });
        assert_eq!(guesses[0], guesses[1]);
        guesses[0].into()
    }

    #[test]
    fn the_guess_cuts_between_figures_or_else_into_squares() {
        assert_eq!(guess(uvec2(288, 64), |x, y| (9..30).contains(&(x % 48)) && y % 32 > 4), [48, 32]);
        assert_eq!(guess(uvec2(96, 20), |x, y| (1..11).contains(&(x % 24)) && y > 0), [24, 20]);
        assert_eq!(guess(uvec2(60, 20), |x, y| x + y > 0), [20, 20]);
        assert_eq!(guess(uvec2(48, 32), |_, _| false), [16, 16]);
    }
}
