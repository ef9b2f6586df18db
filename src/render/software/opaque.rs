//! Draws opaque batches as colour codes, so that each pixel is shaded and looked up once, however often it
//! is covered.

use std::sync::{Mutex, MutexGuard};

use glam::{IVec2, ivec2};

use super::band::{BAND_ROWS, Band};
use super::blit::{LANES, Span};
use super::colors::{BACKGROUND, ColorCode, ColorTable, color_code};
use super::light::Shading;
use crate::base::Rect;

/// No index equals this.
const NO_KEY: ColorCode = ColorCode::MAX;

/// A band of codes for each thread of the pool, and one for the caller's. The locks are never
/// contended; they only prove that to the compiler.
#[derive(Default)]
pub struct CodeBuffers(Vec<Mutex<Vec<ColorCode>>>);

impl CodeBuffers {
    pub fn prepare(&mut self, scene_width: u32) {
        self.0.resize_with(rayon::current_num_threads() + 1, Mutex::default);
        for codes in self.0.iter_mut().flat_map(Mutex::get_mut) {
            codes.resize((scene_width as usize + LANES) * BAND_ROWS as usize, 0);
        }
    }

    /// This thread's, for some of a band's pixels, and filled with the background.
    pub fn for_area(&self, area: Rect) -> CodeBand<'_> {
        let thread = rayon::current_thread_index().unwrap_or(self.0.len() - 1);
        let mut codes = self.0[thread].lock().expect("no band panicked");
        let stride = area.size().x as usize + LANES;
        codes[..stride * area.size().y as usize].fill(BACKGROUND);
        CodeBand { codes, area, stride }
    }
}

pub struct CodeBand<'a> {
    codes: MutexGuard<'a, Vec<ColorCode>>,
    pub area: Rect,
    stride: usize,
}

impl CodeBand<'_> {
    /// It works on whole vectors with no branch in them, so the lanes that are not drawn are written back
    /// as they were.
    #[inline]
    pub fn draw(&mut self, span: Span, row: u8) {
        let start = (span.start - self.area.min()).as_usizevec2();
        let codes = &mut self.codes[start.y * self.stride + start.x..][..span.len + LANES];
        let row_code = color_code(row, 0);
        let key = span.key.map_or(NO_KEY, ColorCode::from);

        let vectors = codes.as_chunks_mut::<LANES>().0.iter_mut().zip(span.indices.as_chunks::<LANES>().0);
        for ((codes, indices), done) in vectors.zip((0..span.len).step_by(LANES)) {
            let remaining = (span.len - done) as i16;
            *codes = std::array::from_fn(|lane| {
                let index = ColorCode::from(indices[lane]);
                let is_drawn = (index != key) & ((lane as i16) < remaining);
                // All ones if it is drawn, and all zeros if not.
                let mask = ColorCode::from(is_drawn).wrapping_neg();
                (index | row_code) & mask | codes[lane] & !mask
            });
        }
    }

    /// Replaces the band's pixels. The area must be all of it.
    pub fn resolve(&self, colors: &ColorTable, band: &mut Band) {
        let width = self.area.size().x as usize;
        for (pixels, codes) in band.pixels.chunks_exact_mut(width).zip(self.codes.chunks_exact(self.stride)) {
            for (pixel, &code) in pixels.iter_mut().zip(codes) {
                *pixel = colors.pixel(code);
            }
        }
    }

    /// Colours the area in the frame's light. An overlay leaves the pixels where nothing was drawn.
    pub fn resolve_lit(&self, is_overlay: bool, colors: &ColorTable, shading: Shading, band: &mut Band) {
        let band_width = band.area.size().x as usize;
        let start = (self.area.min() - band.area.min()).as_usizevec2();
        let rows =
            band.pixels.chunks_exact_mut(band_width).skip(start.y).zip(self.codes.chunks_exact(self.stride));

        let mut above: Option<(&[u32], &[[ColorCode; LANES]])> = None;
        for ((pixels, codes), y) in rows.zip(self.area.top..=self.area.bottom) {
            let pixels = &mut pixels[start.x..][..self.area.size().x as usize];
            let codes = codes.as_chunks::<LANES>().0;
            // A game pixel is several rows high, so most rows are much like the last.
            let same_light = above.filter(|_| shading.repeats_row_above(y));
            for (number, (pixels, codes)) in pixels.chunks_mut(LANES).zip(codes).enumerate() {
                let has_holes = is_overlay && codes.contains(&BACKGROUND);
                if let Some((pixels_above, codes_above)) = same_light
                    && codes_above[number] == *codes
                    && !has_holes
                {
                    pixels.copy_from_slice(&pixels_above[number * LANES..][..pixels.len()]);
                    continue;
                }
                let first = ivec2(self.area.left + (number * LANES) as i32, y);
                for (pixel, code) in pixels.iter_mut().zip(shade_codes(codes, first, colors, shading)) {
                    if !has_holes || code != BACKGROUND {
                        *pixel = colors.pixel(code);
                    }
                }
            }
            above = Some((pixels, codes));
        }
    }
}

/// The codes are those of a row of pixels from `start`.
#[inline]
fn shade_codes(
    codes: &[ColorCode; LANES],
    start: IVec2,
    colors: &ColorTable,
    shading: Shading,
) -> [ColorCode; LANES] {
    let mut shaded = *codes;
    if codes.iter().any(|&code| colors.takes_light(code)) {
        let mut indices = [0; LANES];
        for (index, &code) in indices.iter_mut().zip(codes) {
            *index = code as u8;
        }
        shading.shade_vector(&mut indices, start);
        for (code, index) in shaded.iter_mut().zip(indices) {
            let [row, _] = code.to_be_bytes();
            *code = if colors.takes_light(*code) { color_code(row, index) } else { *code };
        }
    }
    shaded
}
