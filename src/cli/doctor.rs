use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::audio::{SoundBank, Speakers};
use crate::draw::Renderer;
use crate::input::MappingOrigin;
use crate::render::gpu::{GpuRenderer, TargetEncoding};
use crate::runtime::window::{self, InputBuffer, Pads};
use crate::runtime::{Home, Settings, SettingsFile, library, terminal};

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
        let loaded = SettingsFile::new(&home).load();
        let (settings, complaint) = (loaded.settings, loaded.mistakes);
        let (system, machine) = (std::env::consts::OS, std::env::consts::ARCH);
        show("palcade", format_args!("{} on {system} {machine}", env!("CARGO_PKG_VERSION")))?;
        show("display", window::connect().map_or("none; `play --headless` needs none", |_| "found"))?;
        let gpu = GpuRenderer::with_power(TargetEncoding::Plain, settings.picture.power());
        show("adapter", gpu.map_or_else(|error| error.to_string(), |gpu| gpu.adapter()))?;
        show("sound", Speakers::describe().unwrap_or_else(|cause| format!("none: {cause}")))?;
        let has_font = matches!(settings.sound.bank.load(), SoundBank::Font(_));
        show("music", if has_font { "a SoundFont" } else { "the built-in instruments" })?;

        show_pads(&home, &settings)?;
        show("settings", complaint.unwrap_or_else(|| home.settings().display().to_string()))?;
        let folders = [
            ("saves", home.saves("")),
            ("mods", home.mods("")),
            ("palettes", home.palettes()),
            ("screenshots", home.screenshots()),
        ];
        folders.iter().try_for_each(|(what, folder)| show(what, folder.display()))?;
        library::search(&home, &settings.games.folders, |game| {
            let place = if game.is_built_in() { "built in".into() } else { game.path.display().to_string() };
            show("game", format_args!("{}: {place}", library::title_of(&game.id))).is_ok()
        });
        for error in settings.games.folders.iter().filter_map(|folder| library::Found::at(folder).err()) {
            show("not a game", error)?;
        }
        Ok(())
    }
}

fn show_pads(home: &Home, settings: &Settings) -> Result<()> {
    let mut pads = Pads::open(home);
    if !cfg!(target_os = "linux") {
        std::thread::sleep(PAD_DISCOVERY);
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
