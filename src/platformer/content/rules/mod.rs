//! A game's figures, as its tables give them. `assets/claw/` explains each field.
//!
//! Lengths are in pixels, speeds in px/s and gravity in px/s². Boxes face the way that the art does.

mod enemy;
mod hero;
mod item;
mod object;

use std::collections::BTreeMap;

pub use enemy::{EnemyRules, Melee, Shot};
pub use hero::{AttackRules, Gait, HeroRules, Stances, Weapon};
pub use item::{Gift, Item, Power};
pub use object::{BlastRules, Drive, ProjectileRules, Recipe, Surface, Wake, WorldRules};
use serde::Deserialize;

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
    pub items: Vec<Item>,
    pub effects: KeyMap<Emitter>,
    /// The effect that an image set gives off wherever it is placed.
    pub auras: KeyMap<Key>,
}

/// One value, or one for each level, of which the last serves all later ones.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum ByLevel<T> {
    Each(Vec<T>),
    All(T),
}

impl<T: Copy + Default> ByLevel<T> {
    pub fn get(&self, level: u32) -> T {
        match self {
            Self::All(value) => *value,
            Self::Each(values) => {
                values.get(level.saturating_sub(1) as usize).or(values.last()).copied().unwrap_or_default()
            }
        }
    }
}
