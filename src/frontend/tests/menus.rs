use glam::UVec2;

use super::Seat;
use crate::base::Language;
use crate::base::Rng;
use crate::runtime::settings::{LanguageSetting, Percent};
use crate::text::translate;

#[test]
fn a_setting_applies_at_once_and_is_stored_by_key_or_by_mouse() {
    let mut seat = Seat::in_play();
    seat.keys("Esc");
    seat.choose("Settings/Sound");
    seat.keys("Down Left Left Esc");
    seat.choose("Picture");
    let plain = seat.picture();
    seat.click(100.0, 215.0);
    assert!(seat.picture().pixels.last() != plain.pixels.last(), "{:?}", seat.rows());
    let stored = seat.stored();
    assert_eq!((stored.sound.music, stored.picture.crt), (Percent(90), true));
}

#[test]
fn a_key_is_rebound_and_the_old_one_no_longer_acts() {
    let mut seat = Seat::in_play();
    seat.keys("Esc");
    seat.choose("Settings/Controls/Keyboard/Jump/Change");
    seat.keys("Q");
    assert!(seat.rows().contains(&"Jump=Q".into()));
    seat.keys("Esc Esc Esc Esc Space");
    assert!(!seat.player.session.recording.to_string().contains("jump"));
    seat.keys("Q");
    assert!(seat.player.session.recording.to_string().contains("jump"));
}

#[test]
fn every_page_is_translated() {
    let mut seat = Seat::in_play();
    seat.keys("Esc");
    let pages = [
        "Save",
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
    let mut english = Vec::new();
    for path in pages {
        seat.choose(path);
        let page = &seat.player.menu.page;
        let texts = page.rows.iter().flat_map(|row| [&row.label, &row.value, &row.help]).chain([&page.title]);
        english.extend(texts.flat_map(|text| text.lines()).map(String::from));
        path.split('/').for_each(|_| seat.keys("Esc"));
    }
    let is_wording = |text: &String| text.starts_with(char::is_uppercase) && !text.contains(['/', '\\']);
    english.retain(|text| {
        is_wording(text) && text != "English" && translate(text, Language::Simplified) == *text
    });
    assert_eq!(english, [""; 0]);
}

#[test]
fn no_run_of_presses_and_clicks_at_any_size_breaks_the_menus() {
    let (mut seat, mut dice) = (Seat::in_play(), Rng::new(1));
    let keys = ["Up", "Down", "Down", "Down", "Left", "Right", "Enter", "Enter", "Esc", "P"];
    let mut titles = std::collections::BTreeSet::new();
    for step in 0..3000 {
        seat.size = [(640, 360), (1, 1), (100, 900), (700, 40), (3840, 2160)].map(UVec2::from)[step / 30 % 5];
        match dice.percent(15) {
            true => seat.click(dice.within(0..=400) as f32, dice.within(0..=360) as f32),
            false => seat.keys(dice.pick(&keys).unwrap()),
        }
        // The browser would wander off into this machine's own files.
        if seat.rows().iter().any(|row| row == "Up a folder") {
            seat.player.go_back();
        }
        seat.player.flow = super::super::Flow::Continue;
        seat.player.configure(|settings| {
            (settings.keys, settings.general.language) = (Default::default(), LanguageSetting::English)
        });
        titles.insert(seat.player.menu.page.title.clone());
    }
    assert!(titles.len() > 10, "{titles:?}");
}
