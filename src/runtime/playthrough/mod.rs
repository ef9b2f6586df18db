//! A game that is played from its files: a session, with its saves, its recording and any replay.

mod compatibility;
mod export;
pub mod mods;
mod replay_input;
mod saving;
#[cfg(test)]
mod tests;
mod wav;

use std::io::Write;

pub use compatibility::ReplayMismatch;
use compatibility::ReplayWarnings;
pub use export::ExportError;
pub use replay_input::ReplayInput;
use replay_input::{Next, STDIN};
use saving::Playtime;
pub use wav::WavRecorder;

use super::crash::Journal;
use super::game_loop::{Playable, Step};
use super::home::Home;
use super::saves::{SaveAccess, SaveFolder, Saves};
use super::session::Session;
use super::terminal;
use super::watcher::Watcher;
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::game::replay::{Hold, Replay, ReplayHeader};
use crate::game::{Cue, Game};
use crate::import::assets::formats::is_game_file;
use crate::import::{self, Location};
use crate::input::TickInput;
use crate::vfs::FileError;

/// Enough holds for hours of play, so that recording does not allocate as it goes.
const RECORDING_CAPACITY: usize = 1 << 16;

/// What to start, and how.
pub struct StartOptions {
    pub location: Location,
    pub header: ReplayHeader,
    pub home: Home,
    pub saves: SaveAccess,
}

pub struct Playthrough {
    pub session: Session,
    pub location: Location,
    pub saves: Saves,
    /// The inputs since the start, or since a save was last chosen from a menu.
    pub recording: Replay,
    /// If there is one, it plays in the player's place.
    pub replay: Option<ReplayInput>,
    pub wav: Option<WavRecorder>,
    pub autosaves: bool,
    home: Home,
    playtime: Playtime,
    /// The lone level that was being played at the last tick.
    lone_level: Option<String>,
    warnings: ReplayWarnings,
    journal: Option<Journal>,
    watcher: Option<Watcher>,
}

impl Playthrough {
    /// Imports the game, and starts it.
    pub fn start(options: StartOptions) -> Result<Self, BoxError> {
        let mut atlas = Atlas::default();
        let game =
            import::start(&options.location, &options.header.start(), &mut atlas).map_err(|error| {
                compatibility::explain_failed_start(error, &options.header, &options.location)
            })?;
        Self::of(Session::new(game, atlas), options)
    }

    /// For a game that the caller has started.
    pub fn of(session: Session, options: StartOptions) -> Result<Self, BoxError> {
        let StartOptions { location, header, home, saves } = options;
        let game = &*session.game;
        let folder = SaveFolder::new(&home, game.id(), &location.game);
        let recording = Replay {
            header: recording_header(game, &location, &header),
            holds: Vec::with_capacity(RECORDING_CAPACITY),
        };
        let mut playthrough = Self {
            saves: Saves::new(folder, &header, saves),
            recording,
            replay: None,
            wav: None,
            autosaves: false,
            playtime: Playtime::new(None),
            lone_level: game.lone_level().map(String::from),
            warnings: ReplayWarnings::new(&header),
            journal: None,
            watcher: None,
            session,
            location,
            home,
        };
        playthrough.compare_with_replay(&header)?;
        if let Some(slot) = &header.load {
            playthrough.resume(slot)?;
        }
        playthrough.session.load_assets()?;
        Ok(playthrough)
    }

    /// Puts another in this one's place. The player's choices and any sound file go on.
    pub fn replace_with(&mut self, mut next: Self) {
        next.session.inherit(&mut self.session);
        next.wav = self.wav.take();
        *self = next;
    }

    /// For live play: saved files are reloaded, and a crash leaves the inputs behind. A replay does
    /// neither, since it must play the same files from start to end.
    pub fn go_live(&mut self) {
        self.watcher = Watcher::new(&import::editable_paths(&self.location), is_game_file);
        self.begin_journal();
    }

    /// Play does not depend on the journal, so a failure is only logged.
    fn begin_journal(&mut self) {
        let journal = Journal::begin(&self.home, &self.recording);
        self.journal = journal.inspect_err(|error| log::debug!("no journal: {error}")).ok();
    }

    /// Call it after a change to the recording's header.
    fn rewrite_journal(&mut self) {
        if self.journal.is_some() {
            self.begin_journal();
        }
    }

    pub fn reload_if_changed(&mut self) {
        if !self.watcher.as_mut().is_some_and(Watcher::take_change) {
            return;
        }
        let session = &mut self.session;
        match session.game.reload(&mut session.frame.atlas) {
            Ok(()) => {
                // Particles may show images that are gone, or come from emitters that are.
                session.frame.particles.clear();
                session.notices.show("Reloaded");
            }
            Err(error) => session.notices.warn(error.to_string()),
        }
    }

    pub fn print_state(&self) -> Result<(), FileError> {
        writeln!(terminal::out(), "{}", self.session.game.state())
            .map_err(|cause| FileError::new("standard output", cause))
    }

    fn tick(&mut self, input: TickInput) -> Result<(), BoxError> {
        self.recording.push(input);
        self.journal.take_if(|journal| journal.add(Hold { ticks: 1, input }).is_err());
        self.session.tick(input)?;

        self.playtime.tick(self.session.game.status().save_point);
        self.follow_custom_level();
        self.save_and_load_as_asked();
        if self.session.cues().iter().any(|cue| matches!(cue, Cue::CorrectedRule)) {
            self.warn_of_corrected_rules();
        }
        if let Some(wav) = &mut self.wav {
            wav.tick(self.session.cues(), self.session.game.music().as_ref())?;
        }
        if self.autosaves {
            self.autosave_if_due();
        }
        Ok(())
    }

    fn step_replay(&mut self, replay: &mut ReplayInput) -> Result<Step, BoxError> {
        loop {
            match replay.next()? {
                Next::Restart(header) => self.restart(*header)?,
                Next::Report => self.print_state()?,
                Next::Tick(input) => {
                    self.tick(input)?;
                    // The report must not wait for another step, since this tick may end the game.
                    if replay.take_report() {
                        self.print_state()?;
                    }
                    return Ok(Step::Ticked);
                }
                Next::Waiting => return Ok(Step::Waiting),
                Next::Ended => return Ok(Step::ReplayEnded),
            }
        }
    }

    /// Starts the game afresh, as a header on standard input says.
    fn restart(&mut self, header: ReplayHeader) -> Result<(), BoxError> {
        let location = self.location.clone();
        let options = StartOptions { location, header, home: self.home.clone(), saves: self.saves.access() };
        let next =
            Self::start(options).map_err(|error| ReplayMismatch::name_replay(error, STDIN.as_ref()))?;
        self.replace_with(next);
        Ok(())
    }
}

impl Playable for Playthrough {
    type Game = dyn Game;
    type Input = TickInput;

    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn step(&mut self, input: TickInput) -> Result<Step, BoxError> {
        let Some(mut replay) = self.replay.take() else {
            self.tick(input)?;
            return Ok(Step::Ticked);
        };
        let step = self.step_replay(&mut replay);
        self.replay = Some(replay);
        step
    }
}

impl Drop for Playthrough {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(journal) = Journal::begin(&self.home, &self.recording)
        {
            _ = journal.keep_after_panic(&self.home);
        }
    }
}

/// The header that will make a replay start as this game has. `asked` may leave things out.
fn recording_header(game: &dyn Game, location: &Location, asked: &ReplayHeader) -> ReplayHeader {
    ReplayHeader {
        game: Some(game.id().into()),
        level_name: asked.level.and(game.level_name()),
        seed: Some(asked.seed.unwrap_or_default()),
        mods: mods::names(location),
        content: Some(game.content_digest()),
        saves: Default::default(),
        custom_levels: Vec::new(),
        is_first_version: false,
        ..asked.clone()
    }
}
