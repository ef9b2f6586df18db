//! Everything that a game's files define.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::GameState;
use crate::formats::codepage::Codepage;
use crate::rpg::battle::BattleRules;
use crate::rpg::content::{
    Ambience, Battle, Code, Effect, Ending, Figure, Flourish, GameStyle, Id, Map, Quest, Tables, Text,
};

#[derive(Default)]
pub struct GameData {
    pub id: String,
    pub style: GameStyle,
    pub rules: Box<dyn BattleRules>,
    pub tables: Tables,
    /// How a new game stands, and the script that opens it.
    pub start: GameState,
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
    pub leave_scripts: BTreeMap<Id, Id>,
    pub journal: Vec<Quest>,
    pub endings: BTreeMap<Id, Ending>,
    pub figures: BTreeMap<Id, Figure>,
    pub flourishes: BTreeMap<Id, Flourish>,
    pub effects: BTreeMap<Id, Vec<Effect>>,
    pub ambience: Ambience,
    /// What DOS scripts say, by number, and how their strings are stored.
    pub lines: Vec<Text>,
    pub codepage: Codepage,
    /// The slots that hold saves of the original program.
    pub old_saves: Vec<u8>,
    /// What the author called each id that is not a number.
    pub names: BTreeMap<Id, String>,
}

impl GameData {
    pub fn parts_of(&self, effect: Id) -> &[Effect] {
        self.effects.get(&effect).map_or(&[], Vec::as_slice)
    }

    /// An id as the game's files have it.
    pub fn name_of(&self, id: Id) -> serde_json::Value {
        self.names.get(&id).map_or(id.0.into(), |name| name.as_str().into())
    }
}
