//! Claw's rules, and where its levels and their assets are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::install::{self, InstallError, LAYOUT, LEVEL_COUNT};
use super::{custom, posters};
use crate::formats::map::{Map, MapSettings};
use crate::game::Framing;
use crate::import::assets::best_file;
use crate::import::assets::formats::BITMAP_FORMATS;
use crate::import::assets::mount_mods;
use crate::import::location::Location;
use crate::import::platformer::{
    AssetFolder, AssetKind, LevelPaths, MountedPlatformer, NoBaseLevel, PlatformerGame, PosterPaths,
};
use crate::platformer::{GameInfo, LevelEffectsFile, PosterKind, Rules};
use crate::vfs::path::file_name;
use crate::vfs::{FileError, Vfs};

pub const ID: &str = "claw";

pub fn rules() -> Rules {
    macro_rules! tables {
        ($($name:literal),*) => { [$(include_str!(concat!("../../../assets/claw/", $name, ".toml"))),*] };
    }
    // Items come first: a bare key after a table's heading would belong to that table.
    let tables = tables!(
        "items", "hero", "world", "logics", "enemies", "bosses", "hazards", "cheats", "weapons", "effects",
        "names", "hud", "front"
    );
    Rules::parse(&tables).expect("the built-in tables are valid")
}

/// What an install has.
struct Claw {
    levels: Vec<u32>,
    custom_levels: Vec<PathBuf>,
    has_level_packs: bool,
    has_menu: bool,
}

/// `None` if the path is a folder with none of Claw's files.
pub fn open(path: &Path, location: &Location) -> Result<Option<MountedPlatformer>, FileError> {
    let Some(mut files) = install::mount(path, location)? else { return Ok(None) };
    let remarks = mount_mods(&mut files, location, &LAYOUT)?;

    let has_level = |number: &u32| files.files_under(&format!("LEVEL{number}/WORLDS")).next().is_some();
    let levels: Vec<_> = (1..=LEVEL_COUNT).filter(has_level).collect();
    if levels.is_empty() {
        return Err(FileError::new(path, InstallError::NoLevels));
    }
    let has_menu = best_file(&files, &[posters::MENU], &BITMAP_FORMATS).is_some();
    let custom_levels = if location.bundle.is_some() { Vec::new() } else { custom::custom_levels(path) };
    let has_level_packs = custom::has_level_packs(path, &custom_levels);
    let game = Box::new(Claw { levels, custom_levels, has_level_packs, has_menu });
    Ok(Some(MountedPlatformer { game, files, remarks }))
}

/// The files that end in 0 are for General MIDI. The others select a bank of the game's own.
fn song_stems(stem: &str) -> Vec<String> {
    vec![format!("{stem}0"), stem.into()]
}

impl PlatformerGame for Claw {
    fn info(&self) -> GameInfo {
        // The menu and saves know a custom level by its name, so only the first of each name is offered.
        let mut custom_levels = Vec::from_iter(self.custom_levels.iter().map(|level| file_name(level)));
        custom_levels.dedup();
        GameInfo {
            id: ID.into(),
            framing: Framing {
                classic: UVec2::new(640, 480),
                wide_height: 540,
                max_wide_width: 1280,
                least: UVec2::ONE,
            },
            levels: self.levels.clone(),
            lone_level: None,
            ending: "The Amulet of Nine Lives is whole again.\nThe end".into(),
            words: Default::default(),
            has_posters: self.has_menu,
            custom_levels,
            has_level_packs: self.has_level_packs,
        }
    }

    fn rules(&self) -> Arc<Rules> {
        rules().into()
    }

    fn built_in_effects(&self) -> Vec<LevelEffectsFile> {
        let files = [
            include_str!("../../../assets/claw/effects/common.toml"),
            include_str!("../../../assets/claw/effects/temple.toml"),
        ];
        files.map(|text| LevelEffectsFile::parse(text).expect("the built-in effects are valid")).into()
    }

    fn short_name<'a>(&self, stem: &'a str) -> &'a str {
        stem.split_once('/').map_or(stem, |(level, _)| level)
    }

    fn map_stem(&self, number: u32) -> String {
        format!("LEVEL{number}/WORLDS/WORLD")
    }

    fn base_level(&self, settings: &MapSettings) -> Result<u32, NoBaseLevel> {
        match settings.base.unwrap_or(1) {
            base @ 1..=LEVEL_COUNT => Ok(base),
            _ => Err(NoBaseLevel { last: LEVEL_COUNT }),
        }
    }

    fn level_paths(&self, number: u32, _: &MapSettings) -> LevelPaths {
        let level = format!("LEVEL{number}");
        let mut asset_folders = Vec::new();
        for (tree, prefix) in [(&*level, "LEVEL"), ("GAME", "GAME"), ("CLAW", "CLAW"), ("CUSTOM", "CUSTOM")] {
            asset_folders.push(AssetFolder::new(AssetKind::Pictures, format!("{tree}/IMAGES"), prefix));
            asset_folders.push(AssetFolder::new(AssetKind::Animations, format!("{tree}/ANIS"), prefix));
            asset_folders.push(AssetFolder::new(AssetKind::Sounds, format!("{tree}/SOUNDS"), prefix));
        }
        asset_folders.push(AssetFolder::new(AssetKind::Pictures, format!("{level}/TILES"), ""));
        LevelPaths {
            asset_folders,
            palette: format!("{level}/PALETTES/MAIN"),
            hero_palette: "CLAW/PALETTES/HERO".into(),
            music: song_stems(&format!("{level}/MUSIC/PLAY")),
            power_up_music: song_stems("GAME/MUSIC/POWERUP"),
            boss_music: song_stems(&format!("{level}/MUSIC/BOSS")),
            ..LevelPaths::default()
        }
    }

    fn poster_paths(&self, kind: PosterKind, is_lone_level: bool) -> Option<PosterPaths> {
        Some(posters::paths(kind, is_lone_level))
    }

    fn custom_level(&self, name: &str) -> Option<PathBuf> {
        self.custom_levels.iter().find(|level| file_name(level) == name).cloned()
    }

    fn mount_level_extras(
        &self,
        level: &Path,
        map: &mut Map,
        files: &mut Vfs,
    ) -> Result<Option<String>, FileError> {
        custom::mount_level_folder(level, map.settings.base.unwrap_or(1), files)?;
        Ok(custom::warn_of_scripts(level, map, files))
    }
}
