//! The launcher and the menus, worked by key with no window.

mod games;
mod menus;
mod studio;

use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;
use tempfile::TempDir;

use super::Player;
use crate::audio::Speakers;
use crate::base::Screenshot;
use crate::draw::Renderer;
use crate::input::Actions;
use crate::render::software::SoftwareRenderer;
use crate::runtime::settings::LanguageSetting;
use crate::runtime::window::{Desk, Device, Press, Program, Request};
use crate::runtime::{Home, Settings, SettingsFile, Stage};
use crate::ui::Painter;

const FRAME: Duration = Duration::from_nanos(16_666_667);

struct Seat {
    player: Player,
    desk: Desk,
    stage: Stage,
    size: UVec2,
    folder: TempDir,
}

impl Seat {
    fn at_launcher() -> Self {
        let (folder, mut stage, mut settings) =
            (TempDir::new().unwrap(), Stage::default(), Settings::default());
        settings.general.language = LanguageSetting::English;
        let player =
            Player::with_launcher(Home(folder.path().into()), settings, Speakers::silent(), &mut stage);
        let size = UVec2::new(640, 360);
        Self { player: player.unwrap(), desk: Desk::default(), stage, size, folder }
    }

    /// Standing at the start of Saltwind.
    fn in_play() -> Self {
        let mut seat = Self::at_launcher();
        seat.choose("Saltwind/Levels/Level 1");
        seat.frames(60);
        seat
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn stored(&self) -> Settings {
        SettingsFile::new(&self.player.home).load().settings
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.player.advance(FRAME, &mut self.desk, &mut self.stage).unwrap();
            self.player.draw(self.size, &mut self.stage);
            self.player.draw_menus(&mut Painter::new(self.stage.begin_menus()));
        }
    }

    fn picture(&mut self) -> Screenshot {
        self.frames(1);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&self.stage.finish()).unwrap();
        renderer.screenshot().unwrap()
    }

    fn hold(&mut self, key: &str, frames: usize) {
        let key = key.parse().unwrap();
        self.desk.controls.push_press(Press::Key(key));
        self.desk.controls.set_held(Device::Keyboard, self.player.settings.keys.actions_in_play(key));
        self.frames(frames);
        self.desk.controls.set_held(Device::Keyboard, Actions::empty());
    }

    fn keys(&mut self, keys: &str) {
        keys.split(' ').for_each(|key| self.hold(key, 1));
    }

    fn click(&mut self, x: f32, y: f32) {
        self.desk.controls.move_mouse(glam::vec2(x, y));
        self.desk.controls.click();
        self.frames(1);
    }

    /// Each as `label` or `label=value`.
    fn rows(&self) -> Vec<String> {
        let rows = self.player.menu.page.rows.iter();
        rows.map(|row| format!("{}={}", row.label, row.value.trim()).trim_end_matches('=').into()).collect()
    }

    fn go_to(&mut self, label: &str) {
        self.player.menu.seek(label);
        assert!(
            self.player.menu.row().is_some_and(|row| row.label == label),
            "no {label} in {:?}",
            self.rows()
        );
    }

    fn choose(&mut self, path: &str) {
        for label in path.split('/') {
            self.go_to(label);
            self.keys("Enter");
        }
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.player.obey(Request::Open(path), &mut self.stage);
        self.frames(1);
    }

    fn hero_x(&self) -> i64 {
        self.player.session.game.state()["hero"]["x"].as_i64().unwrap()
    }
}
