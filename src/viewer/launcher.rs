//! The launcher and the viewer, which take turns in one window.

use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;

use super::files::Request;
use super::host::ViewerHost;
use crate::audio::{BankChoice, Speakers};
use crate::base::BoxError;
use crate::draw::{FrameBuilder, FrameStats};
use crate::frontend::{Frontend, GamesHost, prepare_home};
use crate::input::InputBuffer;
use crate::runtime::settings::LoadedSettings;
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{Devices, Home, Settings};
use crate::text::Message;

/// Puts the menus round a viewer. It starts in the file's own colours, whatever palette games are played in.
pub fn frontend_of(host: ViewerHost, home: Home, mut loaded: LoadedSettings) -> Frontend<ViewerHost> {
    // That setting is for games, and would turn the filters off.
    loaded.settings.picture.classic = false;
    Frontend::new(host, home, loaded, Speakers::silent())
}

pub struct LauncherOrViewer {
    home: Home,
    open_speakers: fn(BankChoice) -> Speakers,
    showing: Showing,
}

/// Each begins with the settings that the other has stored.
enum Showing {
    Games(Box<Frontend<GamesHost>>),
    Viewer(Box<Frontend<ViewerHost>>),
}

impl LauncherOrViewer {
    /// Starts in the launcher. The sound device is let go while the viewer shows.
    pub fn new(home: Home, open_speakers: fn(BankChoice) -> Speakers) -> Result<Self, BoxError> {
        let loaded = prepare_home(&home);
        let speakers = open_speakers(loaded.settings.sound.bank.clone());
        let mut games = Frontend::with_launcher(home.clone(), loaded, speakers)?;
        games.apply_saved_palette();
        Ok(Self { home, open_speakers, showing: Showing::Games(Box::new(games)) })
    }

    /// Call it however the program ends.
    pub fn save_on_leaving(&mut self) {
        match &mut self.showing {
            Showing::Games(games) => games.save_on_leaving(),
            Showing::Viewer(viewer) => viewer.store_studio_edits(),
        }
    }

    fn show_viewer(&mut self, mut host: ViewerHost, input: &mut InputBuffer) {
        // The mouse has moved during the launcher's clicks, and that is no panning.
        input.set_dragging(false);
        input.take_drag();

        self.save_on_leaving();
        host.is_from_launcher = true;
        let viewer = frontend_of(host, self.home.clone(), prepare_home(&self.home));
        self.showing = Showing::Viewer(Box::new(viewer));
    }

    fn program(&self) -> &dyn Program {
        match &self.showing {
            Showing::Games(games) => &**games,
            Showing::Viewer(viewer) => &**viewer,
        }
    }

    fn program_mut(&mut self) -> &mut dyn Program {
        match &mut self.showing {
            Showing::Games(games) => &mut **games,
            Showing::Viewer(viewer) => &mut **viewer,
        }
    }
}

impl Program for LauncherOrViewer {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        if let Showing::Games(games) = &mut self.showing
            && let Some(path) = games.host.file_to_view.take()
        {
            match ViewerHost::open(Request::of(&path), self.home.clone()) {
                Ok(host) => self.show_viewer(host, &mut devices.input),
                Err(error) => games.show_error(Message::verbatim(error)),
            }
        }

        let flow = self.program_mut().advance(elapsed, devices)?;
        if flow == Flow::Quit && matches!(self.showing, Showing::Viewer(_)) {
            self.save_on_leaving();
            *self = Self::new(self.home.clone(), self.open_speakers)?;
            return Ok(Flow::Continue);
        }
        Ok(flow)
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        self.program_mut().draw(output)
    }

    fn frame_shown(&mut self, stats: &FrameStats) {
        self.program_mut().frame_shown(stats);
    }

    fn settings(&self) -> &Settings {
        self.program().settings()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.program_mut().take_notice()
    }

    fn status(&self) -> ProgramStatus {
        self.program().status()
    }

    fn player_left(&mut self) {
        self.program_mut().player_left();
    }

    fn fullscreen_switched(&mut self, is_fullscreen: bool) {
        self.program_mut().fullscreen_switched(is_fullscreen);
    }

    fn toggle_studio(&mut self) {
        self.program_mut().toggle_studio();
    }

    fn open_path(&mut self, path: PathBuf) {
        self.program_mut().open_path(path);
    }
}
