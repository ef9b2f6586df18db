//! `palcade doctor`: what palcade finds on this machine.

use std::env::consts::{ARCH, OS};
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::audio::{SoundBank, Speakers};
use crate::base::time;
use crate::draw::Renderer;
use crate::frontend::search_places;
use crate::import::{self, FoundGame};
use crate::input::{InputBuffer, MappingOrigin};
use crate::render::gpu::{GpuRenderer, TargetEncoding};
use crate::runtime::pads::Pads;
use crate::runtime::settings::LoadedSettings;
use crate::runtime::window;
use crate::runtime::{Home, Settings, SettingsFile, terminal};

/// Windows and macOS announce the pads that are already plugged in one by one.
const PAD_DISCOVERY: Duration = Duration::from_millis(500);
const NO_PADS: &str =
    if cfg!(target_os = "linux") { "none (a pad needs read access to /dev/input/event*)" } else { "none" };

/// Show the adapter, sound device, pads, folders and games that palcade finds
#[derive(clap::Args)]
pub struct Doctor;

impl Doctor {
    /// Whatever is missing is a finding, not a failure.
    pub fn run(self) -> Result<()> {
        let home = Home::find();
        let LoadedSettings { settings, mistakes } = SettingsFile::new(&home).load();
        show("palcade", format_args!("{} on {OS} {ARCH}", env!("CARGO_PKG_VERSION")))?;
        show_picture_and_sound(&settings)?;
        show_pads(&home, &settings)?;
        show("settings", mistakes.unwrap_or_else(|| home.settings().display().to_string()))?;
        show("saves", home.saves().display())?;
        show("mods", home.mods().display())?;
        show("palettes", home.palettes().display())?;
        show("screenshots", home.screenshots().display())?;
        show_games(&home, &settings)
    }
}

fn show_picture_and_sound(settings: &Settings) -> Result<()> {
    let has_display = window::Display::connect().is_ok();
    show("display", if has_display { "found" } else { "none; `play --headless` needs none" })?;
    match GpuRenderer::with_power(TargetEncoding::Plain, settings.picture.power()) {
        Ok(gpu) => show("adapter", gpu.adapter())?,
        Err(error) => show("adapter", error)?,
    }
    show("sound", Speakers::describe().unwrap_or_else(|cause| format!("none: {cause}")))?;
    match settings.sound.bank.load() {
        SoundBank::Font(_) => show("music", "a SoundFont"),
        SoundBank::BuiltIn => show("music", "the built-in instruments"),
    }
}

fn show_games(home: &Home, settings: &Settings) -> Result<()> {
    search_places(home, settings).search(|game| {
        let place = if game.is_built_in() { "built in".into() } else { game.path.display().to_string() };
        show("game", format_args!("{}: {place}", import::title_of(&game.id))).is_ok()
    });
    for folder in &settings.games.folders {
        if let Err(error) = FoundGame::at(folder) {
            show("not a game", error)?;
        }
    }
    Ok(())
}

fn show_pads(home: &Home, settings: &Settings) -> Result<()> {
    let mut pads = Pads::open(home);
    if !cfg!(target_os = "linux") {
        time::sleep(PAD_DISCOVERY);
    }
    pads.poll(settings, &mut InputBuffer::default());
    for pad in pads.identities() {
        let mapping = match pad.mapping {
            Some(MappingOrigin::Player) => "your mapping",
            Some(MappingOrigin::Listed) => "a listed mapping",
            Some(MappingOrigin::SameModel) => "the mapping of another version",
            None => "no mapping but the system's",
        };
        show("pad", format_args!("{} ({:?} layout, {}), with {mapping}", pad.name, pad.family, pad.uuid))?;
    }
    if pads.identities().next().is_none() {
        show("pad", NO_PADS)?;
    }
    for name in pads.hidden() {
        show("hidden pad", format_args!("{}, by SDL_GAMECONTROLLER_IGNORE_DEVICES", name.escape_debug()))?;
    }
    for complaint in pads.errors() {
        show("pad mapping", complaint)?;
    }
    Ok(())
}

fn show(what: &str, finding: impl Display) -> Result<()> {
    Ok(writeln!(terminal::out(), "{what:12} {finding}")?)
}
