//! Names for pictures, and how a game presents itself.

use glam::{IVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::{Facing, Id, Text};
use crate::base::Palette;
use crate::formats::cycle::Cycle;
use crate::rpg::iso::Iso;
use crate::text::Script;

/// One picture of a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pic {
    pub sheet: Id,
    pub frame: i32,
}

/// Frames in a row, which for a figure come once for each facing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strip {
    pub sheet: Id,
    pub first: i32,
    pub len: i32,
}

impl Strip {
    pub fn frame(self, number: i32) -> Pic {
        Pic { sheet: self.sheet, frame: self.first + number }
    }

    pub fn facing(self, facing: Facing, number: i32) -> Pic {
        self.frame(facing as i32 * self.len + number)
    }
}

/// The pictures of a role.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub portrait: Option<Pic>,
    /// Standing, and then any frames of walking.
    pub stance: Strip,
    /// The sheet that a role's swings are in.
    pub swings: Option<Id>,
}

/// What is seen and heard on each cell that a blow lands on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flourish {
    pub frames: Strip,
    pub sound: Option<Id>,
    pub effect: Option<Id>,
}

/// One screen of an ending.
#[derive(Clone, Debug, Default)]
pub struct Slide {
    pub pic: Option<Pic>,
    pub text: Text,
    /// With none, it waits for a key.
    pub ticks: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Ending {
    pub slides: Vec<Slide>,
    pub music: Option<Id>,
    pub palette: Option<Palette>,
}

#[derive(Clone, Debug, Default)]
pub struct GameStyle {
    pub title: Text,
    pub script: Script,
    pub iso: Iso,
    /// The view that the game was made for, the height of a wide one, and the box that menus keep within.
    pub view: UVec2,
    pub wide_height: u32,
    pub frame: IVec2,
    /// A page of dialog, in columns and rows.
    pub page: (usize, usize),
    /// How long the hero takes to cross a cell, and how long a frame of an animation lasts.
    pub step_ticks: i32,
    pub frame_ticks: i32,
    pub palette: Palette,
    pub cycles: Vec<Cycle>,
    /// The sheets that are needed wherever the hero is.
    pub sheets: Vec<Id>,
    /// The hero's frames: walking, waiting and sailing.
    pub walk: Strip,
    pub fidget: Strip,
    pub boat: Strip,
    pub clouds: Strip,
    /// Figures have no shadows painted in.
    pub casts_shadows: bool,
    /// What the classic look lays over a dark place, with a hole around the hero.
    pub gloom: Option<Pic>,
    pub title_picture: Option<Pic>,
    pub title_music: Option<Id>,
    pub defeat_picture: Option<Pic>,
}
