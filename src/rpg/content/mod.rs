//! What a role-playing game is made of, whichever files it came from.

mod art;
mod decor;
mod effect;
mod id;
mod item;
mod map;
mod place;
mod role;
mod table;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use art::{Ending, Figure, Flourish, Pic, Slide, Strip, Style};
pub use decor::Decor;
pub use effect::Effect;
use glam::IVec2;
pub use id::Id;
pub use item::{Harm, Item, Purpose, Shape, Shop, Skill, Ware};
pub use map::{Facing, Footing, Map, Plane, Tile};
pub use place::{Access, Battle, Event, Place, Team};
pub use role::{Known, Role, Stat, Stats, Swing};
use serde::{Deserialize, Serialize};
pub use table::Table;
pub use text::{Text, words};

use super::battle::Rules;
use super::script::Code;
use super::world::Progress;
use crate::formats::codepage::Codepage;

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

#[derive(Default)]
pub struct Content {
    pub id: String,
    pub style: Style,
    pub rules: Box<dyn Rules>,
    pub tables: Tables,
    /// How a new game stands, and the script that opens it.
    pub start: Progress,
    pub prologue: Option<Id>,
    /// The place that is the world map.
    pub overworld: Id,
    pub money: Id,
    /// Shows the hero's cell on the world map.
    pub compass: Option<Id>,
    /// By place.
    pub maps: BTreeMap<Id, Arc<Map>>,
    pub fields: BTreeMap<Id, Arc<Map>>,
    pub battles: BTreeMap<Id, Battle>,
    pub scripts: BTreeMap<Id, Code>,
    /// The script that sends each companion home.
    pub farewells: BTreeMap<Id, Id>,
    pub journal: Vec<Quest>,
    pub endings: BTreeMap<Id, Ending>,
    pub figures: BTreeMap<Id, Figure>,
    pub flourishes: BTreeMap<Id, Flourish>,
    pub effects: BTreeMap<Id, Vec<Effect>>,
    /// What DOS scripts say, by number, and how their strings are stored.
    pub lines: Vec<Text>,
    pub codepage: Codepage,
    /// The slots that hold saves of the original program.
    pub old_saves: Vec<u8>,
    /// What the author called each id that is not a number.
    pub names: BTreeMap<Id, String>,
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

impl Content {
    /// An id as the game's files have it.
    pub fn name_of(&self, id: Id) -> serde_json::Value {
        self.names.get(&id).map_or(id.0.into(), |name| name.as_str().into())
    }
}

/// Cells in the order of the original's loops: x outside, y inside.
pub fn cells_between(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |y| IVec2::new(x, y)))
}
