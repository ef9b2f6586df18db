//! The records that a role-playing game is made of, whichever files they came from.

mod ambience;
mod art;
mod bag;
mod decor;
mod effect;
mod facing;
mod id;
mod item;
mod map;
mod op;
mod place;
mod role;
mod skill;
mod stat;
mod table;
mod text;

use std::collections::BTreeSet;

pub use ambience::{Ambience, Fixture, PlaceAmbience, PlaceLight, WallHeight};
pub use art::{Ending, Figure, Flourish, GameStyle, Pic, Slide, Strip};
pub use bag::Bag;
pub use decor::Decor;
pub use effect::Effect;
pub use facing::Facing;
use glam::IVec2;
pub use id::Id;
pub use item::{Item, ItemKind, Shop, Ware};
pub use map::{Footing, Map, Plane, Tile};
pub use op::{Code, Condition, EventEdit, FrameTrack, Op, Speaker};
pub use place::{Access, Battle, Event, Place, Team};
pub use role::{Role, Swing};
use serde::{Deserialize, Serialize};
pub use skill::{KnownSkill, Shape, Skill, SkillEffect};
pub use stat::{ANY_MP_NATURE, FEMALE, MALE, NEUTER, Stat, Stats};
pub use table::Table;
pub use text::{COLUMN_PX, Text, words};

/// The records that play can change.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tables {
    pub roles: Table<Role>,
    pub items: Table<Item>,
    pub skills: Table<Skill>,
    pub places: Table<Place>,
    pub shops: Table<Shop>,
    /// By place, and then by their own id.
    pub events: Table<Event, (Id, Id)>,
}

impl Tables {
    /// Puts a game's own records back under the changed ones, which are all that a save has.
    pub fn rebase(&mut self, own: &Self) {
        self.roles.rebase(&own.roles);
        self.items.rebase(&own.items);
        self.skills.rebase(&own.skills);
        self.places.rebase(&own.places);
        self.shops.rebase(&own.shops);
        self.events.rebase(&own.events);
    }
}

/// A line of the journal, which is shown from when one flag is set until another is.
#[derive(Clone, Debug)]
pub struct Quest {
    pub title: Text,
    pub hint: Text,
    pub from: Option<Id>,
    pub until: Id,
}

impl Quest {
    pub fn is_open(&self, flags: &BTreeSet<Id>) -> bool {
        self.from.is_none_or(|from| flags.contains(&from)) && !flags.contains(&self.until)
    }
}

/// One tick of the DOS program, 1/18.2 s, is taken to last this many of ours.
pub const TICKS_PER_DOS_TICK: i32 = 3;

/// Cells in the order of the original's loops: x outside, y inside.
pub fn cells_between(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |y| IVec2::new(x, y)))
}
