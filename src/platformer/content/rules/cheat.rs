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

/// A cheat that stays on until it is typed again.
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
