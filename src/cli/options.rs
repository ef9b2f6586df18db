//! Options that several commands share.

use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::draw::{Atlas, RenderError, Renderer};
use crate::frontend::search_places;
use crate::import::{self, Location};
use crate::platformer::{Campaign, LevelSource, Setup};
use crate::render::RendererKind;
use crate::render::gpu::{GpuRenderer, TargetEncoding};
use crate::render::software::SoftwareRenderer;
use crate::runtime::palettes::Fit;
pub use crate::runtime::settings::parse_size as size;
use crate::runtime::settings::{FilterSetting, Percent};
use crate::runtime::{Home, SettingsFile};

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
        let data = self.data.clone().or_else(|| {
            let home = Home::find();
            search_places(&home, &SettingsFile::new(&home).load().settings).data_for(&self.game)
        });
        Location { data, mods: self.mods.clone(), ..Location::at(&self.game) }
    }

    pub fn open(&self) -> Result<Box<dyn LevelSource>> {
        import::open_platformer(&self.location()).map_err(Error::from_boxed)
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
        let level = level.or(source.info().levels.first().copied()).unwrap_or(1);
        Campaign::new(source, Setup { level, seed, invulnerable }, atlas).map_err(Error::from_boxed)
    }
}

pub fn renderer() -> impl TypedValueParser<Value = RendererKind> {
    PossibleValuesParser::new(["gpu", "software"])
        .map(|name| if name == "gpu" { RendererKind::Gpu } else { RendererKind::Software })
}

pub fn filter() -> impl TypedValueParser<Value = FilterSetting> {
    PossibleValuesParser::new(["pixels", "smooth", "crt"]).map(|name| match name.as_str() {
        "smooth" => FilterSetting::Smooth,
        "crt" => FilterSetting::Crt,
        _ => FilterSetting::Pixels,
    })
}

pub fn fit() -> impl TypedValueParser<Value = Fit> {
    PossibleValuesParser::new(["auto", "dither", "nearest", "index"]).map(|name| match name.as_str() {
        "dither" => Fit::Dither,
        "nearest" => Fit::Nearest,
        "index" => Fit::Index,
        _ => Fit::Auto,
    })
}

pub fn percent() -> impl TypedValueParser<Value = Percent> {
    clap::value_parser!(u8).range(..=100).map(Percent)
}

pub fn offscreen_renderer(kind: RendererKind) -> Result<Box<dyn Renderer>, RenderError> {
    Ok(match kind {
        RendererKind::Gpu => Box::new(GpuRenderer::new(TargetEncoding::Plain)?),
        RendererKind::Software => Box::new(SoftwareRenderer::default()),
    })
}
