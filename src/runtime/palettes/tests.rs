//! Choosing, editing, keeping and exporting colours.

use std::fs;

use super::looks::LOOKS;
use super::*;
use crate::base::{Rgb, mix};
use crate::formats::palette;

const COAT: std::ops::RangeInclusive<u8> = 16..=23;
const WALL: std::ops::RangeInclusive<u8> = 160..=167;

/// Ramps of eight shades. The first half is the same in every level.
fn level(number: u32) -> Palette {
    Palette::from_fn(|index| {
        let ramp = u32::from(index / 8) + if index < 128 { 0 } else { 32 * number };
        let shade = (u32::from(index) + mix(!ramp)) % 8;
        Rgb::BLACK.towards(Rgb::from_u32(mix(ramp)).towards(Rgb::WHITE, 60), (31 + 32 * shade) as u8)
    })
}

fn in_level(mut palettes: Palettes, number: u32) -> Palettes {
    palettes.follow("game", level(number));
    palettes
}

fn shown(palettes: &mut Palettes, number: u32) -> FrameColors {
    palettes.follow("game", level(number));
    palettes.apply(&level(number), ColorAid::Off, 0)
}

/// The folder must outlive the palettes.
fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> (Palettes, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (in_level(Palettes::open(&[path]).unwrap(), 1), folder)
}

fn turn(palettes: &mut Palettes, ramp: std::ops::RangeInclusive<u8>) {
    palettes.change("hue", |style| style.edits.push(ColorEdit::TurnHue { ramp, degrees: 120 }));
}

fn changed_indices(shown: &Palette, own: &Palette) -> Vec<u8> {
    (0..=u8::MAX).filter(|&index| shown[index] != own[index]).collect()
}

#[test]
fn only_a_reskin_of_the_palette_in_use_is_taken_by_index() {
    let own = level(1);
    let recolored = |recolor: fn(u8, Rgb) -> Rgb| Palette::from_fn(|index| recolor(index, own[index]));
    let cases = [
        ("inverted", recolored(|_, Rgb(red, green, blue)| Rgb(!red, !green, !blue)), Fit::Index),
        ("turned", recolored(|_, color| color.turned(140)), Fit::Index),
        (
            "one ramp turned",
            recolored(|index, color| color.turned(if index < 32 { 140 } else { 0 })),
            Fit::Index,
        ),
        ("another level's", level(3), Fit::Dither),
        ("noise", recolored(|index, _| Rgb::from_u32(mix(index.into()))), Fit::Dither),
        ("padded", Palette::new(&own.colors()[..32]), Fit::Dither),
        ("flat", recolored(|index, _| Rgb(index / 32, 9, 9)), Fit::Dither),
    ];
    for (name, file, fit) in cases {
        let (mut palettes, _folder) = with_file("file.gpl", palette::encode(file.colors(), &[]));
        assert_eq!(palettes.chosen_fit(), fit, "{name}");
        let colors = shown(&mut palettes, 1);
        assert_eq!(colors.fitting.is_some(), fit == Fit::Dither, "{name}");
        assert_eq!(colors.all, if fit == Fit::Index { file } else { own.clone() }, "{name}");
        palettes.follow("game", Palette::new(&[Rgb::BLACK]));
        assert_eq!(palettes.chosen_fit(), Fit::Dither, "{name} on a black screen");
    }
}

#[test]
fn a_run_of_changes_with_one_name_is_undone_at_once() {
    let mut palettes = in_level(Palettes::default(), 1);
    palettes.change("colour", |style| style.edits.push(ColorEdit::Set { index: 0, color: Rgb::WHITE }));
    turn(&mut palettes, COAT);
    turn(&mut palettes, WALL);
    assert_eq!(changed_indices(&shown(&mut palettes, 1).all, &level(1)).len(), 17);
    palettes.undo();
    assert_eq!(changed_indices(&shown(&mut palettes, 1).all, &level(1)), [0]);
}

#[test]
fn an_edit_follows_its_colours_from_level_to_level() {
    let mut palettes = in_level(Palettes::default(), 1);
    turn(&mut palettes, COAT);
    turn(&mut palettes, WALL);
    palettes.change("cycle", |style| style.cycles.push(Cycle::new(WALL, 4)));
    let first = shown(&mut palettes, 1).all;

    let third = shown(&mut palettes, 3).all;
    assert_eq!(changed_indices(&third, &level(3)), Vec::from_iter(COAT));
    assert_eq!(third[*COAT.end()], first[*COAT.end()]);
    assert_eq!(palettes.cycles().count(), 0);

    let mut moved = level(1);
    moved.rotate(128..=255, 8);
    palettes.follow("game", moved.clone());
    let changed = changed_indices(&palettes.styled(&moved), &moved);
    assert_eq!(changed, Vec::from_iter(COAT.chain(WALL.map(|index| index + 8))));
    assert_eq!(shown(&mut palettes, 1).all, first);
    assert_eq!(Vec::from_iter(palettes.cycles()), [Cycle::new(WALL, 4)]);
}

#[test]
fn edits_are_as_they_were_made_after_any_number_of_other_palettes() {
    let own = level(1);
    let mut palettes = in_level(Palettes::default(), 1);
    turn(&mut palettes, WALL);
    palettes.change("colour", |style| style.edits.push(ColorEdit::Set { index: 20, color: Rgb::WHITE }));
    turn(&mut palettes, COAT);
    let edited = palettes.styled(&own);

    palettes.follow("game", level(3));
    // Each is close to the one before, and the last is far from the first.
    for step in 1..=20 {
        palettes.follow("game", own.towards(Rgb::BLACK, 8 * step));
    }
    assert_eq!(shown(&mut palettes, 1).all, edited);
}

#[test]
fn a_hue_is_not_turned_twice_by_its_own_exported_palette_or_mod() {
    let mut palettes = in_level(Palettes::default(), 1);
    turn(&mut palettes, COAT);
    turn(&mut palettes, WALL);
    let before = [1, 3].map(|number| shown(&mut palettes, number).all);
    let folder = tempfile::tempdir().unwrap();
    for name in ["first.gpl", "second.gpl"] {
        let path = folder.path().join(name);
        fs::write(&path, palettes.export()).unwrap();
        palettes.choose(&path).unwrap();
        assert_eq!([1, 3].map(|number| shown(&mut palettes, number).all), before, "{name}");
    }
    palettes.clear_edits();
    assert_eq!([1, 3].map(|number| shown(&mut palettes, number).all), before);

    let dull = Palette::from_fn(|index| Rgb(20 + index / 2, 10 + index / 2, index / 2));
    let mut palettes = Palettes::default();
    palettes.follow("game", dull.clone());
    turn(&mut palettes, WALL);
    let modded = palettes.flattened(&dull).0;
    palettes.follow("game", modded.clone());
    assert!(modded != dull && palettes.styled(&modded) == modded);
}

#[test]
fn a_colour_that_is_changed_by_hand_in_an_exported_palette_counts() {
    let mut studio = in_level(Palettes::default(), 1);
    turn(&mut studio, COAT);
    let mut wanted = studio.styled(&level(1));
    let exported = studio.export();
    let comments = exported.strip_prefix(&palette::encode(wanted.colors(), &[])).unwrap();
    wanted[200] = Rgb(1, 2, 3);
    let (mut palettes, _folder) = with_file("mine.gpl", palette::encode(wanted.colors(), &[]) + comments);
    assert_eq!(shown(&mut palettes, 1).all, wanted);
}

#[test]
fn an_exported_palette_makes_the_same_changes_in_other_levels_and_is_fitted_to_other_games() {
    let mut studio = in_level(Palettes::default(), 1);
    turn(&mut studio, COAT);
    turn(&mut studio, WALL);
    let (mut palettes, _folder) = with_file("mine.gpl", studio.export());
    for number in [1, 3] {
        let colors = shown(&mut palettes, number);
        assert!(colors.all == shown(&mut studio, number).all && colors.fitting.is_none(), "level {number}");
    }
    palettes.follow("other", level(3));
    assert_eq!(palettes.chosen_fit(), Fit::Dither);
}

#[test]
fn edits_and_each_source_s_fit_are_kept_and_a_broken_file_is_not_lost() {
    let (mut palettes, folder) = with_file("two.hex", "ff0000\nffffff");
    let file = folder.path().join("studio/game.toml");
    let reopened = || {
        let mut palettes = in_level(Palettes::open(&[folder.path().join("two.hex")]).unwrap(), 3);
        let outcome = palettes.keep_in(file.clone()).map_err(|error| error.to_string());
        (palettes, outcome)
    };
    palettes.keep_in(file.clone()).unwrap();
    palettes.set_fit(1, Fit::Index);
    turn(&mut palettes, WALL);
    palettes.store_if_changed().unwrap();

    let (mut again, outcome) = reopened();
    assert_eq!(outcome, Ok(()));
    assert_eq!(shown(&mut again, 1).all, shown(&mut palettes, 1).all);
    again.choose("ink".as_ref()).unwrap();
    assert_eq!(again.chosen_fit(), Fit::Dither);
    again.select(0);
    assert_eq!(again.chosen_fit(), Fit::Index);

    fs::write(&file, "version = 1\nhero_only = perhaps").unwrap();
    let (mut afresh, outcome) = reopened();
    assert!(outcome.unwrap_err().contains("game.toml: line 2"));
    turn(&mut afresh, COAT);
    afresh.store_if_changed().unwrap();
    assert!(fs::read_to_string(file.with_added_extension("unread-1")).unwrap().contains("perhaps"));
    assert_eq!(reopened().0.style().edits.len(), 1);
}

#[test]
fn a_file_s_cycles_run_by_ticks_off_screen_whether_or_not_it_is_fitted() {
    let (mut palettes, _folder) = with_file("sea.hex", "# cycle 1-2 5\n000000\n0000ff\n00ffff");
    let mut second_color_at = |fit, ticks| {
        palettes.set_fit(1, fit);
        let colors = palettes.apply(&level(1), ColorAid::Off, ticks);
        colors.fitting.map_or(colors.all[1], |mut fitting| fitting.colors_mut()[1])
    };
    for fit in [Fit::Dither, Fit::Index] {
        assert_eq!([4, 5].map(|ticks| second_color_at(fit, ticks)), [Rgb(0, 0, 255), Rgb(0, 255, 255)]);
    }
}

#[test]
fn a_look_may_be_the_hero_s_alone_and_an_aid_applies_on_top_of_it() {
    let mut palettes = in_level(Palettes::default(), 1);
    palettes.choose("arcade".as_ref()).unwrap();
    let arcade = Palette::new(palettes.source().colors(false));
    let aid = ColorAid::Deuteranopia;
    assert_eq!(*palettes.apply(&level(1), aid, 0).fitting.unwrap().colors_mut(), aid.apply(&arcade));

    palettes.change("hero", |style| style.hero_only = true);
    let colors = shown(&mut palettes, 1);
    assert!(colors.all == level(1) && colors.fitting.is_none());
    assert!(colors.hero.unwrap().colors().iter().all(|color| arcade.unpadded().contains(color)));
}

#[test]
fn a_dark_table_can_be_taken_as_it_is() {
    let (mut palettes, _folder) = with_file("dark.pal", [63; 768]);
    palettes.set_fit(1, Fit::Index);
    assert_eq!(palettes.styled(&level(1))[9], Rgb::WHITE);
    palettes.change("depth", |style| style.options.eight_bit = true);
    assert_eq!(palettes.styled(&level(1))[9], Rgb(63, 63, 63));
}

#[test]
fn the_looks_have_from_2_to_64_different_colours() {
    for look in &LOOKS {
        let distinct = std::collections::BTreeSet::from_iter(look.colors);
        assert!((2..=64).contains(&distinct.len()) && distinct.len() == look.colors.len(), "{}", look.name);
    }
}
