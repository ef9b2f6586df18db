//! Carries out the commands that menus give. Nothing else in a menu changes the game, a file or a setting.

use std::path::{Path, PathBuf};

use super::cheats::CheatListener;
use super::command::{Command, Exit, Launch, Screen};
use super::launcher::{demo, start_backdrop};
use super::screens::{self, Context};
use super::studio::Studio;
use super::{Frontend, search_places};
use crate::audio::{BankChoice, SoundBank};
use crate::base::BoxError;
use crate::game::replay::ReplayHeader;
use crate::import::{self, FoundGame};
use crate::runtime::playthrough::{ExportError, StartOptions};
use crate::runtime::saves::{SaveAccess, SaveFolder};
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Devices, Playthrough, Settings, SettingsFile, ShaderFile, entropy};
use crate::text::{Message, Translator};
use crate::vfs::path::has_extension;
use crate::vfs::storage;

const TRIAL_RUMBLE_TICKS: u16 = 10;

impl Frontend {
    /// The first that fails ends them, and is shown to the player.
    pub(super) fn execute_all(&mut self, commands: Vec<Command>, devices: &mut Devices) {
        if commands.is_empty() {
            return;
        }
        for command in commands {
            if let Err(error) = self.execute(command, devices) {
                self.show_error(Message::verbatim(error));
                break;
            }
        }
        self.refresh();
    }

    fn execute(&mut self, command: Command, devices: &mut Devices) -> Result<(), BoxError> {
        let palettes = &mut self.playthrough.session.palettes;
        match command {
            Command::Open(screen) => self.open(screen),
            Command::Replace(screen) => self.replace_screen(screen),
            Command::Back => self.go_back(),
            Command::CloseMenus => self.close_menus(),
            Command::Browse(purpose) => {
                let folder =
                    self.browsed_folder.clone().or_else(storage::user_folder).unwrap_or_else(|| "/".into());
                self.open(Screen::Browser { purpose, folder });
            }
            Command::EnterFolder { purpose, folder, label } => {
                self.browsed_folder = Some(folder.clone());
                self.replace_screen(Screen::Browser { purpose, folder });
                self.menu.seek(&label);
            }

            Command::Play { launch, slot } => self.play(&launch, slot)?,
            Command::OpenCustomLevel { game_id, launch } => {
                if SaveFolder::new(&self.home, &game_id, &launch.game).list().is_empty() {
                    self.play(&launch, None)?;
                } else {
                    self.open(Screen::CustomLevel { game_id, launch });
                }
            }
            Command::AddGame(path) if import::is_level(&path) => self.open_dropped(&path)?,
            Command::AddGame(path) => {
                let game = FoundGame::near(&path)?;
                self.add_game(&game);
                self.replace_screen(Screen::Game(game));
            }
            Command::RemoveGame(path) => self.remove_game(&path),
            Command::Exit(exit) => match self.playthrough.autosave_on_leaving() {
                Ok(()) => self.exit(exit)?,
                Err(cause) => self.open(Screen::ConfirmExit { exit, cause: cause.into() }),
            },
            Command::ExitUnsaved(exit) => self.exit(exit)?,

            Command::Save(slot) => self.playthrough.save(slot),
            Command::Load(slot) => self.playthrough.resume(&slot)?,
            Command::Press(action) => devices.input.inject(action),
            Command::Type(text) => devices.input.type_text(&text),

            Command::ChangeSettings(change) => self.change_settings(&*change),
            Command::UseSoundFont(path) => {
                SoundBank::open(&path)?;
                self.change_settings(|settings| settings.sound.bank = BankChoice::File(path));
            }
            Command::UseShader(path) => self.use_shader(&path)?,
            Command::TryRumble => devices.pads.rumble(self.settings().pad.rumble.0, TRIAL_RUMBLE_TICKS),

            Command::StepPalette(by) => palettes.step(by),
            Command::ChoosePalette(path) => palettes.choose(&path)?,
            Command::RememberPalette => {
                let key = palettes.source().key();
                self.change_settings(|settings| settings.picture.palette = key);
            }
            Command::Restyle { name, change } => palettes.change(&name, &*change),
            Command::UndoRestyle => palettes.undo(),
            Command::ExportPalette => self.export(Playthrough::export_palette),
            Command::ExportMod => self.export(Playthrough::export_mod),
            Command::OpenStudio => self.open_studio(),
            Command::Studio(command) => self.studio.execute(command, &self.playthrough.session),
        }
        Ok(())
    }
}

/// Screens.
impl Frontend {
    pub(super) fn context(&self) -> Context<'_> {
        Context {
            settings: self.settings(),
            home: &self.home,
            device: self.game_loop.device(),
            playthrough: &self.playthrough,
            games: self.launcher.as_ref().map(|launcher| launcher.games()),
            studio: &self.studio,
        }
    }

    /// Builds the top screen's page again.
    pub(super) fn refresh(&mut self) {
        let Some(screen) = self.menu.screen() else { return };
        let context = self.context();
        let page = screens::page_of(screen, &context);
        let controls = screens::hint_controls(&context);
        let translator = Translator::new(self.settings().general.language());
        self.menu.set_page(page, controls, &translator);
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.menu.push(screen);
        self.screen_changed();
    }

    fn replace_screen(&mut self, screen: Screen) {
        self.menu.pop();
        self.open(screen);
    }

    pub(super) fn go_back(&mut self) {
        // The launcher has nothing behind it to go back to.
        if self.is_playing || self.menu.depth() > 1 {
            self.menu.pop();
            self.screen_changed();
        }
    }

    fn close_menus(&mut self) {
        self.menu.clear();
        self.screen_changed();
    }

    fn screen_changed(&mut self) {
        self.studio.release_cursor();
        self.refresh();
    }

    pub(super) fn show_error(&mut self, message: Message) {
        log::warn!("{message}");
        self.open(Screen::Error(message));
    }

    pub(super) fn open_studio(&mut self) {
        self.studio.open(&self.playthrough.session);
        self.open(Screen::Studio);
    }
}

/// Starting and leaving games.
impl Frontend {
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
        let next = Playthrough::start(options)?;
        self.is_playing = true;
        self.replace_playthrough(next);
        self.close_menus();
        Ok(())
    }

    pub(super) fn exit(&mut self, exit: Exit) -> Result<(), BoxError> {
        match exit {
            Exit::ToLauncher if self.launcher.is_some() => {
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
        if let Some(launcher) = &mut self.launcher {
            launcher.set_backdrop(demo());
        }
        self.is_playing = false;
        self.replace_playthrough(backdrop);
        self.menu.clear();
        self.open(Screen::Launcher);
        Ok(())
    }

    /// Autosaves, and keeps the studio's edits. Call it however the program ends.
    pub fn save_on_leaving(&mut self) {
        if let Err(error) = self.playthrough.autosave_on_leaving() {
            self.playthrough.session.notices.warn(error);
        }
        self.keep_studio_edits();
    }

    /// The player's choice of palette goes on, but not the edits to it.
    pub(super) fn replace_playthrough(&mut self, mut next: Playthrough) {
        self.keep_studio_edits();
        if let Some(unseen) = self.take_notice() {
            next.session.notices.add(unseen);
        }
        self.playthrough.replace_with(next);
        self.playthrough.session.palettes.forget_edits();
        self.begin_playthrough();
    }

    pub(super) fn begin_playthrough(&mut self) {
        if self.is_live() {
            self.playthrough.go_live();
        }
        self.update_autosave();
        self.cheats = CheatListener::new(&*self.playthrough.session.game);
        self.studio = Studio::default();
        self.game_loop.restart();
    }

    /// On the page of mods it is a mod. Elsewhere a palette or a shader is used, and a game or a level is played.
    pub(super) fn open_dropped(&mut self, path: &Path) -> Result<(), BoxError> {
        if let Some(Screen::Mods(game)) = self.menu.screen() {
            let change = screens::adding_mod(&self.home, &game.id, path);
            self.change_settings(change);
            return Ok(());
        }
        if storage::is_folder(path) || has_extension(path, &["rez", "zip"]) {
            let game = FoundGame::near(path)?;
            self.add_game(&game);
            return self.play(&screens::launch_of(&game, None, &self.context()), None);
        }
        if has_extension(path, &["wgsl"]) {
            return self.use_shader(path);
        }
        // A text file may be either a palette or a level.
        match self.playthrough.session.palettes.choose(path) {
            Ok(()) => self.playthrough.session.announce_palette(),
            Err(_) if import::is_level(path) => {
                let data = search_places(&self.home, self.settings()).data_for(path);
                self.play(&Launch { game: path.into(), data, ..Launch::default() }, None)?;
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub(super) fn add_game(&mut self, game: &FoundGame) {
        if let Some(launcher) = &mut self.launcher {
            launcher.add(game.clone());
        }
        self.change_settings(|settings| settings.games.add(&game.path));
    }

    fn remove_game(&mut self, path: &Path) {
        if let Some(launcher) = &mut self.launcher {
            launcher.remove(path);
        }
        self.change_settings(|settings| settings.games.folders.retain(|folder| folder != path));
    }
}

/// Settings and colours.
impl Frontend {
    /// A change holds for this run even if it cannot be stored.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut changed = self.settings().clone();
        change(&mut changed);
        if changed == *self.settings() {
            return;
        }
        if let Err(error) = SettingsFile::new(&self.home).store(self.settings(), &changed) {
            let lines = vec!["The change was not stored".into(), Message::verbatim(error)];
            self.playthrough.session.notices.show(Message::Lines(lines));
        }
        self.game_loop.set_settings(changed, &mut self.playthrough.session);
        self.update_autosave();
    }

    fn use_shader(&mut self, path: &Path) -> Result<(), BoxError> {
        let path = storage::absolute(path)?;
        self.playthrough.session.shader = ShaderFile::open(&path)?;
        self.change_settings(|settings| settings.picture.shader = path);
        Ok(())
    }

    fn update_autosave(&mut self) {
        self.playthrough.autosaves = self.is_live() && self.settings().general.autosave;
    }

    fn export(&mut self, write: fn(&mut Playthrough) -> Result<PathBuf, ExportError>) {
        match write(&mut self.playthrough) {
            Ok(path) => {
                self.playthrough
                    .session
                    .notices
                    .show(Message::from("Saved: {}").with(path.display().to_string()));
            }
            Err(error) => self.show_error(error.into()),
        }
    }

    /// Edits that have not been exported become a palette among the player's own.
    fn keep_studio_edits(&mut self) {
        if !self.playthrough.session.palettes.has_unexported_edits() {
            return;
        }
        let exported = self.playthrough.export_palette();
        let session = &mut self.playthrough.session;
        match exported {
            Ok(path) => {
                session.palettes.discover(&self.home.palettes());
                session
                    .notices
                    .warn(Message::from("Your colours are kept in: {}").with(path.display().to_string()));
            }
            Err(error) => session.notices.warn(error),
        }
    }
}
