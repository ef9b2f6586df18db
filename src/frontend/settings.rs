//! The pages of settings.

use std::path::PathBuf;
use std::rc::Rc;

use glam::UVec2;

use super::Player;
use super::browser::Wanted;
use super::controls::Hands;
use super::page::{NARROW, Page, Row, WIDE};
use crate::audio::BankChoice;
use crate::runtime::Settings;
use crate::runtime::home::name_of;
use crate::runtime::settings::{LanguageSetting, Percent, ScalingSetting, ViewSetting, WindowSize};

const WINDOW_SIZES: [(u32, u32); 6] =
    [(640, 480), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160)];
const FRAME_CAPS: [u16; 7] = [0, 30, 60, 90, 120, 144, 240];

type Field<T> = fn(&mut Settings) -> &mut T;

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

/// The next of some values, or with a negative step the one before, going round.
pub fn stepped<T: Clone + PartialEq>(values: &[T], from: &T, by: i32) -> T {
    let next = values.iter().position(|value| value == from).map_or(0, |at| at as i32 + by.signum());
    values[next.rem_euclid(values.len() as i32) as usize].clone()
}

impl Player {
    fn read<T: Clone>(&self, field: Field<T>) -> T {
        field(&mut self.settings.clone()).clone()
    }

    fn choice<T: Clone + PartialEq + 'static>(
        &self,
        label: &str,
        field: Field<T>,
        values: Vec<T>,
        name: fn(T) -> String,
    ) -> Row {
        Row::new(label).value(name(self.read(field))).turns(move |player, by| {
            player.configure(|settings| *field(settings) = stepped(&values, field(settings), by))
        })
    }

    fn switch(&self, label: &str, field: Field<bool>) -> Row {
        self.choice(label, field, vec![false, true], |is_on| on_or_off(is_on).into())
    }

    fn slider(&self, label: &str, field: Field<Percent>) -> Row {
        let slide = move |settings: &mut Settings, by: i32| {
            *field(settings) = Percent((i32::from(field(settings).0) + 5 * by.signum()).clamp(0, 100) as u8);
        };
        let value = self.read(field);
        Row::new(label)
            .value(value)
            .meter(value.fraction())
            .turns(move |player, by| player.configure(|settings| slide(settings, by)))
    }

    pub(super) fn settings_page(&self) -> Page {
        let languages = vec![
            LanguageSetting::Auto,
            LanguageSetting::English,
            LanguageSetting::Simplified,
            LanguageSetting::Traditional,
        ];
        let rows = [
            Row::new("Picture").opens(Self::picture_page),
            Row::new("Sound").opens(Self::sound_page),
            Row::new("Controls").opens(Self::controls_page),
            self.choice(
                "Language",
                |settings| &mut settings.general.language,
                languages,
                |language| ["Auto", "English", "简体中文", "繁體中文"][language as usize].into(),
            )
            .apart(),
            self.switch("Calm effects", |settings| &mut settings.general.calm)
                .help("Fewer flashes and less shake."),
            self.switch("Autosave", |settings| &mut settings.general.autosave)
                .help("Each minute of play, and on leaving a game."),
            Row::new("Your files").apart().help(format_args!(
                "Settings, saves, mods and palettes are in:\n{}",
                self.home.path().display()
            )),
        ];
        Page::new("Settings", NARROW, rows)
    }

    fn picture_page(&self) -> Page {
        let sizes = [None]
            .into_iter()
            .chain(WINDOW_SIZES.map(|size| Some(UVec2::from(size))))
            .map(WindowSize)
            .collect();
        let overridden =
            |row: Row| if self.settings.picture.classic { row.tone(crate::ui::theme::DIM) } else { row };
        let rows = [
            self.switch("Full screen", |settings| &mut settings.picture.fullscreen),
            self.choice(
                "Window",
                |settings| &mut settings.picture.window,
                sizes,
                |size| size.0.map_or("Auto".into(), |_| size.into()),
            ),
            self.switch("Vsync", |settings| &mut settings.picture.vsync),
            self.choice(
                "Frame cap",
                |settings| &mut settings.picture.frame_cap,
                FRAME_CAPS.into(),
                |cap| {
                    if cap == 0 { "Off".into() } else { cap.to_string() }
                },
            )
            .help("The game's speed is the same at any rate."),
            self.switch("Classic", |settings| &mut settings.picture.classic)
                .apart()
                .help("The original view and look: square pixels, no smoothing and no added effects."),
            overridden(self.choice(
                "View",
                |settings| &mut settings.picture.view,
                vec![ViewSetting::Wide, ViewSetting::Close, ViewSetting::Original],
                |view| match view {
                    ViewSetting::Wide => "Wide".into(),
                    ViewSetting::Close => "Close".into(),
                    ViewSetting::Original => "Original".into(),
                    exact => exact.into(),
                },
            ))
            .help("How much of the world is in view. It never changes the game."),
            overridden(self.choice(
                "Scaling",
                |settings| &mut settings.picture.scaling,
                vec![ScalingSetting::Smooth, ScalingSetting::Whole],
                |edges| ["Smooth edges", "Whole number"][edges as usize].into(),
            ))
            .help("Smooth edges fill the screen. A whole number keeps pixels exact, and may leave a border."),
            overridden(self.switch("Aspect correction", |settings| &mut settings.picture.aspect_correction))
                .help("Shows games made for 320x200 with the tall pixels of a 4:3 monitor."),
            overridden(self.switch("CRT look", |settings| &mut settings.picture.crt)),
            Row::new("Palette")
                .apart()
                .value(self.session.palettes.source().title())
                .help("A look, an aid for colour blindness or a file of your own, for every game.")
                .turns(|player, by| {
                    player.session.palettes.step(by.signum());
                    let key = player.session.palettes.source().key();
                    player.configure(|settings| settings.picture.palette = key);
                }),
            self.switch("Faster GPU", |settings| &mut settings.picture.fast_gpu)
                .apart()
                .help("Where there are two, the faster uses more power."),
        ];
        Page::new("Picture", 270.0, rows)
    }

    fn sound_page(&self) -> Page {
        let banks = vec![BankChoice::System, BankChoice::BuiltIn];
        let rows = [
            self.slider("Effects", |settings| &mut settings.sound.effects),
            self.slider("Music", |settings| &mut settings.sound.music),
            self.choice(
                "Sound bank",
                |settings| &mut settings.sound.bank,
                banks,
                |bank| match bank {
                    BankChoice::System => "System".into(),
                    BankChoice::BuiltIn => "Built in".into(),
                    BankChoice::File(path) => name_of(&path),
                },
            )
            .apart()
            .help("The instruments that play the music. With none on the system, the built-in ones play."),
            Row::new("Open a SoundFont").does(|player| {
                player.browse(Wanted::file("Open a SoundFont", &["sf2"], |player, path: PathBuf, _| {
                    crate::audio::SoundBank::open(&path)?;
                    player.configure(|settings| settings.sound.bank = BankChoice::File(path));
                    player.go_back();
                    Ok(())
                }));
            }),
        ];
        Page { is_heard: true, ..Page::new("Sound", 270.0, rows) }
    }

    fn controls_page(&self) -> Page {
        let mut rumble = self.slider("Rumble", |settings| &mut settings.pad.rumble);
        let slide = rumble.turn.take();
        rumble.turn = Some(Rc::new(move |player, reach, by| {
            slide.iter().for_each(|slide| slide(player, reach, by));
            reach.desk.pads.rumble(player.settings.pad.rumble.0, 10);
        }));
        let rows = [
            Row::new("Pad")
                .value(self.pad.as_ref().map_or("None found", |pad| &pad.name))
                .opens(|player| player.bindings_page(Hands::Pad)),
            Row::new("Keyboard").opens(|player| player.bindings_page(Hands::Keyboard)),
            self.slider("Dead zone", |settings| &mut settings.pad.dead_zone)
                .apart()
                .help("How far the stick moves before it counts."),
            rumble,
        ];
        Page::new("Controls", WIDE, rows)
    }
}
