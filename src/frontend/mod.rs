//! The engine's menus and the palette studio, around a running game.
//!
//! A [`screens`] function builds a page from a read-only view of the front end. The [`menu`] moves a cursor
//! over that page, and returns the commands of the row that is chosen. Only [`execute`] acts on them.
//! A [`Host`] owns the game, and adds screens and commands of its own.

mod cards;
mod command;
mod execute;
#[cfg(feature = "cli")]
mod games;
mod logo;
mod menu;
pub mod page;
pub mod screens;
mod studio;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod thumbnails;
mod view;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use command::{Browse, Command, HostCommand, Screen};
#[cfg(feature = "cli")]
pub use games::{GamesHost, Handover, prepare_home, search_places};
use glam::UVec2;
pub use logo::draw as draw_logo;
use menu::{Menu, MenuInput};
use page::{Page, Row};
use screens::Context;
use studio::Studio;
use thumbnails::Thumbnails;
pub use view::{FOOTER_HEIGHT, Hint, draw_hints};

use crate::audio::Speakers;
use crate::base::{BoxError, Palette, time};
use crate::draw::{FrameBuilder, FrameStats, Staging};
use crate::game::Game;
use crate::input::{Action, Actions, Key, KeyOrMouse, MouseButton, Press, Scheme};
use crate::runtime::settings::LoadedSettings;
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{ClipRecorder, Devices, GameLoop, Home, Playable, RunMode, Session, Settings, Stop};
use crate::text::Message;
use crate::ui::Painter;

/// The launcher moves the picture this far to the right, or the hero would be behind it.
const BACKDROP_SHIFT: f32 = 84.0;
/// The studio and the looks are drawn in pixels that are small enough for a view of this height.
const TALL_MENU_HEIGHT: u32 = 540;
/// A binding is left as it is if nothing is pressed for this long.
const CAPTURE_TIME: Duration = Duration::from_secs(6);

/// What a [`Frontend`] runs: a game, and the menus that only that kind of game has.
pub trait Host: Sized {
    type Game: Game + ?Sized;
    type Command: HostCommand;

    /// Whether its picture is moved aside for the studio. If not, the host makes room by itself.
    const IS_MOVED_ASIDE: bool = true;
    /// Whether what is done in the studio comes back the next time that its game is run.
    const KEEPS_EDITS: bool = true;
    /// Whether its games can draw their hero in other colours.
    const HAS_HERO: bool = false;

    fn session(&self) -> &Session<Self::Game>;

    fn session_mut(&mut self) -> &mut Session<Self::Game>;

    /// Builds the page of one of its own screens.
    fn page(&self, screen: &<Self::Command as HostCommand>::Screen, cx: &Context) -> Page<Self::Command>;

    /// Carries out one of its own commands. An error is shown to the player.
    fn execute(
        frontend: &mut Frontend<Self>,
        command: Self::Command,
        devices: &mut Devices,
    ) -> Result<(), BoxError>;

    /// It is given each press that is made while no menu is open, with the actions that it is bound to.
    fn handle_press(frontend: &mut Frontend<Self>, press: Press, actions: Actions);

    /// Plays a frame's worth of the game. An error ends the program.
    fn run_game(
        frontend: &mut Frontend<Self>,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<(), BoxError>;

    /// A file or a folder was dropped on the window. An error is shown to the player.
    fn open_path(frontend: &mut Frontend<Self>, path: &Path) -> Result<(), BoxError> {
        frontend.open_palette_or_shader(path)
    }

    /// A file or a folder has been removed.
    fn forget_path(_frontend: &mut Frontend<Self>, _path: &Path) {}

    /// The program may be ended with no further word.
    fn store_progress(&mut self) -> Result<(), Message> {
        Ok(())
    }

    /// The window has lost the focus, or a pad was unplugged, while no menu was open.
    fn player_left(_frontend: &mut Frontend<Self>) {}

    /// They go under the studio's own.
    fn studio_rows(&self) -> Vec<Row<Self::Command>> {
        Vec::new()
    }

    /// If its game is a library's, the actions that it has named.
    fn default_scheme(&self) -> Option<&Scheme> {
        None
    }

    fn follow_settings(&mut self, _settings: &Settings) {}

    /// Whether the studio first opens with the game going on, as it may where nothing can be lost.
    fn runs_behind_studio(&self) -> bool {
        false
    }

    /// It is false while the game is only the backdrop of a menu that cannot be closed.
    fn is_playing(&self) -> bool {
        true
    }

    /// Whether nothing moves until the player does something.
    fn is_still(&self) -> bool {
        false
    }

    /// Adds to the frame, after the game and before the menus.
    fn draw_under_menus(&mut self) {}
}

pub struct Frontend<H: Host> {
    pub host: H,
    game_loop: GameLoop,
    home: Home,
    menu: Menu<H::Command>,
    studio: Studio,
    thumbnails: Thumbnails,
    clip: ClipRecorder,
    /// Where the browser last was.
    browsed_folder: Option<PathBuf>,
    /// Those of a file that was dropped on the browser. They wait for the next frame, which has the devices.
    waiting_commands: Vec<Command<H::Command>>,
    flow: Flow,
}

impl<H: Host> Frontend<H> {
    pub fn new(mut host: H, home: Home, loaded: LoadedSettings, speakers: Speakers) -> Self {
        let session = host.session_mut();
        session.palettes.discover(&home.palettes());
        if H::KEEPS_EDITS {
            session.keep_studio_edits_in(&home);
        }
        if let Some(mistakes) = loaded.mistakes {
            session.notices.warn(mistakes);
        }
        Self {
            game_loop: GameLoop::real_time(loaded.settings, speakers, session),
            host,
            home,
            menu: Menu::default(),
            studio: Studio::default(),
            thumbnails: Thumbnails::default(),
            clip: ClipRecorder::default(),
            browsed_folder: None,
            waiting_commands: Vec::new(),
            flow: Flow::Continue,
        }
    }

    /// Starts on the palette that the settings name.
    pub fn apply_saved_palette(&mut self) {
        self.game_loop.apply_saved_palette(self.host.session_mut());
    }

    /// The top one, if a menu is open.
    pub fn screen(&self) -> Option<&Screen<H::Command>> {
        self.menu.screen()
    }

    fn is_in_studio(&self) -> bool {
        matches!(self.menu.screen(), Some(Screen::Studio))
    }

    fn run_mode(&self) -> RunMode {
        let paused = RunMode { ticks: false, takes_input: false, plays_effects: false, plays_music: false };
        match self.menu.screen() {
            // Its thumbnails are of one moment.
            Some(Screen::Looks { .. }) => paused,
            Some(Screen::Studio) if !self.studio.is_running => paused,
            _ if !self.host.is_playing() => RunMode { ticks: true, plays_music: true, ..paused },
            None => RunMode::PLAYING,
            Some(Screen::Studio) => RunMode { takes_input: false, ..RunMode::PLAYING },
            // The music plays on, so that its volume can be set.
            Some(Screen::Sound) => RunMode { plays_music: true, ..paused },
            Some(_) => paused,
        }
    }

    /// It is empty unless the game is a library's.
    fn scheme(&self) -> Scheme {
        let bound = self.host.default_scheme().map(|defaults| self.settings().scheme_from(defaults));
        bound.map(|(scheme, _unknown)| scheme).unwrap_or_default()
    }

    fn actions_of(&self, press: Press) -> Actions {
        self.game_loop.device().actions_in_menus(press, self.settings())
    }

    fn handle_play_input(&mut self, devices: &mut Devices) {
        while !self.menu.is_open()
            && let Some(press) = devices.input.next_press()
        {
            if screens::clip::saves_clip(press, &self.context()) {
                self.save_clip();
            } else {
                H::handle_press(self, press, self.actions_of(press));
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
        let layout = self.host.session().frame.menus.layout();
        let mouse = devices.input.take_mouse(layout).map(|mouse| {
            if mouse.clicked { MenuInput::Click(mouse.position) } else { MenuInput::Point(mouse.position) }
        });
        match self.menu.screen() {
            None => {}
            Some(Screen::Capture(_)) if self.menu.time_on_screen() > CAPTURE_TIME => self.go_back(),
            Some(&Screen::Capture(capture)) => {
                if let Some(MenuInput::Click(_)) = mouse {
                    let commands =
                        screens::controls::captured_click(capture, MouseButton::Left, &self.context());
                    self.execute_all(commands, devices);
                }
            }
            Some(_) => {
                if let Some(input) = mouse.or(repeat) {
                    self.navigate(input, devices);
                }
            }
        }
        if let Some(command) = self.menu.take_arrival()
            && let Err(error) = self.execute(command, devices)
        {
            self.show_error(Message::verbatim(error));
        }
        let scheme = self.scheme();
        devices.input.suppress_after_menu(|held| scheme.is_for_direction(held));
    }

    fn handle_menu_press(&mut self, press: Press, devices: &mut Devices) {
        if let Some(&Screen::Capture(capture)) = self.menu.screen() {
            let commands = screens::controls::captured(capture, press, &self.context());
            self.execute_all(commands, devices);
            return;
        }
        if screens::clip::saves_clip(press, &self.context()) {
            self.save_clip();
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
        if self.is_in_studio() && self.studio.handle(input, self.host.session()) {
            self.refresh();
            return;
        }
        let commands = self.menu.handle(input);
        self.execute_all(commands, devices);
    }

    /// Plays a frame's worth of what the host has, and ends the program when that ends.
    pub fn advance_game<P: Playable>(
        &mut self,
        playable_of: impl FnOnce(&mut H) -> &mut P,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<Option<Stop>, BoxError> {
        let mode = self.run_mode();
        let stop = self.game_loop.advance(playable_of(&mut self.host), mode, elapsed, devices)?;
        if matches!(stop, Some(Stop::GameQuit | Stop::Finished)) {
            self.flow = Flow::Quit;
        }
        Ok(stop)
    }
}

impl<H: Host> Program for Frontend<H> {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        if self.game_loop.follow_device(devices, self.host.session_mut()) {
            self.refresh();
        }
        let waiting = std::mem::take(&mut self.waiting_commands);
        self.execute_all(waiting, devices);
        self.handle_play_input(devices);
        if self.menu.is_open() {
            self.handle_menu_input(elapsed, devices);
        } else {
            self.store_studio_edits();
        }
        if self.flow == Flow::Quit {
            return Ok(Flow::Quit);
        }
        H::run_game(self, elapsed, devices)?;
        if let Some(notice) = self.clip.take_notice() {
            self.host.session_mut().notices.add(notice);
        }
        self.host.session_mut().palettes.highlight =
            if self.is_in_studio() { self.studio.highlight() } else { None };
        Ok(self.flow)
    }

    fn set_staging(&mut self, staging: Staging) {
        // The studio's picker cannot read a staged crowd.
        if !self.menu.is_open() {
            self.host.session_mut().frame.list.set_staging(Some(staging));
        }
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        let is_in_studio = self.is_in_studio();
        let is_in_looks = matches!(self.menu.screen(), Some(Screen::Looks { .. }));
        let shows_colors = is_in_studio || is_in_looks;
        let session = self.host.session_mut();
        self.game_loop.draw(session, output);
        if shows_colors {
            let layout = session.frame.list.layout().for_menus_of_height(TALL_MENU_HEIGHT);
            session.frame.menus.begin(layout, &Palette::default());
        }
        self.host.draw_under_menus();

        let backdrop_shift = if self.host.is_playing() { 0.0 } else { BACKDROP_SHIFT };
        let session = self.host.session_mut();
        self.menu.draw(!self.studio.has_cursor(), &mut session.frame);
        // It watches play too, since a game's own cycles stand still behind it.
        self.studio.observe(session);
        if is_in_studio {
            self.studio.draw(&session.palettes, &mut Painter::new(&mut session.frame.menus));
        } else if is_in_looks {
            let view = self.menu.view();
            self.thumbnails.draw(view.row_areas(), view.grid(), session);
        }

        // The middle of the picture, where the hero is, goes to the middle of what the page leaves.
        let shift = if shows_colors { self.menu.width() / 2.0 } else { backdrop_shift };
        session.frame.world_shift = if H::IS_MOVED_ASIDE { shift } else { 0.0 };
        &mut session.frame
    }

    fn frame_shown(&mut self, stats: &FrameStats, _: &str) {
        if !self.settings().general.clips || !self.host.is_playing() {
            return;
        }
        let start = time::now();
        if self.clip.record(self.host.session_mut(), self.game_loop.ticks(), stats) {
            self.clip.pace(time::since(start));
        }
    }

    fn settings(&self) -> &Settings {
        self.game_loop.settings()
    }

    fn is_for_play(&self, key: Key) -> bool {
        self.settings().keys.is_for_play(key) || self.scheme().keys.is_bound(KeyOrMouse::Key(key))
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.host.session_mut().notices.take()
    }

    fn status(&self) -> ProgramStatus {
        ProgramStatus {
            is_waiting: self.menu.is_open() || self.host.is_still(),
            wants_text: !self.menu.is_open() && self.host.session().game.status().wants_text,
            menu_width: self.menu.width(),
            is_uncapped: false,
        }
    }

    fn player_left(&mut self) {
        if !self.menu.is_open() {
            H::player_left(self);
        } else if self.is_in_studio() {
            self.studio.is_running = false;
            self.refresh();
        }
    }

    fn store_progress(&mut self) {
        self.store_studio_edits();
        if let Err(error) = self.host.store_progress() {
            self.host.session_mut().notices.warn(error);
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
        if let Some(Screen::Browser { browse, .. }) = self.menu.screen()
            && browse.accepts(&path)
        {
            self.waiting_commands = (browse.on_choice)(path);
        } else if let Err(error) = H::open_path(self, &path) {
            self.show_error(Message::verbatim(error));
        }
        self.refresh();
    }
}
