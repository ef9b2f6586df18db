//! Joins an [`App`] to the front end, and gives it a pause menu.

use std::time::Duration;

use super::app_game::AppGame;
use super::app_run::AppRun;
use super::run_files::RunFiles;
use super::{App, Error};
use crate::frontend::page::{NARROW, Page, Row};
use crate::frontend::screens::{Context, picture_rows};
use crate::frontend::{Command, Frontend, Host, HostCommand, Screen};
use crate::input::{Actions, Press, Scheme};
use crate::runtime::{Devices, Session, Settings, Stop};
use crate::text::Message;
use crate::vfs::FileError;

#[derive(Clone)]
pub struct SaveReplay;

#[derive(Clone)]
pub struct PauseScreen;

impl HostCommand for SaveReplay {
    type Screen = PauseScreen;
}

pub struct AppHost<A: App> {
    pub run: AppRun<A>,
    pub default_scheme: Scheme,
    pub files: RunFiles,
}

impl<A: App> AppHost<A> {
    /// Writes all that must outlive the run.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.files.finish(&self.run.tick().store, &self.run.recorder)
    }
}

impl<A: App> Drop for AppHost<A> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.files.finish_after_panic(&self.run.tick().store, &self.run.recorder);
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
        let saved = frontend.host.files.save_replay(&frontend.host.run.recorder);
        frontend.report_export(saved.map_err(Message::verbatim));
        Ok(())
    }

    fn handle_press(frontend: &mut Frontend<Self>, _: Press, actions: Actions) {
        if frontend.host.run.opens_menu(actions) {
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
        let Self { run, files, .. } = &mut frontend.host;
        run.with_atlas(|session| session.game.tick.assets.reload_if_changed());
        if let Some(error) = files.write_store_if_due(&run.tick().store, elapsed) {
            let lines = vec!["The change was not stored".into(), Message::verbatim(error)];
            run.session.notices.warn(Message::Lines(lines));
        }
        Ok(())
    }

    fn player_left(frontend: &mut Frontend<Self>) {
        if frontend.host.run.replay.is_none() {
            frontend.open(Screen::Host(PauseScreen));
        }
    }

    fn store_progress(&mut self) -> Result<(), Message> {
        self.files.write_store(&self.run.tick().store).map_err(Message::verbatim)
    }

    fn default_scheme(&self) -> Option<&Scheme> {
        Some(&self.default_scheme)
    }

    fn follow_settings(&mut self, settings: &Settings) {
        let (scheme, _unknown) = settings.scheme_from(&self.default_scheme);
        self.run.scheme = scheme.into();
    }
}
