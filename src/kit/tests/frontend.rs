//! The engine's menus, settings and studio round a game of one's own.

use std::fs;

use glam::Vec2;

use super::*;
use crate::audio::{MixerHandle, SoundBank};
use crate::base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};
use crate::draw::{Emitter, Fill, ImageId, Layout, Renderer, Sprite};
use crate::input::{DeviceInput, InputBuffer, PadAxes, PadFamily, TakeInput};
use crate::render::software::SoftwareRenderer;

const ORANGE: Rgb = Rgb(250, 130, 20);
const TO_CONTROLS: [Key; 7] = [Key::Esc, Key::Up, Key::Up, Key::Enter, Key::Down, Key::Down, Key::Enter];

/// It borrows its count of ticks, as an `App` may.
struct Blank<'a>(&'a mut u32);

impl App for Blank<'_> {
    fn tick(&mut self, _: &mut Tick) {
        *self.0 += 1;
    }

    fn palette(&self) -> Palette {
        Palette::new(&[ORANGE])
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        assert_eq!(out.layout().view(), VIEW);
        out.fill(Fill::new(Vec2::ZERO, VIEW.as_vec2(), 0));
    }
}

fn picture(game: &mut Windowed<impl App>, size: UVec2) -> Screenshot {
    let mut renderer = SoftwareRenderer::default();
    renderer.render(&game.frontend.draw(size).finish()).unwrap();
    renderer.screenshot().unwrap()
}

/// Three rows in the middle of the picture, which are one row of game pixels.
fn middle_rows(settings: &str) -> [Rgb; 3] {
    let size = uvec2(960, 720);
    let mut ticks = 0;
    let mut game = TempHome::with_settings(settings).open(setup(), |_| Ok(Blank(&mut ticks)));
    let Screenshot { pixels, .. } = picture(&mut game, size);
    [360, 361, 362].map(|y| pixels[(y * size.x + size.x / 2) as usize])
}

#[test]
fn an_app_gets_the_player_s_palette_and_filter_and_keeps_its_own_view() {
    assert_eq!(middle_rows("[picture]\nview = 'close'"), [ORANGE; 3]);
    let Rgb(red, green, blue) = middle_rows("[picture]\npalette = 'four-greens'")[0];
    assert!(green > red && green > blue);
    let [top, _, gap] = middle_rows("[picture]\nfilter = 'crt'");
    assert!(top.1 > ORANGE.1 && gap.1 < 100, "{top} {gap}");
    assert_eq!(middle_rows("[picture]\nfilter = 'crt'\nclassic = true"), [ORANGE; 3]);
}

#[test]
fn an_app_ticks_sixty_times_a_second_until_its_menu_is_opened_and_quits_from_there() {
    let home = TempHome::with_settings("");
    let mut ticks = 0;
    let mut game = home.open(setup(), |_| Ok(Blank(&mut ticks)));
    for _ in 0..50 {
        game.frontend.advance(Duration::from_millis(20), &mut game.devices).unwrap();
    }
    game.press_button(PadButton::Start);
    assert!(game.is_paused());
    game.press(&[Key::Up]);
    assert_eq!(game.set_key(Key::Enter, true), Flow::Quit);
    drop(game);
    assert_eq!(ticks, 60);
}

#[test]
fn the_game_sees_no_press_that_was_the_menu_s() {
    let home = TempHome::with_settings("");
    let look = |tick: &mut Tick| tick.held(Button::Menu) || tick.held(Key::Esc) || tick.held(FIRE);
    let mut game = home.open(setup(), |_| Probe::new(look));
    game.press(&[Key::Esc, Key::Space, Key::Esc, Key::Esc]);
    assert!(!game.is_paused() && game.app().seen.len() >= 4);
    assert!(!game.app().seen.contains(&true));
}

#[test]
fn a_game_that_handles_the_menu_gets_escape_and_may_open_the_engine_s() {
    let home = TempHome::with_settings("");
    let look = |tick: &mut Tick| {
        if tick.pressed(Key::M) {
            tick.open_menu();
        }
        tick.pressed(Button::Menu)
    };
    let mut game = home.open(setup(), |_| Probe::new(look));
    game.app().handles_menu = true;
    game.press(&[Key::Esc]);
    assert!(!game.is_paused() && game.app().seen[0]);
    game.press(&[Key::M]);
    assert!(game.is_paused());
}

#[test]
fn no_key_or_button_that_a_game_may_read_is_a_shortcut_too() {
    let home = TempHome::with_settings("");
    let mut game = home.open(setup(), |_| Probe::new(|_| ()));
    game.press(&[Key::P, Key::R, Key::F5]);
    for button in [PadButton::North, PadButton::Select, PadButton::RightStick] {
        game.press_button(button);
    }
    assert!(!game.is_paused());
    assert_eq!(game.notice(), "");
}

#[test]
fn a_key_that_is_rebound_in_the_menu_changes_hands_and_is_kept() {
    let home = TempHome::with_settings("");
    let look = |tick: &mut Tick| [0, 1].map(|player| tick.player(player).pressed(FIRE));
    let fired_by = |game: &mut Windowed<Probe<[bool; 2]>>, key| {
        game.set_key(key, true);
        let fired = game.app().seen.pop().unwrap();
        game.set_key(key, false);
        fired
    };
    let mut game = home.open(setup(), |_| Probe::new(look));
    game.press(&TO_CONTROLS);
    game.press(&[Key::Down, Key::Enter, Key::Enter, Key::Enter, Key::RightCtrl]);
    game.frontend.close_menus();
    assert_eq!(fired_by(&mut game, Key::RightCtrl), [true, false]);

    let mut game = home.open(setup(), |_| Probe::new(look));
    assert_eq!(game.notice(), "");
    assert_eq!(fired_by(&mut game, Key::RightCtrl), [true, false]);
    assert_eq!(fired_by(&mut game, Key::Space), [false, true]);
    let settings = fs::read_to_string(home.path("settings.toml")).unwrap();
    assert_eq!(settings.trim(), "[action_keys.app-test]\nfire-1 = [\"RightCtrl\"]\nfire-2 = [\"Space\"]");

    game.press(&TO_CONTROLS);
    game.press(&[Key::Down, Key::Enter, Key::Up, Key::Enter]);
    game.frontend.close_menus();
    assert_eq!(fired_by(&mut game, Key::Space), [true, false]);
    assert!(!fs::read_to_string(home.path("settings.toml")).unwrap().contains("fire"));
}

#[test]
fn a_reset_clears_a_binding_of_an_action_that_is_gone_and_spares_other_games() {
    let home = TempHome::with_settings(
        "action_keys = { app-test = { old-1 = ['Z'] }, app-other = { jump-1 = ['X'] } }",
    );
    let mut game = home.open(setup(), |_| Probe::new(|_| ()));
    assert!(game.notice().contains("unknown action `old-1`"));
    game.press(&TO_CONTROLS);
    game.press(&[Key::Down, Key::Enter, Key::Up, Key::Enter]);

    let mut game = home.open(setup(), |_| Probe::new(|_| ()));
    assert_eq!(game.notice(), "");
    assert_eq!(Vec::from_iter(game.frontend.settings().action_keys.keys()), ["app-other"]);
}

#[test]
fn a_key_that_is_taken_from_the_other_games_is_told_and_given_back_by_a_reset() {
    let home = TempHome::with_settings("[keys]\nattack = ['Q']");
    let mut game = home.open(Setup::new("Test", VIEW), |_| Probe::new(|_| ()));
    let before = game.frontend.settings().keys.clone();
    game.press(&TO_CONTROLS);
    game.press(&[Key::Down, Key::Enter, Key::Enter, Key::Enter, Key::Space]);
    assert_eq!(game.notice(), "In other games, it is no longer Jump");
    game.press(&[Key::Up, Key::Enter]);
    assert_eq!(game.frontend.settings().keys, before);
}

#[test]
fn a_direction_that_is_held_through_the_menu_goes_on() {
    let home = TempHome::with_settings("");
    let mut game = home.open(setup(), |_| Probe::new(|tick| tick.direction(MOVE)));
    game.set_key(Key::D, true);
    game.press(&[Key::Esc, Key::Esc]);
    assert_eq!(game.app().seen.pop(), Some(Vec2::X));
}

#[test]
fn a_game_that_runs_behind_the_studio_keeps_its_pads_and_the_mouse_s_place() {
    let mut buffer = InputBuffer::default();
    buffer.set_pad(
        1,
        PadFamily::default(),
        PadAxes::new([Vec2::X; 2], [1.0; 2]),
        [PadButton::South].into_iter(),
    );
    buffer.move_mouse(Vec2::splat(7.0));
    let pads = [None, Some(PadAxes::default()), None, None];
    let expected = DeviceInput { pads, pointer: glam::IVec2::splat(7), ..DeviceInput::default() };
    assert_eq!(DeviceInput::idle(&buffer, Layout::unscaled(VIEW)), expected);
}

/// It fades in from black.
struct FadeIn(u8);

impl App for FadeIn {
    fn tick(&mut self, _: &mut Tick) {
        self.0 = self.0.saturating_sub(100);
    }

    fn palette(&self) -> Palette {
        Palette::standard().towards(Rgb::BLACK, self.0)
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        out.fill(Fill::new(Vec2::ZERO, Vec2::ONE, crate::colors::WHITE));
    }
}

#[test]
fn a_game_that_fades_in_ends_in_its_own_colours() {
    let mut game = setup().headless(|_| Ok(FadeIn(255))).unwrap();
    game.run(3).unwrap();
    assert_eq!(game.screenshot().unwrap().pixels[0], Rgb::WHITE);
}

#[test]
fn an_action_takes_a_click_or_a_pad_s_button_but_not_the_one_that_opens_the_menu() {
    let home = TempHome::with_settings("");
    let mut game = home.open(setup(), |_| Probe::new(|_| ()));
    game.press(&TO_CONTROLS);
    game.press(&[Key::Enter, Key::Enter, Key::Enter]);
    game.press_button(PadButton::Start);
    game.press(&[Key::Enter, Key::Down, Key::Enter]);
    game.press_button(PadButton::West);
    game.press(&[Key::Esc, Key::Down, Key::Enter, Key::Enter, Key::Enter]);
    game.devices.input.set_mouse_button(MouseButton::Left, true);
    game.frame();

    let settings = fs::read_to_string(home.path("settings.toml")).unwrap();
    assert!(settings.contains("fire = [\"RightTrigger\", \"West\"]"), "{settings}");
    assert!(settings.contains("fire-1 = [\"MouseLeft\"]"), "{settings}");
}

#[test]
fn a_binding_with_a_mistake_is_told() {
    let notice = |line: &str| {
        let home = TempHome::with_settings(&format!("[action_keys.app-test]\n{line}"));
        home.open(setup(), |_| Probe::new(|_| ())).notice()
    };
    assert!(notice("fier-1 = ['Z']").ends_with("unknown action `fier-1`; did you mean `fire-1`?"));
    assert!(notice("fire-1 = ['Spcae']").contains("line 2: unknown key `Spcae`"));
    assert_eq!(notice("FIRE-1 = ['space', 'mouseleft']"), "");
}

#[test]
fn the_studio_opens_over_an_app_and_gives_no_colours_to_a_hero_that_it_lacks() {
    let home = TempHome::with_settings("");
    let mut ticks = 0;
    let mut game = home.open(setup(), |_| Ok(Blank(&mut ticks)));
    game.frontend.toggle_studio();
    for key in [Key::Right, Key::Down].repeat(20) {
        game.press(&[key]);
        assert!(!game.frontend.host.run.session.palettes.style().hero_only);
    }
    assert!(game.frontend.host.run.session.palettes.has_edits());
    game.press(&[Key::Esc]);
    assert!(!game.is_paused());
}

#[test]
fn a_palette_that_is_dropped_on_an_app_recolours_it() {
    let home = TempHome::with_settings("");
    fs::write(home.path("blue.hex"), "2040c0").unwrap();
    let mut ticks = 0;
    let mut game = home.open(setup(), |_| Ok(Blank(&mut ticks)));
    game.frontend.open_path(home.path("blue.hex"));
    assert_eq!(picture(&mut game, VIEW).pixels[0], Rgb(0x20, 0x40, 0xC0));
}

#[test]
fn clearing_an_app_s_particles_lets_its_sounds_play_on() {
    let mut game = TempHome::with_settings("").open(setup(), |tick| {
        tick.play(&Sound::new(8000, vec![16_000; 8000]));
        Probe::new(|tick| {
            tick.emit(Emitter::burst(100));
            tick.clear_particles();
        })
    });
    game.frame();
    let frame = game.frontend.draw(VIEW);
    frame.list.particles(Vec2::ZERO, 1.0);
    assert_eq!(SoftwareRenderer::default().render(&frame.finish()).unwrap().particles, 0);

    let (mut handle, mut mixer) = MixerHandle::new(48_000, &SoundBank::BuiltIn);
    for cue in game.frontend.host.run.session.cues() {
        handle.cue(cue);
    }
    let mut half_a_second = vec![[0.0; 2]; 24_000];
    mixer.mix(&mut half_a_second);
    let [left, _] = half_a_second[23_999];
    assert!(left > 0.2, "{left}");
}

#[test]
fn an_app_whose_lasting_emitters_overfill_the_pool_ends_with_an_error() {
    let error = probe(|tick| tick.emit(Emitter::stream(100_000))).run(2).unwrap_err().to_string();
    assert_eq!(
        error,
        "`count` is 100000, and the pool has room for 30976 particles beside its lasting emitters"
    );
    let mut stopping = probe(|tick| {
        tick.stop_particles(7);
        tick.emit(Emitter::stream(100_000).tag(7));
    });
    stopping.run(2).unwrap();
    assert_eq!(stopping.emitters()[0].count, 100_000);
}

/// It adds its image in its second tick.
#[derive(Default)]
struct Late(ImageId);

impl App for Late {
    fn tick(&mut self, tick: &mut Tick) {
        if tick.count() == 1 {
            let atlas = tick.assets.atlas();
            let group = atlas.group();
            self.0 =
                atlas.add(&group, &IndexedImage::new(UVec2::ONE, vec![1], Transparency::Opaque)).unwrap();
        }
    }

    fn draw(&self, _: f32, out: &mut DrawList) {
        out.sprite(Sprite::new(self.0, Vec2::ZERO));
    }
}

#[test]
fn an_image_that_is_added_in_play_shows_at_once_in_the_palette_of_the_assets() {
    let assets = AssetSource::from_files([("two.hex", "000000\nfa8214")]);
    let start = |tick: &mut Tick| {
        tick.assets.use_palette("two.hex")?;
        Ok(Late::default())
    };
    let mut game = setup().assets(assets).headless(start).unwrap();
    game.run(2).unwrap();
    assert_eq!(game.screenshot().unwrap().pixels[..2], [ORANGE, Rgb::BLACK]);
}

#[test]
fn a_game_ends_when_it_quits_or_fails() {
    let mut quitting = probe(|tick| tick.quit());
    quitting.run(5).unwrap();
    assert!(quitting.is_over() && quitting.ticks() == 1);

    let mut failing = probe(|tick| {
        if let Err(error) = tick.assets.map("level.tmx") {
            tick.fail(error);
        }
    });
    assert!(failing.run(5).unwrap_err().to_string().starts_with("level.tmx: "));
}
