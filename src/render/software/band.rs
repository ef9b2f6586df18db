//! Drawing within one band of the scene.

use std::sync::Mutex;

use glam::{IVec2, ivec2};

use super::bins::{BAND_ROWS, Dot};
use super::blit::{Blit, LANES, RowBuffer};
use super::pixel;
use crate::draw::{Atlas, DrawList, Frame, Quad};

/// A palette row in the high byte and an index in the low one.
type Code = u16;

/// The row after the last that a frame can have.
const BACKGROUND: Code = (DrawList::MAX_PALETTES as Code) << 8;

/// Every code's colour. Being exactly that long, it needs no bounds check.
pub struct Colors(Box<[u32; 1 << 16]>);

impl Default for Colors {
    fn default() -> Self {
        Self(vec![0; 1 << 16].try_into().expect("the lengths match"))
    }
}

impl Colors {
    pub fn set(&mut self, frame: &Frame) {
        let colors = frame.palettes.iter().flat_map(|palette| palette.colors());
        self.0.iter_mut().zip(colors).for_each(|(slot, color)| *slot = color.to_u32());
        self.0[usize::from(BACKGROUND)] = frame.background.to_u32();
    }

    #[inline]
    pub fn get(&self, row: u8, index: u8) -> u32 {
        self.0[usize::from(Code::from_be_bytes([row, index]))]
    }
}

/// A band's pixels.
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    size: IVec2,
    top: i32,
    buffer: RowBuffer,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], width: i32, band: usize) -> Self {
        Self {
            size: ivec2(width, pixels.len() as i32 / width),
            pixels,
            top: band as i32 * BAND_ROWS,
            buffer: [0; _],
        }
    }

    pub fn draw_quad(&mut self, quad: &Quad, atlas: &Atlas, colors: &Colors) {
        let color = |index| colors.get(quad.row, index);
        match (quad.has(Quad::ADD), quad.opacity) {
            (false, u8::MAX) => self.draw_with(quad, atlas, |_, index| color(index)),
            (false, opacity) => {
                self.draw_with(quad, atlas, |behind, index| pixel::over(behind, color(index), opacity))
            }
            (true, opacity) => {
                self.draw_with(quad, atlas, |behind, index| pixel::add(behind, color(index), opacity))
            }
        }
    }

    #[inline]
    fn draw_with(&mut self, quad: &Quad, atlas: &Atlas, shade: impl Fn(u32, u8) -> u32) {
        let blit = Blit::new(quad, atlas, self.top, self.size);
        let key = blit.key();
        blit.rows(&mut self.buffer, |row, indices| {
            let pixels = &mut self.pixels[row * self.size.x as usize + blit.start.x as usize..]
                [..blit.size.x as usize];
            for (pixels, indices) in pixels.chunks_mut(LANES).zip(indices.as_chunks::<LANES>().0) {
                if key.is_some_and(|key| *indices == [key; LANES]) {
                    continue;
                }
                for (pixel, &index) in pixels.iter_mut().zip(indices) {
                    *pixel =
                        std::hint::select_unpredictable(Some(index) == key, *pixel, shade(*pixel, index));
                }
            }
        });
    }

    #[inline]
    pub fn draw_dot(&mut self, dot: &Dot) {
        let corner = ivec2(dot.position[0].into(), i32::from(dot.position[1]) - self.top);
        let (start, end) =
            (corner.max(IVec2::ZERO), (corner + IVec2::from(dot.size.map(i32::from))).min(self.size));
        let blend = |behind| match dot.adds {
            true => pixel::add(behind, dot.color, dot.opacity),
            false => pixel::over(behind, dot.color, dot.opacity),
        };
        for row in (start.y..end.y).map(|y| y * self.size.x) {
            for pixel in &mut self.pixels[(row + start.x) as usize..(row + end.x) as usize] {
                *pixel = blend(*pixel);
            }
        }
    }
}

/// A band of codes for each thread. The locks are never contended; they only prove that to the compiler.
#[derive(Default)]
pub struct Scratch(Vec<Mutex<Vec<Code>>>);

impl Scratch {
    pub fn prepare(&mut self, width: i32) {
        self.0.resize_with(rayon::current_num_threads() + 1, Mutex::default);
        for codes in self.0.iter_mut().flat_map(Mutex::get_mut) {
            codes.resize((width as usize + LANES) * BAND_ROWS as usize, 0);
        }
    }

    /// Replaces the band's pixels with solid quads over the background.
    pub fn compose<'a>(
        &self,
        mut canvas: Canvas,
        quads: impl Iterator<Item = &'a Quad>,
        atlas: &Atlas,
        colors: &Colors,
    ) {
        let mut quads = quads.peekable();
        if quads.peek().is_none() {
            return canvas.pixels.fill(colors.0[usize::from(BACKGROUND)]);
        }
        let thread = rayon::current_thread_index().unwrap_or(self.0.len() - 1);
        let mut codes = self.0[thread].lock().expect("no band panicked");
        let (width, stride) = (canvas.size.x as usize, canvas.size.x as usize + LANES);
        codes.fill(BACKGROUND);
        for quad in quads {
            let blit = Blit::new(quad, atlas, canvas.top, canvas.size);
            let (left, len) = (blit.start.x as usize, blit.size.x as usize);
            let key = blit.key().map_or(Code::MAX, Code::from);
            blit.rows(&mut canvas.buffer, |row, indices| {
                copy_keyed(
                    &mut codes[row * stride + left..][..len + LANES],
                    indices,
                    len,
                    Code::from(quad.row) << 8,
                    key,
                );
            });
        }
        for (pixels, codes) in canvas.pixels.chunks_exact_mut(width).zip(codes.chunks_exact(stride)) {
            pixels.iter_mut().zip(codes).for_each(|(pixel, &code)| *pixel = colors.0[usize::from(code)]);
        }
    }
}

/// Whole vectors with no branch in them: the lanes past `len` are written back as they were.
#[inline]
fn copy_keyed(codes: &mut [Code], indices: &[u8], len: usize, row: Code, key: Code) {
    let vectors = codes.as_chunks_mut::<LANES>().0.iter_mut().zip(indices.as_chunks::<LANES>().0);
    for ((codes, indices), done) in vectors.zip((0..len).step_by(LANES)) {
        let left = (len - done) as i16;
        *codes = std::array::from_fn(|lane| {
            let index = Code::from(indices[lane]);
            let drawn = Code::from((index != key) & ((lane as i16) < left)).wrapping_neg();
            (index | row) & drawn | codes[lane] & !drawn
        });
    }
}
