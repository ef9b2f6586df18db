//! Heroes of Jin Yong's scripts at run time: their instructions, the records that they read as words, and the
//! small language that mods built on instruction 50.
//!
//! A word is a signed 16-bit number. `instruction` and `mod_op` are the tables of the two instruction sets.

mod addresses;
mod instruction;
mod mod_execute;
mod mod_op;
mod numbers;
mod operands;
mod record_access;
mod records;
mod translate;

pub use mod_execute::{ModOutcome, Query, execute};
pub use numbers::{
    EFFECT_SOUNDS, HEAD_SHEET, HERO, Routine, SCENE_SHEET, WORLD_SHEET, frame, picture_number,
};
pub use operands::holds_pictures;
pub use records::Record;
pub use translate::{decode, instructions};
