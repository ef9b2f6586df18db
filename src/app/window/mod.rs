//! A window and its devices, and the only user of winit.

mod controls;
mod keyboard;
mod overlay;
mod pads;
mod screen;
mod shell;

use std::path::Path;
use std::time::Duration;

use controls::Controls;
use glam::UVec2;
pub use pads::Pads;
use shell::Shell;
use winit::event_loop::EventLoop;

use super::{Error, Home, RendererKind, Stage};
use crate::base::Screenshot;
use crate::ui::Font;

pub struct Settings {
    pub title: String,
    /// 1920x1080 if not given, or as much of that as the screen has.
    pub size: Option<UVec2>,
    pub fullscreen: bool,
    pub renderer: Option<RendererKind>,
    /// No vsync and no waiting, with the figures on show.
    pub uncapped: bool,
    pub keeps_last_frame: bool,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// What a program can reach of the player's side.
pub struct Desk {
    pub controls: Controls,
    pub pads: Pads,
    /// Shown for a few seconds.
    pub notice: Option<String>,
}

/// Something that runs in a window.
pub trait Program {
    fn advance(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error>;

    /// Begins the stage's list, and draws into it.
    fn draw(&mut self, output: UVec2, font: &Font, stage: &mut Stage);

    /// Whether letter keys should type, and not act.
    fn wants_text(&self) -> bool {
        false
    }

    /// The player has gone: the window lost focus, or a pad was unplugged.
    fn interrupt(&mut self) {}

    /// A file was dropped on the window. Returns a notice.
    fn open(&mut self, _dropped: &Path) -> String {
        "Files cannot be opened here".into()
    }
}

/// Returns when the program quits or the window is closed, with the last frame if it was asked for.
pub fn run(
    settings: Settings,
    program: &mut dyn Program,
    stage: &mut Stage,
) -> Result<Option<Screenshot>, Error> {
    let no_display = |cause| {
        log::debug!("{cause}");
        "cannot open a window: no display was found (`play --headless` needs none)"
    };
    let events = EventLoop::new().map_err(no_display)?;
    let mut shell = Shell::new(settings, program, stage);
    events.run_app(&mut shell)?;
    shell.outcome
}
