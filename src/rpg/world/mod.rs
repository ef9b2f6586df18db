//! A game in progress: who is in the party, what they have, and where they are.

mod absent;
mod bag;
mod glide;
mod party;
mod travel;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use absent::Absent;
pub use bag::Bag;
use glam::IVec2;
pub use glide::Glide;
use serde::{Deserialize, Serialize};
pub use travel::Passage;

use super::content::{Content, Event, Facing, Id, Map, Place, Plane, Tables};
use super::dice::Dice;
use super::dos::Memory;

/// The original's tick, in ours.
pub const BEAT: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boat {
    pub cell: IVec2,
    pub stern: IVec2,
    pub facing: Facing,
    pub boarded: bool,
}

/// A cell that a script has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit(pub Plane, pub IVec2, pub i16);

/// All that a save holds of the world.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub tables: Tables,
    /// The hero is first.
    pub party: Vec<Id>,
    pub bag: Bag,
    #[serde(skip_serializing_if = "Absent::is_empty")]
    pub absent: Absent,
    pub flags: BTreeSet<Id>,
    pub edits: BTreeMap<Id, Vec<Edit>>,
    pub memory: Memory,
    pub dice: Dice,
    pub battles_won: u32,
    pub clock: i32,

    pub place: Id,
    pub hero: Glide,
    pub facing: Facing,
    /// A frame that a script shows in the hero's place; one below 0 hides him.
    pub pose: Option<i32>,
    /// Where a script has turned the camera.
    pub camera: Option<Glide>,
    /// Where the hero left the world map.
    pub outside: IVec2,
    pub boat: Option<Boat>,
    pub steps: i32,
    /// The clock as he last came to a place, and as he last moved.
    pub arrived: i32,
    pub stirred: i32,
    /// The event that he is talking to.
    pub listener: Option<Id>,
    /// From 0, clear, to [`World::BLACK`].
    pub shade: i32,
    pub music: Option<Id>,
    pub parting_music: Option<Id>,
    pub lamp: bool,
    pub hurried: bool,
}

/// Something for the player to hear or see, or for the program to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Sound(Id),
    Effect(Id, IVec2),
    Rumble,
    CorrectedRule,
    SystemMenu,
    Quit,
    SwitchLanguage,
    Import(u8),
}

pub struct World {
    pub content: Arc<Content>,
    pub now: Progress,
    /// The map of the place that the hero is in, with its edits.
    pub map: Arc<Map>,
    pub signals: Vec<Signal>,
}

impl World {
    pub const BLACK: i32 = 12;

    pub fn new(content: Arc<Content>, mut now: Progress) -> Self {
        now.tables.rebase(&content.tables);
        let mut world = Self { content, now, map: Arc::default(), signals: Vec::new() };
        world.map = world.map_of(world.now.place);
        world
    }

    pub fn begin(content: Arc<Content>, dice: Dice) -> Self {
        let now = Progress { dice, ..content.start.clone() };
        let mut world = Self::new(content, now);
        world.now.set_aside_absent();
        world
    }

    pub fn tick(&mut self) {
        self.now.clock = self.now.clock.wrapping_add(1) & i32::MAX;
        self.now.hero.tick();
        self.now.camera.iter_mut().for_each(Glide::tick);
    }

    pub fn sound(&mut self, name: &str) {
        self.signals.push(Signal::Sound(Id::of(name)));
    }

    pub fn place(&self) -> &Place {
        &self.now.tables.places[self.now.place]
    }

    pub fn is_outdoors(&self) -> bool {
        self.now.place == self.content.overworld
    }

    /// Takes a step towards black or clear, and says whether it is there.
    pub fn fade(&mut self, to_black: bool) -> bool {
        let goal = if to_black { Self::BLACK } else { 0 };
        self.now.shade += (goal - self.now.shade).signum();
        self.now.shade == goal
    }

    pub fn map_of(&self, place: Id) -> Arc<Map> {
        let mut map = self.content.maps.get(&place).cloned().unwrap_or_default();
        for &Edit(plane, cell, value) in self.now.edits.get(&place).into_iter().flatten() {
            Arc::make_mut(&mut map).set(plane, cell, value);
        }
        map
    }

    pub fn cell_of(&self, place: Id, plane: Plane, cell: IVec2) -> i32 {
        let edit =
            self.now.edits.get(&place).into_iter().flatten().find(|edit| (edit.0, edit.1) == (plane, cell));
        edit.map(|edit| edit.2.into())
            .or_else(|| Some(self.content.maps.get(&place)?.get(plane, cell)))
            .unwrap_or(0)
    }

    pub fn set_cell(&mut self, place: Id, plane: Plane, cell: IVec2, value: i16) {
        let Some(own) = self.content.maps.get(&place).filter(|map| map.index(cell).is_some()) else { return };
        let edits = self.now.edits.entry(place).or_default();
        edits.retain(|edit| (edit.0, edit.1) != (plane, cell));
        edits.extend((own.get(plane, cell) != i32::from(value)).then_some(Edit(plane, cell, value)));
        if place == self.now.place {
            Arc::make_mut(&mut self.map).set(plane, cell, value);
        }
    }

    pub fn mark_at(&self, cell: IVec2) -> Option<(Id, &Event)> {
        Id::numbered(self.map.get(Plane::Mark, cell))
            .map(|id| (id, &self.now.tables.events[(self.now.place, id)]))
    }

    /// The events here that have an area of their own, and whose flags allow them.
    pub fn placed_events(&self) -> impl Iterator<Item = (Id, &Event)> {
        let here =
            self.now.tables.events.between((self.now.place, Id::FIRST_NAMED), (self.now.place, Id(i32::MAX)));
        here.map(|(key, event)| (key.1, event))
            .filter(|(_, event)| event.when.iter().all(|(flag, on)| self.now.flags.contains(flag) == *on))
    }

    pub fn events_at(&self, cell: IVec2) -> impl Iterator<Item = (Id, &Event)> {
        let placed =
            self.placed_events().filter(move |(_, event)| event.area.is_some_and(|area| area.contains(cell)));
        self.mark_at(cell).into_iter().chain(placed)
    }
}
