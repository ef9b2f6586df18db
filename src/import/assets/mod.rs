//! The asset loader that every importer uses: it mounts a game and its mods, and picks among their files.

mod find;
pub mod formats;
pub mod layout;
mod mods;
mod mount;
pub mod names;

pub use find::{best_file, candidates, load_song, load_sound, remark_on_song};
pub use mods::mount_mods;
pub use mount::{BuiltInGame, NativeFormat, mount_game};
