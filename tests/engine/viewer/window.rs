//! The viewer's window, worked by key, pad and mouse, and drawn in software.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use palcade::draw::Renderer;
use palcade::glam::{UVec2, Vec2, uvec2, vec2};
use palcade::internal::audio::Speakers;
use palcade::internal::formats::{Bitmap, Pixels, png};
use palcade::internal::frontend::Frontend;
use palcade::internal::input::{PadButton, Press};
use palcade::internal::launcher::LauncherWindow;
use palcade::internal::runtime::settings::LoadedSettings;
use palcade::internal::runtime::window::{Flow, Program};
use palcade::internal::runtime::{Devices, Home, Settings};
use palcade::internal::viewer::{Request, ViewerHost, frontend_of};
use palcade::{Rgb, Screenshot, SoftwareRenderer};
use tempfile::TempDir;

use super::{BLUE, GREEN, RED, aseprite, indexed_png, lbm};

const FRAME: Duration = Duration::from_nanos(16_666_667);
/// The bar leaves 640 by 320 of it.
const OUTPUT: UVec2 = UVec2::new(640, 360);
const MIDDLE: Vec2 = vec2(320.0, 160.0);
/// On the two pixels of [`aseprite`].
const BODY: Vec2 = vec2(300.0, 160.0);
const HAT: Vec2 = vec2(340.0, 160.0);
const ERROR_LINE: Vec2 = vec2(1.0, 318.0);

pub struct Window<P = Frontend<ViewerHost>> {
    program: P,
    devices: Devices,
    folder: TempDir,
}

impl Window {
    pub fn on(name: &str, bytes: &[u8]) -> Self {
        Self::on_files(&[(name, bytes)])
    }

    /// It shows the first.
    fn on_files(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let home = Home::at(folder.path().join("home"));
        let host = ViewerHost::open(Request::of(&folder.path().join(files[0].0)), home.clone()).unwrap();
        let program =
            frontend_of(host, home, LoadedSettings { settings: Settings::default(), mistakes: None });
        let mut window = Self { program, devices: Devices::default(), folder };
        window.frames(2);
        window
    }

    fn zoom(&self) -> String {
        self.program.host.viewer().camera.zoom.to_string()
    }
}

impl<P: Program> Window<P> {
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            assert_eq!(self.program.advance(FRAME, &mut self.devices).unwrap(), Flow::Continue);
            self.program.draw(OUTPUT).finish();
        }
    }

    fn press(&mut self, press: Press) {
        self.devices.input.push_press(press);
        self.frames(1);
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.press(Press::Key(key.parse().unwrap()));
        }
    }

    fn picture(&mut self) -> Screenshot {
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&self.program.draw(OUTPUT).finish()).unwrap();
        renderer.screenshot().unwrap()
    }

    fn color_at(&mut self, point: Vec2) -> Rgb {
        self.picture().pixels[point.y as usize * OUTPUT.x as usize + point.x as usize]
    }

    /// Saves as careful editors do, by renaming.
    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(path.with_extension("new"), bytes).unwrap();
        fs::rename(path.with_extension("new"), &path).unwrap();
        path
    }

    fn drop_file(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.program.open_path(self.save(name, bytes));
        self.frames(30);
    }

    fn wait_until(&mut self, point: Vec2, is_wanted: impl Fn(Rgb) -> bool) {
        let start = Instant::now();
        while !is_wanted(self.color_at(point)) {
            assert!(start.elapsed() < Duration::from_secs(60), "it is still {}", self.color_at(point));
            self.frames(3);
        }
    }
}

#[test]
fn thousands_of_colours_and_partial_transparency_are_exact() {
    let size = uvec2(300, 300);
    let colors = Vec::from_iter((0..size.element_product()).map(|pixel| Rgb::from_u32(pixel * 181)));
    let alpha = Vec::from_iter((0..colors.len()).map(|pixel| (pixel % 300).min(255) as u8));
    let pixels = Pixels::True(colors.clone());
    let file = png::encode_bitmap(&Bitmap { size, bits_per_pixel: 32, pixels, alpha: Some(alpha.clone()) });
    let mut window = Window::on("glow.png", &file.unwrap());
    // The backdrop is then black.
    window.keys("B");

    let shown = window.picture().pixels;
    for (pixel, (&color, &alpha)) in colors.iter().zip(&alpha).enumerate() {
        assert_eq!(
            shown[(10 + pixel / 300) * 640 + 170 + pixel % 300],
            Rgb::BLACK.towards(color, alpha),
            "{pixel}"
        );
    }
}

#[test]
fn a_picture_wider_than_an_atlas_page_is_fitted_and_can_be_dragged_to_its_end() {
    let row = Vec::from_iter((0..3000).map(|x| if x < 2990 { 1 } else { 3 }));
    let mut window = Window::on("wide.png", &indexed_png(3000, &row.repeat(20)));
    assert_eq!((window.zoom(), window.color_at(MIDDLE + Vec2::X * 299.0)), ("1/5×".into(), BLUE));

    window.keys("1");
    window.devices.input.set_dragging(true);
    window.devices.input.move_mouse(vec2(-1490.0, 0.0));
    window.frames(1);
    assert_eq!([-1.0, 0.0, 9.0].map(|x| window.color_at(MIDDLE + Vec2::X * x)), [RED, BLUE, BLUE]);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_hint_can_be_clicked() {
    let mut indices = [1; 64 * 64];
    indices[10 * 64 + 5] = 3;
    let mut window = Window::on("dot.png", &indexed_png(64, &indices));
    let dot = vec2(160.0 + 27.0, 52.0);
    window.devices.input.move_mouse(dot);
    window.press(Press::Wheel(-4));
    assert_eq!((window.zoom(), window.color_at(dot)), ("12×".into(), BLUE));

    window.devices.input.move_mouse(vec2(200.0, 350.0));
    window.devices.input.click();
    window.frames(1);
    assert_eq!(window.zoom(), "5×");
}

#[test]
fn a_hand_that_slips_while_it_clicks_a_hint_or_a_row_pans_nothing() {
    let mut window = Window::on("dot.png", &indexed_png(1, &[3]));
    let slip_from = |window: &mut Window, point: Vec2| {
        for step in [1.0, 2.0] {
            window.devices.input.move_mouse(point + step * 40.0);
            window.frames(1);
        }
        window.devices.input.set_dragging(false);
        assert_eq!(window.program.host.viewer().camera.centre(), Vec2::splat(0.5));
    };
    let fit_all = vec2(200.0, 350.0);
    window.devices.input.move_mouse(fit_all);
    window.devices.input.set_dragging(true);
    window.devices.input.click();
    slip_from(&mut window, fit_all);

    window.keys("Esc");
    window.devices.input.set_dragging(true);
    window.keys("Enter");
    slip_from(&mut window, MIDDLE);
}

#[test]
fn the_backdrop_that_was_chosen_stays_for_the_next_file() {
    let clear = indexed_png(1, &[0]);
    let mut window = Window::on_files(&[("a.png", &clear), ("b.png", &indexed_png(2, &[0, 3]))]);
    window.keys("B PageDown");
    assert_eq!([BODY, HAT].map(|point| window.color_at(point)), [Rgb::BLACK, BLUE]);
}

#[test]
fn the_menu_cuts_a_sheet_between_its_figures_and_remembers_another_size() {
    let row = Vec::from_iter((0..48).map(|x| u8::from(x % 12 > 2)));
    let mut window = Window::on("sheet.png", &indexed_png(48, &row.repeat(8)));
    let widths = ["Esc Down Enter Enter", "Down Right", "Up Enter", "Enter"].map(|keys| {
        window.keys(keys);
        window.program.host.viewer().artwork.size().x
    });
    assert_eq!(widths, [12, 16, 48, 16]);
}

#[test]
fn frames_play_at_their_own_pace_and_a_pad_steps_them() {
    let mut window = Window::on("hero.aseprite", &aseprite(3));
    let colors = [0, 6, 10, 4, 4].map(|frames| {
        window.frames(frames);
        window.color_at(BODY)
    });
    assert_eq!(colors, [RED, GREEN, GREEN, BLUE, RED]);

    let stepped = [PadButton::LeftTrigger, PadButton::RightTrigger, PadButton::West, PadButton::RightTrigger]
        .map(|button| {
            window.press(Press::Button(button));
            window.frames(20);
            window.color_at(BODY)
        });
    assert_eq!(stepped, [BLUE, RED, BLUE, GREEN]);
}

#[test]
fn a_cycle_steps_either_way_and_can_be_blended() {
    let mut window = Window::on("falls.lbm", &lbm(&[(273, 0, 5)]));
    let first_pixel = MIDDLE.with_x(20.0);
    let reds = ["Comma", "Period", "Period"].map(|key| {
        window.keys(key);
        window.color_at(first_pixel).0
    });
    assert_eq!(reds, [1, 0, 5]);

    window.keys("Comma C Space");
    window.frames(24);
    assert_eq!(window.color_at(first_pixel).0, 2);
}

#[test]
fn a_save_keeps_the_view_and_a_bad_one_leaves_the_last_good_picture() {
    let mut window = Window::on("hero.aseprite", &aseprite(3));
    window.keys("Period Minus B L Down Enter Esc");
    let seen = |window: &mut Window| (window.zoom(), window.color_at(BODY), window.color_at(HAT));
    assert_eq!(seen(&mut window), ("64×".into(), Rgb::BLACK, BLUE));

    let background = window.color_at(ERROR_LINE);
    window.save("hero.aseprite", &aseprite(1)[..200]);
    window.wait_until(ERROR_LINE, |color| color != background);
    assert_eq!(seen(&mut window), ("64×".into(), Rgb::BLACK, BLUE));

    window.save("hero.aseprite", aseprite(1));
    window.wait_until(ERROR_LINE, |color| color == background);
    window.keys("L Down Enter Esc");
    assert_eq!(seen(&mut window), ("64×".into(), GREEN, RED));
}

#[test]
fn a_map_follows_the_picture_of_its_tile_set() {
    let map = b"<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>\
        <tileset firstgid='1' source='set.tsx'/><layer width='1' height='1'><data encoding='csv'>1</data></layer></map>";
    let tileset = b"<tileset tilewidth='1' tileheight='1'><image source='tile.png'/></tileset>";
    let mut window =
        Window::on_files(&[("map.tmx", map), ("set.tsx", tileset), ("tile.png", &indexed_png(1, &[1]))]);
    assert_eq!(window.color_at(MIDDLE), RED);
    window.save("tile.png", indexed_png(2, &[2, 1]));
    window.wait_until(MIDDLE, |color| color == GREEN);
}

#[test]
fn a_dropped_picture_is_shown_and_a_dropped_palette_restyles_it() {
    let mut window = Window::on("red.png", &indexed_png(1, &[1]));
    window.drop_file("blue.png", indexed_png(1, &[3]));
    assert_eq!(window.color_at(MIDDLE), BLUE);
    window.keys("PageDown");
    assert_eq!(window.color_at(MIDDLE), RED);
    window.drop_file("greens.hex", "002000\n00f000\n");
    assert!([0x00_2000, 0x00_F000].contains(&window.color_at(MIDDLE).to_u32()));
}

#[test]
fn the_launcher_views_a_dropped_picture_and_is_returned_to() {
    let folder = TempDir::new().unwrap();
    let program = LauncherWindow::new(Home::at(folder.path().join("home")), |_| Speakers::silent()).unwrap();
    let mut window = Window { program, devices: Devices::default(), folder };
    window.devices.input.set_dragging(true);
    window.devices.input.move_mouse(vec2(500.0, 3.0));
    window.drop_file("blue.png", indexed_png(1, &[3]));
    assert_eq!((window.color_at(BODY), window.program.status().menu_width), (BLUE, 0.0));

    window.keys("Esc Up Enter");
    window.frames(1);
    assert!(window.program.status().menu_width > 0.0 && !window.picture().pixels.contains(&BLUE));
}
