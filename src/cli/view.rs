//! `palcade view`: a picture, an animation or a Tiled map, in a window or written to a file.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use glam::UVec2;

use super::{options, outputs, wrong_usage};
use crate::frontend::prepare_home;
use crate::render::RendererKind;
use crate::runtime::palettes::Palettes;
use crate::runtime::settings::{FilterSetting, WindowSize};
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{Home, check_outputs};
use crate::vfs::FileError;
use crate::vfs::path::has_extension;
use crate::viewer::{Export, ExportFormat, Inputs, MAX_FRAMES_A_SECOND, Request, ViewerHost, frontend_of};

const EXAMPLES: &str = "Examples:
  palcade view hero.aseprite
  palcade view coin.png --frame-size 16x16 --fps 12
  palcade view waterfall.lbm --export waterfall.gif
  palcade view town.tmx --export town.png";

/// Show a picture, an animation or a Tiled map, and again each time that it is saved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct View {
    /// A PNG, GIF, BMP, PCX, PID, Aseprite, LBM or PBM file, or a Tiled map
    file: PathBuf,
    /// With no window, write the first frame as a .png or the loop as a .gif
    #[arg(long, value_name = "OUT")]
    export: Option<PathBuf>,
    /// Play or export only the frames of this tag
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// Cut a sprite sheet into frames [default: as in a name such as hero.32x48.png]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    frame_size: Option<UVec2>,
    /// A sprite sheet's frames a second [default: 10]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_FRAMES_A_SECOND)))]
    fps: Option<u32>,
    /// The colours of a PID that has none. Any other picture is restyled in the window
    #[arg(long = "palette", value_name = "FILE")]
    palettes: Vec<PathBuf>,

    /// Fade between the steps of its cycles
    #[arg(long, conflicts_with = "export", help_heading = "The window")]
    blend: bool,
    /// What its pixels look like [default: the setting]
    #[arg(long, value_parser = options::filter(), conflicts_with = "export", help_heading = "The window")]
    filter: Option<FilterSetting>,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = options::size, conflicts_with = "export", help_heading = "The window")]
    size: Option<UVec2>,
    /// Fill the screen
    #[arg(long, conflicts_with = "export", help_heading = "The window")]
    fullscreen: bool,
    /// [default: gpu, but software on a machine with no GPU]
    #[arg(long, value_parser = options::renderer(), help_heading = "The window")]
    renderer: Option<RendererKind>,
}

impl View {
    pub fn run(mut self) -> Result<()> {
        let mut request = Request::of(&self.file);
        request.cell = self.frame_size.or(request.cell);
        request.frames_a_second = self.fps.unwrap_or(request.frames_a_second);
        if self.fps.is_some() && request.cell.is_none() {
            log::warn!("--fps changes only a sprite sheet that is cut into frames, as by --frame-size");
        }
        if !self.palettes.is_empty() && request.needs_palette() {
            request.palette = Some(self.palettes.remove(0));
        }
        match &self.export {
            Some(path) => self.export(&request, path),
            None => self.show(request),
        }
    }

    fn show(&self, request: Request) -> Result<()> {
        let home = Home::find();
        let mut host = ViewerHost::open(request, home.clone())?;
        host.session.palettes = Palettes::open(&self.palettes)?;
        let viewer = &mut *host.session.game;
        let tag = self.tag.as_deref().map(|name| viewer.artwork.find_tag(name)).transpose();
        viewer.playback.set_tag(tag.map_err(|cause| FileError::new(&self.file, cause))?, &viewer.artwork);
        viewer.playback.blends = self.blend;

        // A window beside an editor is no use if it fills the screen, as games may be set to.
        let mut loaded = prepare_home(&home);
        let picture = &mut loaded.settings.picture;
        picture.fullscreen = self.fullscreen;
        picture.window = self.size.map_or(picture.window, |size| WindowSize(Some(size)));
        picture.filter = self.filter.unwrap_or(picture.filter);

        let options =
            WindowOptions { renderer: self.renderer, ..WindowOptions::new("palcade view", home.clone()) };
        window::run(options, frontend_of(host, home, loaded), |mut frontend, outcome| {
            frontend.store_studio_edits();
            outcome.map(drop).map_err(Error::from_boxed)
        })
    }

    fn export(&self, request: &Request, path: &Path) -> Result<()> {
        let Some(format) =
            ExportFormat::ALL.into_iter().find(|format| has_extension(path, &[format.extension()]))
        else {
            wrong_usage(format_args!("--export writes a .png or a .gif, and {} is neither", path.display()));
        };
        let mut inputs = Inputs::default();
        let mut artwork = request.open(&mut inputs)?;
        check_outputs(&[path], &[inputs.paths(), self.palettes.clone()].concat(), &Home::find())?;

        let in_file = |cause| FileError::new(&self.file, cause);
        let tag = self.tag.as_deref().map(|name| artwork.find_tag(name)).transpose().map_err(in_file)?;
        let frames = artwork.sequence(tag);
        let export = Export::of(&mut artwork, &frames, format).map_err(in_file)?;
        outputs::write_file(path, export.bytes)?;

        for remark in artwork.remarks().iter().chain(&export.remarks) {
            log::warn!("{}: {remark}", self.file.display());
        }
        if !self.palettes.is_empty() {
            log::warn!("an export has the file's own colours, and not those of --palette");
        }
        Ok(())
    }
}
