//! Palettes saved as a true-colour picture: a strip or a grid of swatches, at any scale.

use std::collections::HashSet;

use glam::UVec2;

use crate::base::Rgb;
use crate::formats::{FormatError, Result};

const MAX_COLORS: usize = 256;

/// In reading order. A picture that is no even grid gives each of its colours once.
pub fn colors(pixels: &[Rgb], size: UVec2) -> Result<Vec<Rgb>> {
    if pixels.is_empty() {
        return Ok(Vec::new());
    }
    let [width, height] = size.as_usizevec2().to_array();
    let [across, down] = swatch_size(pixels, width, height);
    if (width / across) * (height / down) <= MAX_COLORS {
        let rows = pixels.chunks_exact(width).step_by(down);
        return Ok(rows.flat_map(|row| row.iter().step_by(across)).copied().collect());
    }
    let mut seen = HashSet::new();
    let runs = pixels.chunk_by(|left, right| left == right).map(|run| run[0]);
    let colors = Vec::from_iter(runs.filter(|&color| seen.insert(color)).take(MAX_COLORS + 1));
    if colors.len() > MAX_COLORS {
        return Err(FormatError::Unsupported("a picture of more than 256 colours".into()));
    }
    Ok(colors)
}

/// The largest cell within which the colour never changes.
fn swatch_size(pixels: &[Rgb], width: usize, height: usize) -> [usize; 2] {
    let rows = Vec::from_iter(pixels.chunks_exact(width));
    let down = rows.chunk_by(|upper, lower| upper == lower).map(<[_]>::len).fold(height, gcd);
    let runs = rows.iter().step_by(down).flat_map(|row| row.chunk_by(|left, right| left == right));
    let across = runs.map(<[_]>::len).fold(width, gcd);

    // A strip's swatches are square if they can be, so that equal neighbours stay apart.
    if down == height && across.is_multiple_of(down) && width / down <= MAX_COLORS {
        [down, down]
    } else if across == width && down.is_multiple_of(across) && height / across <= MAX_COLORS {
        [across, across]
    } else {
        [across, down]
    }
}

fn gcd(first: usize, second: usize) -> usize {
    if second == 0 { first } else { gcd(second, first % second) }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    fn read(greys: &[u8], columns: u32, swatch: UVec2) -> Vec<u8> {
        let size = uvec2(columns, greys.len() as u32 / columns) * swatch;
        let grey_at = |at: u32| greys[(at / size.x / swatch.y * columns + at % size.x / swatch.x) as usize];
        let pixels = Vec::from_iter((0..size.element_product()).map(|at| Rgb(grey_at(at), 0, 0)));
        colors(&pixels, size).unwrap().iter().map(|color| color.0).collect()
    }

    #[test]
    fn swatches_give_the_same_colours_at_every_scale() {
        let all = Vec::from_iter((0..=255).map(|grey| grey % 200));
        for scale in [1, 2, 8, 32].map(UVec2::splat) {
            for greys in [&[1, 2, 3, 4][..], &[9, 0, 0, 7], &[5, 5, 6, 6], &all] {
                assert_eq!(read(greys, greys.len() as u32, scale), greys, "across at {scale}");
                assert_eq!(read(greys, 1, scale), greys, "down at {scale}");
            }
            assert_eq!(read(&all, 16, scale), all, "a grid at {scale}");
        }
        assert_eq!(read(&[9, 0, 0, 7], 4, uvec2(20, 50)), [9, 0, 0, 7]);
    }
}
