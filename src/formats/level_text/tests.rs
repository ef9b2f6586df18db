//! Small levels, read in a game of three logics.

use glam::ivec2;

use super::*;
use crate::base::Rect;
use crate::formats::map::{Object, Plane};

struct TestGame;

impl LevelContext for TestGame {
    fn logics(&self) -> Vec<&str> {
        vec!["crab", "ladder", "Lift"]
    }

    fn loot_id(&self, name: &str) -> Option<i32> {
        (name == "gem").then_some(2)
    }

    fn has_effect(&self, name: &str) -> bool {
        name == "rain"
    }

    fn names(&self, kind: NameKind) -> Vec<String> {
        match kind {
            NameKind::Theme => vec!["sea".into(), "loop".into()],
            NameKind::Palette => Vec::new(),
            NameKind::ImageSet => ["sea", "sky", "gem"].map(Into::into).into(),
        }
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        match path {
            "themes/sea.txt" => Some(SEA_THEME.into()),
            "themes/loop.txt" => Some("use loop".into()),
            "themes/tune.txt" => Some("music calm".into()),
            "themes/twice.txt" => Some("music calm\nmusic storm".into()),
            "leaf" => Some(Vec::new()),
            // `xxleaf` uses `xleaf` ten times, and that uses `leaf` ten times.
            _ if path.starts_with('x') => Some(format!("use {}\n", &path[1..]).repeat(10).into()),
            _ => None,
        }
    }
}

const SEA_THEME: &str = "\
tileset sea 32
tile # solid frames=1-16 join=all
tile ~ water frames=61-64 join=down layer=front fills";

const LEVEL: &str = "\
title Île
use sea
object k crab loot=gem,gem right=2
grid
@...
#~k#
####
end
grid
#
end
place lift 1 1 up=1 text=\"a # b\"
";

fn read(text: &str) -> Result<Map, LevelTextError> {
    parse(text.as_bytes(), &TestGame)
}

/// Row by row. An empty cell is -1.
fn frames(plane: &Plane) -> Vec<i32> {
    plane.cells.iter().map(|&cell| cell as i32).collect()
}

#[test]
fn an_unknown_weather_is_named_with_its_line() {
    assert!(read(&format!("weather rain\n{LEVEL}")).is_ok());
    let error = read(&format!("\nweather hail\n{LEVEL}")).unwrap_err();
    assert_eq!(error.to_string(), "line 2: there is no effect `hail` in rules/");
}

#[test]
fn grids_join_left_to_right_on_their_bottoms_and_tiles_fit_their_neighbours() {
    let map = read(LEVEL).unwrap();
    let [terrain, collision, water] = &map.planes[..] else { panic!("three planes") };
    assert_eq!(map.start, ivec2(16, 16));
    assert_eq!(map.main_plane, Some(1));
    assert_eq!(collision.size.to_array(), [5, 3]);
    assert_eq!(frames(terrain)[5..10], [4, -1, -1, 10, 1]);
    assert_eq!(frames(water)[5..10], [-1, 62, 62, -1, -1]);
}

#[test]
fn a_tile_over_another_is_drawn_above_it_and_joins_its_own_kind() {
    let legend = "tile | clear frames=1-4 join=down\ntile T ground frames=9 over=|";
    let map = read(&format!("{legend}\ngrid\n@\nT\n|\nend")).unwrap();
    assert_eq!(frames(&map.planes[0]), [-1, 2, 1]);
    assert_eq!(frames(&map.planes[1]), [-1, 9, -1]);
}

#[test]
fn fields_are_named_and_distances_are_in_tiles() {
    let [crab, lift] = &read(LEVEL).unwrap().objects[..] else { panic!("two objects") };
    assert_eq!(crab.position, ivec2(80, 48));
    assert_eq!(crab.limits, Rect::new(80, 0, 144, 0));
    assert_eq!(crab.powerup, 2);
    assert_eq!(crab.user_rects[0].left, 2);

    assert_eq!(lift.logic, "Lift");
    assert_eq!(lift.limits, Rect::new(0, 48, 0, 80));
    assert_eq!(lift.text, "a # b");
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let expected = format!("{:?}", read(LEVEL).unwrap());
    for untidy in [
        format!("\u{FEFF}{}", LEVEL.replace('\n', " \t\r\n\r\n")),
        LEVEL.replace('\n', "\n\t"),
        LEVEL
            .replace("use ", "# note\nUSE\t")
            .replace("grid", "Grid")
            .replace("crab loot=gem,", "CRAB  Loot = gem, "),
        LEVEL.replace("\"a", "“a").replace("b\"", "b” # why").replace("...", "   "),
    ] {
        assert_eq!(format!("{:?}", read(&untidy).unwrap()), expected, "{untidy}");
    }
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_a_near_name() {
    for (from, to, message) in [
        ("place lift", "place ladr", "line 12: unknown object `ladr`; did you mean `ladder`?"),
        ("right=2", "rihgt=2", "line 3: unknown field `rihgt`; did you mean `right`?"),
        ("right=2", "right=far", "line 3: right: `far` is not a whole number from 0 to 1000"),
        ("title", "titel", "line 1: unknown statement `titel`; did you mean `title`?"),
        ("#~k#", "#~K#", "line 6: column 3: `K` is not in the legend"),
        ("#\nend\nplace", "#\nplace", "line 9: this `grid` has no `end`"),
        ("@", ".", "damaged level: it has no `@`"),
        ("use sea", "use loop", "line 2: in themes/loop.txt, line 1: `loop` uses itself"),
    ] {
        let error = read(&LEVEL.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn no_damage_makes_it_panic() {
    let mut rng = crate::base::Rng::new(1);
    let parts = [
        "\n",
        " ",
        "=",
        "\"",
        "#",
        "grid\n",
        "end\n",
        "é",
        "-",
        "999999",
        "0",
        "tile x solid frames=",
        "place crab ",
        "@",
    ];
    let mut refused = 0;
    for _ in 0..5000 {
        let mut text: Vec<_> = LEVEL.chars().map(String::from).collect();
        for _ in 0..3 {
            let at = rng.within(0..=text.len() as i32 - 1) as usize;
            text[at] = rng.pick(&parts).unwrap().to_string();
        }
        if read(&text.concat()).is_err() {
            refused += 1;
        }
    }
    assert!((1..5000).contains(&refused));
}

#[test]
fn a_misspelt_name_gets_its_line_and_the_name_that_was_meant() {
    for (statement, meant) in [
        ("use see", "sea"),
        ("tileset sae 32", "sea"),
        ("backdrop ski", "sky"),
        ("object c crab loot=gen", "gem"),
    ] {
        let message =
            parse(format!("title Oops\n{statement}").as_bytes(), &TestGame).unwrap_err().to_string();
        assert!(
            message.contains("line 2") && message.contains(&format!("did you mean `{meant}`?")),
            "{message}"
        );
    }
}

#[test]
fn a_comment_may_end_any_line_but_a_row() {
    let commented = LEVEL
        .replace("Île", "Île # for now")
        .replace("grid", "grid # the quay")
        .replace("end", "end # of it");
    assert_eq!(format!("{:?}", read(&commented).unwrap()), format!("{:?}", read(LEVEL).unwrap()));
    for (typed, title) in [("Level #1: the \"cove\"", "Level #1: the \"cove\""), ("\"a # b\" # c", "a # b")] {
        assert_eq!(read(&LEVEL.replace("Île", typed)).unwrap().settings.title, title);
    }
}

#[test]
fn no_field_is_lost_to_its_neighbour_or_to_a_definition() {
    let more =
        "define left crab flip\nplace left 1 1 text=\"Well,\" flip=no z=3\nplace left 1 1 text=\"\" z=4";
    let [.., first, second] = &read(&format!("{LEVEL}{more}")).unwrap().objects[..] else {
        panic!("objects")
    };
    assert_eq!(first.text, "Well,");
    assert_eq!(first.draw_flags, 0);
    assert_eq!(first.z, 3);

    assert_eq!(second.text, "");
    assert_eq!(second.draw_flags, Object::MIRRORED);
    assert_eq!(second.z, 4);
}

#[test]
fn totals_have_limits() {
    let marks = String::from_iter(('一'..).take(100));
    let layers = String::from_iter(
        marks
            .chars()
            .zip(1..)
            .map(|(mark, opacity)| format!("tile {mark} clear frames=1 opacity={opacity}\n")),
    );
    let column = ".\n".repeat(5000);
    let wide = ".".repeat(5000);
    let sign = "a".repeat(1 << 20);
    for (text, limit) in [
        ("use xxxxxxxleaf".into(), "at most 1000 `use` lines"),
        (format!("{layers}grid\n@{marks}\n{column}end"), "cells in all of its layers is 50510100"),
        (format!("grid\n{wide}\nend\ngrid\n{column}end"), "at most 16000000 tiles"),
        (
            format!("object s crab text={sign}\ngrid\n{}\nend", "s".repeat(100)),
            "bytes in its objects' fields",
        ),
        (format!("tile a clear\n{}", "tile a clear over=a\n".repeat(8)), "at most 8 tiles"),
        ("backdrop sky\n".repeat(257), "at most 256 backdrops"),
    ] {
        let error = read(&text).unwrap_err().to_string();
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn what_is_overridden_before_it_counts_is_remarked_on() {
    for (lines, remark) in [
        ("title Again", Some("line 13: this replaces the `title` on line 1 of the level")),
        (
            "music storm\nuse tune",
            Some("in themes/tune.txt, line 1: this replaces the `music` on line 13 of the level"),
        ),
        ("tile a solid\nobject a crab", Some("line 14: this replaces the `a` on line 13 of the level")),
        ("define a crab\ndefine A lift", Some("line 14: this replaces the `A` on line 13 of the level")),
        ("place crab 1 1 z=1 z=2", Some("line 13: `z` replaces the `z` before it")),
        (
            "place crab 1 1 flip=nein",
            Some("line 13: flip: `nein` is neither `yes` nor `no`, and is read as `yes`"),
        ),
        ("grid two\n.\nend", Some("line 13: `two` means nothing after `grid`, and is left out")),
        ("use tune\nmusic storm", None),
        ("object k lift\ndefine a crab\ndefine a a flip", None),
    ] {
        assert_eq!(read(&format!("{LEVEL}{lines}")).unwrap().remarks, Vec::from_iter(remark), "{lines}");
    }
}

#[test]
fn a_used_file_is_remarked_on_for_a_tiled_map_too() {
    let mut builder = LevelBuilder::new(&TestGame);
    builder.statement("use", "twice").unwrap();
    assert_eq!(
        builder.map.remarks,
        ["in themes/twice.txt, line 2: this replaces the `music` on line 1 of themes/twice.txt"]
    );
}
