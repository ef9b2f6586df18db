//! Options that several commands share.

use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::UVec2;

use crate::app::RendererKind;
use crate::draw::{Atlas, Layout};
use crate::games::{self, Location};
use crate::platformer::{Campaign, LevelSource, Setup};

#[derive(clap::Args)]
pub struct GameOptions {
    /// `saltwind`, or a game's folder, REZ or zip, or a level file
    game: PathBuf,
    /// The game that a lone level is played in, if the level is not within it
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    /// A folder or zip that is read before the game's data; the last wins
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,
}

impl GameOptions {
    pub fn location(&self) -> Location {
        Location { game: self.game.clone(), data: self.data.clone(), mods: self.mods.clone() }
    }

    pub fn open(&self) -> Result<Box<dyn LevelSource>> {
        games::open(&self.location()).map_err(Error::from_boxed)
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

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=Layout::MAX_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("expected a size such as 1920x1080, with sides from 1 to {}", Layout::MAX_SIDE)
    })
}

pub fn renderer() -> impl TypedValueParser<Value = RendererKind> {
    PossibleValuesParser::new(["gpu", "software"])
        .map(|name| if name == "gpu" { RendererKind::Gpu } else { RendererKind::Software })
}
