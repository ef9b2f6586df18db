//! The launcher, the pause menu, the settings and the palette studio, around a running game.
//!
//! A [`screens`] function builds a page from a read-only view of the front end. The [`menu`] moves a cursor
//! over that page, and returns the commands of the row that is chosen. Only [`execute`] acts on them.

mod cheats;
mod command;
mod execute;
mod launcher;
mod logo;
mod menu;
mod page;
mod screens;
mod studio;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use cheats::CheatListener;
use command::{Command, Exit, Screen};
use glam::UVec2;
use launcher::Launcher;
use menu::{Menu, MenuInput};
use studio::Studio;

use crate::audio::Speakers;
use crate::base::BoxError;
use crate::draw::FrameBuilder;
use crate::import::SearchPlaces;
use crate::input::{Action, Actions, Press};
use crate::runtime::settings::LoadedSettings;
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{Devices, GameLoop, Home, Playthrough, RunMode, Settings, SettingsFile, Stop, crash};
use crate::text::Message;
use crate::ui::Painter;

/// The launcher and the studio move the picture this far to the right, or the hero would be behind them.
const WORLD_SHIFT: f32 = 84.0;
/// A binding is left as it is if nothing is pressed for this long.
const CAPTURE_TIME: Duration = Duration::from_secs(6);

pub struct Frontend {
    /// The game being played, or the one that runs behind the launcher.
    pub playthrough: Playthrough,
    game_loop: GameLoop,
    home: Home,
    /// It is false while the launcher is showing.
    is_playing: bool,
    /// There is none if the program was started on one game.
    launcher: Option<Launcher>,
    menu: Menu,
    studio: Studio,
    cheats: CheatListener,
    /// Where the browser last was.
    browsed_folder: Option<PathBuf>,
    flow: Flow,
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

impl Frontend {
    /// Plays one game, and ends with it.
    pub fn for_game(
        playthrough: Playthrough,
        home: Home,
        settings: LoadedSettings,
        speakers: Speakers,
    ) -> Self {
        Self::new(playthrough, None, home, settings, speakers)
    }

    pub fn with_launcher(home: Home, settings: LoadedSettings, speakers: Speakers) -> Result<Self, BoxError> {
        let backdrop = launcher::start_backdrop(&launcher::demo(), &home)?;
        let launcher = Launcher::new(search_places(&home, &settings.settings))?;
        let mut frontend = Self::new(backdrop, Some(launcher), home, settings, speakers);
        frontend.open(Screen::Launcher);
        Ok(frontend)
    }

    fn new(
        mut playthrough: Playthrough,
        launcher: Option<Launcher>,
        home: Home,
        loaded: LoadedSettings,
        speakers: Speakers,
    ) -> Self {
        let session = &mut playthrough.session;
        session.palettes.discover(&home.palettes());
        if let Some(mistakes) = loaded.mistakes {
            session.notices.warn(mistakes);
        }
        let mut frontend = Self {
            game_loop: GameLoop::real_time(loaded.settings, speakers, session),
            cheats: CheatListener::new(&*session.game),
            playthrough,
            home,
            is_playing: launcher.is_none(),
            launcher,
            menu: Menu::default(),
            studio: Studio::default(),
            browsed_folder: None,
            flow: Flow::Continue,
        };
        frontend.begin_playthrough();
        frontend
    }

    /// Starts on the palette that the settings name.
    pub fn apply_saved_palette(&mut self) {
        self.game_loop.apply_saved_palette(&mut self.playthrough.session);
    }

    /// Whether the player is in control of a game, and neither a replay nor the launcher is.
    fn is_live(&self) -> bool {
        self.is_playing && self.playthrough.replay.is_none()
    }

    fn is_in_studio(&self) -> bool {
        matches!(self.menu.screen(), Some(Screen::Studio))
    }

    fn run_mode(&self) -> RunMode {
        let paused = RunMode { ticks: false, takes_input: false, plays_effects: false, plays_music: false };
        match self.menu.screen() {
            _ if !self.is_playing => RunMode { ticks: true, plays_music: true, ..paused },
            None => RunMode::PLAYING,
            Some(Screen::Studio) if self.studio.is_running => {
                RunMode { takes_input: false, ..RunMode::PLAYING }
            }
            // The music plays on, so that its volume can be set.
            Some(Screen::Sound) => RunMode { plays_music: true, ..paused },
            Some(_) => paused,
        }
    }

    fn actions_of(&self, press: Press) -> Actions {
        match press {
            Press::Key(key) => self.settings().keys.actions_in_menus(key),
            Press::Button(button) => {
                self.game_loop.device().buttons(self.settings()).actions_in_menus(button)
            }
            Press::Stick(directions) => directions,
            Press::RightClick => Action::Cancel.into(),
            Press::Wheel(_) => Actions::empty(),
        }
    }

    /// Looks among the presses of play for a cheat code, and for the one that opens the pause menu.
    fn handle_play_input(&mut self, devices: &mut Devices) {
        self.cheats.listen(&mut devices.input);
        while let Some(press) = devices.input.next_press() {
            let goes_to_game = self.is_live() && self.playthrough.session.game.status().handles_menu;
            if self.actions_of(press).contains(Action::Menu) && !goes_to_game {
                self.open(Screen::Pause);
                return;
            }
        }
    }

    fn handle_menu_input(&mut self, elapsed: Duration, devices: &mut Devices) {
        while self.menu.is_open()
            && let Some(press) = devices.input.next_press()
        {
            self.handle_menu_press(press, devices);
        }

        let repeat = self.menu.advance(elapsed, devices.input.held());
        let layout = self.playthrough.session.frame.list.layout().for_menus();
        let mouse = devices.input.take_mouse(layout).map(|mouse| {
            if mouse.clicked { MenuInput::Click(mouse.position) } else { MenuInput::Point(mouse.position) }
        });
        match self.menu.screen() {
            None => {}
            Some(Screen::Capture(_)) if self.menu.time_on_screen() > CAPTURE_TIME => self.go_back(),
            Some(Screen::Capture(_)) => {}
            Some(_) => {
                if let Some(input) = mouse.or(repeat) {
                    self.navigate(input, devices);
                }
            }
        }
        devices.input.suppress_after_menu();
    }

    fn handle_menu_press(&mut self, press: Press, devices: &mut Devices) {
        if let Some(&Screen::Capture(capture)) = self.menu.screen() {
            let commands = screens::captured(capture, press, &self.context());
            self.execute_all(commands, devices);
            return;
        }
        let actions = self.actions_of(press);
        if actions.contains(Action::NextPalette) {
            self.execute_all(vec![Command::StepPalette(1)], devices);
        }
        if let Some(input) = self.menu.interpret(press, actions) {
            self.navigate(input, devices);
        }
    }

    fn navigate(&mut self, input: MenuInput, devices: &mut Devices) {
        if self.is_in_studio() && self.studio.handle(input, &self.playthrough.session) {
            self.refresh();
            return;
        }
        let commands = self.menu.handle(input);
        self.execute_all(commands, devices);
    }

    fn update_launcher(&mut self, elapsed: Duration) {
        let Some(launcher) = &mut self.launcher else { return };
        if launcher.poll_search() {
            self.refresh();
            return;
        }
        if self.is_playing {
            return;
        }
        let asked = self.menu.row().and_then(|row| row.backdrop.as_ref());
        // A game that does not start says why when it is played.
        if let Some(launch) = launcher.advance_fade(asked, elapsed)
            && let Ok(backdrop) = launcher::start_backdrop(&launch, &self.home)
        {
            self.replace_playthrough(backdrop);
        }
    }

    fn run_game(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<(), BoxError> {
        let mode = self.run_mode();
        match self.game_loop.advance(&mut self.playthrough, mode, elapsed, devices)? {
            None => {}
            Some(Stop::Finished) if !self.is_playing => {
                self.playthrough.replay = None;
                if let Some(launcher) = &mut self.launcher {
                    launcher.end_demo();
                }
            }
            Some(_) if !self.is_playing => {}
            Some(Stop::Finished) => self.flow = Flow::Quit,
            Some(Stop::GameQuit) => self.exit(Exit::ToLauncher)?,
            Some(Stop::PauseAsked) => self.player_left(),
        }
        Ok(())
    }
}

impl Program for Frontend {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        if self.game_loop.follow_device(devices, &mut self.playthrough.session) {
            self.refresh();
        }
        if !self.menu.is_open() {
            self.handle_play_input(devices);
        }
        if self.menu.is_open() {
            self.handle_menu_input(elapsed, devices);
        }
        if self.flow == Flow::Quit {
            return Ok(Flow::Quit);
        }
        self.update_launcher(elapsed);

        if let Err(error) = self.run_game(elapsed, devices) {
            // With a launcher to go back to, a game's failure does not end the program.
            if self.launcher.is_none() {
                return Err(error);
            }
            self.return_to_launcher()?;
            self.show_error(Message::verbatim(error));
        }
        self.playthrough.session.palettes.highlight =
            if self.is_in_studio() { self.studio.highlight() } else { None };
        self.playthrough.reload_if_changed();
        Ok(self.flow)
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        let is_in_studio = self.is_in_studio();
        let session = &mut self.playthrough.session;
        self.game_loop.draw(session, output);
        let frame = &mut session.frame;
        frame.world_shift = if is_in_studio || !self.is_playing { WORLD_SHIFT } else { 0.0 };

        if let Some(launcher) = &self.launcher
            && !self.is_playing
        {
            launcher.draw_fade(&mut Painter::new(&mut frame.menus));
        }
        self.menu.draw(!self.studio.has_cursor(), frame);
        if is_in_studio {
            self.studio.observe(session.palettes.shown(), frame.list.palette());
            self.studio.draw(&session.palettes, &mut Painter::new(&mut frame.menus));
        }
        frame
    }

    fn settings(&self) -> &Settings {
        self.game_loop.settings()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.playthrough.session.notices.take()
    }

    fn status(&self) -> ProgramStatus {
        ProgramStatus {
            is_waiting: self.menu.is_open(),
            wants_text: !self.menu.is_open() && self.playthrough.session.game.status().wants_text,
            menu_width: self.menu.page().width,
        }
    }

    fn player_left(&mut self) {
        if self.is_live() && !self.menu.is_open() {
            self.open(Screen::Pause);
        } else if self.is_in_studio() {
            self.studio.is_running = false;
            self.refresh();
        }
    }

    fn fullscreen_switched(&mut self, is_fullscreen: bool) {
        self.change_settings(|settings| settings.picture.fullscreen = is_fullscreen);
        self.refresh();
    }

    fn toggle_studio(&mut self) {
        if self.is_in_studio() {
            self.go_back();
        } else {
            self.open_studio();
        }
    }

    fn open_path(&mut self, path: PathBuf) {
        if let Err(error) = self.open_dropped(&path) {
            self.show_error(Message::verbatim(error));
        }
        self.refresh();
    }
}
