//! Turns a game's files into something that can be played. The player names a path, never a game's type.
//!
//! [`detect`] has the table of the kinds of game, and [`search`] looks for them on this machine. Each kind has
//! its importer: [`native`] for palcade's own formats, [`claw`] and [`jinyong`]. The importers share
//! [`assets`], which mounts a game and its mods and picks among their files, and [`picture`]. The two
//! platformers also share [`platformer`], which loads levels.

mod artwork;
pub mod assets;
mod claw;
mod demo;
mod detect;
mod fingerprint;
mod jinyong;
mod location;
mod native;
mod picture;
mod platformer;
mod search;

pub use artwork::is_artwork;
#[cfg(test)]
pub use claw::rules as claw_rules;
pub use claw::{Converted, Converter, ID as CLAW_ID, install_of};
pub use demo::{busiest_moment, demo};
pub use detect::{
    DEFAULT_GAME, GAME_KINDS, Supply, all_files, base_of, editable_paths, is_built_in, is_built_in_id,
    is_classic_id, open_platformer, open_rpg, start, title_of,
};
pub use fingerprint::fingerprint;
pub use location::{Location, is_level};
pub use native::rpg::open as open_native_rpg;
pub use search::{FoundGame, SearchPlaces, custom_files, list_mods};
