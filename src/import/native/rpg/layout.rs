//! Which files a role-playing game has, and where.

use include_dir::{Dir, include_dir};

use crate::import::assets::formats::{
    BITMAP_FORMATS, MUSIC_FORMATS, PALETTE_FORMATS, SOUND_FORMATS, TILED_PARTS,
};
use crate::import::assets::layout::{FileLayout, Usage, locate_among};
use crate::import::assets::{BuiltInGame, NativeFormat};
use crate::vfs::EFFECTS_FOLDER;
use crate::vfs::path::has_extension;

static QINGYA_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/qingya");
pub const QINGYA: BuiltInGame = BuiltInGame { name: "qingya", files: &QINGYA_FILES };

pub const MANIFEST: &str = "rpg.toml";
/// The figures of the battle formulas.
pub const RULES: &str = "rules.toml";
const FOLDERS: [&str; 7] = ["IMAGES", "MUSIC", "PALETTES", "PLACES", "SCRIPTS", "SOUNDS", "TABLES"];
const TILED_MAPS: [&str; 2] = ["tmx", "tmj"];

pub const FORMAT: NativeFormat = NativeFormat {
    manifest: MANIFEST,
    layout: FileLayout { locate, usage, example_folders: "images, tables or scripts" },
    built_in: &QINGYA,
};

fn locate(path: &str) -> Option<String> {
    // `images/` has a folder of the same name, so this one is tried last.
    let as_effects =
        || locate_among(path, &[], &[EFFECTS_FOLDER]).filter(|path| has_extension(path, &["toml"]));
    locate_among(path, &[MANIFEST, RULES], &FOLDERS).or_else(as_effects)
}

fn usage(path: &str) -> Option<Usage> {
    Some(match path.split('/').next()? {
        "IMAGES" => Usage::IfNeeded(&BITMAP_FORMATS),
        "SOUNDS" => Usage::IfNeeded(&SOUND_FORMATS),
        "MUSIC" => Usage::IfNamed(&MUSIC_FORMATS),
        "PALETTES" => Usage::IfNamed(&PALETTE_FORMATS),
        "SCRIPTS" => Usage::Always(&["txt"]),
        "PLACES" if has_extension(path, &TILED_PARTS) => Usage::Always(&TILED_PARTS),
        "PLACES" if has_extension(path, &TILED_MAPS) => Usage::IfNamed(&TILED_MAPS),
        _ => Usage::Always(&["toml"]),
    })
}
