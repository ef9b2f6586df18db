//! Plays with no window and no sound device, as fast as it goes.

use std::path::PathBuf;

use glam::UVec2;

use super::feed::Fed;
use super::{Error, Feed, Home, RendererKind, Session, Stage, home, library, quit};
use crate::base::Screenshot;
use crate::formats::png;
use crate::import::Location;
use crate::input::Actions;

const DEMO_TICKS: u64 = 420;

/// With no feed, the session needs a tick limit. It stops early if the system asks the program to end.
pub fn run(session: &mut Session, mut feed: Option<Feed>, stage: &mut Stage) -> Result<(), Error> {
    while !session.is_over() && !quit::is_requested() {
        match &mut feed {
            Some(feed) => {
                if feed.play(session, stage, true)? == Fed::Ended {
                    break;
                }
            }
            None => session.step(Actions::empty(), None, stage)?,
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

/// Plays a little of the built-in platformer, with no GPU needed, and returns where its picture is.
pub fn demonstrate(home: &Home, size: UVec2, stage: &mut Stage) -> Result<PathBuf, Error> {
    let demo = library::demo();
    let location = Location { game: library::BUILT_IN[0].into(), ..Location::default() };
    let mut session = Session::start(location, demo.header, home, true, stage)?;
    session.tick_limit = Some(DEMO_TICKS);
    run(&mut session, Some(Feed::of(demo.holds)), stage)?;
    let path = home.screenshots().join("demo.png");
    home::replace(&path, &png::encode(&screenshot(&mut session, stage, size, RendererKind::Software)?)?)?;
    Ok(path)
}
