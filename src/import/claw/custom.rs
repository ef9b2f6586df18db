//! The community's levels: a WWD in `Custom`, and at times a folder of the same name beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::formats::map::Map;
use crate::formats::wwd::SCRIPTED_LOGIC;
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage::{self, WalkOptions, find_child};
use crate::vfs::{FileError, Vfs};

pub const CUSTOM_FOLDER: &str = "Custom";
pub const LEVEL_FORMAT: &str = "wwd";
/// A pack of levels often comes in a folder of its own.
const MAX_LEVEL_DEPTH: usize = 2;

/// An install's custom levels, in the order of their names. Of two with one name, the less deep is first.
pub fn custom_levels(install: &Path) -> Vec<PathBuf> {
    let mut levels = custom_paths(install, MAX_LEVEL_DEPTH);
    levels.retain(|path| has_extension(path, &[LEVEL_FORMAT]));
    levels.sort_by_cached_key(|path| {
        (file_name(path).to_lowercase(), file_name(path), path.components().count())
    });
    levels
}

/// Whether any of an install's custom levels is in a folder of its own within `Custom`.
pub fn has_level_packs(install: &Path, levels: &[PathBuf]) -> bool {
    let custom = custom_folder(install);
    levels.iter().any(|level| level.parent() != custom.as_deref())
}

/// All that an install's custom levels may read.
pub fn custom_files(install: &Path) -> Vec<PathBuf> {
    custom_paths(install, usize::MAX)
}

/// `install` is a folder, or an archive in one.
fn custom_folder(install: &Path) -> Option<PathBuf> {
    let folder = if storage::is_folder(install) { install } else { install.parent()? };
    find_child(folder, CUSTOM_FOLDER)
}

fn custom_paths(install: &Path, max_depth: usize) -> Vec<PathBuf> {
    let Some(custom) = custom_folder(install) else { return Vec::new() };
    let options = WalkOptions { max_depth, ..WalkOptions::default() };
    storage::walk(&custom, options, |_| true).flatten().map(|entry| entry.path).collect()
}

fn name_of(level: &Path) -> String {
    level.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Lays the level's own folder, if it has one, over its base level's.
pub fn mount_level_folder(level: &Path, base: u32, files: &mut Vfs) -> Result<(), FileError> {
    if let Some(beside) = level.parent()
        && let Some(folder) = find_child(beside, &name_of(level))
        && storage::is_folder(&folder)
    {
        files.mount(&folder, |path| locate(path, base))?;
    }
    Ok(())
}

/// If the level has scripts, which are not run, this says so in its title and returns a remark.
pub fn warn_of_scripts(level: &Path, map: &mut Map, files: &Vfs) -> Option<String> {
    let scripted = map.objects.iter().filter(|object| object.logic.trim() == SCRIPTED_LOGIC);
    let named = scripted.map(|object| object.text.as_str());
    let in_folder =
        files.files_under("CUSTOM/LOGICS").filter_map(|path| path.rsplit('/').next()?.strip_suffix(".LUA"));
    let scripts: BTreeSet<_> = named.chain(in_folder).map(str::to_lowercase).collect();
    if scripts.is_empty() {
        return None;
    }
    map.settings.title = format!("{} needs CrazyHook's Lua scripts, and plays without them", name_of(level));
    let scripts = Vec::from_iter(scripts.into_iter().filter(|name| !name.is_empty())).join(", ");
    Some(format!("{}: it needs CrazyHook's Lua scripts ({scripts}), and plays without them", level.display()))
}

/// Where a file of a level's own folder goes in the game's tree.
fn locate(path: &str, base: u32) -> Option<String> {
    let (folder, rest) = path.split_once('/')?;
    let (_, extension) = path.rsplit_once('.')?;
    Some(match (folder, rest) {
        ("IMAGES", _) if rest.starts_with("SPLASH/") => format!("LEVEL{base}/IMAGES/{rest}"),
        ("IMAGES" | "SOUNDS" | "ANIS" | "LOGICS", _) => format!("CUSTOM/{path}"),
        ("LEVEL", _) if extension == "ANI" => format!("LEVEL{base}/ANIS/{rest}"),
        ("LEVEL", _) if extension == "WAV" => format!("LEVEL{base}/SOUNDS/{rest}"),
        ("LEVEL", _) => format!("LEVEL{base}/IMAGES/{rest}"),
        ("MUSIC", _) if rest.starts_with("LEVEL.") => format!("LEVEL{base}/MUSIC/PLAY.{extension}"),
        ("MUSIC", _) if rest.starts_with("POWERUP.") => format!("GAME/{path}"),
        ("MUSIC" | "TILES" | "SCREENS" | "PALETTES", _) => format!("LEVEL{base}/{path}"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn levels_are_found_in_the_custom_folder_and_in_a_pack_s_folder() {
        let install = tempfile::tempdir().unwrap();
        let custom = install.path().join("CUSTOM");
        fs::create_dir_all(custom.join("a pack/old")).unwrap();
        for file in ["b.wwd", "notes.txt", "a pack/A.WWD", "a pack/b.wwd", "a pack/old/c.wwd"] {
            fs::write(custom.join(file), "").unwrap();
        }
        let expected = ["a pack/A.WWD", "b.wwd", "a pack/b.wwd"].map(|file| custom.join(file));
        assert_eq!(custom_levels(install.path()), expected);
        assert_eq!(custom_levels(&install.path().join("CLAW.REZ")), expected);
    }

    #[test]
    fn a_level_s_folder_is_laid_over_its_base_level_s() {
        for (path, place) in [
            ("IMAGES/FAN/001.BMP", "CUSTOM/IMAGES/FAN/001.BMP"),
            ("IMAGES/SPLASH/1.PID", "LEVEL9/IMAGES/SPLASH/1.PID"),
            ("LEVEL/MERCAT/BLOCK.ANI", "LEVEL9/ANIS/MERCAT/BLOCK.ANI"),
            ("LEVEL/MERCAT/STAB.WAV", "LEVEL9/SOUNDS/MERCAT/STAB.WAV"),
            ("LEVEL/MERCAT/FRAME001.PID", "LEVEL9/IMAGES/MERCAT/FRAME001.PID"),
            ("MUSIC/LEVEL.XMI", "LEVEL9/MUSIC/PLAY.XMI"),
            ("TILES/ACTION/900.BMP", "LEVEL9/TILES/ACTION/900.BMP"),
        ] {
            assert_eq!(locate(path, 9).unwrap(), place);
        }
        assert_eq!(locate("README.TXT", 9), None);
    }
}
