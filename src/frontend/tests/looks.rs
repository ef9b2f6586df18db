//! Browsing the looks as thumbnails.

use glam::{UVec2, uvec2};

use super::Harness;
use crate::base::Rgb;
use crate::input::Press;

fn in_looks() -> Harness {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Looks");
    harness
}

fn position(harness: &Harness) -> usize {
    harness.session().palettes.position()
}

/// The middle of a card, in the output's pixels.
fn card_at(harness: &Harness, position: usize) -> UVec2 {
    let cards = harness.frontend.menu.view().row_areas();
    let (_, card) = cards.iter().find(|(index, _)| *index == position).unwrap();
    (card.corner + card.size / 2.0).as_uvec2() * harness.session().frame.menus.layout().zoom()
}

#[test]
fn the_cursor_shows_each_look_and_only_confirming_keeps_one() {
    let mut harness = in_looks();
    let visited = ["Up", "Left", "Right", "Down", "P", "Right", "Up"].map(|key| {
        harness.keys(key);
        position(&harness)
    });
    assert_eq!(visited, [0, 0, 1, 4, 5, 6, 3]);
    harness.keys("Esc");
    assert_eq!((position(&harness), harness.session().palettes.undo_count()), (0, 0));
    assert_eq!((harness.title(), harness.stored().picture.palette), ("Paused".into(), "own".into()));

    harness.choose("Settings/Picture/Palette");
    let card = card_at(&harness, 7).as_vec2();
    harness.click(card.x, card.y);
    assert_eq!((harness.title(), position(&harness)), ("Picture".into(), 7));
    assert_eq!(harness.stored().picture.palette, harness.session().palettes.source().key());

    let stored = harness.stored();
    harness.keys("Esc Esc");
    harness.choose("Palette studio/Palette");
    harness.keys("Left Enter");
    assert_eq!((harness.title(), position(&harness)), ("Palette studio".into(), 6));
    assert_eq!(harness.stored(), stored);
}

#[test]
fn every_look_is_in_view_and_many_files_scroll_each_in_its_own_colours() {
    let mut harness = in_looks();
    let looks = harness.rows().len();
    for size in [uvec2(1920, 1080), uvec2(1280, 720), uvec2(640, 480)] {
        harness.size = size;
        harness.frames(1);
        assert_eq!(harness.frontend.menu.view().row_areas().len(), looks, "{size}");
    }

    for green in 0..40 {
        harness.write(&format!("palettes/{green:02}.hex"), format!("80{green:02x}40"));
    }
    harness.keys("Esc Enter");
    assert_eq!(harness.rows()[looks], "00.hex=1");
    harness.devices.input.push_press(Press::Wheel(100));
    let picture = harness.picture();
    assert_eq!(harness.chosen_label(), "39.hex");
    for green in 30..40 {
        let at = card_at(&harness, looks + usize::from(green));
        assert_eq!(picture.pixels[(at.y * picture.size.x + at.x) as usize], Rgb(0x80, green, 0x40));
    }
}
