//! A game of one's own, headless and inside the front end.

mod controls;
mod frontend;
mod replays;
mod store;

use std::path::PathBuf;
use std::time::Duration;

use glam::{UVec2, uvec2};

use super::host::AppHost;
use super::*;
use crate::audio::Speakers;
use crate::draw::DrawList;
use crate::frontend::Frontend;
use crate::input::Press;
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Devices, Home};

const VIEW: UVec2 = uvec2(320, 180);
const FRAME: Duration = Duration::from_millis(17);

const MOVE: Direction =
    Direction::new("Move").left_stick().d_pad().keys(0, &[Key::WASD]).keys(1, &[Key::ARROWS]);
const FIRE: Action = Action::new("Fire")
    .buttons(&[PadButton::RightTrigger])
    .keys(0, &[Key::Space, Key::F])
    .keys(1, &[Key::RightCtrl]);

fn setup() -> Setup {
    Setup::new("Test", VIEW).action(FIRE).direction(MOVE)
}

/// A game that notes what a function says of each tick.
struct Probe<T> {
    look: fn(&mut Tick) -> T,
    seen: Vec<T>,
    handles_menu: bool,
    wants_text: bool,
}

impl<T> Probe<T> {
    fn new(look: fn(&mut Tick) -> T) -> Result<Self, Error> {
        Ok(Self { look, seen: Vec::new(), handles_menu: false, wants_text: false })
    }
}

impl<T> App for Probe<T> {
    fn tick(&mut self, tick: &mut Tick) {
        self.seen.push((self.look)(tick));
    }

    fn draw(&self, _: f32, _: &mut DrawList) {}

    fn handles_menu(&self) -> bool {
        self.handles_menu
    }

    fn wants_text(&self) -> bool {
        self.wants_text
    }
}

fn probe<T>(look: fn(&mut Tick) -> T) -> Headless<Probe<T>> {
    setup().headless(|_| Probe::new(look)).unwrap()
}

/// What the probe sees in the next ticks.
fn next<T>(game: &mut Headless<Probe<T>>, ticks: u64) -> Vec<T> {
    game.run(ticks).unwrap();
    std::mem::take(&mut game.app_mut().seen)
}

/// A player's folder.
struct TempHome(tempfile::TempDir);

impl TempHome {
    fn with_settings(settings: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        std::fs::write(home.path("settings.toml"), settings).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open<A: App>(&self, setup: Setup, start: impl FnOnce(&mut Tick) -> Result<A, Error>) -> Windowed<A> {
        let frontend = window::open(&setup, &Home::at(self.0.path()), start, |_| Speakers::silent()).unwrap();
        Windowed { frontend, devices: Devices::default() }
    }
}

/// All of a game in a window but the window.
struct Windowed<A: App> {
    frontend: Frontend<AppHost<A>>,
    devices: Devices,
}

impl<A: App> Windowed<A> {
    fn frame(&mut self) -> Flow {
        self.frontend.advance(FRAME, &mut self.devices).unwrap()
    }

    fn set_key(&mut self, key: Key, is_down: bool) -> Flow {
        self.devices.input.set_key(key, is_down, &self.frontend.settings().keys);
        self.frame()
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.set_key(key, true);
            self.set_key(key, false);
        }
    }

    fn press_button(&mut self, button: PadButton) {
        self.devices.input.push_press(Press::Button(button));
        self.frame();
    }

    fn is_paused(&self) -> bool {
        self.frontend.status().is_waiting
    }

    fn app(&mut self) -> &mut A {
        &mut self.frontend.host.run.session.game.app
    }

    fn notice(&mut self) -> String {
        self.frontend.take_notice().unwrap_or_default().to_string()
    }
}
