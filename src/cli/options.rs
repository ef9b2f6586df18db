//! Options that several commands share.

use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::draw::Atlas;
use crate::import::{self, Location};
use crate::platformer::{Campaign, LevelSource, Setup};
pub use crate::runtime::settings::parse_size as size;
use crate::runtime::{Home, RendererKind, SettingsFile, library};

#[derive(clap::Args)]
pub struct GameOptions {
    /// `saltwind`, `qingya`, or a game's folder, REZ or zip, or a level file
    game: PathBuf,
    /// The game that a lone level is played in, if it is neither around the level nor known
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    /// A folder or zip that is read before the game's data; the last wins
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,
}

impl GameOptions {
    pub fn location(&self) -> Location {
        let home = Home::find();
        let known = || library::data_for(&self.game, &home, &SettingsFile::new(&home).load().settings);
        Location {
            game: self.game.clone(),
            data: self.data.clone().or_else(known),
            mods: self.mods.clone(),
            bundle: None,
        }
    }

    pub fn open(&self) -> Result<Box<dyn LevelSource>> {
        import::open(&self.location()).map_err(Error::from_boxed)
    }

    /// Starts in `level`, or the game's first.
    pub fn start(
        &self,
        level: Option<u32>,
        seed: u64,
        invulnerable: bool,
        atlas: &mut Atlas,
    ) -> Result<Campaign> {
        let source = self.open()?;
        let level = level.or(source.about().levels.first().copied()).unwrap_or(1);
        Campaign::new(source, Setup { level, seed, invulnerable }, atlas).map_err(Error::from_boxed)
    }
}

pub fn renderer() -> impl TypedValueParser<Value = RendererKind> {
    PossibleValuesParser::new(["gpu", "software"])
        .map(|name| if name == "gpu" { RendererKind::Gpu } else { RendererKind::Software })
}
