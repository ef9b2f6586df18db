//! Skills, and how well a role knows one.

use serde::{Deserialize, Serialize};

use super::{Id, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Single,
    Line,
    Cross,
    Square,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillEffect {
    #[default]
    Wound,
    Drain,
    Heal,
}

/// The lists are by rank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Skill {
    pub name: Text,
    pub about: Text,
    /// Which of a role's swings it uses.
    pub kind: i32,
    pub sound: Option<Id>,
    pub flourish: Option<Id>,
    pub harm: SkillEffect,
    pub shape: Shape,
    /// In MP.
    pub cost: i32,
    /// In rounds.
    pub cooldown: i32,
    pub poison: i32,
    pub power: [i32; Self::RANKS],
    pub reach: [i32; Self::RANKS],
    pub radius: [i32; Self::RANKS],
    /// The MP that a draining skill gives its user, and takes from its victim.
    pub gained: [i32; Self::RANKS],
    pub drained: [i32; Self::RANKS],
}

impl Skill {
    pub const RANKS: usize = 10;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownSkill {
    pub skill: Id,
    pub mastery: i32,
}

impl KnownSkill {
    pub const MASTERY_PER_RANK: i32 = 100;
    pub const MAX_RANK: usize = Skill::RANKS - 1;

    /// From 0, which the player sees as 1.
    pub fn rank(self) -> usize {
        (self.mastery / Self::MASTERY_PER_RANK).clamp(0, Self::MAX_RANK as i32) as usize
    }
}
