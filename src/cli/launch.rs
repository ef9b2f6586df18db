//! `palcade` by itself: the launcher, or with no display a demonstration.

use std::io::Write;
use std::path::Path;

use anyhow::{Error, Result};

use super::launcher::LauncherWindow;
use super::play::OFFSCREEN_SIZE;
use crate::audio::Speakers;
use crate::formats::png;
use crate::import::{self, DEFAULT_GAME, Location};
use crate::render::software::SoftwareRenderer;
use crate::runtime::playthrough::{ReplayInput, StartOptions};
use crate::runtime::saves::SaveAccess;
use crate::runtime::window::{Display, Program, WindowOptions};
use crate::runtime::{Home, Playthrough, headless, terminal};
use crate::vfs::storage;

const DEMO_TICKS: u64 = 420;

/// `dropped` is opened as if it had been dropped on the window.
pub fn run(dropped: Option<&Path>) -> Result<()> {
    let home = Home::find();
    let display = match Display::connect() {
        Ok(display) => display,
        Err(_) if dropped.is_none() => return demonstrate(&home),
        Err(error) => return Err(error.into()),
    };
    let mut frontend = LauncherWindow::new(home.clone(), Speakers::new).map_err(Error::from_boxed)?;
    if let Some(path) = dropped {
        frontend.open_path(path.into());
    }
    display.run(WindowOptions::new("palcade", home), frontend, |mut frontend, outcome| {
        frontend.save_on_leaving();
        outcome.map(drop).map_err(Error::from_boxed)
    })
}

/// Plays a little of the built-in platformer, with no GPU needed, and writes its picture.
fn demonstrate(home: &Home) -> Result<()> {
    let mut out = terminal::out();
    writeln!(out, "No display was found, so Saltwind is playing itself off screen.")?;

    let demo = import::demo();
    let options = StartOptions {
        location: Location::at(DEFAULT_GAME),
        header: demo.header,
        home: home.clone(),
        saves: SaveAccess::ReadOnly,
    };
    let mut playthrough = Playthrough::start(options).map_err(Error::from_boxed)?;
    playthrough.replay = Some(ReplayInput::of(demo.holds));
    playthrough.session.tick_limit = Some(DEMO_TICKS);
    headless::run(&mut playthrough).map_err(Error::from_boxed)?;

    let picture =
        headless::screenshot(&mut playthrough.session, OFFSCREEN_SIZE, &mut SoftwareRenderer::default())?;
    let path = home.screenshots().join("demo.png");
    storage::write(&path, &png::encode(&picture)?)?;
    writeln!(out, "Its picture is in {}", path.display())?;
    writeln!(out, "`palcade --help` lists what else works without a display.")?;
    Ok(())
}
