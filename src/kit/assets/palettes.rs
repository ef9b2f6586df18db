//! Loads palette files.

use super::loading::Loading;
use crate::base::{BoxError, Palette, Rgb};
use crate::formats::palette;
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
    Ok(Palette::new(without_padding(&colors)))
}

/// Some formats fill a table of 256 with black. The first of those is a colour if it is alone at the end, or if
/// the palette has no other black.
fn without_padding(colors: &[Rgb]) -> &[Rgb] {
    let blacks = colors.iter().rev().take_while(|&&color| color == Rgb::BLACK).count();
    if blacks <= 1 {
        return colors;
    }
    let before = &colors[..colors.len() - blacks];
    if before.contains(&Rgb::BLACK) { before } else { &colors[..=before.len()] }
}
