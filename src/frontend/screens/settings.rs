//! The pages of settings. A row is a [`switch`], a [`choice`] or a [`slider`] over one field.

use std::path::Path;

use glam::UVec2;

use super::{Context, files};
use crate::audio::BankChoice;
use crate::frontend::command::{Browse, Command, Controller, HostCommand, Screen};
use crate::frontend::page::{MEDIUM, NARROW, Page, Row, WIDE, on_or_off, stepped};
use crate::runtime::palettes::ColorAid;
use crate::runtime::settings::{
    FilterSetting, LanguageSetting, Percent, ScalingSetting, ViewSetting, WindowSize,
};
use crate::runtime::{Settings, window};
use crate::text::Message;
use crate::vfs::path::{file_name, has_extension};

const LANGUAGES: [LanguageSetting; 4] = [
    LanguageSetting::Auto,
    LanguageSetting::English,
    LanguageSetting::Simplified,
    LanguageSetting::Traditional,
];
const COLOR_AIDS: [ColorAid; 4] =
    [ColorAid::Off, ColorAid::Protanopia, ColorAid::Deuteranopia, ColorAid::Tritanopia];
const WINDOW_SIZES: [WindowSize; 7] = [
    WindowSize(None),
    WindowSize(Some(UVec2::new(640, 480))),
    WindowSize(Some(UVec2::new(1280, 720))),
    WindowSize(Some(UVec2::new(1600, 900))),
    WindowSize(Some(UVec2::new(1920, 1080))),
    WindowSize(Some(UVec2::new(2560, 1440))),
    WindowSize(Some(UVec2::new(3840, 2160))),
];
const FRAME_CAPS: [u16; 7] = [0, 30, 60, 90, 120, 144, 240];
const VIEWS: [ViewSetting; 3] = [ViewSetting::Wide, ViewSetting::Close, ViewSetting::Original];
const SCALINGS: [ScalingSetting; 2] = [ScalingSetting::Smooth, ScalingSetting::Whole];
pub const FILTERS: [FilterSetting; 3] = [FilterSetting::Pixels, FilterSetting::Smooth, FilterSetting::Crt];
static BANKS: [BankChoice; 2] = [BankChoice::System, BankChoice::BuiltIn];
const SLIDER_STEP_PERCENT: i32 = 5;

pub fn page<C: HostCommand>(cx: &Context) -> Page<C> {
    let mut rows = vec![
        Row::new("Picture").opens(Screen::Picture),
        Row::new("Sound").opens(Screen::Sound),
        Row::new("Controls").opens(Screen::Controls),
        choice("Language", |all| &mut all.general.language, &LANGUAGES, language_name, cx).starts_group(),
        switch("Calm effects", |all| &mut all.general.calm, cx).help("Fewer flashes and less shake."),
    ];
    if !cx.is_library_game() {
        let autosave = switch("Autosave", |all| &mut all.general.autosave, cx);
        rows.push(autosave.help("Each minute of play, and on leaving a game."));
    }
    rows.extend([
        switch("Record for GIFs", |all| &mut all.general.clips, cx)
            .help("Keeps the last ten seconds of play in memory, so that you can save them."),
        files::row(cx),
    ]);
    Page::new("Settings", NARROW, rows)
}

pub fn picture_page<C: HostCommand>(cx: &Context) -> Page<C> {
    let mut rows = vec![switch("Full screen", |all| &mut all.picture.fullscreen, cx)];
    if window::IS_ADJUSTABLE {
        rows.push(choice("Window", |all| &mut all.picture.window, &WINDOW_SIZES, window_size_name, cx));
        rows.push(switch("Vsync", |all| &mut all.picture.vsync, cx));
    }
    rows.extend([
        choice("Frame cap", |all| &mut all.picture.frame_cap, &FRAME_CAPS, frame_cap_name, cx)
            .help("The game's speed is the same at any rate."),
        switch("Classic", |all| &mut all.picture.classic, cx)
            .starts_group()
            .help("The original view and look: square pixels, no smoothing and no added effects."),
    ]);

    let mut overridden_by_classic = Vec::new();
    // A library game has one view.
    if !cx.is_library_game() {
        let view = choice("View", |all| &mut all.picture.view, &VIEWS, view_name, cx);
        overridden_by_classic.push(view.help("How much of the world is in view. It never changes the game."));
    }
    overridden_by_classic.extend([
        choice("Scaling", |all| &mut all.picture.scaling, &SCALINGS, scaling_name, cx)
            .help("Smooth edges fill the screen. A whole number keeps pixels exact, and may leave a border."),
        switch("Aspect correction", |all| &mut all.picture.aspect_correction, cx)
            .help("Shows games made for 320x200 with the tall pixels of a 4:3 monitor."),
    ]);
    overridden_by_classic.extend(filter_rows(cx));
    for row in overridden_by_classic {
        rows.push(row.dim_if(cx.settings.picture.classic));
    }

    rows.extend([
        Row::new("Palette")
            .starts_group()
            .value(cx.palettes.source().title())
            .help("A look or a file of your own, for every game.")
            .runs(Command::OpenLooks { remembers: true })
            .adjusts(|step| Command::StepPalette(step.signum()))
            .adjusts(|_| Command::RememberPalette),
        choice("Colour aid", |all| &mut all.picture.color_aid, &COLOR_AIDS, color_aid_name, cx)
            .help("For colour blindness. It applies on top of any palette."),
        switch("Faster GPU", |all| &mut all.picture.fast_gpu, cx)
            .starts_group()
            .help("Where there are two, the faster uses more power."),
    ]);
    Page::new("Picture", MEDIUM, rows)
}

/// The filter, its own settings, and the shader.
pub fn filter_rows<C: HostCommand>(cx: &Context) -> Vec<Row<C>> {
    let mut rows = vec![
        choice("Filter", |all| &mut all.picture.filter, &FILTERS, filter_name, cx)
            .help("Pixels are sharp blocks. Smooth turns their steps into curves. CRT is a picture tube."),
    ];
    if cx.settings.picture.filter == FilterSetting::Crt {
        rows.extend([
            slider("CRT strength", |all| &mut all.picture.crt_strength, cx),
            slider("CRT curvature", |all| &mut all.picture.crt_curvature, cx),
        ]);
    }
    rows.push(shader_row(&cx.settings.picture.shader));
    rows
}

fn shader_row<C: HostCommand>(shader: &Path) -> Row<C> {
    let row = Row::new("Shader")
        .help("A WGSL file of your own, which is reloaded when you save it. Choose it again to turn it off.");
    if shader.as_os_str().is_empty() {
        let is_shader = |file: &Path| has_extension(file, &["wgsl"]);
        let browse =
            Browse::files("Open a shader", is_shader, |path| vec![Command::UseShader(path), Command::Back]);
        row.value("None").runs(Command::Browse(browse))
    } else {
        row.value(file_name(shader)).runs(Command::change_settings(|all| all.picture.shader.clear()))
    }
}

pub fn sound_page<C: HostCommand>(cx: &Context) -> Page<C> {
    let is_sound_font = |file: &Path| has_extension(file, &["sf2"]);
    let browse = Browse::files("Open a SoundFont", is_sound_font, |path| {
        vec![Command::UseSoundFont(path), Command::Back]
    });
    let rows = [
        slider("Effects", |all| &mut all.sound.effects, cx),
        slider("Music", |all| &mut all.sound.music, cx),
        choice("Sound bank", |all| &mut all.sound.bank, &BANKS, bank_name, cx)
            .starts_group()
            .help("The instruments that play the music. With none on the system, the built-in ones play."),
        Row::new("Open a SoundFont").runs(Command::Browse(browse)),
    ];
    Page::new("Sound", MEDIUM, rows)
}

pub fn controls_page<C: HostCommand>(cx: &Context) -> Page<C> {
    let pad_name = match &cx.device.pad {
        Some(pad) => Message::verbatim(&pad.name),
        None => "None found".into(),
    };
    let rows = [
        Row::new("Pad").value(pad_name).opens(Screen::Bindings(Controller::Pad)),
        Row::new("Keyboard").opens(Screen::Bindings(Controller::Keyboard)),
        slider("Dead zone", |all| &mut all.pad.dead_zone, cx)
            .starts_group()
            .help("How far the stick moves before it counts."),
        slider("Rumble", |all| &mut all.pad.rumble, cx).adjusts(|_| Command::TryRumble),
    ];
    Page::new("Controls", WIDE, rows)
}

/// Picks one setting out of them all, for a row to show and to change.
type Field<T> = fn(&mut Settings) -> &mut T;

fn value_of<T: Clone>(field: Field<T>, cx: &Context) -> T {
    field(&mut cx.settings.clone()).clone()
}

fn color_aid_name(aid: ColorAid) -> Message {
    match aid {
        ColorAid::Off => on_or_off(false),
        ColorAid::Protanopia => "Red-blind".into(),
        ColorAid::Deuteranopia => "Green-blind".into(),
        ColorAid::Tritanopia => "Blue-blind".into(),
    }
}

fn choice<C: HostCommand, T: Clone + PartialEq>(
    label: &'static str,
    field: Field<T>,
    values: &'static [T],
    name_of: fn(T) -> Message,
    cx: &Context,
) -> Row<C> {
    Row::new(label).value(name_of(value_of(field, cx))).adjusts(move |step| {
        Command::change_settings(move |settings| {
            let value = field(settings);
            *value = stepped(values, value, step);
        })
    })
}

fn switch<C: HostCommand>(label: &'static str, field: Field<bool>, cx: &Context) -> Row<C> {
    choice(label, field, &[false, true], on_or_off, cx)
}

fn slider<C: HostCommand>(label: &'static str, field: Field<Percent>, cx: &Context) -> Row<C> {
    let percent = value_of(field, cx);
    Row::new(label).value(percent.to_string()).meter(percent.fraction()).adjusts(move |step| {
        let moved = (i32::from(percent.0) + SLIDER_STEP_PERCENT * step.signum()).clamp(0, 100);
        Command::change_settings(move |settings| *field(settings) = Percent(moved as u8))
    })
}

/// Each language is named in itself.
fn language_name(language: LanguageSetting) -> Message {
    match language {
        LanguageSetting::Auto => "Auto".into(),
        LanguageSetting::English => Message::verbatim("English"),
        LanguageSetting::Simplified => Message::verbatim("简体中文"),
        LanguageSetting::Traditional => Message::verbatim("繁體中文"),
    }
}

fn window_size_name(size: WindowSize) -> Message {
    match size {
        WindowSize(None) => "Auto".into(),
        exact => String::from(exact).into(),
    }
}

fn frame_cap_name(cap: u16) -> Message {
    if cap == 0 { on_or_off(false) } else { Message::verbatim(cap) }
}

fn view_name(view: ViewSetting) -> Message {
    match view {
        ViewSetting::Wide => "Wide".into(),
        ViewSetting::Close => "Close".into(),
        ViewSetting::Original => "Original".into(),
        ViewSetting::Exact(_) => String::from(view).into(),
    }
}

fn scaling_name(scaling: ScalingSetting) -> Message {
    match scaling {
        ScalingSetting::Smooth => "Smooth edges".into(),
        ScalingSetting::Whole => "Whole number".into(),
    }
}

pub fn filter_name(filter: FilterSetting) -> Message {
    match filter {
        FilterSetting::Pixels => "Pixels".into(),
        FilterSetting::Smooth => "Smooth".into(),
        FilterSetting::Crt => "CRT".into(),
    }
}

fn bank_name(bank: BankChoice) -> Message {
    match bank {
        BankChoice::System => "System".into(),
        BankChoice::BuiltIn => "Built in".into(),
        BankChoice::File(path) => file_name(&path).into(),
    }
}
