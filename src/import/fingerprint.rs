//! Recognises a game or a level after it has been moved.

use std::path::Path;

use super::claw::CUSTOM_FOLDER;
use super::location::is_level;
use crate::vfs::path::has_extension;
use crate::vfs::storage::{self, Kind, WalkEntry, WalkOptions};
use crate::vfs::{EFFECTS_FOLDER, is_content};

const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: usize = 2;

/// A checksum of the sizes of a game's files. It is cheap, since the launcher asks before any game is open.
/// Folders of saves store it, so the way that it is computed must not change.
pub fn fingerprint(path: &Path) -> String {
    let mut digest = crc32fast::Hasher::new();
    if is_level(path) {
        digest.update(&storage::read(path).unwrap_or_default());
    }
    // Custom levels and effects come and go, and the game stays the same.
    let is_apart = |entry: &WalkEntry| {
        entry.is_named(CUSTOM_FOLDER) || entry.depth == 1 && entry.is_named(EFFECTS_FOLDER)
    };
    let options = WalkOptions { max_depth: MAX_DEPTH, ..WalkOptions::default() };
    let entries = storage::walk(path, options, |entry| entry.depth == 0 || !is_apart(entry));
    for file in entries.take(MAX_ENTRIES).flatten().filter(counts) {
        let size_bytes = storage::info(&file.path).map_or(0, |info| info.size_bytes);
        digest.update(&size_bytes.to_le_bytes());
    }
    format!("{:08x}", digest.finalize())
}

fn counts(entry: &WalkEntry) -> bool {
    let is_game_data = entry.depth == 0 || is_content(&entry.path) || has_extension(&entry.path, &["rez"]);
    entry.kind == Kind::File && is_game_data
}
