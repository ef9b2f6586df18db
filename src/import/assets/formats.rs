//! The extensions that each kind of asset may have, best first.

use std::path::Path;

use crate::formats::map::LEVEL_FORMATS;
use crate::vfs::path::has_extension;

pub const BITMAP_FORMATS: [&str; 9] = joined(&["png", "bmp", "pcx"], &SOURCE_FORMATS);
/// What artists work in, and may keep beside the picture that they export. That picture is the one that is read.
pub const SOURCE_FORMATS: [&str; 6] = ["aseprite", "ase", "gif", "lbm", "iff", "pbm"];
pub const PALETTE_FORMATS: [&str; 14] =
    joined(&["gpl", "pal", "hex", "act", "txt", "png", "aco", "kpl"], &SOURCE_FORMATS);
pub const SOUND_FORMATS: [&str; 3] = ["ogg", "mp3", "wav"];
pub const MUSIC_FORMATS: [&str; 5] = ["ogg", "mp3", "wav", "mid", "xmi"];
/// What a Tiled map may have beside it: tile sets, templates and pictures.
pub const TILED_PARTS: [&str; 14] = joined(&["tsx", "tsj", "json", "tx", "tj"], &BITMAP_FORMATS);
/// The formats of a game's files.
const GAME_FILES: [&[&str]; 7] = [
    &LEVEL_FORMATS,
    &TILED_PARTS,
    &BITMAP_FORMATS,
    &PALETTE_FORMATS,
    &SOUND_FORMATS,
    &MUSIC_FORMATS,
    &["pid", "ani", "toml", "zip"],
];

/// Whether a game may read a file of this name.
pub fn is_game_file(path: &Path) -> bool {
    GAME_FILES.iter().any(|formats| has_extension(path, formats))
}

pub const fn joined<const N: usize>(first: &[&'static str], second: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (start, end) = all.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_file_that_a_game_holds_is_watched() {
        let extensions = "png pid bmp pcx aseprite ase gif lbm gpl pal hex act aco kpl wav ogg mp3 mid xmi \
            ani txt toml wwd tmx tmj json tsx tsj tx tj zip PNG";
        for extension in extensions.split(' ') {
            assert!(is_game_file(format!("mod/file.{extension}").as_ref()), "{extension}");
        }
        assert!(!is_game_file("mod/notes.md".as_ref()));
    }
}
