//! A picture that is a grid of characters.

use std::collections::{BTreeMap, HashMap};

use glam::{UVec2, ivec2, uvec2};
use unicode_normalization::UnicodeNormalization;

use super::{BitmapFont, Glyph, LineMetrics, MAX_SIZE_PX};
use crate::base::Bitmask;
use crate::formats::{Bitmap, FormatError, Result, check_limit};

/// The baseline lies under the first of these that the font has.
const ON_THE_BASELINE: [char; 4] = ['H', 'A', 'x', '0'];
const HALF_OPAQUE: u8 = 128;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Where the characters are in a picture that is a font.
///
/// ```
/// # use palcade::{draw::FontGrid, glam::uvec2};
/// let digits = FontGrid::new(uvec2(6, 8), "01234\n56789");
/// let ascii = FontGrid::new(uvec2(8, 8), String::from_iter(' '..='~')).proportional();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct FontGrid {
    cell: UVec2,
    characters: String,
    is_proportional: bool,
}

impl FontGrid {
    /// The cells have this size and hold these characters, in reading order. A `'\n'` leaves out the rest of
    /// a row, an empty line all of one, and a space a cell. A variation selector goes with the character
    /// before it, and so does an accent that Unicode composes with it. Any other invisible character,
    /// such as a soft hyphen, takes a cell.
    pub fn new(cell: UVec2, characters: impl Into<String>) -> Self {
        let written: String = characters.into();
        let written = written.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&written);
        let characters =
            written.chars().filter(|&character| !is_variation_selector(character)).nfc().collect();
        Self { cell, characters, is_proportional: false }
    }

    /// Makes each character as wide as its strokes and one pixel more, and not as wide as its cell.
    pub fn proportional(self) -> Self {
        Self { is_proportional: true, ..self }
    }

    /// The top left corner of each character's cell.
    fn corners(&self, picture: UVec2) -> Result<BTreeMap<char, UVec2>> {
        check_limit("a cell's longer side", self.cell.max_element().into(), MAX_SIZE_PX.into())?;
        let cells = picture.checked_div(self.cell).ok_or(FormatError::invalid_value("a cell's side", 0))?;
        let mut corners = BTreeMap::new();
        let mut next_cell = 0;
        for line in self.characters.lines() {
            if line.is_empty() {
                next_cell += u64::from(cells.x);
                continue;
            }
            let needed = next_cell + line.chars().count() as u64;
            check_limit(
                "the number of cells that the characters take",
                needed,
                cells.element_product().into(),
            )?;
            for (number, character) in (next_cell as u32..).zip(line.chars()) {
                corners.entry(character).or_insert(uvec2(number % cells.x, number / cells.x) * self.cell);
            }
            next_cell = needed.next_multiple_of(cells.x.max(1).into());
        }
        Ok(corners)
    }

    /// Its corner is counted from the top of the cell.
    fn glyph(&self, has_stroke: impl Fn(UVec2) -> bool) -> Glyph {
        let mut used_columns =
            (0..self.cell.x).filter(|&x| (0..self.cell.y).any(|y| has_stroke(uvec2(x, y))));
        let left = used_columns.next();
        let right = used_columns.next_back().or(left);
        let (left, advance) = match left.zip(right) {
            _ if !self.is_proportional => (0, self.cell.x),
            Some((left, right)) => (left, right - left + 2),
            None => (0, self.cell.x.div_ceil(2)),
        };
        let picture = Bitmask::from_fn(self.cell - uvec2(left, 0), |at| has_stroke(at + uvec2(left, 0)));
        Glyph { advance: advance as i32, corner: ivec2(0, 0), picture }
    }
}

fn is_variation_selector(character: char) -> bool {
    matches!(u32::from(character), 0x180B..=0x180D | 0x180F | 0xFE00..=0xFE0F | 0xE0100..=0xE01EF)
}

pub fn parse(picture: &Bitmap, grid: &FontGrid) -> Result<BitmapFont> {
    let corners = grid.corners(picture.size)?;
    let strokes = strokes_of(picture);
    let mut glyphs = BTreeMap::from([(' ', grid.glyph(|_| false))]);
    for (character, corner) in corners {
        let has_stroke = |at: UVec2| strokes[((corner.y + at.y) * picture.size.x + corner.x + at.x) as usize];
        glyphs.entry(character).or_insert_with(|| grid.glyph(has_stroke));
    }

    let height = grid.cell.y as i32;
    let letter = ON_THE_BASELINE.iter().find_map(|letter| glyphs.get(letter)?.picture.bounds());
    let ascent = letter.map_or(height, |strokes| strokes.bottom + 1);
    for glyph in glyphs.values_mut() {
        glyph.corner.y -= ascent;
    }
    BitmapFont::new(LineMetrics { ascent, descent: height - ascent }, glyphs)
}

/// A flag for each pixel that is not background: what is transparent or, if nothing is, the commonest colour.
fn strokes_of(picture: &Bitmap) -> Vec<bool> {
    let pixels = 0..picture.area();
    let is_opaque = |pixel| picture.alpha_at(pixel) >= HALF_OPAQUE;
    if !pixels.clone().all(is_opaque) {
        return pixels.map(is_opaque).collect();
    }
    let colors = pixels.map(|pixel| picture.pixels.color_at(pixel).to_u32());
    let mut counts = HashMap::<u32, usize>::new();
    for color in colors.clone() {
        *counts.entry(color).or_default() += 1;
    }
    let background = counts.into_iter().max_by_key(|&(color, count)| (count, color)).map(|(color, _)| color);
    colors.map(|color| Some(color) != background).collect()
}
