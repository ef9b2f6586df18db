//! What the party has that the game does not define just now, as when a mod is off.
//! It is kept in the save, out of play, and comes back with the mod.

use serde::{Deserialize, Serialize};

use super::{GameState, World};
use crate::rpg::content::{Id, KnownSkill, Role};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Absent {
    companions: Vec<Id>,
    /// With their counts.
    items: Vec<(Id, i32)>,
    /// Each after the role that has it.
    skills: Vec<(Id, KnownSkill)>,
    /// A role, a slot of that role's, and the item that was in it.
    equipment: Vec<(Id, Equipment, Id)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Equipment {
    Weapon,
    Armour,
    Book,
}

impl Equipment {
    const ALL: [Self; 3] = [Self::Weapon, Self::Armour, Self::Book];

    fn of(self, role: &mut Role) -> &mut Option<Id> {
        match self {
            Self::Weapon => &mut role.weapon,
            Self::Armour => &mut role.armour,
            Self::Book => &mut role.book,
        }
    }
}

impl Absent {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl GameState {
    /// Takes whatever the game lacks out of play, and returns whether there was anything.
    pub fn set_aside_absent(&mut self) -> bool {
        let Self { tables, party, bag, absent, .. } = self;
        let before = absent.clone();
        absent.companions.extend(party.extract_if(.., |role| !tables.roles.contains(*role)));
        absent.items.extend(bag.0.extract_if(.., |(item, _)| !tables.items.contains(*item)));
        for &member in party.iter() {
            let mut role = tables.roles[member].clone();
            let skills = role.skills.extract_if(.., |known| !tables.skills.contains(known.skill));
            absent.skills.extend(skills.map(|known| (member, known)));
            for kind in Equipment::ALL {
                if let Some(item) = kind.of(&mut role).take_if(|item| !tables.items.contains(*item)) {
                    absent.equipment.push((member, kind, item));
                }
            }
            if role != tables.roles[member] {
                tables.roles[member] = role;
            }
        }
        *absent != before
    }

    /// Puts back whatever the game has again. What there is no room for goes on waiting.
    pub fn bring_back_absent(&mut self) {
        let Self { tables, party, bag, absent, .. } = self;
        absent.companions.retain(|&role| {
            if tables.roles.contains(role) && !party.contains(&role) && party.len() < World::MAX_PARTY {
                party.push(role);
            }
            !party.contains(&role)
        });
        for (item, count) in absent.items.extract_if(.., |(item, _)| tables.items.contains(*item)) {
            bag.add(item, count);
        }
        absent.skills.retain(|&(member, known)| {
            let role = &tables.roles[member];
            let has_room = role.known(known.skill).is_none() && role.skills.len() < Role::MAX_SKILLS;
            if tables.skills.contains(known.skill) && has_room {
                tables.roles[member].skills.push(known);
            }
            tables.roles[member].known(known.skill).is_none()
        });
        for (member, kind, item) in absent.equipment.extract_if(.., |(.., item)| tables.items.contains(*item))
        {
            // If the hand has been filled since, the item is still in the bag.
            if party.contains(&member) {
                kind.of(&mut tables.roles[member]).get_or_insert(item);
            }
        }
    }
}
