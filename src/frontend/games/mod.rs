//! The host of games that are played from their files, with the launcher, saves, mods and the pause menu.

mod cheats;
pub(super) mod command;
mod execute;
mod launcher;
mod replays;
mod screens;

use std::path::{Path, PathBuf};
use std::time::Duration;

use cheats::CheatListener;
use command::{Exit, GamesCommand, GamesScreen};
use launcher::Launcher;

use super::page::{Page, Row};
use super::screens::Context;
use super::{Frontend, Host};
use crate::audio::Speakers;
use crate::base::BoxError;
use crate::game::Game;
use crate::import::{FoundGame, SearchPlaces};
use crate::input::{Action, Actions, Press};
use crate::runtime::settings::LoadedSettings;
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Devices, Home, Playthrough, Session, Settings, SettingsFile, Stop, crash};
use crate::text::Message;
use crate::ui::Painter;

/// What the launcher can hand its window to.
pub enum Handover {
    Viewer(PathBuf),
    Showcase,
}

pub struct GamesHost {
    /// The game being played, or the one that runs behind the launcher.
    pub playthrough: Playthrough,
    /// The launcher has been asked to hand the window to another program.
    pub handover: Option<Handover>,
    /// It is false while the launcher is showing.
    is_playing: bool,
    /// There is none if the program was started on one game.
    launcher: Option<Launcher>,
    cheats: CheatListener,
}

impl GamesHost {
    /// Whether the player is in control of a game, and neither a replay nor the launcher is.
    fn is_live(&self) -> bool {
        self.is_playing && self.playthrough.replay.is_none()
    }

    fn games(&self) -> &[FoundGame] {
        self.launcher.as_ref().map_or(&[], Launcher::games)
    }
}

/// Readies the player's folder, and reads the settings in it.
pub fn prepare_home(home: &Home) -> LoadedSettings {
    home.create_folders();
    crash::recover(home);
    let file = SettingsFile::new(home);
    if let Err(error) = file.create_if_missing() {
        log::warn!("{error}");
    }
    file.load()
}

/// Where to look for games.
pub fn search_places(home: &Home, settings: &Settings) -> SearchPlaces {
    SearchPlaces { added: settings.games.folders.clone(), games_folder: home.path().join("games") }
}

impl Frontend<GamesHost> {
    /// Plays one game, and ends with it.
    pub fn for_game(
        playthrough: Playthrough,
        home: Home,
        settings: LoadedSettings,
        speakers: Speakers,
    ) -> Self {
        Self::of(playthrough, None, home, settings, speakers)
    }

    pub fn with_launcher(home: Home, settings: LoadedSettings, speakers: Speakers) -> Result<Self, BoxError> {
        let backdrop = launcher::start_backdrop(&launcher::demo(), &home)?;
        let launcher = Launcher::new(search_places(&home, &settings.settings))?;
        let mut frontend = Self::of(backdrop, Some(launcher), home, settings, speakers);
        frontend.open(GamesScreen::Launcher);
        Ok(frontend)
    }

    /// Puts the launcher's cursor on that row, for a player who is coming back from it.
    pub fn point_at_showcase(&mut self) {
        self.menu.seek(&"Showcase".into());
    }

    fn of(
        playthrough: Playthrough,
        launcher: Option<Launcher>,
        home: Home,
        loaded: LoadedSettings,
        speakers: Speakers,
    ) -> Self {
        let cheats = CheatListener::new(&*playthrough.session.game);
        let host =
            GamesHost { playthrough, handover: None, is_playing: launcher.is_none(), launcher, cheats };
        let mut frontend = Self::new(host, home, loaded, speakers);
        frontend.begin_playthrough();
        frontend
    }

    fn update_launcher(&mut self, elapsed: Duration) {
        let Some(launcher) = &mut self.host.launcher else { return };
        if launcher.poll_search() {
            self.refresh();
            return;
        }
        if self.host.is_playing {
            return;
        }
        // A game that does not start says why when it is played.
        if let Some(launch) = launcher.advance_fade(elapsed)
            && let Ok(backdrop) = launcher::start_backdrop(&launch, &self.home)
        {
            self.replace_playthrough(backdrop);
        }
    }

    fn run_playthrough(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<(), BoxError> {
        let mode = self.run_mode();
        match self.game_loop.advance(&mut self.host.playthrough, mode, elapsed, devices)? {
            None => {}
            Some(Stop::Finished) if !self.host.is_playing => {
                self.host.playthrough.replay = None;
                if let Some(launcher) = &mut self.host.launcher {
                    launcher.end_demo();
                }
            }
            Some(_) if !self.host.is_playing => {}
            Some(Stop::Finished) if self.host.launcher.is_some() => self.end_replay()?,
            Some(Stop::Finished) => self.flow = Flow::Quit,
            Some(Stop::GameQuit) => self.exit(Exit::ToLauncher)?,
            Some(Stop::PauseAsked) => self.player_left(),
        }
        Ok(())
    }
}

impl Host for GamesHost {
    type Game = dyn Game;
    type Command = GamesCommand;

    const HAS_HERO: bool = true;

    fn session(&self) -> &Session {
        &self.playthrough.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.playthrough.session
    }

    fn page(&self, screen: &GamesScreen, cx: &Context) -> Page<GamesCommand> {
        screens::page_of(screen, self, cx)
    }

    fn execute(
        frontend: &mut Frontend<Self>,
        command: GamesCommand,
        _: &mut Devices,
    ) -> Result<(), BoxError> {
        frontend.execute_own(command)
    }

    fn handle_press(frontend: &mut Frontend<Self>, _: Press, actions: Actions) {
        let goes_to_game = frontend.host.is_live() && frontend.host.session().game.status().handles_menu;
        if actions.contains(Action::Menu) && !goes_to_game {
            frontend.open(GamesScreen::Pause);
        }
    }

    fn run_game(
        frontend: &mut Frontend<Self>,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<(), BoxError> {
        if !frontend.menu.is_open() {
            frontend.host.cheats.listen(&mut devices.input);
        }
        frontend.update_launcher(elapsed);
        if let Err(error) = frontend.run_playthrough(elapsed, devices) {
            // With a launcher to go back to, a game's failure does not end the program.
            if frontend.host.launcher.is_none() {
                return Err(error);
            }
            frontend.return_to_launcher()?;
            frontend.show_error(Message::verbatim(error));
        }
        frontend.host.playthrough.reload_if_changed();
        Ok(())
    }

    fn open_path(frontend: &mut Frontend<Self>, path: &Path) -> Result<(), BoxError> {
        frontend.open_dropped(path)
    }

    fn forget_path(frontend: &mut Frontend<Self>, path: &Path) {
        let paths = frontend.host.games().iter().map(|game| game.path.clone());
        for game in Vec::from_iter(paths.filter(|game| game.starts_with(path))) {
            frontend.remove_game(&game);
        }
        frontend.change_settings(|settings| {
            for mods in settings.mods.values_mut() {
                mods.retain(|on| !on.starts_with(path));
            }
        });
    }

    fn store_progress(&mut self) -> Result<(), Message> {
        Ok(self.playthrough.autosave_if_safe()?)
    }

    fn player_left(frontend: &mut Frontend<Self>) {
        if frontend.host.is_live() {
            frontend.open(GamesScreen::Pause);
        }
    }

    fn studio_rows(&self) -> Vec<Row<GamesCommand>> {
        let export = Row::new("Export a mod").help("It appears among the game's mods in the launcher.");
        vec![export.runs(GamesCommand::ExportMod)]
    }

    fn follow_settings(&mut self, settings: &Settings) {
        self.playthrough.autosaves = self.is_live() && settings.general.autosave;
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn draw_under_menus(&mut self) {
        if let Some(launcher) = &self.launcher
            && !self.is_playing
        {
            launcher.draw_fade(&mut Painter::new(&mut self.playthrough.session.frame.menus));
        }
    }
}
