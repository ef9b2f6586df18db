//! Reads a level's map, and answers what it refers to: logics, loot, themes and the files beside it.

use std::path::Path;

use super::asset_files::{AssetFolder, AssetKind, image_sets};
use crate::formats::level_text::{self, LevelContext, LevelTextError, NameKind};
use crate::formats::map::Map;
use crate::formats::tiled::{self, TiledError};
use crate::formats::{FormatError, wwd};
use crate::import::assets::names::stems_in;
use crate::platformer::{Key, LevelEffect, Rules};
use crate::vfs::{Vfs, storage};

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    #[error("this is a Gruntz level, not one for Captain Claw")]
    Gruntz,
    #[error(transparent)]
    Text(#[from] LevelTextError),
    #[error(transparent)]
    Tiled(#[from] TiledError),
    #[error(transparent)]
    Wwd(#[from] FormatError),
}

/// A game as one of its levels sees it.
pub struct LevelReferences<'a> {
    pub files: &'a Vfs,
    pub rules: &'a Rules,
    /// The folder in storage that a lone level is in.
    pub stored_folder: Option<&'a Path>,
    /// The folder of the game's tree that the level is in.
    pub game_folder: &'a str,
}

impl LevelReferences<'_> {
    /// `format` is the file's extension, in lower case.
    pub fn parse_map(&self, bytes: &[u8], format: &str) -> Result<Map, MapError> {
        if format == "txt" {
            return Ok(level_text::parse(bytes, self)?);
        }
        if tiled::is_map_format(format) {
            return Ok(tiled::level::parse(bytes, self)?);
        }
        let level = wwd::parse(bytes)?;
        if level.is_gruntz() { Err(MapError::Gruntz) } else { Ok(level.map) }
    }

    fn read_beside_lone_level(&self, path: &str) -> Option<Vec<u8>> {
        let found = storage::find_path(self.stored_folder?, path)?;
        self.files.read_outside(&found).ok()
    }
}

impl LevelContext for LevelReferences<'_> {
    fn logics(&self) -> Vec<&str> {
        self.rules.logics.keys().map(String::as_str).collect()
    }

    fn loot_id(&self, name: &str) -> Option<i32> {
        self.rules.loot_id(Key::of(name))
    }

    fn has_effect(&self, name: &str) -> bool {
        self.rules.effects.contains_key(&Key::of(name))
    }

    fn check_effect(&self, table: &toml::Table) -> Result<(), String> {
        LevelEffect::from_table(table).map(drop)
    }

    fn names(&self, kind: NameKind) -> Vec<String> {
        match kind {
            NameKind::Theme => stems_in(self.files, "themes").collect(),
            NameKind::Palette => stems_in(self.files, "palettes").collect(),
            NameKind::ImageSet => {
                image_sets(self.files, &AssetFolder::new(AssetKind::Pictures, "IMAGES", ""))
            }
        }
    }

    /// Files beside the level come first, and then the game's.
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.read_beside_lone_level(path)
            .or_else(|| self.files.read(&format!("{}/{path}", self.game_folder)).ok())
            .or_else(|| self.files.read(path).ok())
    }
}
