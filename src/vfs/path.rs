//! Names and paths as text. Nothing here touches storage.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// The spelling by which files are known: composed, in upper case, joined with `/`, and never above the root.
pub fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        if part == ".." {
            parts.pop();
        } else if !matches!(part, "" | ".") {
            parts.push(part);
        }
    }
    let path = parts.join("/");
    if path.is_ascii() { path.to_ascii_uppercase() } else { path.nfc().map(capital).collect() }
}

/// Whether a path is absolute, or climbs above the folder that it is from.
pub fn leads_outside(path: &str) -> bool {
    let depth = path.split(['/', '\\']).try_fold(0_usize, |depth, part| match part {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    });
    depth.is_none() || path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}

/// `ß` stays as it is, since `SS` would not turn back into the name that a game's text has.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    match capitals.len() {
        1 => capitals.next().unwrap_or(letter),
        _ => letter,
    }
}

/// The last part of a path, or all of a root.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path without its extension.
pub fn stem_of(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Ignores letter case. An empty string in the list stands for no extension.
pub fn has_extension(path: impl AsRef<Path>, any_of: &[&str]) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    any_of.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether its name begins with a dot, as those of editors' and repositories' files do.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
