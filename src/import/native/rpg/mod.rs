//! A role-playing game of one's own: a folder or zip with an `rpg.toml`. Qingya is one, built into the program.
//!
//! [`schema`] is the TOML that an author writes, and [`game_data`] reads all of it into the engine's types. On
//! the way, the [`linker`] turns names into ids and gathers the [`mistakes`].

mod ambience;
mod art;
mod game_data;
mod layout;
mod legend;
mod linker;
mod manifest;
mod maps;
mod mistakes;
mod places;
mod schema;
mod script;
mod source;
mod tables;
mod tiled_map;

pub use layout::{MANIFEST, QINGYA};
pub use source::open;
