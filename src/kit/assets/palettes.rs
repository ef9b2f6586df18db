//! Loads palette files.

use super::loading::Loading;
use crate::base::{BoxError, Palette, Rgb};
use crate::formats::palette;
use crate::formats::picture;
use crate::formats::picture::color_search::HALF_OPAQUE;
use crate::vfs::path::extension;

pub const CYCLES_DO_NOT_RUN: &str = "its colour cycles do not run by themselves; `Palette::rotate` runs one";

pub fn load(bytes: &[u8], cx: &mut Loading) -> Result<Palette, BoxError> {
    let colors = palette::parse(bytes, &extension(cx.path.as_ref()))?;
    if colors.len() > 256 {
        cx.remark(format_args!("it has {} colours, and only the first 256 are used", colors.len()));
    }
    if !palette::cycles(bytes).is_empty() {
        cx.remark(CYCLES_DO_NOT_RUN);
    }
    Ok(Palette::new(without_padding(&colors, bytes)))
}

/// Some formats fill their table with black. A single black at the end is a colour. So is the first of several,
/// if the palette has no other and the file shows that it is meant.
fn without_padding<'a>(colors: &'a [Rgb], file: &[u8]) -> &'a [Rgb] {
    let blacks = colors.iter().rev().take_while(|&&color| color == Rgb::BLACK).count();
    if blacks <= 1 {
        return colors;
    }
    let before = &colors[..colors.len() - blacks];
    let keeps_one = !before.contains(&Rgb::BLACK) && is_black_meant(file, colors.len());
    &colors[..before.len() + usize::from(keeps_one)]
}

/// A still picture must show black, and an animation may in any frame. Any other file must list or
/// count its colours, and not just fill a table.
fn is_black_meant(file: &[u8], color_count: usize) -> bool {
    if picture::format_of(file).is_err() {
        let is_bare_table = file.len() == 3 * color_count;
        return !is_bare_table && color_count < 256;
    }
    if picture::outline(file).is_ok_and(|outline| outline.frame_count > 1) {
        return true;
    }
    picture::parse(file).is_ok_and(|picture| {
        (0..picture.area()).any(|pixel| {
            picture.pixels.color_at(pixel) == Rgb::BLACK && picture.alpha_at(pixel) >= HALF_OPAQUE
        })
    })
}
