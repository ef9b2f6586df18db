//! Places, what happens in them, and battles.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Facing, Id, Pic, Text};
use crate::base::Rect;

/// Both are in ticks of the DOS program.
const TICKS_PER_EVENT_FRAME: i32 = 4;
const DELAYED_RUN_PERIOD: i32 = 100;

/// Whether a place can be entered from the world map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Open,
    Shut,
    /// Someone in the party must be quick.
    Steep,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub name: Text,
    pub music: Option<Id>,
    pub parting_music: Option<Id>,
    pub access: Access,
    /// The cells of the world map that lead to `entry`.
    pub doors: Vec<IVec2>,
    pub entry: IVec2,
    /// The cells that lead back.
    pub exits: Vec<IVec2>,
    /// Another place, the cell that leads there, and where one arrives on coming back.
    pub link: Option<Id>,
    pub link_cell: IVec2,
    pub link_return: IVec2,
    pub dark: bool,
    pub misty: bool,
    pub weather: Option<Id>,
}

/// Someone or something in a place, and the scripts that it triggers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    pub blocks: bool,
    pub on_talk: Option<Id>,
    pub on_item: Option<Id>,
    pub on_step: Option<Id>,
    /// DOS events are wherever the map is marked with them, and have no area.
    pub area: Option<Rect>,
    pub cell: IVec2,
    /// It is there only while each of these flags is as given.
    pub when: Vec<(Id, bool)>,
    /// A flag that is set as it fires.
    pub spends: Option<Id>,
    pub sheet: Id,
    /// The frames that it runs through, and the one that it shows if there is no run.
    pub first: i32,
    pub last: i32,
    pub shown: i32,
    pub delay: i32,
    /// A role, who turns to whoever speaks.
    pub person: Option<(Id, Facing)>,
    pub effect: Option<Id>,
    /// Written over it as the hero comes near.
    pub label: Text,
}

impl Event {
    /// What it shows at a tick of the DOS program. A run with a delay starts again in each period, after that.
    pub fn picture(&self, dos_tick: i32) -> Option<Pic> {
        let run_length = self.last - self.first;
        let frame = if self.first <= 0 {
            self.shown
        } else if run_length > 0 {
            let ticks_run =
                if self.delay > 0 { (dos_tick % DELAYED_RUN_PERIOD - self.delay).max(0) } else { dos_tick };
            self.first + ticks_run / TICKS_PER_EVENT_FRAME % run_length
        } else if self.shown >= self.last {
            self.first
        } else {
            self.shown
        };
        (frame > 0 || self.area.is_some()).then_some(Pic { sheet: self.sheet, frame })
    }
}

/// Who fights a battle on the player's side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Team {
    #[default]
    Party,
    /// These, and any of the party whom the player adds.
    Chosen(Vec<Id>),
    Fixed(Vec<Id>),
}

#[derive(Clone, Debug, Default)]
pub struct Battle {
    pub name: Text,
    pub field: Id,
    pub music: Option<Id>,
    pub experience: i32,
    pub team: Team,
    /// Where the team stands, in order.
    pub posts: Vec<IVec2>,
    pub enemies: Vec<(Id, IVec2)>,
    pub can_flee: bool,
    /// The party and level that it was balanced for, which `palcade battle` takes if given none.
    pub expects: (Vec<Id>, i32),
}
