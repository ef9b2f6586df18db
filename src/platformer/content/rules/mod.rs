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
mod weapon;
mod world;

use std::collections::BTreeMap;

pub use by_level::ByLevel;
pub use cheat::{Boon, Cheat};
pub use enemy::{Element, EnemyRules, Guard, MindKind, Tactic};
pub use front::{FrontRules, MenuCommand, MenuPage};
pub use hazard::{CannonRules, EruptionRules};
pub use hero::{AttackRules, Gait, HeroRules, Stances, Weapon};
pub use hud::{Gauge, Reading};
pub use item::{Gift, Item, Power};
pub use logic::{Drive, FixtureKind, Packing, Recipe, SpringModel, Surface, Wake};
use serde::Deserialize;
use weapon::BlastRules;
pub use weapon::ProjectileRules;
pub use world::WorldRules;

use super::{Key, KeyMap};
use crate::draw::Emitter;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub hero: HeroRules,
    pub world: WorldRules,
    /// By the name that levels use, in which letter case matters.
    pub logics: BTreeMap<String, Recipe>,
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
}

impl Rules {
    /// Reads named tables as if they were one file. An error is the name of the table at fault, and the cause.
    pub fn parse<'a>(tables: &[(&'a str, &str)]) -> Result<Self, (&'a str, String)> {
        let whole = Vec::from_iter(tables.iter().map(|table| table.1)).join("\n");
        let locate = |mut offset: usize, cause: &str| {
            for &(name, text) in tables {
                match text.get(..offset) {
                    Some(before) => {
                        return (
                            name,
                            format!("line {}: {}", before.matches('\n').count() + 1, cause.trim()),
                        );
                    }
                    None => offset = offset.saturating_sub(text.len() + 1),
                }
            }
            (tables.first().map_or("rules", |table| table.0), cause.into())
        };
        let located = |error: toml::de::Error| {
            locate(error.span().map_or(usize::MAX, |span| span.start), error.message())
        };
        limits::check(toml::de::DeTable::parse(&whole).map_err(located)?.get_ref())
            .map_err(|(offset, cause)| locate(offset, &cause))?;
        toml::from_str(&whole).map_err(located)
    }
}
