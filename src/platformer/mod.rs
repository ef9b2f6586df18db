//! The rules of a side-scrolling platformer. They know no device and no clock, and use only integers.
//!
//! A [`Level`] is what never changes in play. A [`World`] is everything that does: it can be cloned
//! and serialised, and it refers to the level's content only by [`Key`].

mod campaign;
mod content;
mod hero;
mod logic;
mod menu;
mod solver;
mod source;
#[cfg(test)]
mod tests;
mod units;
mod view;
mod world;

pub use campaign::{Campaign, Setup};
pub use content::{
    EffectsBuilder, Key, Level, LevelAssets, LevelEffect, LevelEffectsFile, LevelMusic, LevelPalettes,
    LevelTheme, Rules, RulesError, SpriteFrame,
};
pub use solver::{Search, SearchProgress};
pub use source::{GameInfo, LevelSource, LoadReport, Poster, PosterKind};
pub use world::World;
