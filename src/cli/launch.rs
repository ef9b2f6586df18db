//! `palcade` by itself.

use std::io::Write;
use std::path::Path;

use anyhow::{Error, Result};

use super::play::OFFSCREEN_SIZE;
use crate::audio::Speakers;
use crate::frontend::Player;
use crate::runtime::window::{self, NoDisplay, Program, Request, WindowOptions};
use crate::runtime::{Home, Stage, headless, terminal};

/// `dropped` is opened as if it had been dropped on the window.
pub fn run(dropped: Option<&Path>) -> Result<()> {
    let (home, mut stage, mut complaint) = (Home::find(), Stage::default(), None);
    let display = match window::connect() {
        Ok(display) => display,
        Err(NoDisplay) if dropped.is_none() => return demonstrate(&home, &mut stage),
        Err(error) => return Err(error.into()),
    };
    let settings = home.settle_in(&mut complaint);
    let speakers = Speakers::new(settings.sound.bank.clone());
    let mut player =
        Player::with_launcher(home.clone(), settings, speakers, &mut stage).map_err(Error::from_boxed)?;
    player.session.notice = complaint;
    player.wear_usual_palette();
    dropped.inspect(|path| player.obey(Request::Open(path.into()), &mut stage));
    display.run(WindowOptions::new("palcade", home), player, &mut stage, |mut player, outcome, stage| {
        player.part(stage);
        outcome.map(drop).map_err(Error::from_boxed)
    })
}

fn demonstrate(home: &Home, stage: &mut Stage) -> Result<()> {
    let mut out = terminal::out();
    writeln!(out, "No display was found, so Saltwind is playing itself off screen.")?;
    let path = headless::demonstrate(home, OFFSCREEN_SIZE, stage).map_err(Error::from_boxed)?;
    Ok(writeln!(
        out,
        "Its picture is in {}\n`palcade --help` lists what else works without a display.",
        path.display()
    )?)
}
