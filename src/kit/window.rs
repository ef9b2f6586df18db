//! Plays an [`App`] in a window, as one more game of the engine's loop.

use glam::UVec2;

use super::steady_palette::SteadyPalette;
use super::{App, Audio, Error, Tick};
use crate::audio::{BankChoice, Speakers};
use crate::base::Palette;
use crate::draw::{Atlas, DrawList};
use crate::frontend::{BareHost, Frontend};
use crate::game::{Cue, DrawOptions, Framing, Game, Playback};
use crate::input::{Action, Input};
use crate::runtime::settings::ViewSetting;
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{Home, Session, SettingsFile};

/// A file's name has room for this many letters of any script.
const LETTERS_OF_AN_ID: usize = 40;

/// Plays an [`App`] in a window that shows `view` game pixels, until it is closed or Escape is pressed.
/// `start` puts the game's images in the atlas.
///
/// The player's settings apply: their keys and pads, their volume, their palette and their picture settings.
/// A filter or a shader that they have chosen takes the place of the game's own.
/// F2 opens the palette studio. Its edits are kept under `title`, so give each game a title of its own.
///
/// # Errors
/// If `start` fails, or there is no display.
pub fn run<A: App>(
    title: &str,
    view: UVec2,
    start: impl FnOnce(&mut Atlas) -> Result<A, Error>,
) -> Result<(), Error> {
    let home = Home::find();
    let program = open(title, view, start, &home, Speakers::new)?;
    window::run(WindowOptions::new(title, home), program, |mut frontend, outcome| {
        frontend.store_studio_edits();
        outcome.map(drop)
    })
}

fn open<A: App>(
    title: &str,
    view: UVec2,
    start: impl FnOnce(&mut Atlas) -> Result<A, Error>,
    home: &Home,
    speakers: impl FnOnce(BankChoice) -> Speakers,
) -> Result<Frontend<BareHost<AppGame<A>>>, Error> {
    let mut atlas = Atlas::default();
    let game = AppGame::new(start(&mut atlas)?, title, view);
    let mut session = Session::new(Box::new(game), atlas);
    session.ends_on_refused_particles = true;

    let mut loaded = SettingsFile::new(home).load();
    // The game is promised exactly this view.
    loaded.settings.picture.view = ViewSetting::Exact(view);
    let speakers = speakers(loaded.settings.sound.bank.clone());
    let mut frontend = Frontend::new(BareHost(session), home.clone(), loaded, speakers);
    frontend.apply_saved_palette();
    Ok(frontend)
}

/// It is safe as a file's name. Its prefix keeps it apart from the engine's games and from Windows' devices.
fn id_of(title: &str) -> String {
    let title = title.to_lowercase();
    let words =
        Vec::from_iter(title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let name = String::from_iter(words.join("-").chars().take(LETTERS_OF_AN_ID));
    if name.replace('-', " ") == title && !name.is_empty() {
        format!("app-{name}")
    } else {
        // What was left out may be all that tells two titles apart.
        format!("app-{name}-{:08x}", crc32fast::hash(title.as_bytes()))
    }
}

/// An [`App`] under the contract that the engine's own games keep.
struct AppGame<A> {
    app: A,
    id: String,
    view: UVec2,
    steady: SteadyPalette,
    audio: Audio,
}

impl<A: App> AppGame<A> {
    fn new(app: A, title: &str, view: UVec2) -> Self {
        Self {
            steady: SteadyPalette::new(app.palette()),
            app,
            id: id_of(title),
            view,
            audio: Audio::default(),
        }
    }
}

impl<A: App> Game for AppGame<A> {
    fn id(&self) -> &str {
        &self.id
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        if input.pressed(Action::Menu) {
            cues.push(Cue::Quit);
            return;
        }
        self.audio.start_tick();
        let mut tick = Tick { audio: std::mem::take(&mut self.audio), input, cues: std::mem::take(cues) };
        self.app.tick(&mut tick);
        *cues = tick.cues;
        self.audio = tick.audio;
        self.audio.end_tick(cues);
        self.steady.observe(self.app.palette());
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        self.app.draw(options.blend, out);
    }

    fn palette(&self) -> Palette {
        self.app.palette()
    }

    fn steady_palette(&self) -> Palette {
        self.steady.palette.clone()
    }

    fn music(&self) -> Option<Playback> {
        self.audio.playback()
    }

    fn framing(&self) -> Framing {
        Framing::of_view(self.view)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use glam::{Vec2, uvec2};

    use super::*;
    use crate::audio::{MixerHandle, SoundBank};
    use crate::base::{Rgb, Screenshot};
    use crate::draw::{Emitter, Fill, Renderer};
    use crate::input::{Device, Key, PadButton, Press, TickInput};
    use crate::kit::Sound;
    use crate::render::software::SoftwareRenderer;
    use crate::runtime::Devices;
    use crate::runtime::window::{Flow, Program};

    const VIEW: UVec2 = uvec2(320, 180);
    const OUTPUT: UVec2 = uvec2(960, 720);
    const ORANGE: Rgb = Rgb(250, 130, 20);
    const FRAME: Duration = Duration::from_millis(17);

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

    fn open_with<'a>(settings: &str, ticks: &'a mut u32) -> Frontend<BareHost<AppGame<Blank<'a>>>> {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        std::fs::write(home.settings(), settings).unwrap();
        open("Test", VIEW, |_| Ok(Blank(ticks)), &home, |_| Speakers::silent()).unwrap()
    }

    /// Three rows in the middle of the picture, which are one row of game pixels.
    fn middle_rows(settings: &str) -> [Rgb; 3] {
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&open_with(settings, &mut 0).draw(OUTPUT).finish()).unwrap();
        let Screenshot { pixels, .. } = renderer.screenshot().unwrap();
        [360, 361, 362].map(|y| pixels[(y * OUTPUT.x + OUTPUT.x / 2) as usize])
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
    fn an_app_ticks_sixty_times_a_second_until_escape_is_pressed() {
        let mut ticks = 0;
        let mut program = open_with("", &mut ticks);
        let mut devices = Devices::default();
        for _ in 0..50 {
            assert_eq!(program.advance(Duration::from_millis(20), &mut devices).unwrap(), Flow::Continue);
        }
        devices.input.set_held(Device::Keyboard, Action::Menu.into());
        assert_eq!(program.advance(FRAME, &mut devices).unwrap(), Flow::Quit);
        drop(program);
        assert_eq!(ticks, 60);
    }

    #[test]
    fn the_studio_opens_over_an_app_by_key_or_pad_and_escape_closes_only_the_studio() {
        let mut ticks = 0;
        let mut program = open_with("", &mut ticks);
        let mut devices = Devices::default();
        program.toggle_studio();
        assert!(program.status().is_waiting);

        devices.input.push_press(Press::Key(Key::Esc));
        devices.input.set_held(Device::Keyboard, Action::Menu.into());
        for _ in 0..3 {
            assert_eq!(program.advance(FRAME, &mut devices).unwrap(), Flow::Continue);
            assert!(!program.status().is_waiting);
        }
        devices.input.push_press(Press::Button(PadButton::North));
        program.advance(FRAME, &mut devices).unwrap();
        assert!(program.status().is_waiting);
    }

    #[test]
    fn no_row_of_an_app_s_studio_gives_its_colours_to_a_hero_that_it_lacks() {
        let mut ticks = 0;
        let mut program = open_with("", &mut ticks);
        let mut devices = Devices::default();
        program.toggle_studio();
        for key in [Key::Right, Key::Down].repeat(20) {
            devices.input.push_press(Press::Key(key));
            program.advance(FRAME, &mut devices).unwrap();
            assert!(!program.host.0.palettes.style().hero_only);
        }
        assert!(program.host.0.palettes.has_edits());
    }

    #[test]
    fn a_palette_that_is_dropped_on_an_app_recolours_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("blue.hex");
        std::fs::write(&path, "2040c0").unwrap();
        let mut ticks = 0;
        let mut program = open_with("", &mut ticks);
        program.open_path(path);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&program.draw(VIEW).finish()).unwrap();
        assert_eq!(renderer.screenshot().unwrap().pixels[0], Rgb(0x20, 0x40, 0xC0));
    }

    #[test]
    fn each_title_gives_an_id_of_its_own_that_can_name_a_file() {
        assert_eq!(["Star Catcher", "青崖"].map(id_of), ["app-star-catcher", "app-青崖"]);
        let long = "𠀀".repeat(300);
        let ids = ["", "..", "../a", "a", "a+", "a++", "a b", "a-b", "C:\\a\n", &long, &long[4..]].map(id_of);
        assert_eq!(std::collections::BTreeSet::from_iter(&ids).len(), ids.len());
        for id in ids {
            assert!(
                id.len() < 200 && id.chars().all(|letter| letter.is_alphanumeric() || letter == '-'),
                "{id}"
            );
        }
    }

    /// It starts a sound of one second and some particles, and clears the particles.
    struct Firework;

    impl App for Firework {
        fn tick(&mut self, tick: &mut Tick) {
            tick.play(&Sound::new(8000, vec![16_000; 8000]));
            tick.emit(Emitter::burst(100));
            tick.clear_particles();
        }

        fn palette(&self) -> Palette {
            Palette::default()
        }

        fn draw(&self, blend: f32, out: &mut DrawList) {
            out.particles(Vec2::ZERO, blend);
        }
    }

    #[test]
    fn clearing_an_app_s_particles_lets_its_sounds_play_on() {
        let mut session = Session::new(Box::new(AppGame::new(Firework, "Test", VIEW)), Atlas::default());
        session.tick(TickInput::default()).unwrap();
        session.draw(VIEW, 1.0);
        let stats = SoftwareRenderer::default().render(&session.frame.finish()).unwrap();
        assert_eq!(stats.particles, 0);

        let (mut handle, mut mixer) = MixerHandle::new(48_000, &SoundBank::BuiltIn);
        for cue in session.cues() {
            handle.cue(cue);
        }
        let mut half_a_second = vec![[0.0; 2]; 24_000];
        mixer.mix(&mut half_a_second);
        let [left, _] = half_a_second[23_999];
        assert!(left > 0.2, "{left}");
    }

    /// On each tick it starts a lasting emitter that takes over half of the pool, and may stop the last.
    struct Blizzard {
        stops: bool,
    }

    impl App for Blizzard {
        fn tick(&mut self, tick: &mut Tick) {
            if self.stops {
                tick.stop_particles(7);
            }
            tick.emit(Emitter::stream(100_000).tag(7));
        }

        fn palette(&self) -> Palette {
            Palette::default()
        }

        fn draw(&self, _: f32, _: &mut DrawList) {}
    }

    #[test]
    fn an_app_whose_lasting_emitters_overfill_the_pool_ends_with_an_error() {
        let second_tick = |stops| {
            let folder = tempfile::tempdir().unwrap();
            let home = Home::at(folder.path());
            let mut program =
                open("Test", VIEW, |_| Ok(Blizzard { stops }), &home, |_| Speakers::silent()).unwrap();
            program.host.0.tick(TickInput::default()).unwrap();
            program.host.0.tick(TickInput::default()).map_err(|error| error.to_string())
        };
        let error =
            "`count` is 100000, and the pool has room for 30976 particles beside its lasting emitters";
        assert_eq!(second_tick(false), Err(error.into()));
        assert_eq!(second_tick(true), Ok(()));
    }
}
