//! `palcade view`: what it exports, how it lays maps out, and its window.

mod export;
mod maps;
pub mod window;

use palcade::Rgb;
use palcade::glam::uvec2;
use palcade::internal::formats::{Bitmap, Pixels, png};

use crate::support::art;

const RED: Rgb = Rgb(200, 30, 20);
const GREEN: Rgb = Rgb(40, 180, 60);
const BLUE: Rgb = Rgb(20, 40, 190);
/// Index 0 is transparent, and the last repeats a colour.
const TABLE: [Rgb; 5] = [Rgb::BLACK, RED, GREEN, BLUE, RED];

fn indexed_png(width: u32, indices: &[u8]) -> Vec<u8> {
    let size = uvec2(width, indices.len() as u32 / width);
    let pixels = Pixels::Indexed { indices: indices.into(), colors: TABLE.into() };
    png::encode_bitmap(&Bitmap {
        size,
        bits_per_pixel: 8,
        pixels,
        alpha: Some(Bitmap::keyed_alpha(indices, 0)),
    })
    .unwrap()
}

/// Two pixels in three frames. The left is red, green and then blue, and the layer `hat` makes the right one `hat`.
pub fn aseprite(hat: u8) -> Vec<u8> {
    let cels = |body| vec![art::cel(0, [0, 0], [1, 1], &[body]), art::cel(1, [1, 0], [1, 1], &[hat])];
    let start = vec![
        art::palette(5, 0, &TABLE.map(|Rgb(red, green, blue)| [red, green, blue, 255])),
        art::layer("body", [1, 0, 0, 0, 255]),
        art::layer("hat", [1, 0, 0, 0, 255]),
        art::tags(&[("back", [1, 2], 1, 0)]),
    ];
    art::aseprite([2, 1], 8, &[(100, [start, cels(1)].concat()), (250, cels(2)), (50, cels(3))])
}

/// Indices 0 to 5 in a row, whose reds are 0 to 5. Each cycle is its rate, its first index and its last.
fn lbm(cycles: &[(u16, u8, u8)]) -> Vec<u8> {
    let table = Vec::from_iter((0..6).flat_map(|red| [red, 255, 255]));
    let ranges = cycles
        .iter()
        .map(|&(rate, first, last)| [&[0, 0][..], &rate.to_be_bytes(), &[0, 1, first, last]].concat());
    let ranges = Vec::from_iter(ranges);
    let mut chunks = vec![("CMAP", &table[..])];
    chunks.extend(ranges.iter().map(|range| ("CRNG", &range[..])));
    chunks.push(("BODY", &[0, 1, 2, 3, 4, 5]));
    art::lbm("PBM ", [6, 1], [8, 0, 0], &chunks)
}

/// Row by row, with `None` where it is transparent.
fn colors_of(bitmap: &Bitmap) -> Vec<Option<Rgb>> {
    (0..bitmap.area())
        .map(|pixel| (bitmap.alpha_at(pixel) > 0).then(|| bitmap.pixels.color_at(pixel)))
        .collect()
}
