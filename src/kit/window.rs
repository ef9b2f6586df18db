use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use glam::UVec2;

use super::{App, Error, Rpg, Tick};
use crate::audio::Speakers;
use crate::frontend::Player;
use crate::runtime::window::{self, Desk, Flow, Program, WindowOptions};
use crate::runtime::{Accumulator, Home, Session, Settings, SettingsFile, Stage};

use crate::draw::{Atlas, Layout, Scaling};
use crate::game::Cue;
use crate::game::replay::ReplayHeader;
use crate::input::Action;
use crate::rpg::Adventure;

/// Plays an [`App`] in a window that shows `view` game pixels, until it is closed or Escape is pressed.
/// `start` puts the game's images in the atlas. Keys and pads are bound as in the player's settings.
///
/// # Errors
/// If `start` fails, or there is no display.
pub fn run<A: App>(
    title: &str,
    view: UVec2,
    start: impl FnOnce(&mut Atlas) -> Result<A, Error>,
) -> Result<(), Error> {
    let (home, mut stage) = (Home::find(), Stage::default());
    let (app, settings) = (start(&mut stage.atlas)?, SettingsFile::new(&home).load().settings);
    let speakers = Speakers::new(settings.sound.bank.clone());
    let host = Host { app, view, settings, speakers, tick: Tick::default(), clock: Accumulator::default() };
    window::run(WindowOptions::new(title, home), host, &mut stage, |_, outcome, _| outcome.map(drop))
}

impl Rpg {
    /// Plays it in a window, with the engine's menus, saves and settings.
    ///
    /// # Errors
    /// If there is no display.
    pub fn play(self) -> Result<(), Error> {
        let (home, mut stage, seed) = (Home::find(), Stage::default(), RandomState::new().hash_one(()));
        let title = self.source.content().style.title.english().to_owned();
        let open =
            |_: &_, start: &_, atlas: &mut _| Ok(Box::new(Adventure::start(self.source, start, atlas)?) as _);
        let header = ReplayHeader { seed: Some(seed), ..ReplayHeader::default() };
        let mut session = Session::start_by(open, self.location, header, &home, false, &mut stage)?;
        let settings = home.settle_in(&mut session.notice);
        let speakers = Speakers::new(settings.sound.bank.clone());
        let mut player = Player::new(session, None, home.clone(), settings, speakers);
        player.wear_usual_palette();
        window::run(WindowOptions::new(&title, home), player, &mut stage, |mut player, outcome, stage| {
            player.part(stage);
            outcome.map(drop)
        })
    }
}

struct Host<A> {
    app: A,
    view: UVec2,
    settings: Settings,
    speakers: Speakers,
    tick: Tick,
    clock: Accumulator,
}

impl<A: App> Program for Host<A> {
    fn advance(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error> {
        self.clock.add(elapsed);
        while self.clock.take_step() {
            self.tick.input = self.tick.input.then(desk.controls.take_actions());
            if self.tick.input.pressed(Action::Menu) {
                return Ok(Flow::Quit);
            }
            self.app.tick(&mut self.tick);
            stage.particles.tick();
            for cue in self.tick.cues.drain(..) {
                match cue {
                    Cue::Particles(emitter) => stage.particles.emit(&emitter),
                    Cue::SceneChanged => stage.particles.clear(),
                    _ => self.speakers.cue(&cue),
                }
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, output: UVec2, stage: &mut Stage) {
        stage.list.begin(Layout::new(output, self.view, Scaling::Fit), &self.app.palette());
        self.app.draw(self.clock.blend(), &mut stage.list);
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }
}
