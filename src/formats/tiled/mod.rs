//! Maps from the Tiled editor, as XML or JSON.
//!
//! [`xml`] and [`json`] both give one tree of [`node`]s, and [`loader`] makes a [`map`] of that. [`level`] turns
//! a map into a platformer's level, [`isometric`] into a role-playing game's place, and [`picture`] into a picture.
//!
//! A gid is the number by which a map knows a tile, with the tile's flips in its top bits.

mod budget;
mod canvas;
mod cells;
mod collision;
mod error;
mod grid;
pub mod isometric;
mod json;
mod layer;
pub mod level;
mod loader;
mod map;
mod node;
mod object;
mod overdraw;
mod paths;
pub mod picture;
mod remarks;
mod stamps;
#[cfg(test)]
pub mod tests;
mod tileset;
mod xml;

pub use budget::MapBudget;
pub use canvas::MapCanvas;
pub use error::TiledError;

/// Those of [`super::map::LEVEL_FORMATS`] that are Tiled's.
const FORMATS: [&str; 3] = ["tmx", "tmj", "json"];

pub fn is_map_format(extension: &str) -> bool {
    FORMATS.iter().any(|format| format.eq_ignore_ascii_case(extension))
}
