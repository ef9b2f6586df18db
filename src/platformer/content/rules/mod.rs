//! A game's figures, as its tables give them. `assets/claw/` and `assets/saltwind/rules/` explain the fields.
//!
//! Lengths are in pixels, speeds in px/s and gravity in px/s². Boxes face the way that the art does.

mod by_level;
mod cheat;
mod enemy;
mod front;
mod hazard;
mod hero;
mod hud;
mod item;
mod limits;
mod logic;
mod repeats;
mod weapon;
mod world;

use std::collections::BTreeMap;

pub use by_level::ByLevel;
pub use cheat::{Cheat, CheatToggle};
pub use enemy::{AiKind, Element, EnemyRules, Guard, Tactic};
pub use front::{BootyRow, FrontRules, MenuCommand, MenuEntry, MenuPage};
pub use hazard::{CannonRules, EruptionRules};
pub use hero::{AttackRules, Gait, HeroRules, Stances, SwimRules, Weapon};
pub use hud::{Gauge, GaugeValue};
pub use item::{Item, ItemEffect, Power};
pub use logic::{Drive, FixtureKind, LogicConfig, Packing, SpringModel, Surface, Wake};
use serde::Deserialize;
use weapon::BlastRules;
pub use weapon::{ProjectileRules, StrikeKind};
pub use world::{CameraRules, WorldRules};

use super::{Key, KeyMap};
use crate::draw::Emitter;
use crate::formats::{text, toml_text};

const MAX_REMARKS: usize = 100;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub hero: HeroRules,
    pub world: WorldRules,
    /// By the name that levels use, in which letter case matters.
    pub logics: BTreeMap<String, LogicConfig>,
    pub enemies: KeyMap<EnemyRules>,
    pub projectiles: KeyMap<ProjectileRules>,
    pub blasts: KeyMap<BlastRules>,
    #[serde(default)]
    pub eruptions: KeyMap<EruptionRules>,
    pub items: Vec<Item>,
    pub effects: KeyMap<Emitter>,
    /// The effect that an image set gives off wherever it is placed.
    pub auras: KeyMap<Key>,
    /// The game's own name for what the rules ask for by role.
    #[serde(default)]
    pub names: BTreeMap<String, Key>,
    /// Recolourings, each a list of `[first index, index to take its colour from, count]`.
    #[serde(default)]
    pub tints: BTreeMap<String, Vec<[u8; 3]>>,
    pub hud: Vec<Gauge>,
    /// By the word that is typed, in capitals.
    #[serde(default)]
    pub cheats: BTreeMap<String, Cheat>,
    #[serde(default)]
    pub front: FrontRules,
    /// About entries that another hides. The game runs all the same.
    #[serde(skip)]
    pub remarks: Vec<RulesError>,
}

/// What is wrong with some tables.
#[derive(Debug, PartialEq, Eq)]
pub struct RulesError {
    /// The table's number and the line in it, unless the fault is that no table has something.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

/// Something to say of the tables, at a byte of all of them joined together.
struct Finding {
    offset: usize,
    message: String,
}

impl Rules {
    /// Reads tables as if they were one file.
    pub fn parse(tables: &[&str]) -> Result<Self, RulesError> {
        let whole = tables.join("\n");
        let located = |error: toml::de::Error| match error.span().filter(|span| span.end > 0) {
            Some(span) => RulesError::at(tables, span.start, error.message()),
            None => RulesError { place: None, cause: error.message().into() },
        };
        let document = toml::de::DeTable::parse(&whole).map_err(located)?;
        let explain = |finding: Finding| RulesError::at(tables, finding.offset, &finding.message);
        limits::check(document.get_ref()).map_err(explain)?;

        let mut hidden = repeats::names(document.get_ref());
        let item_offsets = repeats::item_offsets(document.get_ref());
        let mut rules = Self::deserialize(toml::de::Deserializer::from(document)).map_err(located)?;
        hidden.extend(repeats::items(&rules.items, &item_offsets));
        hidden.truncate(MAX_REMARKS);
        rules.remarks = hidden.into_iter().map(explain).collect();
        Ok(rules)
    }
}

impl RulesError {
    fn at(tables: &[&str], mut offset: usize, message: &str) -> Self {
        for (number, table) in tables.iter().enumerate() {
            if offset <= table.len() {
                let line = text::line_at(table, offset);
                let cause = toml_text::explain(table.lines().nth(line - 1).unwrap_or_default(), message);
                return Self { place: Some((number, line)), cause };
            }
            offset -= table.len() + 1;
        }
        Self { place: None, cause: message.into() }
    }
}
