//! Lets a mod read and write any word of a DOS record, though the engine keeps its records as structs.

use super::records::Record;
use crate::formats::codepage::Codepage;
use crate::rpg::content::{Id, Table, Text};
use crate::rpg::world::World;

/// The tables by the numbers that mods know them by.
const ROLES: i16 = 0;
const ITEMS: i16 = 1;
const SCENES: i16 = 2;
const SKILLS: i16 = 3;
const SHOPS: i16 = 4;
/// Events have instructions of their own, and so no number in the original.
pub const EVENTS: i16 = -1;

/// The word that holds a record's own number. Shops and events have none.
const NUMBER_WORD: usize = 0;
/// The word of an item that holds the role who wears or reads it.
const ITEM_USER_WORD: usize = 38;

/// One word of one record.
pub struct RecordWord {
    pub table: i16,
    /// Counts only for an event.
    pub scene: Id,
    pub record: Id,
    pub index: usize,
}

impl RecordWord {
    pub fn read(&self, world: &mut World) -> i16 {
        let spare = world.state.memory.spare.get(&self.spare_key()).copied();
        spare.unwrap_or_else(|| self.access(world, None))
    }

    /// A value that the engine's record cannot hold is kept beside it, since mods use such words as variables.
    pub fn write(&self, world: &mut World, value: i16) {
        if self.access(world, Some(value)) == value {
            world.state.memory.spare.remove(&self.spare_key());
        } else {
            world.state.memory.spare.insert(self.spare_key(), value);
        }
    }

    /// Saves hold these keys.
    fn spare_key(&self) -> String {
        let scene = if self.table == EVENTS { self.scene.0 } else { 0 };
        format!("{} {scene} {} {}", self.table, self.record.0, self.index)
    }

    /// The word as the engine's record has it, after the new value is written if there is one.
    fn access(&self, world: &mut World, new_value: Option<i16>) -> i16 {
        let Self { table, scene, record, index } = *self;
        let access = WordAccess { index, new_value, codepage: world.content.codepage };
        let tables = &mut world.state.tables;
        match table {
            ROLES | ITEMS | SCENES | SKILLS if index == NUMBER_WORD => record.0 as i16,
            ITEMS if index == ITEM_USER_WORD => world.users(record).next().map_or(-1, |user| user.0 as i16),
            ROLES => access.apply(&mut tables.roles, record),
            ITEMS => access.apply(&mut tables.items, record),
            SCENES => access.apply(&mut tables.places, record),
            SKILLS => access.apply(&mut tables.skills, record),
            SHOPS => access.apply(&mut tables.shops, record),
            _ => access.apply(&mut tables.events, (scene, record)),
        }
    }
}

struct WordAccess {
    index: usize,
    new_value: Option<i16>,
    codepage: Codepage,
}

impl WordAccess {
    /// A word past the end of the record is 0.
    fn apply<T: Record + Default + PartialEq, K: Ord + Copy>(self, table: &mut Table<T, K>, key: K) -> i16 {
        let mut words = table[key].to_words(self.codepage);
        if let Some(value) = self.new_value
            && let Some(word) = words.get_mut(self.index)
        {
            *word = value;
            table.set(key, table[key].clone().with_words(&words, self.codepage));
            words = table[key].to_words(self.codepage);
        }
        words.get(self.index).copied().unwrap_or(0)
    }
}

/// `None` if the records of that table have no names.
pub fn name_of(world: &World, table: i16, record: Id) -> Option<&Text> {
    let tables = &world.state.tables;
    match table {
        ROLES => Some(&tables.roles[record].name),
        ITEMS => Some(&tables.items[record].name),
        SCENES => Some(&tables.places[record].name),
        SKILLS => Some(&tables.skills[record].name),
        _ => None,
    }
}
