//! What a typed cheat code does.

use serde::{Deserialize, Serialize};

use super::ItemEffect;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    Give(ItemEffect),
    Toggle(CheatToggle),
    Level(u32),
    NextLevel,
    PreviousLevel,
    Boss,
}

/// A cheat that stays on until it is typed again. Saves hold these as bits, so their order must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheatToggle {
    God,
    HighJump,
    StrongBlows,
    StrongThrow,
    Turbo,
    LongReach,
    SteadyPegs,
    Grey,
    UpsideDown,
}
