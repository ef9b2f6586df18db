//! The actions that a library game has named, and the keys and buttons that give them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::bindings::{ControlList, Rebinding, rebind};
use super::button::PadButton;
use super::devices::{DeviceInput, Held, MAX_PLAYERS};
use super::mouse::KeyOrMouse;
use crate::formats::spelling::UnknownWord;

/// The rows that a player has changed, by name, as the settings file has them.
pub type ChangedRows<C> = BTreeMap<String, ControlList<C>>;

#[derive(Clone, Debug, Default)]
pub struct Scheme {
    /// The id that its bindings are kept under.
    pub game: String,
    pub actions: Vec<NamedAction>,
    /// A row for each action of each player who has keys.
    pub keys: SchemeTable<KeyOrMouse>,
    /// A row for each action. All pads share it.
    pub buttons: SchemeTable<PadButton>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedAction {
    /// As the game's code has it, and as menus show it.
    pub title: &'static str,
    /// It has one if it is a part of a direction.
    pub side: Option<Side>,
    /// Whether that direction follows the left stick, and the right.
    pub sticks: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Up,
    Left,
    Down,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn arrow(self) -> char {
        ['↑', '←', '↓', '→'][self as usize]
    }

    pub fn vector(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X][self as usize]
    }

    fn name(self) -> &'static str {
        ["up", "left", "down", "right"][self as usize]
    }
}

impl NamedAction {
    /// As replays and the settings file spell it, such as `move-left`.
    pub fn name(&self) -> String {
        let title = self.title.to_lowercase();
        let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        Vec::from_iter(words.chain(self.side.map(|side| side.name()))).join("-")
    }
}

#[derive(Clone, Debug)]
pub struct SchemeRow {
    /// Its position among [`Scheme::actions`].
    pub action: usize,
    /// `None` if the row is for every player.
    pub player: Option<usize>,
    /// Its key in the settings file.
    pub name: String,
}

/// The bindings on one kind of device.
#[derive(Clone, Debug)]
pub struct SchemeTable<C> {
    pub rows: Vec<SchemeRow>,
    /// Those of each row.
    pub controls: Vec<Vec<C>>,
}

impl<C> Default for SchemeTable<C> {
    fn default() -> Self {
        Self { rows: Vec::new(), controls: Vec::new() }
    }
}

impl<C: Copy + PartialEq> SchemeTable<C> {
    fn push(&mut self, action: usize, name: String, player: Option<usize>, controls: Vec<C>) {
        // Players read the file, and count themselves from 1.
        let name = match player {
            Some(player) => format!("{name}-{}", player + 1),
            None => name,
        };
        self.rows.push(SchemeRow { action, player, name });
        self.controls.push(controls);
    }

    pub fn of(&self, action: usize, player: usize) -> &[C] {
        let is_wanted = |row: &SchemeRow| row.action == action && row.player.is_none_or(|own| own == player);
        self.rows.iter().position(is_wanted).map_or(&[], |row| &self.controls[row])
    }

    fn rows_with(&self, control: C) -> impl Iterator<Item = &SchemeRow> {
        let rows = self.rows.iter().zip(&self.controls);
        rows.filter(move |(_, controls)| controls.contains(&control)).map(|(row, _)| row)
    }

    pub fn is_bound(&self, control: C) -> bool {
        self.rows_with(control).next().is_some()
    }

    /// Takes the player's changes. Returns an error for each that names no row.
    pub fn apply(&mut self, changes: Option<&ChangedRows<C>>) -> Vec<UnknownWord> {
        let mut unknown = Vec::new();
        for (name, ControlList(controls)) in changes.into_iter().flatten() {
            match self.rows.iter().position(|row| row.name == *name) {
                Some(row) => self.controls[row].clone_from(controls),
                None => {
                    unknown.push(UnknownWord::new("action", name, self.rows.iter().map(|row| &*row.name)))
                }
            }
        }
        unknown
    }

    /// A control is taken from any other row that has it, unless the two share one in `defaults`.
    pub fn rebound(&self, row: usize, change: Rebinding<C>, defaults: &Self) -> Self {
        let own_defaults = &defaults.controls[row];
        let can_share =
            |other: usize| defaults.controls[other].iter().any(|control| own_defaults.contains(control));
        let mut table = self.clone();
        rebind(&mut table.controls, row, change, can_share);
        table
    }

    /// The rows in which it differs from the game's defaults.
    pub fn changes_from(&self, defaults: &Self) -> ChangedRows<C> {
        let changed = (0..self.rows.len()).filter(|&row| self.controls[row] != defaults.controls[row]);
        changed.map(|row| (self.rows[row].name.clone(), ControlList(self.controls[row].clone()))).collect()
    }
}

/// An action, with the controls that its game gives it.
#[derive(Clone, Debug)]
pub struct DefaultControls {
    pub action: NamedAction,
    /// By player.
    pub keys: [Vec<KeyOrMouse>; MAX_PLAYERS],
    pub buttons: Vec<PadButton>,
}

#[derive(Debug, thiserror::Error)]
pub enum SchemeError {
    #[error("two actions or directions are both known as `{0}`; give each a title of its own")]
    SameName(String),
    #[error("the title {0:?} of an action or a direction has no letter or digit")]
    NoName(&'static str),
}

impl Scheme {
    pub fn new(game: &str, defaults: &[DefaultControls]) -> Result<Self, SchemeError> {
        let mut scheme = Self { game: game.into(), ..Self::default() };
        let mut names = BTreeSet::new();
        for (number, DefaultControls { action, buttons, .. }) in defaults.iter().enumerate() {
            if !action.title.contains(char::is_alphanumeric) {
                return Err(SchemeError::NoName(action.title));
            }
            if !names.insert(action.name()) {
                return Err(SchemeError::SameName(action.name()));
            }
            scheme.actions.push(*action);
            scheme.buttons.push(number, action.name(), None, buttons.clone());
        }

        let has_keys = |player: usize| defaults.iter().any(|controls| !controls.keys[player].is_empty());
        for player in (0..MAX_PLAYERS).filter(|&player| player == 0 || has_keys(player)) {
            for (number, DefaultControls { action, keys, .. }) in defaults.iter().enumerate() {
                scheme.keys.push(number, action.name(), Some(player), keys[player].clone());
            }
        }
        Ok(scheme)
    }

    /// Whether a key or a button is bound to a side of a direction.
    pub fn is_for_direction(&self, held: Held) -> bool {
        let is_side = |row: &SchemeRow| self.actions[row.action].side.is_some();
        match held {
            Held::Key(key) => self.keys.rows_with(key).any(is_side),
            Held::Button { button, .. } => self.buttons.rows_with(button).any(is_side),
            Held::Named { .. } => false,
        }
    }

    /// Adds the actions that the held keys and buttons give.
    pub fn add_actions_to(&self, input: &mut DeviceInput) {
        let mut named = Vec::new();
        for &held in &input.held {
            match held {
                Held::Key(key) => {
                    named.extend(self.keys.rows_with(key).map(|row| (row.player.unwrap_or(0), row.action)));
                }
                Held::Button { player, button } => {
                    named.extend(self.buttons.rows_with(button).map(|row| (player, row.action)));
                }
                Held::Named { .. } => {}
            }
        }
        named.sort_unstable();
        named.dedup();
        input.held.extend(named.into_iter().map(|(player, action)| Held::Named { player, action }));
    }
}
