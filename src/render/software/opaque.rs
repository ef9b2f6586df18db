//! Draws the opaque batches that most frames begin with as colour codes, so that each pixel is shaded
//! and looked up once, however often it is covered.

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

    /// This thread's, filled with the background.
    pub fn for_band(&self, area: Rect) -> CodeBand<'_> {
        let thread = rayon::current_thread_index().unwrap_or(self.0.len() - 1);
        let mut codes = self.0[thread].lock().expect("no band panicked");
        codes.fill(BACKGROUND);
        CodeBand { codes, area, stride: area.size().x as usize + LANES }
    }
}

pub struct CodeBand<'a> {
    codes: MutexGuard<'a, Vec<ColorCode>>,
    area: Rect,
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

    /// Replaces the band's pixels.
    pub fn resolve(&self, colors: &ColorTable, band: &mut Band) {
        let width = self.area.size().x as usize;
        for (pixels, codes) in band.pixels.chunks_exact_mut(width).zip(self.codes.chunks_exact(self.stride)) {
            for (pixel, &code) in pixels.iter_mut().zip(codes) {
                *pixel = colors.pixel(code);
            }
        }
    }

    /// The same in the frame's light. A game pixel is several rows high, so most rows are copied from the last.
    pub fn resolve_lit(&self, colors: &ColorTable, shading: Shading, band: &mut Band) {
        let width = self.area.size().x as usize;
        let mut above: Option<(&[u32], &[[ColorCode; LANES]])> = None;
        let rows = band.pixels.chunks_exact_mut(width).zip(self.codes.chunks_exact(self.stride));
        for ((pixels, codes), y) in rows.zip(self.area.top..) {
            let codes = codes.as_chunks::<LANES>().0;
            let same_light = above.filter(|_| shading.repeats_row_above(y));
            if let Some((pixels_above, _)) = same_light {
                pixels.copy_from_slice(pixels_above);
            }
            for (number, (pixels, codes)) in pixels.chunks_mut(LANES).zip(codes).enumerate() {
                if same_light.is_some_and(|(_, codes_above)| codes_above[number] == *codes) {
                    continue;
                }
                let shaded =
                    shade_codes(codes, ivec2(self.area.left + (number * LANES) as i32, y), colors, shading);
                for (pixel, code) in pixels.iter_mut().zip(shaded) {
                    *pixel = colors.pixel(code);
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
