//! Captain Claw (1997), from the player's own data.

mod convert;
mod custom;
mod install;
mod posters;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use convert::Converter;
use glam::UVec2;
pub use install::{around, layers_in};

use super::importer::{Edition, Places, PosterPlaces};
use super::library::{Kind, Root};
use crate::formats::map::{Map, Mood};
use crate::game::Framing;
use crate::platformer::{About, Occasion, Rules};
use crate::vfs::{FileError, Vfs};

const LEVELS: u32 = 14;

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
pub struct Claw {
    levels: Vec<u32>,
    custom_levels: Vec<PathBuf>,
    has_menu: bool,
    remarks: Vec<String>,
}

fn name_of(level: &Path) -> String {
    level.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn open(data: &Path, mods: &[PathBuf]) -> Result<(Claw, Vfs), FileError> {
    let (files, remarks) = install::mount(data, mods)?;
    let levels: Vec<_> = (1..=LEVELS)
        .filter(|number| files.files_under(&format!("LEVEL{number}/WORLDS")).next().is_some())
        .collect();
    if levels.is_empty() {
        return Err(FileError::new(
            data,
            "no game found: it has neither a game.toml nor Claw's LEVEL1/WORLDS",
        ));
    }
    let has_menu = ["PCX", "PNG"].iter().any(|format| files.contains(&format!("{}.{format}", posters::MENU)));
    Ok((Claw { levels, custom_levels: custom::levels_in(data), has_menu, remarks }, files))
}

impl Edition for Claw {
    fn about(&self) -> About {
        About {
            id: "claw".into(),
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
            custom_levels: self.custom_levels.iter().map(|level| name_of(level)).collect(),
        }
    }

    fn remarks(&self) -> &[String] {
        &self.remarks
    }

    fn rules(&self) -> Arc<Rules> {
        rules().into()
    }

    fn map_path(&self, number: u32) -> String {
        format!("LEVEL{number}/WORLDS/WORLD")
    }

    fn base_of(&self, mood: &Mood) -> Result<u32, String> {
        let base = Some(mood.base.unwrap_or(1)).filter(|base| (1..=LEVELS).contains(base));
        base.ok_or_else(|| format!("it names no base level from 1 to {LEVELS}"))
    }

    fn places(&self, number: u32, _: &Mood) -> Places {
        let level = format!("LEVEL{number}");
        let kinds = [(Kind::Pictures, "IMAGES"), (Kind::Animations, "ANIS"), (Kind::Sounds, "SOUNDS")];
        let trees = [(level.as_str(), "LEVEL"), ("GAME", "GAME"), ("CLAW", "CLAW"), ("CUSTOM", "CUSTOM")];
        let roots = trees.iter().flat_map(|&(tree, prefix)| {
            kinds.map(|(kind, folder)| Root(kind, format!("{tree}/{folder}"), prefix))
        });
        // The files that end in 0 are for General MIDI. The others select a bank of the game's own.
        let song = |place: String| vec![format!("{place}0"), place];
        Places {
            roots: roots.chain([Root(Kind::Pictures, format!("{level}/TILES"), "")]).collect(),
            palette: format!("{level}/PALETTES/MAIN"),
            hero_palette: "CLAW/PALETTES/HERO".into(),
            music: song(format!("{level}/MUSIC/PLAY")),
            power_up_music: song("GAME/MUSIC/POWERUP".into()),
            boss_music: song(format!("{level}/MUSIC/BOSS")),
            ..Places::default()
        }
    }

    fn poster(&self, occasion: Occasion, is_lone: bool) -> Option<PosterPlaces> {
        Some(posters::places(occasion, is_lone))
    }

    fn custom_level(&self, name: &str) -> Option<PathBuf> {
        self.custom_levels.iter().find(|level| name_of(level) == name).cloned()
    }

    fn adopt(&self, path: &Path, map: &mut Map, files: &mut Vfs) -> Result<Option<String>, FileError> {
        custom::adopt(path, map.mood.base.unwrap_or(1), map, files)
    }
}
