//! What records and scripts refer to by number alone.

use crate::rpg::content::Id;

pub const SCENE_SHEET: Id = Id::of("smap");
pub const WORLD_SHEET: Id = Id::of("mmap");
pub const HEAD_SHEET: Id = Id::of("hdgrp");
/// Sound `eNN` is this plus NN, and `atkNN` is NN.
pub const EFFECT_SOUNDS: i32 = 1000;
pub const HERO: Id = Id(0);

/// Maps and scripts number a picture by twice its frame in the sheet. A negative number is no picture.
pub fn frame(picture_number: i16) -> i16 {
    if picture_number > 0 { picture_number / 2 } else { picture_number }
}

/// The reverse of [`frame`].
pub fn picture_number(frame: i32) -> i32 {
    if frame > 0 { 2 * frame } else { frame }
}

/// A part of the story that the original keeps in its program, and that the importer supplies as a script.
/// Each has the number of the opcode that runs it.
#[derive(Clone, Copy, Debug)]
pub enum Routine {
    /// Leaves the invitation to the tournament at the hero's home, once it is due.
    Invitation = 2,
    Hint = 51,
    OpenScenes = 54,
    StoneDoor = 57,
    Tournament = 58,
    CompanionsLeave = 59,
    Shop = 64,
    MerchantMovesOn = 65,
}

impl Routine {
    /// Below 0, where no script of the game's is. Saves hold these ids.
    pub const fn script(self) -> Id {
        Id(-1000 - self as i32)
    }
}
