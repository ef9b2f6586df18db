//! Runs an [`App`] on the engine's loop with no window, for tests.

mod input;

use std::time::Duration;

use glam::UVec2;
use input::VirtualPad;
pub use input::VirtualPlayer;

use super::app_run::AppRun;
use super::{App, Audio, Error, Store};
use crate::base::{Palette, Screenshot};
use crate::draw::{Emitter, Layout};
use crate::game::{Cue, Game};
use crate::input::MAX_PLAYERS;
use crate::render::software::SoftwareRenderer;
use crate::runtime::{Devices, GameLoop, RunMode, Stop, headless};

/// A game under test. It runs on the same loop as in a window, and needs no display, GPU or sound device.
///
/// [`Setup::headless`](super::Setup::headless) starts one, and its page has an example. What is held stays held
/// until it is released.
pub struct Headless<A: App> {
    run: AppRun<A>,
    game_loop: GameLoop,
    devices: Devices,
    pads: [Option<VirtualPad>; MAX_PLAYERS],
    was_menu_down: bool,
    /// The tick, counted from 1, before which a player last opened the menu.
    menu_tick: Option<u64>,
    is_over: bool,
    notices: Vec<String>,
}

/// A shake that a game has asked of a pad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// Whose pad it is for.
    pub player: usize,
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub ticks: u16,
}

/// Running it.
impl<A: App> Headless<A> {
    pub(super) fn new(run: AppRun<A>) -> Self {
        let mut headless = Self {
            run,
            game_loop: GameLoop::unpaced(),
            devices: Devices::default(),
            pads: Default::default(),
            was_menu_down: false,
            menu_tick: None,
            is_over: false,
            notices: Vec::new(),
        };
        headless.keep_notices();
        headless
    }

    /// Plays this many ticks, or fewer if the game quits or its replay ends.
    ///
    /// # Errors
    /// If the game [fails](super::Tick::fail), or its particles are refused.
    pub fn run(&mut self, ticks: u64) -> Result<(), Error> {
        self.play(ticks, |_| false).map(drop)
    }

    /// Plays until something is true after a tick, such as `|game| game.app().score > 0`.
    ///
    /// # Errors
    /// If it is not true within `most_ticks`, or as for [`Self::run`].
    pub fn run_until(&mut self, most_ticks: u64, is_done: impl FnMut(&Self) -> bool) -> Result<(), Error> {
        if self.play(most_ticks, is_done)? {
            return Ok(());
        }
        Err(format!("what was waited for did not come within {most_ticks} ticks").into())
    }

    /// Returns whether `is_done` ended it.
    fn play(&mut self, most_ticks: u64, mut is_done: impl FnMut(&Self) -> bool) -> Result<bool, Error> {
        for _ in 0..most_ticks {
            if self.is_over {
                break;
            }
            let stop =
                self.game_loop.advance(&mut self.run, RunMode::PLAYING, Duration::ZERO, &mut self.devices)?;
            self.is_over = matches!(stop, Some(Stop::GameQuit | Stop::Finished));
            self.keep_notices();
            if is_done(self) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn keep_notices(&mut self) {
        if let Some(notices) = self.run.session.notices.take() {
            self.notices.extend(notices.to_string().lines().map(String::from));
        }
    }
}

/// What it has done.
impl<A: App> Headless<A> {
    /// The game.
    pub fn app(&self) -> &A {
        &self.run.session.game.app
    }

    /// The game, for a test that sets a scene.
    pub fn app_mut(&mut self) -> &mut A {
        &mut self.run.session.game.app
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.run.tick().count
    }

    /// Whether the game has quit, or its replay has ended.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The sounds of the last tick, and the music.
    pub fn audio(&self) -> &Audio {
        &self.run.tick().audio
    }

    /// Those that the last tick started.
    pub fn emitters(&self) -> Vec<Emitter> {
        let cues = self.run.session.cues().iter();
        cues.filter_map(|cue| if let Cue::Particles(emitter) = cue { Some(*emitter) } else { None }).collect()
    }

    /// Those that the last tick asked for.
    pub fn rumbles(&self) -> Vec<Rumble> {
        let rumble_of = |cue: &Cue| match *cue {
            Cue::Rumble { player: Some(player), percent, ticks } => {
                Some(Rumble { player, strength: f32::from(percent) / 100.0, ticks })
            }
            _ => None,
        };
        self.run.session.cues().iter().filter_map(rumble_of).collect()
    }

    /// Whether a window would have opened the engine's menu at the last tick, for Escape, Start or
    /// [`Tick::open_menu`](super::Tick::open_menu). Here the game goes on.
    pub fn asked_for_menu(&self) -> bool {
        self.menu_tick == Some(self.ticks())
            || self.run.session.cues().iter().any(|cue| matches!(cue, Cue::Pause))
    }

    /// What the game has stored. It is only in memory.
    pub fn store(&self) -> &Store {
        &self.run.tick().store
    }

    /// Every notice that a window would have shown, such as that a picture has colours which the palette lacks.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The text of a replay of all the ticks so far.
    pub fn recording(&self) -> String {
        self.run.recorder.to_string()
    }

    /// The picture of the last tick, with one pixel for each game pixel. The software renderer draws it.
    ///
    /// # Errors
    /// If the frame goes past one of the draw list's limits.
    pub fn screenshot(&mut self) -> Result<Screenshot, Error> {
        self.screenshot_at(self.view())
    }

    /// As [`Self::screenshot`], as a window of this size would show it.
    ///
    /// # Errors
    /// If the frame goes past one of the draw list's limits.
    pub fn screenshot_at(&mut self, size: UVec2) -> Result<Screenshot, Error> {
        let screenshot = headless::screenshot(&mut self.run.session, size, &mut SoftwareRenderer::default());
        self.run.pass_on_notices();
        self.keep_notices();
        // The mouse is placed by the last frame's layout, and is given here in game pixels.
        let layout = Layout::unscaled(self.view());
        self.run.session.frame.list.begin(layout, &Palette::default());
        Ok(screenshot?)
    }

    fn view(&self) -> UVec2 {
        self.run.session.game.framing().classic
    }
}
