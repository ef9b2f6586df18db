//! Loads palette files.

use super::loading::Loading;
use crate::base::{BoxError, Palette};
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
    Ok(Palette::new(&colors))
}
