//! What the front end adds for an [`App`]: its pause menu, and the writing of its store and its replay.

use std::path::PathBuf;
use std::time::Duration;

use super::app_game::AppGame;
use super::app_run::AppRun;
use super::{App, Error};
use crate::frontend::page::{NARROW, Page, Row};
use crate::frontend::screens::{Context, picture_rows};
use crate::frontend::{Command, Frontend, Host, HostCommand, Screen};
use crate::input::{Action, Actions, Press, Scheme};
use crate::runtime::home::numbered_path;
use crate::runtime::saves::StoreFile;
use crate::runtime::{Devices, Home, Session, Settings, Stop};
use crate::text::Message;
use crate::vfs::FileError;

/// A game that sets a score in every tick writes its store no more often than this.
const STORE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct SaveReplay;

#[derive(Clone)]
pub struct PauseScreen;

impl HostCommand for SaveReplay {
    type Screen = PauseScreen;
}

pub struct AppHost<A: App> {
    pub run: AppRun<A>,
    default_scheme: Scheme,
    /// A replay has none.
    store_file: Option<StoreFile>,
    since_store_write: Duration,
    /// The player is told once, and again when the game ends.
    has_store_failed: bool,
    home: Home,
    /// Where the replay goes when the game ends.
    record: Option<PathBuf>,
}

impl<A: App> AppHost<A> {
    pub fn new(
        run: AppRun<A>,
        default_scheme: Scheme,
        store_file: Option<StoreFile>,
        home: Home,
        record: Option<PathBuf>,
    ) -> Self {
        let since_store_write = Duration::ZERO;
        Self { run, default_scheme, store_file, since_store_write, has_store_failed: false, home, record }
    }

    /// Writes all that must outlive the run.
    pub fn finish(&mut self) -> Result<(), FileError> {
        let stored = self.updated_store_file().map_or(Ok(()), StoreFile::flush);
        let recorded = self.record.take().map_or(Ok(()), |path| self.run.recorder.write(&path));
        stored.and(recorded)
    }

    /// It is given the game's latest changes.
    fn updated_store_file(&mut self) -> Option<&mut StoreFile> {
        let file = self.store_file.as_mut()?;
        file.add(std::mem::take(&mut self.run.tick_mut().store.changes));
        Some(file)
    }

    fn write_store_if_due(&mut self, elapsed: Duration) {
        self.since_store_write += elapsed;
        if self.since_store_write < STORE_INTERVAL {
            return;
        }
        self.since_store_write = Duration::ZERO;
        if let Some(Err(error)) = self.updated_store_file().map(StoreFile::write_in_background)
            && !std::mem::replace(&mut self.has_store_failed, true)
        {
            let lines = vec!["The change was not stored".into(), Message::verbatim(error)];
            self.run.session.notices.warn(Message::Lines(lines));
        }
    }

    fn save_replay(&self) -> Result<PathBuf, FileError> {
        let path = numbered_path(&self.home.replays(), &self.default_scheme.game, "replay");
        self.run.recorder.write(&path)?;
        Ok(path)
    }
}

/// After a panic in the game, the player keeps their scores, and the maker gets the replay that leads to it.
impl<A: App> Drop for AppHost<A> {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Err(error) = self.finish()
        {
            log::warn!("{error}");
        }
    }
}

impl<A: App> Host for AppHost<A> {
    type Game = AppGame<A>;
    type Command = SaveReplay;

    fn session(&self) -> &Session<AppGame<A>> {
        &self.run.session
    }

    fn session_mut(&mut self) -> &mut Session<AppGame<A>> {
        &mut self.run.session
    }

    fn page(&self, _: &PauseScreen, cx: &Context) -> Page<SaveReplay> {
        let mut rows = vec![Row::new("Resume").runs(Command::CloseMenus)];
        rows.extend(picture_rows(cx));
        rows.extend([
            Row::new("Save a replay").help("All that you have done since the game began.").runs(SaveReplay),
            Row::new("Settings").opens(Screen::Settings),
            Row::new("Quit").starts_group().runs(Command::Quit),
        ]);
        Page::new("Paused", NARROW, rows)
    }

    fn execute(frontend: &mut Frontend<Self>, _: SaveReplay, _: &mut Devices) -> Result<(), Error> {
        let saved = frontend.host.save_replay();
        frontend.report_export(saved.map_err(Message::verbatim));
        Ok(())
    }

    fn handle_press(frontend: &mut Frontend<Self>, _: Press, actions: Actions) {
        let run = &frontend.host.run;
        let goes_to_game = run.replay.is_none() && run.session.game.app.handles_menu();
        if actions.contains(Action::Menu) && !goes_to_game {
            frontend.open(Screen::Host(PauseScreen));
        }
    }

    fn run_game(
        frontend: &mut Frontend<Self>,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<(), Error> {
        frontend.host.run.pad_families = devices.input.pad_families();
        let stop = frontend.advance_game(|host| &mut host.run, elapsed, devices)?;
        if stop == Some(Stop::PauseAsked) && frontend.screen().is_none() {
            Self::player_left(frontend);
        }
        frontend.host.run.with_atlas(|session| session.game.tick.assets.reload_if_changed());
        frontend.host.write_store_if_due(elapsed);
        Ok(())
    }

    fn player_left(frontend: &mut Frontend<Self>) {
        if frontend.host.run.replay.is_none() {
            frontend.open(Screen::Host(PauseScreen));
        }
    }

    fn default_scheme(&self) -> Option<&Scheme> {
        Some(&self.default_scheme)
    }

    fn follow_settings(&mut self, settings: &Settings) {
        let (scheme, _unknown) = settings.scheme_from(&self.default_scheme);
        self.run.scheme = scheme.into();
    }
}
