//! A window and its devices, and the only user of winit.

mod appearance;
mod awake;
mod keyboard;
mod lifecycle;
mod overlay;
mod screen;
mod shell;

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

pub use super::pads::Pads;
pub use crate::input::{Device, InputBuffer, Key, PadButton as Button, PadIdentity, Press};
use glam::UVec2;
use lifecycle::Lifecycle;
use shell::Shell;
use winit::event_loop::EventLoop;

use super::{Error, Home, RendererKind, Settings, Stage, quit};
use crate::base::Screenshot;
use crate::ui::Painter;

pub struct WindowOptions {
    pub title: String,
    /// If not given, the largest usual size that fits the screen.
    pub size: Option<UVec2>,
    pub fullscreen: bool,
    pub renderer: Option<RendererKind>,
    /// No vsync and no waiting, with the figures on show.
    pub uncapped: bool,
    pub keeps_last_frame: bool,
    pub home: Home,
}

impl WindowOptions {
    /// Its size and mode come from the player's settings.
    pub fn new(title: &str, home: Home) -> Self {
        Self {
            title: title.into(),
            size: None,
            fullscreen: false,
            renderer: None,
            uncapped: false,
            keeps_last_frame: false,
            home,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// What a program can reach of the player's side.
#[derive(Default)]
pub struct Desk {
    pub controls: InputBuffer,
    pub pads: Pads,
    /// Shown for a few seconds.
    pub notice: Option<String>,
}

/// What the player asks of the window itself.
pub enum Request {
    Fullscreen(bool),
    Studio,
    /// A file or folder was dropped on it.
    Open(PathBuf),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: no display was found (`play --headless` needs none)")]
pub struct NoDisplay;

/// Something that runs in a window.
pub trait Program {
    fn advance(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error>;

    /// Begins the stage's list, and draws into it.
    fn draw(&mut self, output: UVec2, stage: &mut Stage);

    fn draw_menus(&mut self, _painter: &mut Painter) {}

    /// How much of the painter's left the menus cover.
    fn menu_width(&self) -> f32 {
        0.0
    }

    /// The window follows changes to these.
    fn settings(&self) -> &Settings {
        static DEFAULT: LazyLock<Settings> = LazyLock::new(Settings::default);
        &DEFAULT
    }

    /// Whether it is only waiting for the player, and so needs few frames while they are elsewhere.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Whether letter keys should type, and not act.
    fn wants_text(&self) -> bool {
        false
    }

    /// The player has gone: the window lost focus, or a pad was unplugged.
    fn interrupt(&mut self) {}

    fn obey(&mut self, _request: Request, _stage: &mut Stage) {}
}

pub struct Display(EventLoop<()>);

pub fn connect() -> Result<Display, NoDisplay> {
    EventLoop::new().map(Display).inspect_err(|cause| log::debug!("{cause}")).or(Err(NoDisplay))
}

/// How a run ended: with the last frame if that was asked for, or with what went wrong.
pub type Outcome = Result<Option<Screenshot>, Error>;

impl Display {
    /// Runs the program until it quits, the window is closed or the system asks, and then calls `finish`.
    ///
    /// Whatever must be saved belongs in `finish`: after Cmd+Q on macOS, this function never returns.
    pub fn run<P: Program, E: fmt::Display>(
        self,
        options: WindowOptions,
        program: P,
        stage: &mut Stage,
        finish: impl FnOnce(P, Outcome, &Stage) -> Result<(), E>,
    ) -> Result<(), E> {
        let _signals = quit::Guard::new();
        Lifecycle::run(self.0, Shell::new(options, program, stage), finish)
    }
}

/// As [`Display::run`]. With no display, that is the outcome that `finish` gets.
pub fn run<P: Program, E: fmt::Display>(
    options: WindowOptions,
    program: P,
    stage: &mut Stage,
    finish: impl FnOnce(P, Outcome, &Stage) -> Result<(), E>,
) -> Result<(), E> {
    match connect() {
        Ok(display) => display.run(options, program, stage, finish),
        Err(error) => finish(program, Err(error.into()), stage),
    }
}
