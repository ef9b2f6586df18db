//! A game of one's own: a folder or zip with a `game.toml`. Saltwind is one, built into the program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::formats::glossary::Glossary;
use crate::formats::map::{LEVEL_FORMATS, Mood};
use crate::formats::{FormatError, text};
use crate::game::Framing;
use crate::import::importer::{Edition, PALETTE_FORMATS, Places};
use crate::import::library::{ANIMATION_FORMATS, Kind, PICTURE_FORMATS, Root, SOUND_FORMATS};
use crate::import::media::MUSIC_FORMATS;
use crate::import::mods::{self, Layout, Reading, has_format, name_of};
use crate::import::{Location, extension_of, unwrap_path};
use crate::platformer::{About, Rules};
use crate::vfs::{FileError, Vfs, find_child};

const BUILT_IN: &str = "saltwind";
static SALTWIND: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/saltwind");

const MANIFEST: &str = "game.toml";
const WORDS: &str = "words.txt";
const FORMAT: u32 = 1;
const FOLDERS: [&str; 8] =
    ["ANIMATIONS", "IMAGES", "LEVELS", "MUSIC", "PALETTES", "RULES", "SOUNDS", "THEMES"];
/// The engine asks for these by itself.
const OWN_NAMES: [&str; 5] = ["PALETTES/HERO", "MUSIC/POWER_UP", "MUSIC/BOSS", "MUSIC/TITLE", "MUSIC/ENDING"];
const LAYOUT: Layout = Layout { locate, reading, example: "images or palettes" };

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

pub struct Pack {
    manifest: Manifest,
    rules: Arc<Rules>,
    words: Glossary,
    remarks: Vec<String>,
}

/// The bare name is the built-in game, and `./saltwind` is a folder.
pub fn is_built_in(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case(BUILT_IN)
}

pub fn built_in() -> Vfs {
    let mut files = Vfs::default();
    _ = files.mount_bundle(
        BUILT_IN.as_ref(),
        &crate::vfs::Bundle::from_embedded(&SALTWIND),
        crate::vfs::in_place,
    );
    files
}

/// The game that a level lies in, or else the built-in one.
pub fn around(level: &Path) -> PathBuf {
    let level = std::path::absolute(level).unwrap_or_default();
    let game = level.ancestors().skip(1).take(3).find(|folder| find_child(folder, MANIFEST).is_some());
    game.map_or_else(|| BUILT_IN.into(), Path::to_owned)
}

fn locate(path: &str) -> Option<String> {
    unwrap_path(path, |parts| match parts {
        [file] => [MANIFEST, WORDS].iter().any(|known| file.eq_ignore_ascii_case(known)),
        [folder, next, ..] => FOLDERS.contains(folder) && !FOLDERS.contains(next),
        [] => false,
    })
}

fn reading(path: &str) -> Option<Reading> {
    let if_named = if OWN_NAMES.contains(&name_of(path)) { Reading::OneOf } else { Reading::IfNamed };
    Some(match path.split('/').next()? {
        "ANIMATIONS" => Reading::Always(&ANIMATION_FORMATS),
        "IMAGES" => Reading::IfNeeded(&PICTURE_FORMATS),
        "SOUNDS" => Reading::IfNeeded(&SOUND_FORMATS),
        "MUSIC" => if_named(&MUSIC_FORMATS),
        "PALETTES" => if_named(&PALETTE_FORMATS),
        "LEVELS" if has_format(path, &mods::TILED_PARTS) => Reading::Always(&mods::TILED_PARTS),
        "LEVELS" => Reading::IfNamed(&LEVEL_FORMATS),
        "THEMES" => Reading::IfNamed(&["txt"]),
        "RULES" => Reading::Always(&["toml"]),
        _ => Reading::Always(&["toml", "txt"]),
    })
}

/// `None` if there is no such game at the path.
pub fn open(path: &Path, location: &Location) -> Result<Option<(Pack, Vfs)>, FileError> {
    let mut files = if is_built_in(path) { built_in() } else { Vfs::default() };
    if !is_built_in(path) && (extension_of(path) == "zip" || find_child(path, MANIFEST).is_some()) {
        files.mount(path, locate)?;
    }
    if !files.contains(MANIFEST) {
        return Ok(None);
    }
    let mut remarks = mods::mount(&mut files, &location.mods, &LAYOUT, location.lone_level().is_none())?;

    let manifest = files.load(MANIFEST, |bytes| Manifest::parse(&text::decode(bytes)))?;
    let rules = crate::import::rules::read(&files, &mut remarks)?.into();
    let words = if files.contains(WORDS) { files.load(WORDS, Glossary::parse)? } else { Glossary::default() };
    remarks.extend(words.remark.as_ref().map(|remark| files.blame(WORDS, remark.as_str()).to_string()));
    Ok(Some((Pack { manifest, rules, words, remarks }, files)))
}

impl Manifest {
    fn parse(text: &str) -> Result<Self, FormatError> {
        let format = text::toml::<toml::Table>(text)?.get("format").and_then(toml::Value::as_integer);
        if format.is_some_and(|format| format > FORMAT.into()) {
            return Err(FormatError::Unsupported("a game made for a newer palcade".into()));
        }
        let manifest: Self = text::toml(text)?;
        // The id names a folder of saves, and is one word in a replay.
        let is_plain =
            |letter: char| letter.is_alphanumeric() && !letter.is_uppercase() || matches!(letter, '-' | '_');
        let fault = match &manifest {
            Self { format: 0, .. } => "`format` must be 1",
            Self { id, .. } if id.is_empty() || !id.chars().all(is_plain) => {
                "`id` must be lower-case letters, digits, - and _"
            }
            Self { view, .. } if view.min_element() < 64 || view.max_element() > 4096 => {
                "each side of `view` must be 64 to 4096"
            }
            Self { levels, .. } if levels.is_empty() => "`levels` is empty",
            _ => return Ok(manifest),
        };
        Err(FormatError::Elsewhere(fault.into()))
    }
}

impl Edition for Pack {
    fn about(&self) -> About {
        let Manifest { id, view, levels, ending, .. } = &self.manifest;
        About {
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
            words: self.words.clone(),
            has_posters: false,
            custom_levels: Vec::new(),
        }
    }

    fn remarks(&self) -> &[String] {
        &self.remarks
    }

    fn rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    fn map_path(&self, number: u32) -> String {
        format!("levels/{}", self.manifest.levels[number as usize - 1])
    }

    fn base_of(&self, _: &Mood) -> Result<u32, String> {
        Ok(1)
    }

    fn places(&self, _: u32, mood: &Mood) -> Places {
        let song = |name: &str| vec![format!("music/{name}")];
        let kinds = [(Kind::Pictures, "IMAGES"), (Kind::Animations, "ANIMATIONS"), (Kind::Sounds, "SOUNDS")];
        Places {
            roots: kinds.map(|(kind, folder)| Root(kind, folder.into(), "")).into(),
            palette: format!("palettes/{}", mood.palette.as_ref().unwrap_or(&self.manifest.palette)),
            dusk: mood.dusk.as_ref().map(|name| format!("palettes/{name}")),
            hero_palette: "palettes/hero".into(),
            music: mood.music.as_deref().map(song).unwrap_or_default(),
            power_up_music: song("power_up"),
            boss_music: song("boss"),
            title_music: song("title"),
            ending_music: song("ending"),
        }
    }
}
