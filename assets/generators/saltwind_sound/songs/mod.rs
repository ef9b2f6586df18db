//! The scores, one to a file.

mod boss;
mod caves;
mod ending;
mod fort;
mod harbour;
mod ship;
mod title;

use crate::tools::music::score::Song;

pub const SONGS: [Song; 7] =
    [title::SONG, harbour::SONG, ship::SONG, caves::SONG, fort::SONG, boss::SONG, ending::SONG];
