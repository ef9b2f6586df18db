//! A game in progress: who is in the party, what they have, and where they are.

mod absent;
mod battles;
mod cell_motion;
mod data;
mod memory;
mod party;
mod travel;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use absent::Absent;
pub use cell_motion::CellMotion;
pub use data::GameData;
use glam::IVec2;
pub use memory::{Memory, Sketch};
use serde::{Deserialize, Serialize};
pub use travel::Passage;

use super::content::{Bag, Event, Facing, Id, Map, Place, Plane, Tables};
use super::dice::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boat {
    pub cell: IVec2,
    pub stern: IVec2,
    pub facing: Facing,
    pub boarded: bool,
}

/// The value that a script has written to a cell of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellEdit(pub Plane, pub IVec2, pub i16);

impl CellEdit {
    fn is_of(&self, plane: Plane, cell: IVec2) -> bool {
        self.0 == plane && self.1 == cell
    }
}

/// All that a save holds of the world.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameState {
    pub tables: Tables,
    /// The hero is first.
    pub party: Vec<Id>,
    pub bag: Bag,
    #[serde(skip_serializing_if = "Absent::is_empty")]
    pub absent: Absent,
    pub flags: BTreeSet<Id>,
    /// By place.
    pub edits: BTreeMap<Id, Vec<CellEdit>>,
    pub memory: Memory,
    pub dice: Dice,
    pub battles_won: u32,
    pub clock: i32,

    pub place: Id,
    pub hero: CellMotion,
    pub facing: Facing,
    /// A frame that a script shows in the hero's place; one below 0 hides him.
    pub pose: Option<i32>,
    /// Where a script has turned the camera.
    pub camera: Option<CellMotion>,
    /// Where the hero left the world map.
    pub outside: IVec2,
    pub boat: Option<Boat>,
    /// Those taken on the world map.
    pub steps: i32,
    /// The clock as he last came to a place, and as he last moved.
    #[serde(rename = "arrived")]
    pub arrived_at: i32,
    #[serde(rename = "stirred")]
    pub last_moved_at: i32,
    /// The event that he is talking to.
    pub listener: Option<Id>,
    /// From 0, clear, to [`World::BLACK`].
    pub shade: i32,
    pub music: Option<Id>,
    pub parting_music: Option<Id>,
    /// Dark places are lit.
    pub lamp: bool,
    #[serde(rename = "hurried")]
    pub fast_battles: bool,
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
    /// Loads the save of the original program that is in this slot.
    Import(u8),
}

pub struct World {
    pub content: Arc<GameData>,
    pub state: GameState,
    /// The map of the place that the hero is in, with its edits.
    pub map: Arc<Map>,
    pub signals: Vec<Signal>,
}

impl World {
    pub const BLACK: i32 = 12;

    pub fn new(content: Arc<GameData>, mut state: GameState) -> Self {
        state.tables.rebase(&content.tables);
        let mut world = Self { content, state, map: Arc::default(), signals: Vec::new() };
        world.map = world.map_of(world.state.place);
        world
    }

    pub fn begin(content: Arc<GameData>, dice: Dice) -> Self {
        let state = GameState { dice, ..content.start.clone() };
        let mut world = Self::new(content, state);
        world.state.set_aside_absent();
        world
    }

    pub fn tick(&mut self) {
        self.state.clock = self.state.clock.wrapping_add(1) & i32::MAX;
        self.state.hero.tick();
        if let Some(camera) = &mut self.state.camera {
            camera.tick();
        }
    }

    pub fn sound(&mut self, name: &str) {
        self.signals.push(Signal::Sound(Id::of(name)));
    }

    pub fn place(&self) -> &Place {
        &self.state.tables.places[self.state.place]
    }

    pub fn is_outdoors(&self) -> bool {
        self.state.place == self.content.overworld
    }

    /// Darkens the screen by one step, and returns whether it is black.
    pub fn fade_out(&mut self) -> bool {
        self.fade_towards(Self::BLACK)
    }

    /// Lightens the screen by one step, and returns whether it is clear.
    pub fn fade_in(&mut self) -> bool {
        self.fade_towards(0)
    }

    fn fade_towards(&mut self, shade: i32) -> bool {
        self.state.shade += (shade - self.state.shade).signum();
        self.state.shade == shade
    }

    fn edits_of(&self, place: Id) -> &[CellEdit] {
        self.state.edits.get(&place).map(Vec::as_slice).unwrap_or_default()
    }

    /// The map of any place, with its edits.
    pub fn map_of(&self, place: Id) -> Arc<Map> {
        let mut map = self.content.maps.get(&place).cloned().unwrap_or_default();
        for &CellEdit(plane, cell, value) in self.edits_of(place) {
            Arc::make_mut(&mut map).set(plane, cell, value);
        }
        map
    }

    /// One cell of [`Self::map_of`], without making that.
    pub fn cell_of(&self, place: Id, plane: Plane, cell: IVec2) -> i32 {
        match self.edits_of(place).iter().find(|edit| edit.is_of(plane, cell)) {
            Some(&CellEdit(_, _, value)) => value.into(),
            None => self.content.maps.get(&place).map_or(0, |map| map.get(plane, cell)),
        }
    }

    pub fn set_cell(&mut self, place: Id, plane: Plane, cell: IVec2, value: i16) {
        let Some(own) = self.content.maps.get(&place).filter(|map| map.index(cell).is_some()) else { return };
        let edits = self.state.edits.entry(place).or_default();
        edits.retain(|edit| !edit.is_of(plane, cell));
        if own.get(plane, cell) != i32::from(value) {
            edits.push(CellEdit(plane, cell, value));
        }
        if place == self.state.place {
            Arc::make_mut(&mut self.map).set(plane, cell, value);
        }
    }

    /// The DOS event that the map is marked with at a cell.
    pub fn mark_at(&self, cell: IVec2) -> Option<(Id, &Event)> {
        let id = Id::numbered(self.map.get(Plane::Mark, cell))?;
        Some((id, &self.state.tables.events[(self.state.place, id)]))
    }

    /// The events here that have an area of their own, and whose flags allow them.
    pub fn placed_events(&self) -> impl Iterator<Item = (Id, &Event)> {
        let place = self.state.place;
        let named = self.state.tables.events.between((place, Id::FIRST_NAMED), (place, Id(i32::MAX)));
        named.map(|((_, id), event)| (id, event)).filter(|(_, event)| self.flags_allow(event))
    }

    fn flags_allow(&self, event: &Event) -> bool {
        event.when.iter().all(|(flag, must_be_set)| self.state.flags.contains(flag) == *must_be_set)
    }

    pub fn events_at(&self, cell: IVec2) -> impl Iterator<Item = (Id, &Event)> {
        let placed =
            self.placed_events().filter(move |(_, event)| event.area.is_some_and(|area| area.contains(cell)));
        self.mark_at(cell).into_iter().chain(placed)
    }
}
