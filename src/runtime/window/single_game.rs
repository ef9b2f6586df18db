//! One game in a window, with no menus around it.

use std::time::Duration;

use glam::UVec2;

use super::{Flow, Program};
use crate::base::BoxError;
use crate::draw::FrameBuilder;
use crate::game::Game;
use crate::runtime::{Devices, GameLoop, RunMode, Session, Settings, Stop};
use crate::text::Message;

pub struct SingleGame<G: Game> {
    pub session: Session<G>,
    pub game_loop: GameLoop,
}

impl<G: Game> Program for SingleGame<G> {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        Ok(match self.game_loop.advance(&mut self.session, RunMode::PLAYING, elapsed, devices)? {
            None | Some(Stop::PauseAsked) => Flow::Continue,
            Some(Stop::GameQuit | Stop::Finished) => Flow::Quit,
        })
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        self.game_loop.draw(&mut self.session, output);
        &mut self.session.frame
    }

    fn settings(&self) -> &Settings {
        self.game_loop.settings()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.session.notices.take()
    }
}
