use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use glam::UVec2;

use super::options::{self, GameOptions};
use super::outputs::{self, write_file, write_png};
use super::wrong_usage;
use crate::audio::{BankChoice, SoundBank, Speakers};
use crate::base::Screenshot;
use crate::frontend::Player;
use crate::game::replay::{Replay, ReplayHeader};
use crate::runtime::settings::{ViewSetting, WindowSize};
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{
    Feed, Home, Palettes, RendererKind, ReplayMismatch, Session, Settings, SettingsFile, Stage, Tape,
    headless, library, quit,
};
use crate::vfs::storage::OutputFile;
use crate::vfs::{FileError, read_stream};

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
    /// The output's size [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "Picture and sound")]
    size: Option<UVec2>,
    /// Fill the screen
    #[arg(long, help_heading = "Picture and sound")]
    fullscreen: bool,
    /// How many game pixels are in view; it never changes the game
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "Picture and sound")]
    view: Option<UVec2>,
    /// The original view and look, with no added effects or smoothing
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

fn is_dash(path: &Option<PathBuf>) -> bool {
    path.as_deref() == Some(Path::new("-"))
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.headless && self.replay.is_none() && self.ticks.is_none() {
            wrong_usage("--headless needs --replay or --ticks, or it would never end");
        }
        let (header, feed) = match &self.replay {
            None => (ReplayHeader::default(), None),
            Some(_) if is_dash(&self.replay) => (
                ReplayHeader::default(),
                Some(Feed::from_stdin(self.start_options(), self.reports_each_line())),
            ),
            Some(path) => {
                let replay =
                    Replay::parse(&read_stream(path)?).map_err(|cause| FileError::new(path, cause))?;
                (replay.header, Some(Feed::of(replay.holds)))
            }
        };

        let (home, mut stage) = (Home::find(), Stage::default());
        let _signals = quit::Guard::new();
        let mut session = self.start(header, &home, &mut stage)?;
        if self.headless {
            session.picture = self.overriding(Settings::default()).picture;
            let played = self.play_off_screen(&mut session, feed, &mut stage);
            self.write_outputs(session, played)?;
            // A script must not take part of a run for the whole. Standard input has no set end.
            if let Some(status) = quit::exit_status().filter(|_| !is_dash(&self.replay)) {
                std::process::exit(status);
            }
            return Ok(());
        }
        let settings = self.overriding(home.settle_in(&mut session.notice));
        let speakers = Speakers::new(settings.sound.bank.clone());
        let mut player = Player::new(session, feed, home.clone(), settings, speakers);
        if self.palettes.is_empty() {
            player.wear_usual_palette();
        }
        window::run(self.window(home), player, &mut stage, |mut player, played, stage| {
            player.part(stage);
            self.write_outputs(player.session, played)
        })
    }

    fn state_file(&self) -> Option<&Path> {
        self.state.as_deref().filter(|_| !is_dash(&self.state))
    }

    fn reports_each_line(&self) -> bool {
        is_dash(&self.replay) && is_dash(&self.state)
    }

    fn write_outputs(&self, mut session: Session, played: window::Outcome) -> Result<()> {
        // The inputs are worth most when the run has failed.
        if let Some(path) = &self.record {
            write_file(path, session.recording.to_string())?;
        }
        session.tape.take().map(Tape::finish).transpose()?;
        if let (Some(picture), Some(path)) = (played.map_err(Error::from_boxed)?, &self.screenshot) {
            write_png(path, &picture)?;
        }
        match self.state_file() {
            Some(path) => write_file(path, format!("{}\n", session.game.state()))?,
            None if is_dash(&self.state) && !self.reports_each_line() => session.print_state()?,
            None => {}
        }
        Ok(())
    }

    fn is_live(&self) -> bool {
        !self.headless && self.replay.is_none()
    }

    /// What the options say of the start. They override what a replay says.
    fn start_options(&self) -> ReplayHeader {
        ReplayHeader {
            level: self.level,
            name: self.name.clone(),
            seed: self.seed.or_else(|| self.is_live().then(|| RandomState::new().hash_one(()))),
            invulnerable: self.invulnerable,
            load: self.load.clone(),
            ..ReplayHeader::default()
        }
    }

    fn check_outputs(&self, session: &Session) -> Result<()> {
        let mut inputs = outputs::files_of(&*session.game, &session.location);
        inputs.extend(self.palettes.iter().chain(&self.soundfont).cloned());
        inputs.extend(if is_dash(&self.replay) { Some("/dev/stdin".into()) } else { self.replay.clone() });
        let written = [
            self.record.as_deref(),
            self.screenshot.as_deref(),
            self.audio_out.as_deref(),
            self.state_file(),
        ];
        outputs::check(&Vec::from_iter(written.into_iter().flatten()), &inputs)
    }

    fn start(&self, recorded: ReplayHeader, home: &Home, stage: &mut Stage) -> Result<Session> {
        let header = self.start_options().or(recorded);
        let (palettes, bank) =
            (Palettes::open(&self.palettes)?, self.soundfont.as_deref().map(SoundBank::open).transpose()?);
        let read_only = self.replay.is_some() && !is_dash(&self.replay);
        let mut session = Session::start(self.game.location(), header, home, read_only, stage)
            .map_err(|error| ReplayMismatch::blame(error, self.replay.as_deref().unwrap_or("-".as_ref())))
            .map_err(Error::from_boxed)?;
        self.check_outputs(&session)?;
        if session.game.id() == "claw" && !read_only && (self.is_live() || session.location.data.is_some()) {
            remember(&library::base_of(&session.location), home);
        }
        (session.palettes, session.tick_limit) = (palettes, self.ticks);
        if let Some(path) = &self.audio_out {
            session.tape =
                Some(Tape::create(OutputFile::create(path)?, &bank.unwrap_or_else(SoundBank::find))?);
        }
        Ok(session)
    }

    /// Options hold for this run, and are not stored.
    fn overriding(&self, mut settings: Settings) -> Settings {
        let picture = &mut settings.picture;
        picture.fullscreen = self.fullscreen || picture.fullscreen && self.size.is_none();
        picture.window = WindowSize(self.size.or(picture.window.0));
        picture.view = self.view.map_or(picture.view, ViewSetting::Exact);
        picture.classic |= self.classic;
        settings.sound.bank = self.soundfont.clone().map_or(settings.sound.bank, BankChoice::File);
        settings
    }

    fn play_off_screen(
        &self,
        session: &mut Session,
        feed: Option<Feed>,
        stage: &mut Stage,
    ) -> Result<Option<Screenshot>, crate::runtime::Error> {
        headless::run(session, feed, stage)?;
        let (size, renderer) =
            (self.size.unwrap_or(OFFSCREEN_SIZE), self.renderer.unwrap_or(RendererKind::Gpu));
        self.screenshot.as_ref().map(|_| headless::screenshot(session, stage, size, renderer)).transpose()
    }

    fn window(&self, home: Home) -> WindowOptions {
        WindowOptions {
            renderer: self.renderer,
            keeps_last_frame: self.screenshot.is_some(),
            ..WindowOptions::new("palcade", home)
        }
    }
}

/// So that the next custom level needs no `--data`. A broken settings file is reported elsewhere.
fn remember(data: &Path, home: &Home) {
    let file = SettingsFile::new(home);
    let before = file.load().settings;
    let mut after = before.clone();
    after.games.add(data);
    if after != before {
        _ = file.store(&before, &after);
    }
}
