//! Drawing within one band of the scene.

use std::sync::Mutex;

use glam::{IVec2, ivec2};

use super::bins::{BAND_ROWS, Dot, Viewport};
use super::blit::{Blit, LANES, RowBuffer};
use super::colors::{BACKGROUND, ColorCode, ColorTable, color_code};
use super::pixel;
use crate::draw::{Atlas, Quad};

/// The pixels of up to [`BAND_ROWS`] whole rows of the scene.
pub struct Band<'a> {
    /// Counted from the top.
    pub number: usize,
    pixels: &'a mut [u32],
    /// In the coordinates of the part of the frame that is being drawn.
    corner: IVec2,
    size: IVec2,
    row_buffer: RowBuffer,
}

impl<'a> Band<'a> {
    pub fn new(number: usize, pixels: &'a mut [u32], viewport: Viewport) -> Self {
        let corner = viewport.corner + ivec2(0, number as i32 * BAND_ROWS);
        let size = viewport.size.with_y(pixels.len() as i32 / viewport.size.x);
        Self { number, pixels, corner, size, row_buffer: [0; _] }
    }

    pub fn draw_quad(&mut self, quad: &Quad, atlas: &Atlas, colors: &ColorTable) {
        let color = |index| colors.look_up(quad.row, index);
        let opacity = quad.opacity;
        if quad.has(Quad::ADD) {
            self.shade_quad(quad, atlas, |behind, index| pixel::add(behind, color(index), opacity));
        } else if opacity < u8::MAX {
            self.shade_quad(quad, atlas, |behind, index| pixel::over(behind, color(index), opacity));
        } else {
            self.shade_quad(quad, atlas, |_, index| color(index));
        }
    }

    /// `shade` makes a pixel from the one behind it and the quad's index there.
    #[inline]
    fn shade_quad(&mut self, quad: &Quad, atlas: &Atlas, shade: impl Fn(u32, u8) -> u32) {
        let blit = Blit::new(quad, atlas, self.corner, self.size);
        let key = blit.key();
        blit.draw_rows(&mut self.row_buffer, |row, indices| {
            let start = row * self.size.x as usize + blit.start.x as usize;
            let pixels = &mut self.pixels[start..][..blit.size.x as usize];
            for (pixels, indices) in pixels.chunks_mut(LANES).zip(indices.as_chunks::<LANES>().0) {
                if key.is_some_and(|key| *indices == [key; LANES]) {
                    continue;
                }
                for (pixel, &index) in pixels.iter_mut().zip(indices) {
                    let is_hole = Some(index) == key;
                    *pixel = std::hint::select_unpredictable(is_hole, *pixel, shade(*pixel, index));
                }
            }
        });
    }

    #[inline]
    pub fn draw_dot(&mut self, dot: &Dot) {
        let corner = dot.corner.as_ivec2() - self.corner;
        let start = corner.max(IVec2::ZERO);
        let end = (corner + dot.size.as_ivec2()).min(self.size);
        for y in start.y..end.y {
            let row = y * self.size.x;
            for pixel in &mut self.pixels[(row + start.x) as usize..(row + end.x) as usize] {
                *pixel = if dot.adds {
                    pixel::add(*pixel, dot.color, dot.opacity)
                } else {
                    pixel::over(*pixel, dot.color, dot.opacity)
                };
            }
        }
    }
}

/// Draws opaque quads as colour codes, so that each pixel is looked up once however often it is covered.
#[derive(Default)]
pub struct OpaquePass {
    /// A band of codes for each thread of the pool, and one for the caller's. The locks are never
    /// contended; they only prove that to the compiler.
    codes: Vec<Mutex<Vec<ColorCode>>>,
}

impl OpaquePass {
    pub fn prepare(&mut self, scene_width: i32) {
        self.codes.resize_with(rayon::current_num_threads() + 1, Mutex::default);
        for codes in self.codes.iter_mut().flat_map(Mutex::get_mut) {
            codes.resize((scene_width as usize + LANES) * BAND_ROWS as usize, 0);
        }
    }

    /// Replaces the band's pixels with the quads over the background.
    pub fn draw<'a>(
        &self,
        band: &mut Band,
        quads: impl Iterator<Item = &'a Quad>,
        atlas: &Atlas,
        colors: &ColorTable,
    ) {
        let mut quads = quads.peekable();
        if quads.peek().is_none() {
            band.pixels.fill(colors.pixel(BACKGROUND));
            return;
        }

        let thread = rayon::current_thread_index().unwrap_or(self.codes.len() - 1);
        let mut codes = self.codes[thread].lock().expect("no band panicked");
        let width = band.size.x as usize;
        let stride = width + LANES;
        codes.fill(BACKGROUND);
        for quad in quads {
            let blit = Blit::new(quad, atlas, band.corner, band.size);
            let left = blit.start.x as usize;
            let len = blit.size.x as usize;
            let key = blit.key().map_or(NO_KEY, ColorCode::from);
            blit.draw_rows(&mut band.row_buffer, |row, indices| {
                let codes = &mut codes[row * stride + left..][..len + LANES];
                copy_keyed(codes, indices, len, color_code(quad.row, 0), key);
            });
        }

        for (pixels, codes) in band.pixels.chunks_exact_mut(width).zip(codes.chunks_exact(stride)) {
            for (pixel, &code) in pixels.iter_mut().zip(codes) {
                *pixel = colors.pixel(code);
            }
        }
    }
}

/// No index equals this.
const NO_KEY: ColorCode = ColorCode::MAX;

/// Writes the codes of the first `len` indices that are not `key`. It works on whole vectors with no
/// branch in them, so the lanes that are not drawn are written back as they were.
#[inline]
fn copy_keyed(codes: &mut [ColorCode], indices: &[u8], len: usize, row_code: ColorCode, key: ColorCode) {
    let vectors = codes.as_chunks_mut::<LANES>().0.iter_mut().zip(indices.as_chunks::<LANES>().0);
    for ((codes, indices), done) in vectors.zip((0..len).step_by(LANES)) {
        let remaining = (len - done) as i16;
        *codes = std::array::from_fn(|lane| {
            let index = ColorCode::from(indices[lane]);
            let is_drawn = (index != key) & ((lane as i16) < remaining);
            // All ones if it is drawn, and all zeros if not.
            let mask = ColorCode::from(is_drawn).wrapping_neg();
            (index | row_code) & mask | codes[lane] & !mask
        });
    }
}
