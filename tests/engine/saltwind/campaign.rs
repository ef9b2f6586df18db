//! The built-in game from its title to its ending. `PALCADE_BLESS=1` rewrites the golden pictures.

use std::fs;

use super::{SMALL_PICTURE, hero, in_repository, warnings};
use crate::support::golden::golden;
use crate::support::program::Sandbox;
use crate::support::reference::difference;
use palcade::internal::game::replay::Replay;

/// Colours that are mixed in floating point may round differently on another processor.
const TOLERANCE: u8 = 2;

/// A level's replay without its header.
fn route(level: u32) -> Vec<String> {
    let replay = fs::read_to_string(in_repository(&format!("tests/replays/saltwind/{level:02}.replay")));
    let is_input = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    replay.unwrap().lines().filter(is_input).map(|line| format!("{line}\n")).collect()
}

fn assert_golden(name: &str, options: &str, replay: &str) {
    let seen = Sandbox::new().picture(&format!("saltwind {options} {SMALL_PICTURE}"), replay);
    let expected = golden(&format!("tests/engine/saltwind/golden/{name}.png"), &seen);
    assert!(
        difference(&seen, &expected) <= TOLERANCE,
        "{name} differs; if it should, run again with PALCADE_BLESS=1"
    );
}

#[test]
fn the_launcher_s_demo_finishes_the_first_level() {
    let demo = fs::read_to_string(in_repository("assets/demo.replay")).unwrap();
    let end = Sandbox::new().play("saltwind", &demo).pop().unwrap();
    assert!(end["finished"] == true && end["level"] == 1, "{end}");
}

#[test]
fn the_benchmark_s_moment_is_on_the_third_level_s_route() {
    let ticks_of = |path| {
        let replay = Replay::parse(&fs::read(in_repository(path)).unwrap()).unwrap();
        Vec::from_iter(replay.into_ticks())
    };
    assert!(ticks_of("tests/replays/saltwind/03.replay").starts_with(&ticks_of("assets/busiest.replay")));
}

#[test]
fn every_level_loads_without_a_warning_and_is_finished_without_assists() {
    let sandbox = Sandbox::new();
    for level in 1..=4 {
        let game = format!("saltwind --level {level}");
        assert_eq!(warnings(&sandbox, &game), "");
        let end = sandbox.play(&game, &route(level).concat()).pop().unwrap();
        assert!(end["finished"] == true && hero(&end, "lives") >= 6, "level {level}: {end}");
    }
}

#[test]
fn every_level_starts_on_safe_ground() {
    for level in 1..=4 {
        let states = Sandbox::new().play(&format!("saltwind --level {level}"), "600\n60 right\n");
        assert_eq!(hero(&states[1], "health"), 8);
        assert_eq!(hero(&states[1], "x") - hero(&states[0], "x"), 180);
    }
}

#[test]
fn the_title_leads_to_the_first_level_and_a_tally_to_the_next() {
    let states = Sandbox::new().play("saltwind", "5\n1 jump\n5\n");
    assert_eq!([&states[0]["screen"], &states[2]["screen"]], ["title", "play"]);

    let states = Sandbox::new().play("saltwind --level 1", &(route(1).concat() + "300\n1 jump\n5\n"));
    let [.., tally, _, next] = &states[..] else { panic!("three states") };
    assert!(tally["screen"] == "tally" && next["level"] == 2 && hero(next, "score") == hero(tally, "score"));
}

#[test]
fn the_levels_look_as_they_did() {
    for level in 1..=4 {
        let route = route(level);
        assert_golden(
            &format!("level{level}"),
            &format!("--level {level}"),
            &route[..route.len() / 2].concat(),
        );
    }
}

#[test]
fn the_title_the_tally_and_the_ending_look_as_they_did() {
    let won = route(4).concat() + "300\n";
    assert_golden("title", "", "30\n");
    assert_golden("tally", "--level 4", &won);
    assert_golden("ending", "--level 4", &(won + "1 jump\n30\n"));
}
