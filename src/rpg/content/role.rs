//! Roles: everyone who can fight or join the party.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{ANY_MP_NATURE, FEMALE, Id, Item, KnownSkill, Stat, Stats, Table, Text};

/// One of a role's attack animations, in frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    pub frames: i32,
    pub effect_at: i32,
    pub sound_at: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Role {
    pub name: Text,
    pub figure: Id,
    pub stats: Stats,
    pub weapon: Option<Id>,
    pub armour: Option<Id>,
    pub book: Option<Id>,
    pub skills: Vec<KnownSkill>,
    /// Its own items and their counts, which it uses as an enemy and hands over as it joins.
    pub carried: Vec<(Id, i32)>,
    /// By the kind of skill.
    pub swings: [Swing; Self::SWING_KINDS],
}

impl Role {
    pub const MAX_SKILLS: usize = 10;
    pub const MAX_CARRIED: usize = 4;
    pub const SWING_KINDS: usize = 5;

    pub fn known(&self, skill: Id) -> Option<KnownSkill> {
        self.skills.iter().copied().find(|known| known.skill == skill)
    }

    /// The swing of this kind, or if it has none its first.
    pub fn swing_for(&self, kind: usize) -> usize {
        let has_swing = |kind: usize| self.swings.get(kind).is_some_and(|swing| swing.frames > 0);
        if has_swing(kind) {
            kind
        } else {
            (0..Self::SWING_KINDS).find(|&other| has_swing(other)).unwrap_or(0)
        }
    }

    /// With what it wears.
    pub fn equipped(&self, stat: Stat, items: &Table<Item>) -> i32 {
        self[stat] + self.weapon.iter().chain(&self.armour).map(|&item| items[item].adds[stat]).sum::<i32>()
    }

    /// Whether it may wear or read an item. One who knows the item's skill already always may.
    pub fn qualifies_for(&self, item: &Item, own_id: Id) -> bool {
        if item.teaches.is_some_and(|skill| self.known(skill).is_some()) {
            return true;
        }
        self.goes_with_mp_nature(item.needs[Stat::MpNature])
            && item.only_for.is_none_or(|only| only == own_id)
            && item.needs.nonzero().all(|(stat, need)| self.meets_need(stat, need))
            && !(item.unmans && self[Stat::Sex] == FEMALE)
    }

    fn goes_with_mp_nature(&self, needed: i32) -> bool {
        let own = self[Stat::MpNature];
        own == needed || own == ANY_MP_NATURE || needed == ANY_MP_NATURE
    }

    fn meets_need(&self, stat: Stat, need: i32) -> bool {
        match stat {
            Stat::MpNature => true,
            Stat::Mp => self[Stat::MaxMp] >= need,
            Stat::Aptitude if need < 0 => self[stat] <= -need,
            _ => self[stat] >= need,
        }
    }

    /// Adds as much as stays within 0 and the cap, and returns how much that was.
    pub fn raise(&mut self, stat: Stat, by: i32) -> i32 {
        let cap = match stat {
            Stat::Hp => self[Stat::MaxHp],
            Stat::Mp => self[Stat::MaxMp],
            _ => stat.cap(),
        };
        let before = self[stat];
        self[stat] = before.saturating_add(by).min(cap.max(before)).max(0);
        self[stat] - before
    }

    /// Makes it whole and rested.
    pub fn restore(&mut self) {
        self[Stat::Hp] = self[Stat::MaxHp];
        self[Stat::Mp] = self[Stat::MaxMp];
        self[Stat::Stamina] = Stat::Stamina.cap();
        self[Stat::Injury] = 0;
        self[Stat::Poison] = 0;
    }

    /// Stops wearing or reading an item.
    pub fn put_down(&mut self, item: Id) {
        for slot in [&mut self.weapon, &mut self.armour, &mut self.book] {
            if *slot == Some(item) {
                *slot = None;
            }
        }
    }

    /// In the given place, else the first free one, else over the first.
    pub fn learn(&mut self, known: KnownSkill, place: Option<usize>) {
        let place = place.unwrap_or(self.skills.len() % Self::MAX_SKILLS);
        match self.skills.get_mut(place) {
            Some(held) => *held = known,
            None => self.skills.push(known),
        }
    }
}

impl Index<Stat> for Role {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.stats[stat]
    }
}

impl IndexMut<Stat> for Role {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.stats[stat]
    }
}
