//! A stage as a game, which gives it real time, particles and the looks.

use std::time::Duration;

use glam::UVec2;

use super::stages::{Moment, Stage};
use crate::audio::Speakers;
use crate::base::{BoxError, Palette, TICKS_PER_SECOND};
use crate::cli::bench::scenes::SIZE;
use crate::draw::{Atlas, DrawList, FrameBuilder, Layout, Staging};
use crate::game::{Cue, DrawOptions, Framing, Game};
use crate::input::Input;
use crate::runtime::{Devices, GameLoop, RunMode, Session, Settings};
use crate::text::Message;

/// The time starts again after an hour, beyond which a float is too coarse for smooth motion.
const TICKS_IN_ROUND: u32 = 3600 * TICKS_PER_SECOND;
const TICKS_A_LOOK: u32 = TICKS_PER_SECOND;
const CALM_TICKS_A_LOOK: u32 = 4 * TICKS_PER_SECOND;

pub struct StageSession {
    session: Session<StageGame>,
    game_loop: GameLoop,
    /// The next advance reports it, since drawing cannot fail.
    failure: Option<BoxError>,
}

impl StageSession {
    /// The player's filter and palette are left out, so that results compare.
    pub fn new(stage: Box<dyn Stage>, atlas: Atlas, count: u32, calm: bool) -> Self {
        let mut session = Session::new(Box::new(StageGame { stage, count, ticks: 0, calm }), atlas);
        let game_loop = GameLoop::real_time(Settings::default(), Speakers::silent(), &mut session);
        Self { session, game_loop, failure: None }
    }

    pub fn advance(&mut self, count: u32, elapsed: Duration) -> Result<(), BoxError> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        self.session.game.count = count;
        self.game_loop.advance(&mut self.session, RunMode::PLAYING, elapsed, &mut Devices::default())?;
        if self.session.game.stage.changes_looks() {
            self.change_look();
        }
        Ok(())
    }

    fn change_look(&mut self) {
        let Session { game, palettes, .. } = &mut self.session;
        let step = game.ticks / if game.calm { CALM_TICKS_A_LOOK } else { TICKS_A_LOOK };
        // The first source is the game's own colours, and the rest are the looks.
        let look = 1 + step as usize % (palettes.sources().len() - 1);
        if look != palettes.position() {
            palettes.select(look);
        }
    }

    pub fn look(&self) -> Option<Message> {
        let source = self.session.palettes.source();
        (!source.is_own()).then(|| source.title())
    }

    pub fn draw(&mut self, output: UVec2, staging: Option<Staging>) -> &mut FrameBuilder {
        let Session { game, frame, .. } = &mut self.session;
        if let Err(error) = game.stage.prepare(game.count, output, frame) {
            self.failure = Some(error);
        }
        frame.list.set_staging(staging);
        self.game_loop.draw(&mut self.session, output);
        &mut self.session.frame
    }
}

struct StageGame {
    stage: Box<dyn Stage>,
    count: u32,
    ticks: u32,
    calm: bool,
}

impl Game for StageGame {
    fn id(&self) -> &str {
        "showcase"
    }

    fn tick(&mut self, _: Input, _: &mut Vec<Cue>) {
        self.ticks = (self.ticks + 1) % TICKS_IN_ROUND;
    }

    fn draw(&self, DrawOptions { blend, .. }: DrawOptions, out: &mut DrawList) {
        let seconds = (self.ticks as f32 + blend) / TICKS_PER_SECOND as f32;
        self.stage.draw(Moment { count: self.count, seconds, blend, calm: self.calm }, out);
    }

    fn palette(&self) -> Palette {
        self.stage.palette()
    }

    fn framing(&self) -> Framing {
        Framing::of_view(SIZE)
    }

    fn layout(&self, output: UVec2) -> Option<Layout> {
        Some(self.stage.layout(output))
    }
}
