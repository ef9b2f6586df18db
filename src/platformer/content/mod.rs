//! What a level is made of, none of which changes in play.

mod assets;
mod effects;
mod effects_builder;
mod key;
mod level;
mod plane;
pub mod rules;
mod terrain;

pub use assets::{ImageSet, LevelAssets, SpriteFrame};
pub use effects::{
    EffectParticles, Halo, LevelEffect, LevelEffects, LevelEffectsFile, Lightning, LineBudget, Site,
};
pub use effects_builder::EffectsBuilder;
pub(crate) use key::key;
pub use key::{Key, KeyMap};
pub use level::{Level, LevelMusic, LevelPalettes, LevelTheme, Mentions, MissingContent};
pub use plane::{Cell, Plane};
pub use rules::{Rules, RulesError};
pub use terrain::Terrain;

pub use crate::formats::map::Attribute;

/// An object as a level places it.
pub type Placement = crate::formats::map::Object;
