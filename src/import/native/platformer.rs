//! A platformer of one's own: a folder or zip with a `game.toml`. Saltwind is one, built into the program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::manifest::{GameIdError, check_game_id};
use crate::formats::glossary::Glossary;
use crate::formats::map::{LEVEL_FORMATS, MapSettings};
use crate::formats::{FormatError, text, toml_text};
use crate::game::Framing;
use crate::import::assets::formats::{MUSIC_FORMATS, PALETTE_FORMATS, SOUND_FORMATS, TILED_PARTS};
use crate::import::assets::layout::{FileLayout, Usage, locate_among};
use crate::import::assets::names::asset_name;
use crate::import::assets::{BuiltInGame, NativeFormat, mount_mods};
use crate::import::location::Location;
use crate::import::platformer::{
    ANIMATION_FORMATS, AssetFolder, AssetKind, LevelPaths, MountedPlatformer, NoBaseLevel, PICTURE_FORMATS,
    PlatformerGame, folder_above, locate_effects, rules,
};
use crate::platformer::{GameInfo, Rules};
use crate::vfs::path::has_extension;
use crate::vfs::{EFFECTS_FOLDER, FileError, storage};

static SALTWIND_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/saltwind");
pub const SALTWIND: BuiltInGame = BuiltInGame { name: "saltwind", files: &SALTWIND_FILES };

pub const MANIFEST: &str = "game.toml";
/// The translations of a game's texts.
const GLOSSARY: &str = "words.txt";
const FORMAT_VERSION: u32 = 1;
const FOLDERS: [&str; 8] =
    ["ANIMATIONS", "IMAGES", "LEVELS", "MUSIC", "PALETTES", "RULES", "SOUNDS", "THEMES"];
/// The engine asks for these by itself.
const ENGINE_ASSETS: [&str; 5] =
    ["PALETTES/HERO", "MUSIC/POWER_UP", "MUSIC/BOSS", "MUSIC/TITLE", "MUSIC/ENDING"];
const MIN_VIEW_PX: u32 = 64;
const MAX_VIEW_PX: u32 = 4096;

const FORMAT: NativeFormat = NativeFormat {
    manifest: MANIFEST,
    layout: FileLayout { locate, usage, example_folders: "images or palettes" },
    built_in: &SALTWIND,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    format: u32,
    id: String,
    view: UVec2,
    /// Files in `levels/`, without their extensions.
    levels: Vec<String>,
    /// For levels that name none.
    palette: String,
    #[serde(default)]
    ending: String,
}

#[derive(Debug, thiserror::Error)]
enum ManifestError {
    #[error("a game made for a newer palcade is not supported")]
    NewerFormat,
    #[error("`format` must be {FORMAT_VERSION}")]
    WrongFormat,
    #[error("each side of `view` must be {MIN_VIEW_PX} to {MAX_VIEW_PX}")]
    ViewSize,
    #[error("`levels` is empty")]
    NoLevels,
    #[error(transparent)]
    Id(#[from] GameIdError),
    #[error(transparent)]
    Toml(#[from] FormatError),
}

impl Manifest {
    fn parse(bytes: &[u8]) -> Result<Self, ManifestError> {
        let text = text::decode(bytes);
        // A newer format may have keys that would be refused as unknown, so the version is read first.
        let table: toml::Table = toml_text::parse(&text)?;
        if table.get("format").and_then(toml::Value::as_integer) > Some(FORMAT_VERSION.into()) {
            return Err(ManifestError::NewerFormat);
        }

        let manifest: Self = toml_text::parse(&text)?;
        if manifest.format != FORMAT_VERSION {
            return Err(ManifestError::WrongFormat);
        }
        check_game_id(&manifest.id)?;
        if manifest.view.min_element() < MIN_VIEW_PX || manifest.view.max_element() > MAX_VIEW_PX {
            return Err(ManifestError::ViewSize);
        }
        if manifest.levels.is_empty() {
            return Err(ManifestError::NoLevels);
        }
        Ok(manifest)
    }
}

struct NativePlatformer {
    manifest: Manifest,
    rules: Arc<Rules>,
    glossary: Glossary,
}

/// `None` if there is no such game at the path.
pub fn open(path: &Path, location: &Location) -> Result<Option<MountedPlatformer>, FileError> {
    let Some(mut files) = FORMAT.mount(path, location)? else { return Ok(None) };
    let mut remarks = mount_mods(&mut files, location, &FORMAT.layout)?;

    let manifest = files.load(MANIFEST, Manifest::parse)?;
    let rules = rules::read(&files, &mut remarks)?.into();
    let mut glossary = Glossary::default();
    if files.contains(GLOSSARY) {
        glossary = files.load(GLOSSARY, Glossary::parse)?;
        remarks.extend(files.remarks_on(GLOSSARY, glossary.remark.clone()));
    }
    let game = Box::new(NativePlatformer { manifest, rules, glossary });
    Ok(Some(MountedPlatformer { game, files, remarks }))
}

/// The game that a level lies in.
pub fn game_around(level: &Path) -> Option<PathBuf> {
    let level = storage::absolute(level).ok()?;
    folder_above(&level, |folder| storage::find_child(folder, MANIFEST).is_some())
}

fn locate(path: &str) -> Option<String> {
    locate_among(path, &[MANIFEST, GLOSSARY], &FOLDERS).or_else(|| locate_effects(path))
}

fn usage(path: &str) -> Option<Usage> {
    let is_engine_asset = ENGINE_ASSETS.contains(&asset_name(path));
    Some(match path.split('/').next()? {
        "ANIMATIONS" => Usage::Always(&ANIMATION_FORMATS),
        "IMAGES" => Usage::IfNeeded(&PICTURE_FORMATS),
        "SOUNDS" => Usage::IfNeeded(&SOUND_FORMATS),
        "MUSIC" if is_engine_asset => Usage::OneOf(&MUSIC_FORMATS),
        "MUSIC" => Usage::IfNamed(&MUSIC_FORMATS),
        "PALETTES" if is_engine_asset => Usage::OneOf(&PALETTE_FORMATS),
        "PALETTES" => Usage::IfNamed(&PALETTE_FORMATS),
        "LEVELS" if has_extension(path, &TILED_PARTS) => Usage::Always(&TILED_PARTS),
        "LEVELS" => Usage::IfNamed(&LEVEL_FORMATS),
        "THEMES" => Usage::IfNamed(&["txt"]),
        "RULES" | EFFECTS_FOLDER => Usage::Always(&["toml"]),
        _ => Usage::Always(&["toml", "txt"]),
    })
}

fn song_stems(name: &str) -> Vec<String> {
    vec![format!("music/{name}")]
}

impl PlatformerGame for NativePlatformer {
    fn info(&self) -> GameInfo {
        let Manifest { id, view, levels, ending, .. } = &self.manifest;
        GameInfo {
            id: id.clone(),
            framing: Framing {
                classic: *view,
                wide_height: view.y,
                max_wide_width: 2 * self.rules.world.half_wide_view.x as u32,
                least: UVec2::ONE,
            },
            levels: (1..=levels.len() as u32).collect(),
            lone_level: None,
            ending: ending.trim().into(),
            words: self.glossary.clone(),
            has_posters: false,
            custom_levels: Vec::new(),
            has_level_packs: false,
        }
    }

    fn rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    fn short_name<'a>(&self, stem: &'a str) -> &'a str {
        stem.split_once('/').map_or(stem, |(_folder, name)| name)
    }

    fn map_stem(&self, number: u32) -> String {
        format!("levels/{}", self.manifest.levels[number as usize - 1])
    }

    fn base_level(&self, _: &MapSettings) -> Result<u32, NoBaseLevel> {
        Ok(1)
    }

    fn level_paths(&self, _: u32, settings: &MapSettings) -> LevelPaths {
        LevelPaths {
            asset_folders: vec![
                AssetFolder::new(AssetKind::Pictures, "IMAGES", ""),
                AssetFolder::new(AssetKind::Animations, "ANIMATIONS", ""),
                AssetFolder::new(AssetKind::Sounds, "SOUNDS", ""),
            ],
            palette: format!("palettes/{}", settings.palette.as_ref().unwrap_or(&self.manifest.palette)),
            dusk_palette: settings.dusk.as_ref().map(|name| format!("palettes/{name}")),
            hero_palette: "palettes/hero".into(),
            music: settings.music.as_deref().map(song_stems).unwrap_or_default(),
            power_up_music: song_stems("power_up"),
            boss_music: song_stems("boss"),
            title_music: song_stems("title"),
            ending_music: song_stems("ending"),
        }
    }
}
