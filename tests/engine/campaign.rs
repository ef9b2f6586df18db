//! Claw's menus, screens, cheats and custom levels, and rewinding.

use palcade::glam::uvec2;
use palcade::internal::formats::png;
use palcade::{IndexedImage, Palette, Rgb, Transparency};
use serde_json::{Value, json};

use crate::support::claw::{self, HERO_INDEX};
use crate::support::encode::{self, Placed};
use crate::support::program::{Sandbox, centre};

const TO_THE_MENU: &str = "1 confirm\n1\n";
const TO_THE_END: &str = "420 right\n";

/// Each poster is all of one colour: its number in this list, in red.
const POSTERS: [&str; 6] = [
    "STATES/ATTRACT/SCREENS/TITLE",
    "STATES/MENU/SCREENS/MENU",
    "LEVEL2/SCREENS/LOADING",
    "STATES/BOOTY/SCREENS/001MAP",
    "STATES/BOOTY/SCREENS/002MAP",
    "STATES/BOOTY/SCREENS/027AMULET",
];

fn install() -> Sandbox {
    let sandbox = Sandbox::new();
    for (number, place) in (0..).zip(POSTERS) {
        let picture = IndexedImage::from_fn(uvec2(640, 480), Transparency::Key(0), |_, _| 1);
        let palette = Palette::from_fn(|_| Rgb(number, 200, 0));
        sandbox.write(&format!("claw/Assets/{place}.png"), png::encode_indexed(&picture, &palette).unwrap());
    }
    sandbox
}

fn last(sandbox: &Sandbox, options: &str, replay: &str) -> Value {
    sandbox.play(options, replay).pop().unwrap()
}

#[test]
fn the_title_leads_to_the_menu_and_that_by_a_loading_screen_to_a_level() {
    let sandbox = install();
    let to_level_two = format!("{TO_THE_MENU}1 confirm\n1 down\n1 confirm\n");
    for (replay, poster) in [("1\n", 0), (TO_THE_MENU, 1), (&to_level_two, 2)] {
        assert_eq!(centre(&sandbox.picture("claw --renderer software", replay)), Rgb(poster, 200, 0));
    }
    let state = last(&sandbox, "claw", &format!("{to_level_two}60\n"));
    assert_eq!(&state["screen"], &json!("play"));
    assert_eq!(&state["level"], &json!(2));
}

#[test]
fn a_perfect_level_earns_a_life_and_the_next_is_saved_with_the_score() {
    let sandbox = install();
    let through = format!("{TO_THE_END}1 confirm\n300\n1 confirm\n60\n");
    let states = sandbox.play("claw --level 1", &through);
    assert_eq!(
        Vec::from_iter(states.iter().map(|state| state["screen"].as_str().unwrap())),
        ["tally", "tally", "tally", "loading", "play"]
    );
    assert_eq!(&states[4]["hero"]["lives"], &json!(8));
    assert_eq!(&states[4]["hero"]["score"], &json!(800));

    let loaded = last(&sandbox, "claw", &format!("{TO_THE_MENU}1 down\n1 confirm\n1\n1 confirm\n"));
    assert_eq!(&loaded["level"], &json!(2));
    assert_eq!(&loaded["hero"]["score"], &json!(800));
}

#[test]
fn the_last_level_leads_to_the_ending_past_any_missing_picture_and_then_to_the_title() {
    let states = install().play("claw --level 2", &format!("{TO_THE_END}1 confirm\n"));
    assert_eq!(&states[0]["screen"], &json!("ending"));
    assert_eq!(&states[1]["screen"], &json!("title"));
}

#[test]
fn a_cheat_works_in_any_case_and_stops_save_points_from_saving() {
    let sandbox = install();
    assert_eq!(last(&sandbox, "claw --level 1", "type mpExactly\n1\n")["level"], 2);
    let reached = |cheat| {
        last(&sandbox, "claw --level 1", &format!("type {cheat}\n250 right\n"))["hero"]["x"].as_i64().unwrap()
    };
    let has_saved = || sandbox.attempt("play claw --headless --ticks 1 --load 1", "").status.success();
    assert!(reached("MPTWINTURBO") > 2000);
    assert!(!has_saved());
    assert!(reached("MPNOTHING") < 2000);
    assert!(has_saved());
}

fn with_a_custom_level(sandbox: &Sandbox) {
    let air = ".".repeat(20);
    let floor = "#".repeat(20);
    let rows = [[air.as_str(); 8].as_slice(), &[floor.as_str(); 4]].concat();
    let objects = [
        Placed { logic: "FrontCandy", images: "CUSTOM_VEIL", at: claw::START },
        Placed { logic: "CustomLogic", images: "", at: [900, 400] },
    ];
    sandbox.write("claw/Custom/My Fort.wwd", encode::wwd("Claw - Level 2", &rows, claw::START, &objects));
    sandbox.write("claw/Custom/my fort/images/veil/1.pid", encode::pid(200, 200, |_, _| HERO_INDEX / 2));
    sandbox.write("claw/Custom/my fort/logics/Gate.lua", "function main(self) end");
    sandbox.write("claw/Custom/Broken.wwd", "not a level");
}

#[test]
fn the_menu_plays_a_custom_level_with_its_own_folder_and_names_its_scripts() {
    let sandbox = install();
    with_a_custom_level(&sandbox);
    let to_the_list = format!("{TO_THE_MENU}1 down\n1\n1 down\n1 confirm\n1\n");
    assert_eq!(last(&sandbox, "claw", &format!("{to_the_list}1 confirm\n100\n"))["screen"], "title");

    let chosen = format!("{to_the_list}1 down\n1 confirm\n300\n");
    assert_eq!(centre(&sandbox.picture("claw --renderer software", &chosen)), Rgb(100, 50, 25));
    let said = sandbox.attempt("play claw --headless --replay -", &chosen).stderr;
    assert!(String::from_utf8_lossy(&said).contains("My Fort.wwd: it needs CrazyHook's Lua scripts (gate)"));
}

#[test]
fn a_custom_level_has_the_same_slots_of_its_own_from_the_menu_and_alone() {
    let sandbox = install();
    sandbox.write("claw/Custom/Mine.wwd", claw::level(2));
    let in_game = last(&sandbox, "claw --level 1", "9 right\n1 quick-save");
    let chosen = format!("{TO_THE_MENU}1 down\n1\n1 down\n1 confirm\n1\n1 confirm\n100\n");
    let in_custom = last(&sandbox, "claw", &format!("{chosen}30 right\n1 quick-save"));
    assert_ne!(in_custom["hash"], in_game["hash"]);
    assert_eq!(last(&sandbox, "claw --load quick", "0")["hash"], in_game["hash"]);
    assert_eq!(last(&sandbox, "claw", &format!("{chosen}1 quick-load"))["hash"], in_custom["hash"]);
    assert_eq!(last(&sandbox, "claw/Custom/Mine.wwd --load quick", "0")["hash"], in_custom["hash"]);

    sandbox.play("claw --record run.replay", &chosen);
    for (added, is_another) in [("Zoo", false), ("Ant", true)] {
        sandbox.write(&format!("claw/Custom/{added}.wwd"), claw::level(1));
        let said = sandbox.attempt("play claw --headless --replay run.replay", "").stderr;
        assert_eq!(String::from_utf8_lossy(&said).contains("has changed since"), is_another);
    }
}

#[test]
fn a_first_release_replay_is_warned_of_if_a_pack_s_levels_have_moved_the_list() {
    let sandbox = install();
    let is_told = |version: u32, inputs: &str| {
        let replay = format!("replay {version}\n{inputs}");
        let said = sandbox.attempt("play claw --headless --replay -", &replay).stderr;
        String::from_utf8_lossy(&said).contains("Rules have been corrected")
    };
    let to_the_list = format!("{TO_THE_MENU}1 down\n1\n1 down\n1 confirm\n1\n");

    sandbox.write("claw/Custom/Mine.wwd", claw::level(2));
    assert!(!is_told(1, &to_the_list));

    sandbox.write("claw/Custom/A pack/Ant.wwd", claw::level(1));
    assert!(is_told(1, &to_the_list));
    assert!(!is_told(2, &to_the_list));
    assert!(!is_told(1, TO_THE_MENU));
}

#[test]
fn rewinding_returns_to_the_very_same_world_for_thirty_seconds_and_no_further() {
    let sandbox = Sandbox::new();
    let states = sandbox.play("claw --level 1", "47 right\n53 right jump\n53 rewind\n53 right jump\n");
    assert_eq!(&states[2]["hash"], &states[0]["hash"]);
    assert_eq!(&states[3]["hash"], &states[1]["hash"]);

    let states = sandbox.play("claw --level 1", "60 right\n60\n100 right\n1700\n3000 rewind\n");
    assert_eq!(states[4]["hero"]["x"], states[1]["hero"]["x"]);
}
