//! Carries out the commands that start, save and leave games.

use std::path::Path;

use super::cheats::CheatListener;
use super::command::{Exit, GamesCommand, GamesScreen, Launch};
use super::launcher::{demo, start_backdrop};
use super::{GamesHost, Handover, screens, search_places};
use crate::base::BoxError;
use crate::frontend::command::Screen;
use crate::frontend::studio::Studio;
use crate::frontend::{Frontend, Host};
use crate::game::replay::ReplayHeader;
use crate::import::{self, FoundGame};
use crate::runtime::playthrough::StartOptions;
use crate::runtime::saves::{SaveAccess, SaveFolder, transfer};
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Playthrough, entropy};
use crate::vfs::path::has_extension;
use crate::vfs::storage;

impl Frontend<GamesHost> {
    pub(super) fn execute_own(&mut self, command: GamesCommand) -> Result<(), BoxError> {
        match command {
            GamesCommand::ShowBackdrop(launch) => {
                if let Some(launcher) = &mut self.host.launcher {
                    launcher.ask_for_backdrop(launch);
                }
            }
            GamesCommand::Play { launch, slot } => self.play(&launch, slot)?,
            GamesCommand::OpenCustomLevel { game_id, launch } => {
                if SaveFolder::new(&self.home, &game_id, &launch.game).list().is_empty() {
                    self.play(&launch, None)?;
                } else {
                    self.open(GamesScreen::CustomLevel { game_id, launch });
                }
            }
            GamesCommand::AddGame(path) if import::is_level(&path) => self.open_dropped(&path)?,
            GamesCommand::AddGame(path) => {
                let game = FoundGame::near(&path)?;
                self.add_game(&game);
                self.replace_screen(GamesScreen::Game(game));
            }
            GamesCommand::RemoveGame(path) => self.remove_game(&path),
            GamesCommand::View(path) => self.host.handover = Some(Handover::Viewer(path)),
            GamesCommand::Showcase => self.host.handover = Some(Handover::Showcase),
            GamesCommand::Exit(exit) => match self.host.playthrough.autosave_on_leaving() {
                Ok(()) => self.exit(exit)?,
                Err(cause) => self.open(GamesScreen::ConfirmExit { exit, cause: cause.into() }),
            },
            GamesCommand::ExitUnsaved(exit) => self.exit(exit)?,

            GamesCommand::Save(slot) => self.host.playthrough.save(slot),
            GamesCommand::Load(slot) => self.host.playthrough.resume(&slot)?,
            GamesCommand::ExportMod => {
                let exported = self.host.playthrough.export_mod();
                self.report_export(exported);
            }
        }
        Ok(())
    }

    /// If it does not start, the game that was running goes on.
    fn play(&mut self, launch: &Launch, slot: Option<String>) -> Result<(), BoxError> {
        self.save_on_leaving();
        let header = ReplayHeader {
            level: launch.level,
            seed: Some(entropy()),
            load: slot,
            ..ReplayHeader::default()
        };
        let options = StartOptions {
            location: launch.location(),
            header,
            home: self.home.clone(),
            saves: SaveAccess::ReadWrite,
        };
        self.switch_to(Playthrough::start(options)?);
        Ok(())
    }

    pub(super) fn switch_to(&mut self, next: Playthrough) {
        self.host.is_playing = true;
        self.replace_playthrough(next);
        self.close_menus();
    }

    pub(in crate::frontend) fn exit(&mut self, exit: Exit) -> Result<(), BoxError> {
        match exit {
            Exit::ToLauncher if self.host.launcher.is_some() => {
                self.save_on_leaving();
                self.return_to_launcher()
            }
            // Whoever runs the window saves, as for any other way of quitting.
            Exit::ToLauncher | Exit::Quit => {
                self.flow = Flow::Quit;
                Ok(())
            }
        }
    }

    pub(super) fn return_to_launcher(&mut self) -> Result<(), BoxError> {
        let backdrop = start_backdrop(&demo(), &self.home)?;
        if let Some(launcher) = &mut self.host.launcher {
            launcher.set_backdrop(demo());
        }
        self.host.is_playing = false;
        self.replace_playthrough(backdrop);
        self.menu.clear();
        self.open(GamesScreen::Launcher);
        Ok(())
    }

    /// Autosaves, and keeps the studio's edits. Call it however the program ends.
    pub fn save_on_leaving(&mut self) {
        if let Err(error) = self.host.playthrough.autosave_on_leaving() {
            self.host.playthrough.session.notices.warn(error);
        }
        self.store_studio_edits();
    }

    /// The player's choice of palette goes on, with the next game's own edits.
    pub(super) fn replace_playthrough(&mut self, mut next: Playthrough) {
        self.store_studio_edits();
        if let Some(unseen) = self.take_notice() {
            next.session.notices.add(unseen);
        }
        self.host.playthrough.replace_with(next);
        self.host.playthrough.session.keep_studio_edits_in(&self.home);
        self.begin_playthrough();
    }

    pub(super) fn begin_playthrough(&mut self) {
        if self.host.is_live() {
            self.host.playthrough.go_live();
        }
        self.host.follow_settings(self.game_loop.settings());
        self.host.cheats = CheatListener::new(&*self.host.playthrough.session.game);
        self.studio = Studio::default();
        self.clip.forget();
        self.game_loop.restart();
    }

    /// On the page of mods it is a mod. Elsewhere a palette or a shader is used, saves are imported, and a
    /// game, a level or a replay is played. In the launcher a picture is viewed, and so is a map that is no level.
    pub(super) fn open_dropped(&mut self, path: &Path) -> Result<(), BoxError> {
        if let Some(Screen::Host(GamesScreen::Mods(game))) = self.menu.screen() {
            let change = screens::adding_mod(&self.home, &game.id, path);
            self.change_settings(change);
            return Ok(());
        }
        if has_extension(path, &["replay"]) {
            return self.play_replay(path);
        }
        if has_extension(path, &[transfer::EXTENSION]) {
            return self.import_saves(path);
        }
        if storage::is_folder(path) || has_extension(path, &["rez", "zip"]) {
            let game = match FoundGame::near(path) {
                Err(_) if transfer::holds_saves(path) => return self.import_saves(path),
                found => found?,
            };
            self.add_game(&game);
            return self.play(&screens::launch_of(&game, None, &self.context()), None);
        }
        if !self.host.is_playing && import::is_artwork(path) {
            if !import::is_level(path) || self.play_level(path).is_err() {
                self.host.handover = Some(Handover::Viewer(path.into()));
            }
            return Ok(());
        }
        // A text file may be either a palette or a level.
        match self.open_palette_or_shader(path) {
            Err(_) if import::is_level(path) => self.play_level(path),
            opened => opened,
        }
    }

    fn play_level(&mut self, path: &Path) -> Result<(), BoxError> {
        let data = search_places(&self.home, self.settings()).data_for(path);
        self.play(&Launch { game: path.into(), data, ..Launch::default() }, None)
    }

    pub(in crate::frontend) fn add_game(&mut self, game: &FoundGame) {
        if let Some(launcher) = &mut self.host.launcher {
            launcher.add(game.clone());
        }
        self.change_settings(|settings| settings.games.add(&game.path));
    }

    pub(super) fn remove_game(&mut self, path: &Path) {
        if let Some(launcher) = &mut self.host.launcher {
            launcher.remove(path);
        }
        self.change_settings(|settings| settings.games.folders.retain(|folder| folder != path));
    }
}
