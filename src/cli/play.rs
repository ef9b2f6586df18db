//! `palcade play`: one game, in a window or off screen.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Error, Result};
use glam::UVec2;

use super::options::{self, GameOptions};
use super::outputs::{self, write_file, write_png};
use super::wrong_usage;
use crate::audio::{BankChoice, SoundBank, Speakers};
use crate::frontend::{self, Frontend};
use crate::game::replay::{Replay, ReplayHeader};
use crate::import;
use crate::render::RendererKind;
use crate::runtime::palettes::{Fit, Palettes};
use crate::runtime::playthrough::{ReplayInput, ReplayMismatch, StartOptions, WavRecorder};
use crate::runtime::saves::SaveAccess;
use crate::runtime::settings::{FilterSetting, Percent, PictureSettings, ViewSetting, WindowSize};
use crate::runtime::window::{self, Outcome, WindowOptions};
use crate::runtime::{Home, Playthrough, SettingsFile, ShaderFile, check_outputs, entropy, headless, quit};
use crate::vfs::FileError;
use crate::vfs::storage::{self, OutputFile};

pub const OFFSCREEN_SIZE: UVec2 = UVec2::new(1920, 1080);
const EXAMPLES: &str = "Examples:
  palcade play saltwind --level 2
  palcade play ~/Games/Claw --palette sweetie-16.hex
  palcade play Castle.wwd --data ~/Games/Claw
  palcade play saltwind --record run.replay
  palcade play saltwind --headless --replay run.replay --screenshot end.png";

/// Play a game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    game: GameOptions,
    /// The level to start in
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Start a new role-playing game with this hero
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["level", "load"])]
    name: Option<String>,
    /// A save to start from: quick, auto, a to f, a number, or auto1 and so on for earlier runs
    #[arg(long, value_name = "SLOT", conflicts_with = "level", value_parser = slot)]
    load: Option<String>,
    /// The random seed [default: 0 off screen, and otherwise any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take no harm from enemies, shots or hazards; death tiles still kill
    #[arg(long)]
    invulnerable: bool,

    /// Recolour the game; give several to step through them in play
    #[arg(long = "palette", value_name = "FILE", help_heading = "Picture and sound")]
    palettes: Vec<PathBuf>,
    /// How a palette takes the place of the game's own; in a window the choice is kept [default: auto]
    #[arg(long, value_name = "FIT", value_parser = options::fit(), help_heading = "Picture and sound")]
    fit: Option<Fit>,
    /// The output's size [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "Picture and sound")]
    size: Option<UVec2>,
    /// Fill the screen
    #[arg(long, help_heading = "Picture and sound")]
    fullscreen: bool,
    /// How many game pixels are in view; it never changes the game
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "Picture and sound")]
    view: Option<UVec2>,
    /// What game pixels look like [default: pixels off screen, and otherwise the setting]
    #[arg(long, value_parser = options::filter(), help_heading = "Picture and sound")]
    filter: Option<FilterSetting>,
    /// How plain the CRT's beam, mask and glow are, from 0 to 100 [default: 70]
    #[arg(long, value_name = "N", value_parser = options::percent(), help_heading = "Picture and sound")]
    crt_strength: Option<Percent>,
    /// How far the CRT's glass bulges, from 0 to 100 [default: 0]
    #[arg(long, value_name = "N", value_parser = options::percent(), help_heading = "Picture and sound")]
    crt_curvature: Option<Percent>,
    /// A pass of your own after the filter, which is reloaded when it is saved
    #[arg(long, value_name = "FILE.wgsl", help_heading = "Picture and sound")]
    shader: Option<PathBuf>,
    /// The original view and look, with no added effects, smoothing, filter or shader
    #[arg(long, help_heading = "Picture and sound")]
    classic: bool,
    /// [default: gpu, but software for a window on a machine with no GPU]
    #[arg(long, value_parser = options::renderer(), help_heading = "Picture and sound")]
    renderer: Option<RendererKind>,
    /// Instruments for the music [default: the system's, or the built-in ones]
    #[arg(long, value_name = "FILE.sf2", help_heading = "Picture and sound")]
    soundfont: Option<PathBuf>,

    /// Write the inputs to a replay
    #[arg(long, value_name = "FILE", help_heading = "Replays and tools")]
    record: Option<PathBuf>,
    /// Play a replay's inputs; - reads standard input a line at a time
    #[arg(long, value_name = "FILE", help_heading = "Replays and tools")]
    replay: Option<PathBuf>,
    /// No window or sound device, and as fast as it goes
    #[arg(long, help_heading = "Replays and tools")]
    headless: bool,
    /// Stop after this many ticks of 1/60 s
    #[arg(long, value_name = "N", help_heading = "Replays and tools")]
    ticks: Option<u64>,
    /// Write the last frame
    #[arg(long, value_name = "FILE.png", help_heading = "Replays and tools")]
    screenshot: Option<PathBuf>,
    /// Write everything that was heard
    #[arg(long, value_name = "FILE.wav", help_heading = "Replays and tools")]
    audio_out: Option<PathBuf>,
    /// Write the final state as JSON; with --replay -, - prints it after each line
    #[arg(long, value_name = "FILE", help_heading = "Replays and tools")]
    state: Option<PathBuf>,
}

fn slot(name: &str) -> Result<String, &'static str> {
    let is_plain = !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric());
    if is_plain {
        Ok(name.to_ascii_lowercase())
    } else {
        Err("a slot is `quick`, `auto`, a letter or a number")
    }
}

/// A dash stands for standard input or output.
fn is_dash(path: Option<&PathBuf>) -> bool {
    path.is_some_and(|path| path == "-")
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.headless && self.replay.is_none() && self.ticks.is_none() {
            wrong_usage("--headless needs --replay or --ticks, or it would never end");
        }
        let (recorded, replay) = self.open_replay()?;
        let home = Home::find();
        let _signals = quit::Guard::acquire();
        let mut playthrough = self.start(recorded, &home)?;
        playthrough.replay = replay;
        if self.headless { self.play_off_screen(playthrough) } else { self.play_in_window(playthrough, home) }
    }

    fn replays_stdin(&self) -> bool {
        is_dash(self.replay.as_ref())
    }

    fn replay_file(&self) -> Option<&Path> {
        if self.replays_stdin() { None } else { self.replay.as_deref() }
    }

    fn prints_state(&self) -> bool {
        is_dash(self.state.as_ref())
    }

    fn state_file(&self) -> Option<&Path> {
        if self.prints_state() { None } else { self.state.as_deref() }
    }

    fn is_live(&self) -> bool {
        !self.headless && self.replay.is_none()
    }

    /// The header of a replay on standard input comes later, with its lines.
    fn open_replay(&self) -> Result<(ReplayHeader, Option<ReplayInput>)> {
        if self.replays_stdin() {
            // A window must go on drawing while it waits for a line.
            let timeout = if self.headless { quit::POLL_INTERVAL } else { Duration::ZERO };
            let input = ReplayInput::from_stdin(self.header_of_options(), self.prints_state(), timeout)?;
            return Ok((ReplayHeader::default(), Some(input)));
        }
        let Some(path) = self.replay_file() else { return Ok((ReplayHeader::default(), None)) };
        let replay =
            Replay::parse(&storage::read_stream(path)?).map_err(|cause| FileError::new(path, cause))?;
        Ok((replay.header, Some(ReplayInput::of(replay.holds))))
    }

    /// What the options say of the start. They override what a replay says.
    fn header_of_options(&self) -> ReplayHeader {
        ReplayHeader {
            level: self.level,
            name: self.name.clone(),
            seed: self.seed.or_else(|| self.is_live().then(entropy)),
            invulnerable: self.invulnerable,
            load: self.load.clone(),
            ..ReplayHeader::default()
        }
    }

    fn start(&self, recorded: ReplayHeader, home: &Home) -> Result<Playthrough> {
        // These are quick to read, so a mistake in them is found before the game is loaded.
        let palettes = Palettes::open(&self.palettes)?;
        let shader = self.shader.as_deref().map(ShaderFile::open).transpose()?;
        let bank = self.soundfont.as_deref().map(SoundBank::open).transpose()?;

        let saves = if self.replay_file().is_some() { SaveAccess::ReadOnly } else { SaveAccess::ReadWrite };
        let header = self.header_of_options().or(recorded);
        let options = StartOptions { location: self.game.location(), header, home: home.clone(), saves };
        let replay_name = self.replay.as_deref().unwrap_or(Path::new("-"));
        let mut playthrough = Playthrough::start(options)
            .map_err(|error| Error::from_boxed(ReplayMismatch::name_replay(error, replay_name)))?;
        self.check_outputs(&playthrough)?;

        let is_claw = playthrough.session.game.id() == import::CLAW_ID;
        if is_claw
            && saves == SaveAccess::ReadWrite
            && (self.is_live() || playthrough.location.data.is_some())
        {
            remember_game(&import::base_of(&playthrough.location), home);
        }
        playthrough.session.palettes = palettes;
        playthrough.session.shader = shader.unwrap_or_default();
        playthrough.session.tick_limit = self.ticks;
        if let Some(path) = &self.audio_out {
            playthrough.wav =
                Some(WavRecorder::create(OutputFile::create(path)?, &bank.unwrap_or_else(SoundBank::find))?);
        }
        Ok(playthrough)
    }

    fn check_outputs(&self, playthrough: &Playthrough) -> Result<()> {
        let mut inputs = outputs::files_of(&*playthrough.session.game, &playthrough.location);
        inputs.extend(self.palettes.iter().chain(&self.soundfont).chain(&self.shader).cloned());
        // Standard input may be redirected from a file.
        inputs.extend(if self.replays_stdin() { Some("/dev/stdin".into()) } else { self.replay.clone() });
        let written = [
            self.record.as_deref(),
            self.screenshot.as_deref(),
            self.audio_out.as_deref(),
            self.state_file(),
        ];
        Ok(check_outputs(&Vec::from_iter(written.into_iter().flatten()), &inputs, &Home::find())?)
    }

    fn override_fit(&self, palettes: &mut Palettes) {
        match self.fit {
            Some(_) if palettes.source().is_own() => log::warn!("--fit shows only with a palette"),
            Some(fit) => palettes.set_fit(self.palettes.len(), fit),
            None => {}
        }
    }

    /// Options hold for this run, and are not stored.
    fn override_picture(&self, picture: &mut PictureSettings) {
        if let Some(size) = self.size {
            picture.window = WindowSize(Some(size));
            picture.fullscreen = false;
        }
        if let Some(view) = self.view {
            picture.view = ViewSetting::Exact(view);
        }
        if let Some(shader) = &self.shader {
            picture.shader.clone_from(shader);
        }
        picture.filter = self.filter.unwrap_or(picture.filter);
        picture.crt_strength = self.crt_strength.unwrap_or(picture.crt_strength);
        picture.crt_curvature = self.crt_curvature.unwrap_or(picture.crt_curvature);
        picture.fullscreen |= self.fullscreen;
        picture.classic |= self.classic;

        let is_filtered = self.filter.is_some_and(|filter| filter != FilterSetting::Pixels);
        let tunes_crt = self.crt_strength.is_some() || self.crt_curvature.is_some();
        if picture.classic && (is_filtered || self.shader.is_some()) {
            log::warn!("the classic look has no filter and no shader");
        } else if tunes_crt && picture.filter != FilterSetting::Crt {
            log::warn!("--crt-strength and --crt-curvature show only with --filter crt");
        }
    }

    /// The player's settings do not apply, so that a run is the same on any machine.
    fn play_off_screen(&self, mut playthrough: Playthrough) -> Result<()> {
        self.override_picture(&mut playthrough.session.picture);
        self.override_fit(&mut playthrough.session.palettes);
        let outcome = self.run_headless(&mut playthrough);
        self.write_outputs(playthrough, outcome)?;
        // A script must not take part of a run for the whole. Standard input has no set end.
        if let Some(status) = quit::exit_status()
            && !self.replays_stdin()
        {
            std::process::exit(status);
        }
        Ok(())
    }

    fn run_headless(&self, playthrough: &mut Playthrough) -> Outcome {
        headless::run(playthrough)?;
        if self.screenshot.is_none() {
            return Ok(None);
        }
        let mut renderer = options::offscreen_renderer(self.renderer.unwrap_or(RendererKind::Gpu))?;
        let size = self.size.unwrap_or(OFFSCREEN_SIZE);
        Ok(Some(headless::screenshot(&mut playthrough.session, size, &mut *renderer)?))
    }

    fn play_in_window(&self, playthrough: Playthrough, home: Home) -> Result<()> {
        let mut loaded = frontend::prepare_home(&home);
        self.override_picture(&mut loaded.settings.picture);
        if let Some(path) = &self.soundfont {
            loaded.settings.sound.bank = BankChoice::File(path.clone());
        }
        let speakers = Speakers::new(loaded.settings.sound.bank.clone());
        let mut frontend = Frontend::for_game(playthrough, home.clone(), loaded, speakers);
        if self.palettes.is_empty() {
            frontend.apply_saved_palette();
        }
        self.override_fit(&mut frontend.host.playthrough.session.palettes);

        let options = WindowOptions {
            renderer: self.renderer,
            keeps_last_frame: self.screenshot.is_some(),
            ..WindowOptions::new("palcade", home)
        };
        window::run(options, frontend, |mut frontend, outcome| {
            frontend.save_on_leaving();
            self.write_outputs(frontend.host.playthrough, outcome)
        })
    }

    fn write_outputs(&self, mut playthrough: Playthrough, outcome: Outcome) -> Result<()> {
        // These come first, since the inputs are worth most when the run has failed.
        if let Some(path) = &self.record {
            write_file(path, playthrough.recording.to_string())?;
        }
        if let Some(wav) = playthrough.wav.take() {
            wav.finish()?;
        }

        let last_frame = outcome.map_err(Error::from_boxed)?;
        if let Some(path) = &self.screenshot
            && let Some(picture) = last_frame
        {
            write_png(path, &picture)?;
        }
        if let Some(path) = self.state_file() {
            write_file(path, format!("{}\n", playthrough.session.game.state()))?;
        }
        // With a replay on standard input, it has been printed after each line.
        if self.prints_state() && !self.replays_stdin() {
            playthrough.print_state()?;
        }
        Ok(())
    }
}

/// Adds a game to the settings, so that the next custom level needs no `--data`.
fn remember_game(path: &Path, home: &Home) {
    let file = SettingsFile::new(home);
    let before = file.load().settings;
    let mut after = before.clone();
    after.games.add(path);
    if after != before {
        // A broken settings file is reported when a window opens.
        _ = file.store(&before, &after);
    }
}
