//! The launcher, the viewer and the showcase, which take turns in one window.

use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;

use super::bench::{Showcase, ShowcaseOptions};
use crate::audio::{BankChoice, Speakers};
use crate::base::BoxError;
use crate::draw::{FrameBuilder, FrameStats, Staging};
use crate::frontend::{Frontend, GamesHost, Handover, prepare_home};
use crate::input::InputBuffer;
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{Devices, Home, Settings};
use crate::text::Message;
use crate::viewer::{self, ViewerHost};

pub struct LauncherWindow {
    home: Home,
    open_speakers: fn(BankChoice) -> Speakers,
    showing: Showing,
}

/// Each begins with the settings that the last has stored.
enum Showing {
    Games(Box<Frontend<GamesHost>>),
    Viewer(Box<Frontend<ViewerHost>>),
    Showcase(Box<Showcase>),
}

fn open_games(
    home: &Home,
    open_speakers: fn(BankChoice) -> Speakers,
) -> Result<Box<Frontend<GamesHost>>, BoxError> {
    let loaded = prepare_home(home);
    let speakers = open_speakers(loaded.settings.sound.bank.clone());
    let mut games = Frontend::with_launcher(home.clone(), loaded, speakers)?;
    games.apply_saved_palette();
    Ok(Box::new(games))
}

impl LauncherWindow {
    /// Starts in the launcher. The sound device is let go while anything else shows.
    pub fn new(home: Home, open_speakers: fn(BankChoice) -> Speakers) -> Result<Self, BoxError> {
        let showing = Showing::Games(open_games(&home, open_speakers)?);
        Ok(Self { home, open_speakers, showing })
    }

    /// Call it however the program ends.
    pub fn save_on_leaving(&mut self) {
        match &mut self.showing {
            Showing::Games(games) => games.save_on_leaving(),
            Showing::Viewer(viewer) => viewer.store_studio_edits(),
            Showing::Showcase(_) => {}
        }
    }

    fn hand_over(&mut self, handover: Handover, input: &mut InputBuffer) -> Result<(), BoxError> {
        // The mouse has moved during the launcher's clicks, and that is no panning.
        input.set_dragging(false);
        input.take_drag();

        self.save_on_leaving();
        let home = self.home.clone();
        self.showing = match handover {
            Handover::Viewer(path) => {
                let mut host = ViewerHost::open(viewer::Request::of(&path), home.clone())?;
                host.is_from_launcher = true;
                Showing::Viewer(Box::new(viewer::frontend_of(host, home, prepare_home(&self.home))))
            }
            Handover::Showcase => {
                let showcase = Showcase::new(ShowcaseOptions::default(), home, prepare_home(&self.home))?;
                Showing::Showcase(Box::new(showcase))
            }
        };
        Ok(())
    }

    fn return_to_launcher(&mut self) -> Result<(), BoxError> {
        self.save_on_leaving();
        let mut games = open_games(&self.home, self.open_speakers)?;
        if matches!(self.showing, Showing::Showcase(_)) {
            games.point_at_showcase();
        }
        self.showing = Showing::Games(games);
        Ok(())
    }

    fn program(&self) -> &dyn Program {
        match &self.showing {
            Showing::Games(games) => &**games,
            Showing::Viewer(viewer) => &**viewer,
            Showing::Showcase(showcase) => &**showcase,
        }
    }

    fn program_mut(&mut self) -> &mut dyn Program {
        match &mut self.showing {
            Showing::Games(games) => &mut **games,
            Showing::Viewer(viewer) => &mut **viewer,
            Showing::Showcase(showcase) => &mut **showcase,
        }
    }
}

impl Program for LauncherWindow {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        if let Showing::Games(games) = &mut self.showing
            && let Some(handover) = games.host.handover.take()
            && let Err(error) = self.hand_over(handover, &mut devices.input)
            && let Showing::Games(games) = &mut self.showing
        {
            games.show_error(Message::verbatim(error));
        }

        let flow = self.program_mut().advance(elapsed, devices)?;
        if flow == Flow::Quit && !matches!(self.showing, Showing::Games(_)) {
            self.return_to_launcher()?;
            return Ok(Flow::Continue);
        }
        Ok(flow)
    }

    fn set_staging(&mut self, staging: Staging) {
        self.program_mut().set_staging(staging);
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        self.program_mut().draw(output)
    }

    fn frame_shown(&mut self, stats: &FrameStats, adapter: &str) {
        self.program_mut().frame_shown(stats, adapter);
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

    fn store_progress(&mut self) {
        self.program_mut().store_progress();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Action, PadButton, Press};

    fn press(window: &mut LauncherWindow, press: Press) {
        let mut devices = Devices::default();
        devices.input.push_press(press);
        for _ in 0..2 {
            assert_eq!(window.advance(Duration::from_millis(16), &mut devices).unwrap(), Flow::Continue);
            window.draw(UVec2::new(640, 360)).finish();
        }
    }

    #[test]
    fn a_pad_starts_the_showcase_uncapped_and_comes_back_to_its_row() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = LauncherWindow::new(Home::at(folder.path()), |_| Speakers::silent()).unwrap();
        for _ in ["Quit", "Settings", "Showcase"] {
            press(&mut window, Press::Stick(Action::Up.into()));
        }
        for _ in 0..2 {
            assert!(!window.status().is_uncapped && window.status().menu_width > 0.0);
            press(&mut window, Press::Button(PadButton::South));
            assert!(window.status().is_uncapped);
            press(&mut window, Press::Button(PadButton::East));
        }
    }
}
