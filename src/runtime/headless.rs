//! Plays with no window and no sound device, as fast as it goes.

use std::time::Duration;

use glam::UVec2;

use super::devices::Devices;
use super::game_loop::{GameLoop, Playable, RunMode, Stop};
use super::notices::EFFECTS_LEFT_OUT;
use super::quit;
use super::session::Session;
use crate::base::{BoxError, Screenshot};
use crate::draw::{RenderError, Renderer};
use crate::game::Game;

/// Runs until the replay ends, the tick limit is reached, the game quits or the system asks.
pub fn run(playable: &mut impl Playable) -> Result<(), BoxError> {
    let mut game_loop = GameLoop::unpaced();
    let mut devices = Devices::default();
    while !quit::is_requested() {
        // No time passes, so a change of palette shows at once.
        match game_loop.advance(playable, RunMode::PLAYING, Duration::ZERO, &mut devices)? {
            None | Some(Stop::PauseAsked) => {}
            Some(Stop::GameQuit | Stop::Finished) => break,
        }
    }
    Ok(())
}

/// The picture of the last tick.
pub fn screenshot(
    session: &mut Session<impl Game + ?Sized>,
    size: UVec2,
    renderer: &mut dyn Renderer,
) -> Result<Screenshot, RenderError> {
    session.draw(size, 1.0);
    if renderer.render(&session.frame.finish())?.effects_left_out > 0 {
        log::warn!("{EFFECTS_LEFT_OUT}");
    }
    renderer.screenshot()
}
