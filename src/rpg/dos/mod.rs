//! What DOS scripts can see at run time: their own instructions, records as words, and a mod's variables.

mod extended;
mod opcodes;
mod records;

pub use extended::{Query, execute};
pub use opcodes::{decode, instructions, routine};
pub use records::Record;

use super::content::Id;

/// The sheets that records and scripts refer to by number alone.
pub const SCENE_SHEET: Id = Id::of("smap");
pub const WORLD_SHEET: Id = Id::of("mmap");
pub const HEAD_SHEET: Id = Id::of("hdgrp");
/// Sound `eNN` is this plus NN, and `atkNN` is NN.
pub const EFFECT_SOUNDS: i32 = 1000;
pub const HERO: Id = Id(0);

/// Maps and scripts double the numbers of pictures.
pub fn frame(word: i16) -> i16 {
    if word > 0 { word / 2 } else { word }
}
