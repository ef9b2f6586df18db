use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use glam::UVec2;

use super::options::{self, GameOptions};
use super::{check_writable, write_file, write_png, wrong_usage};
use crate::app::window::{self, Settings};
use crate::app::{
    Feed, Home, Palettes, Player, Presentation, RendererKind, Saves, Session, Stage, Tape, Watcher, headless,
};
use crate::audio::{SoundBank, Speakers};
use crate::base::Screenshot;
use crate::game::Start;
use crate::games;
use crate::replay::{Header, Replay};
use crate::vfs::{FileError, read_file};

const OFFSCREEN_SIZE: UVec2 = UVec2::new(1920, 1080);

/// Play a game
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    game: GameOptions,
    /// The level to start in
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Start a new role-playing game with this hero
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["level", "load"])]
    name: Option<String>,
    /// A save to start from: quick, 1 or 2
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
    if is_plain { Ok(name.to_ascii_lowercase()) } else { Err("a slot is `quick` or a number") }
}

fn is_dash(path: &Option<PathBuf>) -> bool {
    path.as_deref() == Some(Path::new("-"))
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.headless && self.replay.is_none() && self.ticks.is_none() {
            wrong_usage("--headless needs --replay or --ticks, or it would never end");
        }
        let state_file = self.state.as_deref().filter(|_| !is_dash(&self.state));
        check_writable(
            [self.record.as_deref(), self.screenshot.as_deref(), state_file].into_iter().flatten(),
        )?;
        let reports_each_line = is_dash(&self.replay) && is_dash(&self.state);
        let (header, feed) = match &self.replay {
            None => (Header::default(), None),
            Some(_) if is_dash(&self.replay) => {
                (Header::default(), Some(Feed::from_stdin(reports_each_line)))
            }
            Some(path) => {
                let replay = Replay::parse(&read_file(path)?).map_err(|cause| FileError::new(path, cause))?;
                (replay.header, Some(Feed::of(replay.holds)))
            }
        };

        let mut stage = Stage::default();
        let bank = self.soundfont.as_deref().map(SoundBank::open).transpose()?;
        let mut session = self.start(header, bank.as_ref(), &mut stage)?;
        let played = self.play(&mut session, feed, bank, &mut stage);

        // The inputs are worth most when the run has failed.
        if let (Some(path), Some(recording)) = (&self.record, &session.recording) {
            write_file(path, recording.to_string())?;
        }
        session.tape.take().map(Tape::finish).transpose()?;
        if let (Some(picture), Some(path)) = (played.map_err(Error::from_boxed)?, &self.screenshot) {
            write_png(path, &picture)?;
        }
        match state_file {
            Some(path) => write_file(path, format!("{}\n", session.game.state()))?,
            None if is_dash(&self.state) && !reports_each_line => session.print_state()?,
            None => {}
        }
        Ok(())
    }

    /// Options override what the replay says.
    fn start(&self, recorded: Header, bank: Option<&SoundBank>, stage: &mut Stage) -> Result<Session> {
        let is_live = !self.headless && self.replay.is_none();
        let seed = self
            .seed
            .or(recorded.seed)
            .unwrap_or_else(|| if is_live { RandomState::new().hash_one(()) } else { 0 });
        let invulnerable = self.invulnerable || recorded.invulnerable;
        let palettes = Palettes::open(&self.palettes)?;
        let level = self.level.or(recorded.level);
        let name = self.name.clone().or(recorded.name);
        let start = Start { level, name: name.clone(), seed, invulnerable };
        let game =
            games::start(&self.game.location(), &start, &mut stage.atlas).map_err(Error::from_boxed)?;
        if let (Some(path), Some(other)) = (&self.replay, recorded.game.filter(|id| id != game.id())) {
            return Err(FileError::new(
                path,
                format!("it was recorded in {other}, and this is {}", game.id()),
            )
            .into());
        }

        let load = self.load.clone().or(recorded.load);
        let header = Header {
            game: Some(game.id().into()),
            level,
            name,
            seed: Some(seed),
            invulnerable,
            load: load.clone(),
        };
        let saves = Saves::new(&Home::find(), game.id(), self.replay.is_some() && !is_dash(&self.replay));
        let mut session =
            Session::new(game, palettes, saves, Presentation { view: self.view, classic: self.classic });
        if let Some(slot) = &load {
            session.load(slot, stage)?;
        }
        session.tick_limit = self.ticks;
        session.recording =
            self.record.is_some().then(|| Replay { header, holds: Vec::with_capacity(1 << 16) });
        if let Some(path) = &self.audio_out {
            session.tape = Some(Tape::create(path, &bank.cloned().unwrap_or_else(SoundBank::find))?);
        }
        Ok(session)
    }

    fn play(
        &self,
        session: &mut Session,
        feed: Option<Feed>,
        bank: Option<SoundBank>,
        stage: &mut Stage,
    ) -> Result<Option<Screenshot>, crate::app::Error> {
        if self.headless {
            headless::run(session, feed, stage)?;
            let (size, renderer) =
                (self.size.unwrap_or(OFFSCREEN_SIZE), self.renderer.unwrap_or(RendererKind::Gpu));
            return self
                .screenshot
                .as_ref()
                .map(|_| headless::screenshot(session, stage, size, renderer))
                .transpose();
        }
        let settings = Settings {
            title: "palcade".into(),
            size: self.size,
            fullscreen: self.fullscreen,
            renderer: self.renderer,
            uncapped: false,
            keeps_last_frame: self.screenshot.is_some(),
            home: Home::find(),
        };
        // A replay must play the same files from start to end.
        let watcher = feed.is_none().then(|| Watcher::new(&self.game.location().editable_paths())).flatten();
        window::run(settings, &mut Player::new(session, feed, Speakers::new(bank), watcher), stage)
    }
}
