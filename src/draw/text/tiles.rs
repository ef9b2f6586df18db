//! Cuts a mask of strokes into instances, with their outline and shadow.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, ivec2};

use crate::base::{Bitmask, Rect, WORD_PX};
use crate::draw::style::Style;

const TILE_SIDE: usize = WORD_PX as usize;
/// A window on a mask's row has this many pixels on each side of a tile's own.
const WINDOW_MARGIN: u32 = (u32::BITS - WORD_PX) / 2;

/// Up to 16x16 pixels of text: the instance that `text.wgsl` reads. It carries its own picture, so text needs
/// nothing in the atlas, and any character can be drawn in any frame.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TextTile {
    /// The top left corner, in scene pixels.
    pub position: [i16; 2],
    /// In the font's pixels.
    pub size: [u8; 2],
    /// Scene pixels along one of the font's.
    pub zoom: u16,
    /// It has no flags.
    pub style: Style,
    /// From the top, with a bit for each pixel. The highest bit is the leftmost.
    pub rows: [u16; TILE_SIDE],
}

impl TextTile {
    pub fn has_stroke_at(&self, scene_pixel: IVec2) -> bool {
        let corner = IVec2::from(self.position.map(i32::from));
        let at = (scene_pixel - corner).div_euclid(IVec2::splat(self.zoom.into()));
        let is_inside = Rect::with_size(IVec2::ZERO, IVec2::splat(TILE_SIDE as i32)).contains(at);
        is_inside && self.rows[at.y as usize] & (0x8000 >> at.x) != 0
    }
}

/// The colours of a text. No pixel has two of them, so translucent text is blended once.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub style: Style,
    pub outline: Option<u8>,
    pub shadow: Option<u8>,
}

impl Ink {
    /// What is drawn for the strokes in a box, with their outline and shadow.
    pub fn reach(self, strokes: Rect) -> Rect {
        let body = strokes.grown(self.outline.is_some().into());
        Rect::spanning(body.min(), body.max() + i32::from(self.shadow.is_some()))
    }

    /// `corner` is the mask's, in scene pixels.
    pub fn add_tiles(self, mask: &Bitmask, corner: IVec2, zoom: u16, tiles: &mut Vec<TextTile>) {
        let mut cutter = Cutter { mask, corner, zoom, style: self.style, tiles };
        let body = |column, y| match self.outline {
            Some(_) => thickened(mask, column, y),
            None => window(mask, column, y),
        };
        if let Some(index) = self.shadow {
            cutter.cut(index, |column, y| (body(column, y - 1) >> 1) & !body(column, y));
        }
        if let Some(index) = self.outline {
            cutter.cut(index, |column, y| thickened(mask, column, y) & !window(mask, column, y));
        }
        cutter.cut(self.style.index, |column, y| u32::from(mask.word(column, y)) << WINDOW_MARGIN);
    }
}

/// A word of the mask, with some pixels of its neighbours on each side.
fn window(mask: &Bitmask, column: i32, y: i32) -> u32 {
    let [left, middle, right] = [-1, 0, 1].map(|step| u32::from(mask.word(column + step, y)));
    left << (WORD_PX + WINDOW_MARGIN) | middle << WINDOW_MARGIN | right >> (WORD_PX - WINDOW_MARGIN)
}

/// A window in which every stroke has grown by a pixel in all directions.
fn thickened(mask: &Bitmask, column: i32, y: i32) -> u32 {
    let tall = window(mask, column, y - 1) | window(mask, column, y) | window(mask, column, y + 1);
    tall << 1 | tall | tall >> 1
}

struct Cutter<'a> {
    mask: &'a Bitmask,
    corner: IVec2,
    zoom: u16,
    style: Style,
    tiles: &'a mut Vec<TextTile>,
}

impl Cutter<'_> {
    /// Adds the tiles of one colour. `window_at` gives its pixels at a column and row of the mask.
    fn cut(&mut self, index: u8, window_at: impl Fn(i32, i32) -> u32) {
        for top in (0..self.mask.height() as i32).step_by(TILE_SIDE) {
            for column in 0..self.mask.columns() as i32 {
                let rows =
                    std::array::from_fn(|y| (window_at(column, top + y as i32) >> WINDOW_MARGIN) as u16);
                self.add(ivec2(column * WORD_PX as i32, top), index, rows);
            }
        }
    }

    fn add(&mut self, corner_in_mask: IVec2, index: u8, rows: [u16; TILE_SIDE]) {
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return };
        let width = WORD_PX - rows.iter().fold(0, |all, row| all | row).trailing_zeros();
        let position = self.corner + corner_in_mask * i32::from(self.zoom);
        let Ok(position) = glam::I16Vec2::try_from(position) else { return };
        self.tiles.push(TextTile {
            position: position.into(),
            size: [width as u8, last_row as u8 + 1],
            zoom: self.zoom,
            style: Style { index, ..self.style },
            rows,
        });
    }
}
