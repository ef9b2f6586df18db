//! Loads the levels of any platformer. Games differ only in where their files are, which each says through
//! [`PlatformerGame`].

mod asset_files;
mod effects;
mod game;
mod level_assets;
mod levels;
mod references;
pub mod rules;
mod tags;

use std::path::{Path, PathBuf};

pub use asset_files::{ANIMATION_FORMATS, AssetFolder, AssetKind, PICTURE_FORMATS};
pub use effects::locate_effects;
pub use game::{LevelPaths, MountedPlatformer, NoBaseLevel, PlatformerGame, PosterPaths};
pub use levels::LevelLoader;

/// How far above a lone level its game may be, as in `GAME/Custom/PACK/level.wwd`.
const MAX_FOLDERS_ABOVE_A_LEVEL: usize = 3;

/// The nearest folder above a level that is a game's. The level's path must be absolute.
pub fn folder_above(level: &Path, is_game: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    level
        .ancestors()
        .skip(1)
        .take(MAX_FOLDERS_ABOVE_A_LEVEL)
        .find(|folder| is_game(folder))
        .map(Path::to_owned)
}
