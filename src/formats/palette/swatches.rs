//! Palettes saved as a true-colour picture: a strip or a grid of swatches, at any scale.

use glam::{USizeVec2, UVec2};

use crate::base::Rgb;
use crate::formats::{FormatError, Result, distinct_colors};

const MAX_COLORS: usize = 256;

/// In reading order. A picture that is no even grid gives each of its colours once.
pub fn colors(pixels: &[Rgb], size: UVec2) -> Result<Vec<Rgb>> {
    if pixels.is_empty() {
        return Ok(Vec::new());
    }
    let size = size.as_usizevec2();
    let swatch = swatch_size(pixels, size);
    if (size / swatch).element_product() > MAX_COLORS {
        return distinct_colors(pixels, MAX_COLORS)
            .ok_or_else(|| FormatError::Unsupported(format!("a picture of more than {MAX_COLORS} colours")));
    }
    let rows = pixels.chunks_exact(size.x).step_by(swatch.y);
    Ok(rows.flat_map(|row| row.iter().step_by(swatch.x)).copied().collect())
}

/// The largest cell within which the colour never changes.
fn swatch_size(pixels: &[Rgb], picture_size: USizeVec2) -> USizeVec2 {
    let rows = Vec::from_iter(pixels.chunks_exact(picture_size.x));
    let runs_of_rows = rows.chunk_by(|upper, lower| upper == lower);
    let height = runs_of_rows.map(|run| run.len()).fold(picture_size.y, gcd);
    let runs_of_pixels =
        rows.iter().step_by(height).flat_map(|row| row.chunk_by(|left, right| left == right));
    let width = runs_of_pixels.map(|run| run.len()).fold(picture_size.x, gcd);

    // A strip's swatches are square if they can be, so that equal neighbours stay apart.
    let is_one_row = height == picture_size.y;
    let is_one_column = width == picture_size.x;
    if is_one_row && width.is_multiple_of(height) && picture_size.x / height <= MAX_COLORS {
        USizeVec2::splat(height)
    } else if is_one_column && height.is_multiple_of(width) && picture_size.y / width <= MAX_COLORS {
        USizeVec2::splat(width)
    } else {
        USizeVec2::new(width, height)
    }
}

fn gcd(first: usize, second: usize) -> usize {
    if second == 0 { first } else { gcd(second, first % second) }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    /// Draws swatches that differ in their red alone, and gives the reds that are read back.
    fn read(reds: &[u8], columns: u32, swatch: UVec2) -> Vec<u8> {
        let size = uvec2(columns, reds.len() as u32 / columns) * swatch;
        let mut pixels = Vec::new();
        for y in 0..size.y {
            for x in 0..size.x {
                let cell = uvec2(x, y) / swatch;
                pixels.push(Rgb(reds[(cell.y * columns + cell.x) as usize], 0, 0));
            }
        }
        colors(&pixels, size).unwrap().iter().map(|color| color.0).collect()
    }

    #[test]
    fn a_picture_that_is_no_grid_gives_each_colour_once_up_to_a_limit() {
        let stripes = |count: u32| Vec::from_iter((0..300).map(|x| Rgb::from_u32(x % count)));
        assert_eq!(colors(&stripes(256), uvec2(300, 1)).unwrap(), stripes(256)[..256]);
        let error = colors(&stripes(257), uvec2(300, 1)).unwrap_err();
        assert_eq!(error.to_string(), "a picture of more than 256 colours is not supported");
    }

    #[test]
    fn swatches_give_the_same_colours_at_every_scale() {
        let all = Vec::from_iter((0..=255).map(|red| red % 200));
        for scale in [1, 2, 8, 32].map(UVec2::splat) {
            for reds in [&[1, 2, 3, 4][..], &[9, 0, 0, 7], &[5, 5, 6, 6], &all] {
                assert_eq!(read(reds, reds.len() as u32, scale), reds, "across at {scale}");
                assert_eq!(read(reds, 1, scale), reds, "down at {scale}");
            }
            assert_eq!(read(&all, 16, scale), all, "a grid at {scale}");
        }
        assert_eq!(read(&[9, 0, 0, 7], 4, uvec2(20, 50)), [9, 0, 0, 7]);
    }
}
