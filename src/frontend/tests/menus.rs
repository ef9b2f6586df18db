//! Settings, bindings and translation, and menus under random input.

use glam::UVec2;

use super::Harness;
use crate::base::Language;
use crate::base::Rng;
use crate::runtime::settings::{FilterSetting, LanguageSetting, Percent};
use crate::runtime::window::Flow;
use crate::text::{Message, Translator};

#[test]
fn a_setting_applies_at_once_and_is_stored_by_key_or_by_mouse() {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Settings/Sound");
    harness.keys("Down Left Left Esc");
    harness.choose("Picture");
    let plain = harness.picture();
    harness.click(100.0, 215.0);
    harness.click(100.0, 215.0);
    assert!(harness.picture().pixels.last() != plain.pixels.last(), "{:?}", harness.rows());
    let stored = harness.stored();
    assert_eq!((stored.sound.music, stored.picture.filter), (Percent(90), FilterSetting::Crt));
}

#[test]
fn a_dropped_shader_is_used_until_its_row_turns_it_off_and_a_broken_one_is_refused() {
    let mut harness = Harness::in_play();
    let good = harness.write("good.wgsl", "fn shade(uv: vec2f) -> vec3f { return picture(uv); }");
    harness.drop_file(good.clone());
    assert!(harness.session().frame.list.has_post_passes());

    harness.drop_file(harness.write("broken.wgsl", "\nfn shade("));
    assert!(harness.note().contains("broken.wgsl: line 2: "), "{}", harness.note());
    assert_eq!(harness.stored().picture.shader, good);

    harness.keys("Esc Esc");
    harness.choose("Settings/Picture/Shader");
    assert!(!harness.session().frame.list.has_post_passes());
    assert_eq!(harness.stored().picture.shader.as_os_str(), "");
}

#[test]
fn a_key_is_rebound_and_the_old_one_no_longer_acts() {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Settings/Controls/Keyboard/Jump/Change");
    harness.keys("Q");
    assert!(harness.rows().contains(&"Jump=Q".into()));
    harness.keys("Esc Esc Esc Esc Space");
    assert!(!harness.frontend.host.playthrough.recording.to_string().contains("jump"));
    harness.keys("Q");
    assert!(harness.frontend.host.playthrough.recording.to_string().contains("jump"));
}

#[test]
fn every_page_is_translated() {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.frontend.change_settings(|settings| settings.picture.filter = FilterSetting::Crt);
    let pages = [
        "Save",
        "Looks",
        "Palette studio",
        "Settings",
        "Settings/Picture",
        "Settings/Sound",
        "Settings/Controls",
        "Settings/Controls/Pad",
        "Settings/Controls/Pad/Jump",
        "All games",
        "Saltwind",
        "Saltwind/Mods",
    ];
    let translator = Translator::new(Language::Simplified);
    let mut templates = Vec::new();
    for path in pages {
        harness.choose(path);
        let page = harness.frontend.menu.page();
        let of_rows = page.rows.iter().flat_map(|row| [&row.label, &row.value, &row.help]);
        for message in of_rows.chain([&page.title, &page.note]) {
            collect_templates(message, &mut templates);
        }
        for _ in path.split('/') {
            harness.keys("Esc");
        }
    }
    assert!(templates.len() > 100);
    templates.retain(|&english| translator.look_up(english) == english);
    assert_eq!(templates, [""; 0]);
}

fn collect_templates(message: &Message, templates: &mut Vec<&'static str>) {
    let parts = match message {
        Message::Template { english, arguments } => {
            templates.push(english);
            arguments
        }
        Message::Lines(lines) => lines,
        Message::Empty | Message::Verbatim(_) => return,
    };
    for part in parts {
        collect_templates(part, templates);
    }
}

#[test]
fn a_file_s_name_is_never_translated() {
    let mut harness = Harness::at_launcher();
    harness.write("mods/saltwind/Night/readme.md", "");
    harness.choose("Saltwind/Mods");
    let label = &harness.frontend.menu.row().unwrap().label;
    let translator = Translator::new(Language::Simplified);
    assert_ne!(translator.look_up("Night"), "Night");
    assert_eq!(translator.translate(label), "Night");
}

#[test]
fn no_run_of_presses_and_clicks_at_any_size_breaks_the_menus() {
    let mut harness = Harness::in_play();
    let mut dice = Rng::new(1);
    let keys = ["Up", "Down", "Down", "Down", "Left", "Right", "Enter", "Enter", "Esc", "P"];
    let mut titles = std::collections::BTreeSet::new();
    for step in 0..3000 {
        harness.size =
            [(640, 360), (1, 1), (100, 900), (700, 40), (3840, 2160)].map(UVec2::from)[step / 30 % 5];
        match dice.percent(15) {
            true => harness.click(dice.within(0..=400) as f32, dice.within(0..=360) as f32),
            false => harness.keys(dice.pick(&keys).unwrap()),
        }
        // The browser would wander off into this machine's own files.
        if harness.rows().iter().any(|row| row == "Up a folder") {
            harness.frontend.go_back();
        }
        harness.frontend.flow = Flow::Continue;
        harness.frontend.change_settings(|settings| {
            settings.keys = Default::default();
            settings.general.language = LanguageSetting::English;
        });
        titles.insert(harness.title());
    }
    assert!(titles.len() > 10, "{titles:?}");
}
