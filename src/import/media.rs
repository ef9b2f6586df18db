//! Finds music and sounds in whichever format a game or a mod has them.

use crate::base::BoxError;
use crate::base::Song;
use crate::formats::{FormatError, midi, recording, xmi};
use crate::vfs::Vfs;

/// The latest mod's file of this name, and among equals the one with the earliest extension.
pub fn first_of(files: &Vfs, stem: &str, extensions: &[&str]) -> Option<String> {
    let paths = extensions.iter().rev().map(|extension| format!("{stem}.{extension}"));
    paths.filter(|path| files.contains(path)).max_by_key(|path| files.layer(path))
}

pub const MUSIC_FORMATS: [&str; 5] = ["ogg", "mp3", "wav", "mid", "xmi"];

pub fn song(files: &Vfs, stem: &str) -> Option<Result<Song, BoxError>> {
    let path = first_of(files, stem, &MUSIC_FORMATS)?;
    Some(files.load(&path, parse_song).map_err(Into::into))
}

/// Goes by the contents, since files are often renamed to suit a game.
pub fn parse_song(bytes: &[u8]) -> Result<Song, FormatError> {
    let is_aiff = bytes.get(8..11) == Some(b"AIF");
    if midi::is_midi(bytes) {
        midi::parse(bytes).map(Song::Score)
    } else if bytes.starts_with(b"FORM") && !is_aiff {
        xmi::parse(bytes).map(|xmi| Song::Score(xmi.to_score()))
    } else {
        recording::parse(bytes).map(|sound| Song::Recorded(sound.into()))
    }
}
