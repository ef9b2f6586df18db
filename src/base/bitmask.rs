//! A picture of one bit a pixel, which is what text is made of.

use glam::{IVec2, UVec2, uvec2};

use super::rect::Rect;

/// The pixels in one word of a [`Bitmask`].
pub const WORD_PX: u32 = u16::BITS;

/// Rows of 16-bit words, from the top. The highest bit of a word is its leftmost pixel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmask {
    /// Words across, and rows.
    size: UVec2,
    words: Vec<u16>,
}

impl Bitmask {
    /// `size` is in pixels.
    pub fn from_fn(size: UVec2, mut is_set: impl FnMut(UVec2) -> bool) -> Self {
        let mut mask = Self::default();
        mask.reset(size);
        for y in 0..size.y {
            for x in (0..size.x).filter(|&x| is_set(uvec2(x, y))) {
                mask.words[(y * mask.size.x + x / WORD_PX) as usize] |= 0x8000 >> (x % WORD_PX);
            }
        }
        mask
    }

    /// Makes it blank, with a size in pixels. It keeps its memory.
    pub fn reset(&mut self, size: UVec2) {
        self.size = uvec2(size.x.div_ceil(WORD_PX), size.y);
        self.words.clear();
        self.words.resize(self.size.element_product() as usize, 0);
    }

    /// The number of words in a row.
    pub fn columns(&self) -> u32 {
        self.size.x
    }

    pub fn height(&self) -> u32 {
        self.size.y
    }

    pub fn words(&self) -> &[u16] {
        &self.words
    }

    /// The box round the pixels that are set, if any is.
    pub fn bounds(&self) -> Option<Rect> {
        let used = (0..).zip(&self.words).filter(|(_, word)| **word != 0);
        let boxes = used.map(|(place, word): (u32, _)| {
            let start = place % self.size.x * WORD_PX;
            let left = start + word.leading_zeros();
            let right = start + WORD_PX - 1 - word.trailing_zeros();
            let y = (place / self.size.x) as i32;
            Rect::new(left as i32, y, right as i32, y)
        });
        boxes.reduce(Rect::union)
    }

    /// A word outside the mask is blank.
    #[inline]
    pub fn word(&self, column: i32, y: i32) -> u16 {
        self.place_of(column, y).map_or(0, |place| self.words[place])
    }

    /// Adds the pixels of another mask's words, of which `columns` make a row. What falls outside is cut off.
    pub fn stamp(&mut self, words: &[u16], columns: u32, corner: IVec2) {
        let first_column = corner.x.div_euclid(WORD_PX as i32);
        let shift = corner.x.rem_euclid(WORD_PX as i32) as u32;
        for (y, row) in (corner.y..).zip(words.chunks(columns.max(1) as usize)) {
            for (column, &word) in (first_column..).zip(row).filter(|(_, word)| **word != 0) {
                self.add(column, y, word >> shift);
                self.add(column + 1, y, word.unbounded_shl(WORD_PX - shift));
            }
        }
    }

    #[inline]
    fn add(&mut self, column: i32, y: i32, bits: u16) {
        if let Some(place) = self.place_of(column, y) {
            self.words[place] |= bits;
        }
    }

    #[inline]
    fn place_of(&self, column: i32, y: i32) -> Option<usize> {
        // A negative number becomes a very large one.
        let at = uvec2(column as u32, y as u32);
        (at.x < self.size.x && at.y < self.size.y).then(|| (at.y * self.size.x + at.x) as usize)
    }
}
