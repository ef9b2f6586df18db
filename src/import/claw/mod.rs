//! Captain Claw (1997), from the player's own data.

mod convert;
mod custom;
mod game;
mod install;
mod posters;

pub use convert::{Converted, Converter};
pub use custom::{CUSTOM_FOLDER, LEVEL_FORMAT, custom_files, custom_levels};
#[cfg(test)]
pub use game::rules;
pub use game::{ID, open};
pub use install::{ARCHIVE, FIRST_LEVEL_FOLDER, install_around, install_of, layers_in};
