//! The window, on a desktop or in a page, and the only user of winit.

mod appearance;
#[cfg(not(target_family = "wasm"))]
mod awake;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod events;
mod keyboard;
mod lifecycle;
mod overlay;
mod pacing;
mod presenter;
mod screen;
mod shell;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[cfg(target_family = "wasm")]
use browser as platform;
#[cfg(not(target_family = "wasm"))]
use desktop as platform;
use glam::UVec2;
use lifecycle::Lifecycle;
pub use platform::{announce_failure, announce_panics};
use shell::Shell;
use winit::event_loop::EventLoop;

use super::devices::Devices;
use super::home::Home;
use super::quit;
use super::settings::Settings;
use crate::base::{BoxError, Screenshot};
use crate::draw::{FrameBuilder, FrameStats, RenderError, Staging};
use crate::input::Key;
use crate::render::RendererKind;
use crate::text::Message;

/// Whether the program can set its window's size, and turn vsync off.
pub const IS_ADJUSTABLE: bool = !platform::IS_PAGE;

/// What holds for the whole of a run. The window's size and mode come from the player's settings.
pub struct WindowOptions {
    pub title: String,
    /// With none, it is the GPU if the machine has one.
    pub renderer: Option<RendererKind>,
    /// The run ends with a screenshot.
    pub keeps_last_frame: bool,
    pub home: Home,
}

impl WindowOptions {
    pub fn new(title: &str, home: Home) -> Self {
        Self { title: title.into(), renderer: None, keeps_last_frame: false, home }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: no display was found (`play --headless` needs none)")]
    NoDisplay,
    #[error("cannot open a window: {0}")]
    Open(#[from] winit::error::OsError),
    /// Softbuffer's own error cannot be sent between threads.
    #[error("cannot draw in the window: {0}")]
    Software(String),
    #[error(transparent)]
    Render(#[from] RenderError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// What the window needs to know of the moment that its program is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProgramStatus {
    /// It is only waiting for the player, and so needs few frames while they are elsewhere.
    pub is_waiting: bool,
    /// Letter keys should type, and not act.
    pub wants_text: bool,
    /// How much of the left of the picture a menu covers, in the menus' pixels.
    pub menu_width: f32,
    /// It is timing its frames, so it has the faster GPU, no vsync and no cap, whatever the settings say.
    pub is_uncapped: bool,
}

/// What a window shows: the front end with its game, or the showcase.
///
/// A program that has no menus leaves the methods that have defaults as they are.
pub trait Program {
    /// `elapsed` is the time since the last frame.
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError>;

    /// Offers the renderer's upload memory, just before a frame that will be presented is drawn.
    fn set_staging(&mut self, _staging: Staging) {}

    /// Draws the world and any menus, and returns the frame for the window to add to and present.
    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder;

    /// The frame is on its way to the screen, so work that is done now does not delay it.
    fn frame_shown(&mut self, _stats: &FrameStats, _adapter: &str) {}

    /// The window follows changes to these.
    fn settings(&self) -> &Settings;

    /// Whether a key is pressed in play, and so must be no shortcut of the window's.
    fn is_for_play(&self, key: Key) -> bool {
        self.settings().keys.is_for_play(key)
    }

    /// Something to show the player for a few seconds.
    fn take_notice(&mut self) -> Option<Message>;

    fn status(&self) -> ProgramStatus {
        ProgramStatus::default()
    }

    /// The window has lost the focus, or a pad was unplugged.
    fn player_left(&mut self) {}

    /// The system may now end the program with no further word, so it should store what it can.
    fn store_progress(&mut self) {}

    fn fullscreen_switched(&mut self, _is_fullscreen: bool) {}

    /// The studio's key was pressed.
    fn toggle_studio(&mut self) {}

    /// A file or a folder was dropped on the window.
    fn open_path(&mut self, _path: PathBuf) {}
}

/// How a run ended: with the last frame if that was asked for, or with what went wrong.
pub type Outcome = Result<Option<Screenshot>, BoxError>;

/// A connection to the desktop.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn connect() -> Result<Self, WindowError> {
        match EventLoop::new() {
            Ok(events) => Ok(Self(events)),
            Err(cause) => {
                log::debug!("{cause}");
                Err(WindowError::NoDisplay)
            }
        }
    }

    /// Runs the program until it quits, the window is closed or the system asks, and then calls `finish`.
    ///
    /// Whatever must be saved belongs in `finish`: in a page, and after Cmd+Q on macOS, this function never returns.
    pub fn run<P: Program, E: fmt::Display>(
        self,
        options: WindowOptions,
        program: P,
        finish: impl FnOnce(P, Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        let _signals = quit::Guard::acquire();
        Lifecycle::run(self.0, Shell::new(options, program), finish)
    }
}

/// As [`Display::run`]. With no display, that is the outcome that `finish` gets.
pub fn run<P: Program, E: fmt::Display>(
    options: WindowOptions,
    program: P,
    finish: impl FnOnce(P, Outcome) -> Result<(), E>,
) -> Result<(), E> {
    match Display::connect() {
        Ok(display) => display.run(options, program, finish),
        Err(error) => finish(program, Err(error.into())),
    }
}
