//! Where a game is, as the player named it.

use std::path::{Path, PathBuf};

use crate::formats::map::LEVEL_FORMATS;
use crate::vfs::path::has_extension;
use crate::vfs::{Bundle, storage};

/// What the player has pointed at.
#[derive(Clone, Debug, Default)]
pub struct Location {
    /// A built-in game's name, a game's folder or archive, or a lone level.
    pub game: PathBuf,
    /// The game that a lone level is played in.
    pub data: Option<PathBuf>,
    /// The last wins.
    pub mods: Vec<PathBuf>,
    /// The game's files, if they were given as bytes. Its path is then only a name for messages.
    pub bundle: Option<Bundle>,
}

impl Location {
    /// A game with no mods.
    pub fn at(game: impl Into<PathBuf>) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// The level's file, if the player has named one level and not a whole game.
    pub fn lone_level(&self) -> Option<&Path> {
        is_level(&self.game).then_some(&self.game)
    }
}

/// Whether a path names one level of a platformer.
pub fn is_level(path: &Path) -> bool {
    has_extension(path, &LEVEL_FORMATS) && !storage::is_folder(path)
}
