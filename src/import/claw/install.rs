//! The shapes that an install comes in: one archive, loose files, or the files over an empty archive.

use std::path::{Path, PathBuf};

use crate::formats::map::LEVEL_FORMATS;
use crate::import::assets::formats::{
    BITMAP_FORMATS, MUSIC_FORMATS, PALETTE_FORMATS, SOUND_FORMATS, TILED_PARTS,
};
use crate::import::assets::layout::{FileLayout, Usage, unwrap_path};
use crate::import::assets::names::asset_name;
use crate::import::location::Location;
use crate::import::platformer::{ANIMATION_FORMATS, PICTURE_FORMATS, folder_above, locate_effects};
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage::{self, find_child};
use crate::vfs::{Bundle, EFFECTS_FOLDER, FileError, Vfs};

pub const LEVEL_COUNT: u32 = 14;
/// The retail game's one archive.
pub const ARCHIVE: &str = "CLAW.REZ";
/// An install that has this is the archive unpacked.
pub const FIRST_LEVEL_FOLDER: &str = "LEVEL1";
/// Loose files beside the archive, which go over it.
const LOOSE_FOLDER: &str = "Assets";
/// The folders of a level, a state or the game, each for one kind of file.
const KIND_FOLDERS: [&str; 8] =
    ["ANIS", "IMAGES", "MUSIC", "PALETTES", "SCREENS", "SOUNDS", "TILES", "WORLDS"];

pub const LAYOUT: FileLayout = FileLayout { locate, usage, example_folders: "LEVEL1/PALETTES" };

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("no game found: it has neither a game.toml nor Claw's LEVEL1/WORLDS")]
    NoLevels,
    #[error("a custom level needs Captain Claw's data; name its folder with --data")]
    NoneAroundLevel,
}

/// `None` if the path is a folder with none of Claw's files.
pub fn mount(path: &Path, location: &Location) -> Result<Option<Vfs>, FileError> {
    if let Some(bundle) = &location.bundle {
        return mount_bundle(path, bundle).map(Some);
    }
    let layers = if storage::is_folder(path) { layers_in(path) } else { layers_of_archive(path) };
    if layers.is_empty() {
        return Ok(None);
    }
    let mut files = Vfs::default();
    for layer in &layers {
        files.mount(layer, locate)?;
    }
    Ok(Some(files))
}

fn mount_bundle(name: &Path, bundle: &Bundle) -> Result<Vfs, FileError> {
    let mut files = Vfs::default();
    if let Some(archive) = bundle.inner_archive(ARCHIVE) {
        files.mount_bundle(&name.join(ARCHIVE), &archive, locate)?;
    }
    files.mount_bundle(name, bundle, locate)?;
    Ok(files)
}

/// What is mounted of an install's folder, lowest first.
pub fn layers_in(folder: &Path) -> Vec<PathBuf> {
    let mut layers = Vec::from_iter(find_child(folder, ARCHIVE));
    if let Some(loose) = find_child(folder, LOOSE_FOLDER) {
        layers.push(loose);
    } else if find_child(folder, FIRST_LEVEL_FOLDER).is_some() {
        layers.push(folder.to_owned());
    }
    layers
}

/// The retail archive stands for its whole install. Any other stands alone.
fn layers_of_archive(archive: &Path) -> Vec<PathBuf> {
    let mut layers = vec![archive.to_owned()];
    if is_retail_archive(archive) {
        layers.extend(find_child(install_of(archive), LOOSE_FOLDER));
    }
    layers
}

fn is_retail_archive(path: &Path) -> bool {
    file_name(path).eq_ignore_ascii_case(ARCHIVE)
}

/// The folder of a `CLAW.REZ`, since the two are the same game. Any other path is returned as it is.
pub fn install_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if is_retail_archive(path) => folder,
        _ => path,
    }
}

/// The install that a custom level lies in or beside.
pub fn install_around(level: &Path) -> Result<PathBuf, FileError> {
    let level = storage::absolute(level).map_err(|cause| FileError::new(level, cause))?;
    let install = folder_above(&level, |folder| !layers_in(folder).is_empty());
    install.ok_or_else(|| FileError::new(&level, InstallError::NoneAroundLevel))
}

fn locate(path: &str) -> Option<String> {
    unwrap_path(path, |parts| match parts {
        ["STATES", _state, kind, _, ..] => KIND_FOLDERS.contains(kind),
        [top, kind, _, ..] => is_top_folder(top) && KIND_FOLDERS.contains(kind),
        _ => false,
    })
    .or_else(|| locate_effects(path))
}

fn is_top_folder(name: &str) -> bool {
    let is_level = name.strip_prefix("LEVEL").is_some_and(|number| number.parse::<u32>().is_ok());
    is_level || matches!(name, "CLAW" | "GAME")
}

fn usage(path: &str) -> Option<Usage> {
    let parts = Vec::from_iter(asset_name(path).split('/'));
    if parts[0] == EFFECTS_FOLDER {
        return Some(Usage::Always(&["toml"]));
    }
    let is_state = parts[0] == "STATES";
    let from_kind_folder = if is_state { &parts[2..] } else { &parts[1..] };
    Some(match *from_kind_folder {
        // A PID gives its offset to the picture that replaces it.
        ["IMAGES" | "TILES", ..] if has_extension(path, &["pid"]) => Usage::Always(&PICTURE_FORMATS),
        ["IMAGES" | "TILES", ..] => Usage::OneOf(&PICTURE_FORMATS),
        ["ANIS", ..] => Usage::Always(&ANIMATION_FORMATS),
        ["SOUNDS", "MENUBED" | "MAPLOOP"] => Usage::OneOf(&MUSIC_FORMATS),
        ["SOUNDS", ..] => Usage::OneOf(&SOUND_FORMATS),
        ["MUSIC", "PLAY" | "PLAY0" | "BOSS" | "BOSS0" | "POWERUP" | "POWERUP0"] => {
            Usage::OneOf(&MUSIC_FORMATS)
        }
        ["PALETTES", "MAIN" | "HERO"] => Usage::OneOf(&PALETTE_FORMATS),
        ["SCREENS", name] if is_state || name == "LOADING" => Usage::OneOf(&BITMAP_FORMATS),
        ["WORLDS", ..] if has_extension(path, &TILED_PARTS) => Usage::Always(&TILED_PARTS),
        ["WORLDS", "WORLD"] => Usage::OneOf(&LEVEL_FORMATS),
        ["WORLDS", ..] if has_extension(path, &["txt"]) => Usage::IfNamed(&["txt"]),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::locate;

    #[test]
    fn wrapping_folders_are_dropped_even_if_named_like_the_game() {
        assert_eq!(locate("MY MOD/CLAW/LEVEL1/PALETTES/MAIN.PAL").unwrap(), "LEVEL1/PALETTES/MAIN.PAL");
        assert_eq!(locate("CLAW/CLAW/IMAGES/FRAME001.PID").unwrap(), "CLAW/IMAGES/FRAME001.PID");
        assert_eq!(locate("__MACOSX/LEVEL1/PALETTES/._MAIN.PAL"), None);
        assert_eq!(locate("README.TXT"), None);
    }
}
