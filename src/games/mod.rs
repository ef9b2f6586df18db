//! Tells which game some data is, and imports it. The player names a path, never a game's type.

mod claw;

use std::path::PathBuf;

use crate::game::GameError;
use crate::platformer::LevelSource;

/// What the player has pointed at.
#[derive(Clone, Debug, Default)]
pub struct Location {
    pub game: PathBuf,
    /// The retail data for a lone custom level.
    pub data: Option<PathBuf>,
    /// The last wins.
    pub mods: Vec<PathBuf>,
}

pub fn open(location: &Location) -> Result<Box<dyn LevelSource>, GameError> {
    Ok(Box::new(claw::Claw::open(location)?))
}

#[cfg(test)]
pub use claw::rules as claw_rules;
