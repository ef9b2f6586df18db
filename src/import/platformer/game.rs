//! What a platformer's importer tells the level loader.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::asset_files::AssetFolder;
use crate::formats::map::{Map, MapSettings};
use crate::platformer::{GameInfo, LevelEffectsFile, PosterKind, Rules};
use crate::vfs::{FileError, Vfs};

/// A platformer with its files and its mods' files.
pub struct MountedPlatformer {
    pub game: Box<dyn PlatformerGame>,
    pub files: Vfs,
    /// What is odd about those files, whatever the level.
    pub remarks: Vec<String>,
}

pub trait PlatformerGame {
    fn info(&self) -> GameInfo;

    fn rules(&self) -> Arc<Rules>;

    /// Those that are not among its files, each after those that it overrides.
    fn built_in_effects(&self) -> Vec<LevelEffectsFile> {
        Vec::new()
    }

    /// What a file of effects calls the level or the palette at a path without its extension.
    fn short_name<'a>(&self, stem: &'a str) -> &'a str;

    /// The path of a level's map, without its extension.
    fn map_stem(&self, number: u32) -> String;

    /// The number of the level whose art and rules a lone level borrows.
    fn base_level(&self, settings: &MapSettings) -> Result<u32, NoBaseLevel>;

    fn level_paths(&self, number: u32, settings: &MapSettings) -> LevelPaths;

    /// `None` if the game has no such pictures.
    fn poster_paths(&self, _kind: PosterKind, _is_lone_level: bool) -> Option<PosterPaths> {
        None
    }

    /// Where a custom level of this file name is kept.
    fn custom_level(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Mounts whatever comes with a lone level, and returns what its player should know.
    fn mount_level_extras(
        &self,
        _level: &Path,
        _map: &mut Map,
        _files: &mut Vfs,
    ) -> Result<Option<String>, FileError> {
        Ok(None)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it names no base level from 1 to {last}")]
pub struct NoBaseLevel {
    pub last: u32,
}

/// Where a level's files are. Paths have no extension, and where there are several the first is preferred.
#[derive(Default)]
pub struct LevelPaths {
    pub asset_folders: Vec<AssetFolder>,
    pub palette: String,
    pub dusk_palette: Option<String>,
    pub hero_palette: String,
    pub music: Vec<String>,
    pub power_up_music: Vec<String>,
    pub boss_music: Vec<String>,
    pub title_music: Vec<String>,
    pub ending_music: Vec<String>,
}

/// Paths are as in [`LevelPaths`]. The backdrop's file has the palette too.
pub struct PosterPaths {
    pub backdrop: Vec<String>,
    pub asset_folders: Vec<AssetFolder>,
    pub music: Vec<String>,
}
