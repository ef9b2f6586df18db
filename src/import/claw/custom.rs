//! The community's levels: a WWD in `Custom`, and at times a folder of the same name beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::formats::map::Map;
use crate::formats::wwd::SCRIPTED_LOGIC;
use crate::import::extension_of;
use crate::vfs::{FileError, Vfs, find_child};

/// In the order of their names.
pub fn levels_in(install: &Path) -> Vec<PathBuf> {
    let folder = if install.is_dir() { Some(install) } else { install.parent() };
    let files = folder
        .and_then(|folder| find_child(folder, "Custom")?.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    let mut levels: Vec<_> =
        files.map(|file| file.path()).filter(|path| extension_of(path) == "wwd").collect();
    levels.sort_by_key(|path| path.to_string_lossy().to_lowercase());
    levels
}

/// Lays the level's own folder over its base level's. Returns a remark if it has scripts.
pub fn adopt(path: &Path, base: u32, map: &mut Map, files: &mut Vfs) -> Result<Option<String>, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(folder) =
        path.parent().and_then(|parent| find_child(parent, &name)).filter(|folder| folder.is_dir())
    {
        files.mount(&folder, |path| locate(path, base))?;
    }
    let named = map
        .objects
        .iter()
        .filter(|object| object.logic.trim() == SCRIPTED_LOGIC)
        .map(|object| object.text.as_str());
    let kept =
        files.files_under("CUSTOM/LOGICS").filter_map(|path| path.rsplit('/').next()?.strip_suffix(".LUA"));
    let scripts: BTreeSet<_> = named.chain(kept).map(str::to_lowercase).collect();
    if scripts.is_empty() {
        return Ok(None);
    }
    map.mood.title = format!("{name} needs CrazyHook's Lua scripts, and plays without them");
    let scripts = Vec::from_iter(scripts.into_iter().filter(|name| !name.is_empty())).join(", ");
    Ok(Some(format!(
        "{}: it needs CrazyHook's Lua scripts ({scripts}), and plays without them",
        path.display()
    )))
}

fn locate(path: &str, base: u32) -> Option<String> {
    let ((folder, rest), (_, extension)) = (path.split_once('/')?, path.rsplit_once('.')?);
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
    use super::locate;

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
