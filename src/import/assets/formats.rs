//! The extensions that each kind of asset may have, best first.

pub const BITMAP_FORMATS: [&str; 9] = joined(&["png", "bmp", "pcx"], &SOURCE_FORMATS);
/// What artists work in, and may keep beside the picture that they export. That picture is the one that is read.
pub const SOURCE_FORMATS: [&str; 6] = ["aseprite", "ase", "gif", "lbm", "iff", "pbm"];
pub const PALETTE_FORMATS: [&str; 14] =
    joined(&["gpl", "pal", "hex", "act", "txt", "png", "aco", "kpl"], &SOURCE_FORMATS);
pub const SOUND_FORMATS: [&str; 3] = ["ogg", "mp3", "wav"];
pub const MUSIC_FORMATS: [&str; 5] = ["ogg", "mp3", "wav", "mid", "xmi"];
/// What a Tiled map may have beside it: tile sets, templates and pictures.
pub const TILED_PARTS: [&str; 14] = joined(&["tsx", "tsj", "json", "tx", "tj"], &BITMAP_FORMATS);

pub const fn joined<const N: usize>(first: &[&'static str], second: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (start, end) = all.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    all
}
