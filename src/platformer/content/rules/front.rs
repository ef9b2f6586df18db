//! The screens around the levels, for a game that has pictures for them.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::Deserialize;

use crate::platformer::content::{Key, KeyMap};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontRules {
    /// The first is `main`.
    pub menus: KeyMap<MenuPage>,
    /// What each level adds to the map or the amulet, by its number.
    pub trophies: BTreeMap<String, Vec<Trophy>>,
    /// The tally's rows, from the least precious.
    pub booty: Vec<BootyRow>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuPage {
    /// An image set and a frame.
    pub title: (Key, i32),
    #[serde(default)]
    pub entries: Vec<MenuEntry>,
    /// It lists the custom levels, in place of entries.
    #[serde(default)]
    pub lists_levels: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuEntry {
    /// The next frame shows it lit.
    pub picture: (Key, i32),
    pub does: MenuCommand,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MenuCommand {
    Open(Key),
    Play(u32),
    #[serde(skip)]
    PlayCustom(usize),
    Load(u8),
    Options,
    Help,
    Quit,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trophy {
    pub images: Key,
    /// From the middle of the screen.
    pub at: IVec2,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BootyRow {
    pub images: Key,
    pub points: u32,
    pub sound: Key,
}
