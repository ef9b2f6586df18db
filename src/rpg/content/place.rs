//! Places, what happens in them, and battles.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Facing, Id, Pic, Text};
use crate::base::Rect;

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
    /// Set as it fires.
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
    /// `beat` counts the original's ticks. A run starts again in each hundred, after its delay.
    pub fn picture(&self, beat: i32) -> Option<Pic> {
        let frame = match self.last - self.first {
            _ if self.first <= 0 => self.shown,
            ..=0 if self.shown >= self.last => self.first,
            ..=0 => self.shown,
            len if self.delay > 0 => self.first + ((beat % 100 - self.delay).max(0) / 4) % len,
            len => self.first + beat / 4 % len,
        };
        (frame > 0 || self.area.is_some()).then_some(Pic { sheet: self.sheet, frame })
    }
}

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
