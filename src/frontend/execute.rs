//! Carries out the commands that menus give. Nothing else in a menu changes the game, a file or a setting.

use std::path::{Path, PathBuf};

use super::command::{Command, Screen};
use super::page::{Page, Row};
use super::screens::{self, Context};
use super::{Frontend, Host};
use crate::audio::{BankChoice, SoundBank};
use crate::base::BoxError;
use crate::game::Game;
use crate::runtime::saves::transfer;
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Devices, Settings, SettingsFile, ShaderFile};
use crate::text::{Message, Translator};
use crate::vfs::path::has_extension;
use crate::vfs::{FileError, storage};

const TRIAL_RUMBLE_TICKS: u16 = 10;

impl<H: Host> Frontend<H> {
    /// The first that fails ends them, and is shown to the player.
    pub(super) fn execute_all(&mut self, commands: Vec<Command<H::Command>>, devices: &mut Devices) {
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

    pub(super) fn execute(
        &mut self,
        command: Command<H::Command>,
        devices: &mut Devices,
    ) -> Result<(), BoxError> {
        let palettes = &mut self.host.session_mut().palettes;
        match command {
            Command::Host(command) => H::execute(self, command, devices)?,
            Command::Open(screen) => self.open(screen),
            Command::Replace(screen) => self.replace_screen(screen),
            Command::Back => self.go_back(),
            Command::CloseMenus => self.close_menus(),
            Command::Quit => self.flow = Flow::Quit,
            Command::Browse(browse) => {
                let folder =
                    self.browsed_folder.clone().or_else(storage::user_folder).unwrap_or_else(|| "/".into());
                self.open(Screen::Browser { browse, folder });
            }
            Command::EnterFolder { browse, folder, label } => {
                self.browsed_folder = Some(folder.clone());
                self.replace_screen(Screen::Browser { browse, folder });
                self.menu.seek(&label);
            }
            Command::Pick(kind) => {
                if let Some(exchange) = storage::EXCHANGE {
                    exchange.pick(kind);
                }
            }
            Command::RemoveCopy(path) => self.remove_copy(&path)?,
            Command::ExportSaves => {
                self.report_export(transfer::export(&self.home).map_err(Message::verbatim))
            }
            Command::ImportSaves(path) => self.import_saves(&path)?,

            Command::Press(action) => devices.input.inject(action),
            Command::Type(text) => devices.input.type_text(&text),

            Command::ChangeSettings(change) => self.change_settings(&*change),
            Command::UseSoundFont(path) => {
                SoundBank::open(&path)?;
                self.change_settings(|settings| settings.sound.bank = BankChoice::File(path));
            }
            Command::UseShader(path) => self.use_shader(&path)?,
            Command::TryRumble => devices.pads.rumble(None, self.settings().pad.rumble.0, TRIAL_RUMBLE_TICKS),

            Command::Notify(notice) => self.host.session_mut().notices.add(notice),
            Command::SaveClip => self.save_clip(),

            Command::StepPalette(by) => palettes.step(by),
            Command::SelectPalette(position) if position == palettes.position() => {}
            Command::SelectPalette(position) => palettes.select(position),
            Command::OpenLooks { remembers } => {
                // The player may have added files since the game began.
                palettes.discover(&self.home.palettes());
                let before = palettes.position();
                self.open(Screen::Looks { before, remembers });
            }
            Command::ChoosePalette(path) => palettes.choose(&path)?,
            Command::RememberPalette => {
                let key = palettes.source().key();
                self.change_settings(|settings| settings.picture.palette = key);
            }
            Command::Restyle { name, change } => palettes.change(&name, &*change),
            Command::UndoRestyle => palettes.undo(),
            Command::ResetEdits => palettes.clear_edits(),
            Command::ExportPalette => {
                let exported = self.host.session_mut().export_palette(&self.home);
                self.report_export(exported.map_err(Message::verbatim));
            }
            Command::OpenStudio => self.open_studio(),
            Command::Studio(command) => self.studio.execute(command, self.host.session()),
        }
        Ok(())
    }
}

/// Screens.
impl<H: Host> Frontend<H> {
    pub(super) fn context(&self) -> Context<'_> {
        Context {
            settings: self.settings(),
            home: &self.home,
            device: self.game_loop.device(),
            palettes: &self.host.session().palettes,
            own: self.host.session().game.palette(),
            has_hero: H::HAS_HERO,
            studio: &self.studio,
            default_scheme: self.host.default_scheme(),
        }
    }

    fn page_of(&self, screen: &Screen<H::Command>, cx: &Context) -> Page<H::Command> {
        use screens::{browser, controls, files, looks, settings, studio};

        match screen {
            Screen::Host(screen) => self.host.page(screen, cx),
            Screen::Studio => studio::page(self.host.studio_rows(), cx),
            Screen::Looks { before, remembers } => looks::page(*before, *remembers, cx),

            Screen::Settings => settings::page(cx),
            Screen::Picture => settings::picture_page(cx),
            Screen::Sound => settings::sound_page(cx),
            Screen::Controls => settings::controls_page(cx),
            Screen::Bindings(controller) => controls::bindings_page(*controller, cx),
            Screen::Binding(controller, target) => controls::binding_page(*controller, *target, cx),
            Screen::Capture(capture) => controls::capture_page(*capture, cx),

            Screen::Files => files::page(cx),
            Screen::CopiedFile(path) => files::copy_page(path),
            Screen::Browser { browse, folder } => browser::page(browse, folder),
            Screen::Error(cause) => screens::error_page(cause, [Row::new("OK").runs(Command::Back)]),
        }
    }

    /// Builds the top screen's page again.
    pub fn refresh(&mut self) {
        let Some(screen) = self.menu.screen() else { return };
        let context = self.context();
        let page = self.page_of(screen, &context);
        let controls = screens::controls::hint_controls(&context);
        let translator = Translator::new(self.settings().general.language());
        self.menu.set_page(page, controls, &translator);
    }

    pub fn open(&mut self, screen: impl Into<Screen<H::Command>>) {
        self.menu.push(screen.into());
        self.screen_changed();
    }

    pub(super) fn replace_screen(&mut self, screen: impl Into<Screen<H::Command>>) {
        self.menu.pop();
        self.open(screen);
    }

    pub(super) fn go_back(&mut self) {
        // The launcher has nothing behind it to go back to.
        if self.host.is_playing() || self.menu.depth() > 1 {
            self.menu.pop();
            self.screen_changed();
        }
    }

    pub fn close_menus(&mut self) {
        self.menu.clear();
        self.screen_changed();
    }

    fn screen_changed(&mut self) {
        self.studio.release_cursor();
        self.thumbnails.forget();
        self.refresh();
    }

    pub fn show_error(&mut self, message: Message) {
        log::warn!("{message}");
        self.open(Screen::Error(message));
    }

    pub fn open_studio(&mut self) {
        self.studio.open(self.host.runs_behind_studio(), self.host.session());
        self.open(Screen::Studio);
    }
}

/// The player's files.
impl<H: Host> Frontend<H> {
    /// It fails only if no save came in, since a library game must otherwise end before it stores anything.
    pub(super) fn import_saves(&mut self, path: &Path) -> Result<(), BoxError> {
        let transfer::Imported { added, known, refused } = transfer::import(&self.home, path)?;
        let notice = Message::from("Saves imported: {}. Here already: {}.")
            .with(added.to_string())
            .with(known.to_string());
        let refusals = Vec::from_iter(refused.iter().map(FileError::to_string)).join("\n");
        if added == 0 && !refused.is_empty() {
            return Err(refusals.into());
        }
        let notices = &mut self.host.session_mut().notices;
        notices.show(notice);
        if !refused.is_empty() {
            notices.warn(refusals);
        }
        Ok(())
    }

    fn remove_copy(&mut self, path: &Path) -> Result<(), FileError> {
        self.browsed_folder = None;
        let remove = if storage::is_folder(path) { storage::remove_folder } else { storage::remove_file };
        remove(path).map_err(|cause| FileError::new(path, cause))?;
        H::forget_path(self, path);
        Ok(())
    }
}

/// Settings and colours.
impl<H: Host> Frontend<H> {
    /// A change holds for this run even if it cannot be stored.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut changed = self.settings().clone();
        change(&mut changed);
        if changed == *self.settings() {
            return;
        }
        if let Err(error) = SettingsFile::new(&self.home).store(self.settings(), &changed) {
            let lines = vec!["The change was not stored".into(), Message::verbatim(error)];
            self.host.session_mut().notices.show(Message::Lines(lines));
        }
        self.game_loop.set_settings(changed, self.host.session_mut());
        self.host.follow_settings(self.game_loop.settings());
        if !self.settings().general.clips {
            self.clip.forget();
        }
    }

    fn use_shader(&mut self, path: &Path) -> Result<(), BoxError> {
        let path = storage::absolute(path)?;
        self.host.session_mut().shader = ShaderFile::open(&path)?;
        self.change_settings(|settings| settings.picture.shader = path);
        Ok(())
    }

    /// Uses a file that was dropped on the window.
    pub fn open_palette_or_shader(&mut self, path: &Path) -> Result<(), BoxError> {
        if has_extension(path, &["wgsl"]) {
            return self.use_shader(path);
        }
        let session = self.host.session_mut();
        session.palettes.choose(path)?;
        session.announce_palette();
        Ok(())
    }

    pub(super) fn save_clip(&mut self) {
        let notice = if self.settings().general.clips {
            self.clip.save(self.home.screenshots())
        } else {
            "Recording for GIFs is off in the settings".into()
        };
        self.host.session_mut().notices.show(notice);
    }

    /// Tells the player where a file was written, or why it was not.
    pub fn report_export(&mut self, exported: Result<PathBuf, impl Into<Message>>) {
        match exported {
            Ok(path) => {
                let notice = Message::from("Saved: {}").with(path.display().to_string());
                self.host.session_mut().notices.show(notice);
            }
            Err(error) => self.show_error(error.into()),
        }
    }

    /// Call it however the program ends, since the studio may still be open.
    pub fn store_studio_edits(&mut self) {
        let session = self.host.session_mut();
        if let Err(error) = session.palettes.store_if_changed() {
            let lines = vec!["The change was not stored".into(), Message::verbatim(error)];
            session.notices.warn(Message::Lines(lines));
        }
    }
}
