//! Tells the files that decide how a game plays from those that decide how it looks and sounds.

use std::path::Path;

/// How the names of levels, rules, tables and scripts end. Pictures and sounds are left out, so that a reskin
/// has the same digest. A DOS game keeps both kinds in `GRP` files, so those go by their whole names.
const CONTENT_ENDINGS: [&str; 19] = [
    ".TXT",
    ".TOML",
    ".TMX",
    ".TMJ",
    ".TSX",
    ".TSJ",
    ".TX",
    ".TJ",
    ".JSON",
    ".WWD",
    ".002",
    "WAR.STA",
    "Z.DAT",
    "RANGER.GRP",
    "ALLSIN.GRP",
    "ALLDEF.GRP",
    "KDEF.GRP",
    "TALK.GRP",
    "WARFLD.GRP",
];

/// The folder, at the top of a game or a mod, whose files change only how it looks.
pub const EFFECTS_FOLDER: &str = "EFFECTS";

/// Whether a file of this name decides how a game plays.
pub fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    CONTENT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
