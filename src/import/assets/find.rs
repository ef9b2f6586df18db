//! Finds an asset in whichever format a game or a mod has it. A stem is a path without its extension.

use std::cmp::Reverse;

use super::formats::MUSIC_FORMATS;
use crate::base::{Pcm, Song};
use crate::formats::{recording, song};
use crate::vfs::{FileError, Vfs};

pub struct AssetFile {
    pub path: String,
    /// Its extension, in lower case.
    pub format: &'static str,
}

/// Each stem in each format, whether or not there is such a file.
pub fn candidates(stems: &[impl AsRef<str>], formats: &[&'static str]) -> impl Iterator<Item = AssetFile> {
    stems.iter().flat_map(move |stem| {
        formats.iter().map(move |&format| AssetFile { path: format!("{}.{format}", stem.as_ref()), format })
    })
}

/// The latest mod's file. Among equals, that of the first stem, and then that of the first format.
pub fn best_file(files: &Vfs, stems: &[impl AsRef<str>], formats: &[&'static str]) -> Option<AssetFile> {
    let present = candidates(stems, formats).filter(|file| files.contains(&file.path));
    present.min_by_key(|file| Reverse(files.layer(&file.path)))
}

/// `None` if there is no such file.
pub fn load_sound(files: &Vfs, stem: &str, formats: &[&'static str]) -> Option<Result<Pcm, FileError>> {
    let file = best_file(files, &[stem], formats)?;
    Some(files.load(&file.path, recording::parse))
}

/// `None` if there is no such file. `remark` is told of loop points that cannot be obeyed.
pub fn load_song(
    files: &Vfs,
    stems: &[impl AsRef<str>],
    remark: impl FnOnce(String),
) -> Option<Result<Song, FileError>> {
    let file = best_file(files, stems, &MUSIC_FORMATS)?;
    Some(files.load(&file.path, song::parse).map(|parsed| {
        if let Some(cause) = parsed.bad_loop {
            remark(files.blame(&file.path, cause.remark()).to_string());
        }
        parsed.song
    }))
}

/// What [`load_song`] would remark on a file. It reads all of the file, and parses it if it is a score or has loop
/// points that may be bad.
pub fn remark_on_song(files: &Vfs, file: &AssetFile) -> Option<String> {
    let cause = song::bad_loop(&files.read(&file.path).ok()?)?;
    Some(files.blame(&file.path, cause.remark()).to_string())
}
