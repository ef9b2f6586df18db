//! The shapes that an install comes in: one archive, loose files, or the files over an empty archive.

use std::path::{Path, PathBuf};

use crate::formats::map::LEVEL_FORMATS;
use crate::import::importer::{BACKDROP_FORMATS, PALETTE_FORMATS};
use crate::import::library::{ANIMATION_FORMATS, PICTURE_FORMATS, SOUND_FORMATS};
use crate::import::media::MUSIC_FORMATS;
use crate::import::mods::{self, Layout, Reading, has_format, name_of};
use crate::import::unwrap_path;
use crate::vfs::{FileError, Vfs, find_child};

const KINDS: [&str; 8] = ["ANIS", "IMAGES", "MUSIC", "PALETTES", "SCREENS", "SOUNDS", "TILES", "WORLDS"];
const LAYOUT: Layout = Layout { locate, reading, example: "LEVEL1/PALETTES" };

/// Also returns remarks on the mods.
pub fn mount(data: &Path, mods: &[PathBuf]) -> Result<(Vfs, Vec<String>), FileError> {
    let layers = if data.is_dir() {
        layers_in(data)
    } else {
        let is_retail_archive = data.file_name().is_some_and(|name| name.eq_ignore_ascii_case("CLAW.REZ"));
        let loose =
            data.parent().filter(|_| is_retail_archive).and_then(|folder| find_child(folder, "Assets"));
        [data.to_owned()].into_iter().chain(loose).collect()
    };
    if layers.is_empty() {
        return Err(FileError::new(
            data,
            "no game found: it has no game.toml, and no CLAW.REZ or Assets folder",
        ));
    }
    let mut files = Vfs::default();
    for layer in &layers {
        files.mount(layer, locate)?;
    }
    let remarks = mods::mount(&mut files, mods, &LAYOUT, true)?;
    Ok((files, remarks))
}

/// The install that a custom level lies in or beside.
pub fn around(level: &Path) -> Result<PathBuf, FileError> {
    let level = std::path::absolute(level).map_err(|cause| FileError::new(level, cause))?;
    let install = level.ancestors().skip(1).take(3).find(|folder| !layers_in(folder).is_empty());
    let advice = "a custom level needs Captain Claw's data; name its folder with --data";
    install.map(Path::to_owned).ok_or_else(|| FileError::new(&level, advice))
}

pub fn layers_in(folder: &Path) -> Vec<PathBuf> {
    let unpacked = find_child(folder, "LEVEL1").map(|_| folder.to_owned());
    [find_child(folder, "CLAW.REZ"), find_child(folder, "Assets").or(unpacked)]
        .into_iter()
        .flatten()
        .collect()
}

fn locate(path: &str) -> Option<String> {
    let is_root = |name: &str| {
        matches!(name, "CLAW" | "GAME")
            || name.strip_prefix("LEVEL").is_some_and(|number| number.parse::<u32>().is_ok())
    };
    unwrap_path(path, |parts| match parts {
        ["STATES", _, kind, _, ..] => KINDS.contains(kind),
        [root, kind, _, ..] => is_root(root) && KINDS.contains(kind),
        _ => false,
    })
}

fn reading(path: &str) -> Option<Reading> {
    let parts = Vec::from_iter(name_of(path).split('/'));
    let is_state = parts[0] == "STATES";
    Some(match parts[if is_state { 2 } else { 1 }..] {
        // A PID gives its offset to the picture that replaces it.
        ["IMAGES" | "TILES", ..] if has_format(path, &["pid"]) => Reading::Always(&PICTURE_FORMATS),
        ["IMAGES" | "TILES", ..] => Reading::OneOf(&PICTURE_FORMATS),
        ["ANIS", ..] => Reading::Always(&ANIMATION_FORMATS),
        ["SOUNDS", "MENUBED" | "MAPLOOP"] => Reading::OneOf(&MUSIC_FORMATS),
        ["SOUNDS", ..] => Reading::OneOf(&SOUND_FORMATS),
        ["MUSIC", "PLAY" | "PLAY0" | "BOSS" | "BOSS0" | "POWERUP" | "POWERUP0"] => {
            Reading::OneOf(&MUSIC_FORMATS)
        }
        ["PALETTES", "MAIN" | "HERO"] => Reading::OneOf(&PALETTE_FORMATS),
        ["SCREENS", name] if is_state || name == "LOADING" => Reading::OneOf(&BACKDROP_FORMATS),
        ["WORLDS", ..] if has_format(path, &mods::TILED_PARTS) => Reading::Always(&mods::TILED_PARTS),
        ["WORLDS", "WORLD"] => Reading::OneOf(&LEVEL_FORMATS),
        ["WORLDS", ..] if has_format(path, &["txt"]) => Reading::IfNamed(&["txt"]),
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
