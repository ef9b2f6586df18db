//! What a fighter can be told to do, and what is seen to come of it.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::content::{Id, Stat, Text};

/// The uses of an ability on one fighter, which the classic rules have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aid {
    Poison,
    /// Takes poison away.
    Cure,
    /// Gives HP, and takes injury away.
    Heal,
}

/// The one thing that a fighter does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleAction {
    /// With no skill.
    Attack,
    Skill(Id),
    Aid(Aid),
    Item(Id),
    /// Acts after everyone else.
    Wait,
    Rest,
    Flee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    #[serde(rename = "deed")]
    pub action: BattleAction,
    pub at: IVec2,
}

/// A line of the battle menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleOption {
    Move,
    Do(BattleAction),
    Skills,
    Items,
    Status,
    Auto,
    Hurry,
}

/// A [`BattleOption`] as the menu shows it.
pub struct MenuLine {
    pub option: BattleOption,
    pub label: Text,
    pub is_enabled: bool,
}

impl MenuLine {
    pub(super) fn new(option: BattleOption, label: Text, is_enabled: bool) -> Self {
        Self { option, label, is_enabled }
    }

    pub(super) fn enabled(option: BattleOption, label: Text) -> Self {
        Self { option, label, is_enabled: true }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SkillCost {
    pub mp: i32,
    /// Whether the actor can use the skill now.
    pub is_usable: bool,
}

/// What the computer does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub walk_to: IVec2,
    pub command: Command,
}

/// A number over a fighter: a change in a stat, or with none a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatChange {
    pub fighter: usize,
    pub change: Option<(Stat, i32)>,
}

/// What there is to see of something that has already been done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionResult {
    pub title: Text,
    /// Which of the actor's swings, if any.
    pub swing: Option<usize>,
    pub sound: Option<Id>,
    pub flourish: Option<Id>,
    pub cells: Vec<IVec2>,
    pub marks: Vec<StatChange>,
}
