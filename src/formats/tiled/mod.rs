//! Maps from the Tiled editor, as XML or JSON.
//!
//! `xml` and `json` both give one tree of `node`s, and `loader` makes a `map` of that. [`level`] turns
//! a map into a platformer's level, [`isometric`] into a role-playing game's place, and [`picture`] into a picture.
//! [`scene`] makes it a library game's map.

mod budget;
#[cfg(feature = "games")]
mod canvas;
mod cells;
#[cfg(feature = "games")]
mod collision;
mod error;
mod gid;
mod grid;
#[cfg(feature = "games")]
pub mod isometric;
mod json;
mod layer;
#[cfg(feature = "games")]
pub mod level;
mod loader;
mod map;
mod node;
mod object;
mod overdraw;
mod paths;
#[cfg(feature = "games")]
pub mod picture;
mod remarks;
pub mod scene;
mod shape;
mod stamps;
#[cfg(all(test, feature = "games"))]
pub mod tests;
mod tileset;
mod xml;

pub use budget::MapBudget;
#[cfg(feature = "games")]
pub use canvas::MapCanvas;
pub use error::TiledError;
pub use paths::resolve;

/// Those of [`super::map::LEVEL_FORMATS`] that are Tiled's.
const FORMATS: [&str; 3] = ["tmx", "tmj", "json"];

pub fn is_map_format(extension: &str) -> bool {
    FORMATS.iter().any(|format| format.eq_ignore_ascii_case(extension))
}
