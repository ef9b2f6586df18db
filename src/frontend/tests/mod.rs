//! The launcher and the menus, worked by key and mouse with no window.

mod clips;
mod games;
mod looks;
mod menus;
mod studio;

use std::path::PathBuf;
use std::time::Duration;

use glam::{UVec2, vec2};
use tempfile::TempDir;

use super::{Frontend, GamesHost};
use crate::audio::Speakers;
use crate::base::Screenshot;
use crate::draw::Renderer;
use crate::input::{Actions, Device, Press};
use crate::render::software::SoftwareRenderer;
use crate::runtime::settings::{LanguageSetting, LoadedSettings};
use crate::runtime::window::Program;
use crate::runtime::{Devices, Home, Session, Settings, SettingsFile};

/// A little over one tick.
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// A front end with a folder of its own, in the place of a window and a player.
struct Harness {
    frontend: Frontend<GamesHost>,
    devices: Devices,
    size: UVec2,
    folder: TempDir,
}

impl Harness {
    fn at_launcher() -> Self {
        let folder = TempDir::new().unwrap();
        let mut settings = Settings::default();
        settings.general.language = LanguageSetting::English;
        let loaded = LoadedSettings { settings, mistakes: None };
        let frontend = Frontend::with_launcher(Home::at(folder.path()), loaded, Speakers::silent()).unwrap();
        Self { frontend, devices: Devices::default(), size: UVec2::new(640, 360), folder }
    }

    /// Standing at the start of Saltwind.
    fn in_play() -> Self {
        let mut harness = Self::at_launcher();
        harness.choose("Saltwind/Levels/Level 1");
        harness.frames(60);
        harness
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn stored(&self) -> Settings {
        SettingsFile::new(&self.frontend.home).load().settings
    }

    fn session(&self) -> &Session {
        &self.frontend.host.playthrough.session
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frontend.advance(FRAME, &mut self.devices).unwrap();
            self.frontend.draw(self.size);
        }
    }

    /// That of the next frame.
    fn picture(&mut self) -> Screenshot {
        self.frames(1);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&self.frontend.host.playthrough.session.frame.finish()).unwrap();
        renderer.screenshot().unwrap()
    }

    fn hold(&mut self, key: &str, frames: usize) {
        let key = key.parse().unwrap();
        self.devices.input.push_press(Press::Key(key));
        self.devices.input.set_held(Device::Keyboard, self.frontend.settings().keys.actions_in_play(key));
        self.frames(frames);
        self.devices.input.set_held(Device::Keyboard, Actions::empty());
    }

    /// Taps each of some keys, with spaces between their names.
    fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.hold(key, 1);
        }
    }

    fn click(&mut self, x: f32, y: f32) {
        self.devices.input.move_mouse(vec2(x, y));
        self.devices.input.click();
        self.frames(1);
    }

    fn title(&self) -> String {
        self.frontend.menu.page().title.to_string()
    }

    fn note(&self) -> String {
        self.frontend.menu.page().note.to_string()
    }

    /// Each as `label` or `label=value`.
    fn rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for row in &self.frontend.menu.page().rows {
            rows.push(match row.value.to_string().trim() {
                "" => row.label.to_string(),
                value => format!("{}={value}", row.label),
            });
        }
        rows
    }

    fn chosen_label(&self) -> String {
        self.frontend.menu.row().unwrap().label.to_string()
    }

    fn go_to(&mut self, label: &str) {
        let row = self.frontend.menu.page().rows.iter().find(|row| row.label.to_string() == label);
        let label = row.unwrap_or_else(|| panic!("no {label} in {:?}", self.rows())).label.clone();
        self.frontend.menu.seek(&label);
    }

    /// Chooses each of some rows in turn, with slashes between their labels.
    fn choose(&mut self, path: &str) {
        for label in path.split('/') {
            self.go_to(label);
            self.keys("Enter");
        }
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.frontend.open_path(path);
        self.frames(1);
    }

    fn hero_x(&self) -> i64 {
        self.session().game.state()["hero"]["x"].as_i64().unwrap()
    }
}
