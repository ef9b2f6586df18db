//! Tells the files that the viewer opens.

use std::path::Path;

use super::assets::formats::BITMAP_FORMATS;
use crate::formats::{palette, tiled};
use crate::vfs::path::{extension, has_extension};
use crate::vfs::storage;

/// Whether it is named as a picture or a Tiled map is. Adobe's palettes have Aseprite's extension.
pub fn is_artwork(path: &Path) -> bool {
    if has_extension(path, &["ase"]) {
        return !storage::read(path).is_ok_and(|bytes| bytes.starts_with(palette::ADOBE_EXCHANGE_SIGNATURE));
    }
    has_extension(path, &BITMAP_FORMATS)
        || has_extension(path, &["pid", "apng", "ilbm", "bbm"])
        || tiled::is_map_format(&extension(path))
}
