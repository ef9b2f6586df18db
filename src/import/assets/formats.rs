//! The extensions that each kind of asset may have, best first.

pub const BITMAP_FORMATS: [&str; 3] = ["png", "bmp", "pcx"];
pub const PALETTE_FORMATS: [&str; 6] = ["gpl", "pal", "hex", "act", "txt", "png"];
pub const SOUND_FORMATS: [&str; 3] = ["ogg", "mp3", "wav"];
pub const MUSIC_FORMATS: [&str; 5] = ["ogg", "mp3", "wav", "mid", "xmi"];
/// What a Tiled map may have beside it: tile sets, templates and pictures.
pub const TILED_PARTS: [&str; 8] = ["tsx", "tsj", "json", "tx", "tj", "png", "bmp", "pcx"];
