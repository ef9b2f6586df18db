//! Plays with no window and no sound device, as fast as it goes.

use glam::UVec2;

use super::feed::Fed;
use super::{Error, Feed, RendererKind, Session, Stage};
use crate::base::Screenshot;
use crate::game::Actions;

/// With no feed, the session needs a tick limit.
pub fn run(session: &mut Session, mut feed: Option<Feed>, stage: &mut Stage) -> Result<(), Error> {
    while !session.is_over() {
        match &mut feed {
            Some(feed) => {
                if feed.play(session, stage, true)? == Fed::Ended {
                    break;
                }
            }
            None => session.step(Actions::NONE, None, stage)?,
        }
    }
    Ok(())
}

pub fn screenshot(
    session: &mut Session,
    stage: &mut Stage,
    size: UVec2,
    kind: RendererKind,
) -> Result<Screenshot, Error> {
    let mut renderer = kind.offscreen()?;
    session.draw(size, 1.0, stage);
    renderer.render(&stage.finish())?;
    Ok(renderer.screenshot()?)
}
