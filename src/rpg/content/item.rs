//! Items, skills and shops.

use serde::{Deserialize, Serialize};

use super::{ANY_MP_NATURE, FEMALE, Id, Pic, Role, Stat, Stats, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    #[default]
    Story,
    Weapon,
    Armour,
    Book,
    Medicine,
    Thrown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub name: Text,
    pub about: Text,
    pub icon: Option<Pic>,
    pub purpose: ItemKind,
    pub adds: Stats,
    /// The least of each; a negative aptitude is the most. The MP's nature must match, unless either is [`ANY_MP_NATURE`].
    pub needs: Stats,
    pub only_for: Option<Id>,
    pub teaches: Option<Id>,
    /// What is seen when it is thrown.
    pub flourish: Option<Id>,
    pub study_cost: i32,
    pub crafting_cost: i32,
    pub material: Option<Id>,
    /// What a book's reader can make, and how much material each takes.
    pub products: Vec<(Id, i32)>,
    /// A book that no woman can read, and that unmans a man.
    pub unmans: bool,
}

impl Item {
    /// Whether a role may wear or read it. One who knows its skill already always may.
    pub fn suits(&self, id: Id, role: &Role) -> bool {
        if self.teaches.is_some_and(|skill| role.known(skill).is_some()) {
            return true;
        }
        self.suits_mp_nature(role[Stat::MpNature])
            && self.only_for.is_none_or(|only| only == id)
            && self.needs.nonzero().all(|(stat, need)| meets_need(role, stat, need))
            && !(self.unmans && role[Stat::Sex] == FEMALE)
    }

    fn suits_mp_nature(&self, nature: i32) -> bool {
        let needed = self.needs[Stat::MpNature];
        nature == needed || nature == ANY_MP_NATURE || needed == ANY_MP_NATURE
    }
}

fn meets_need(role: &Role, stat: Stat, need: i32) -> bool {
    match stat {
        Stat::MpNature => true,
        Stat::Mp => role[Stat::MaxMp] >= need,
        Stat::Aptitude if need < 0 => role[stat] <= -need,
        _ => role[stat] >= need,
    }
}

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
pub struct Ware {
    pub item: Id,
    pub price: i32,
    /// With none, it never runs out.
    pub stock: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shop {
    pub wares: Vec<Ware>,
}
