//! Saves and recordings, in a game that has been edited or has lost a mod since.

use std::fs;

use serde_json::{Value, json};

use crate::support::program::Sandbox;

const SAVE: &str = "1 quick-save\n1\n";

fn level(rows: &[&str]) -> String {
    format!("use harbour\ngrid\n{}\nend\n", rows.join("\n"))
}

fn place_of(state: &Value) -> [i64; 2] {
    ["x", "y"].map(|axis| state["hero"][axis].as_i64().unwrap())
}

/// A copy of Saltwind in `game`.
fn own_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind game", "");
    sandbox
}

fn list_levels(sandbox: &Sandbox, levels: &str) {
    let manifest = "format = 1\nid = 'saltwind'\nview = [640, 360]\npalette = 'harbour'";
    sandbox.write("game/game.toml", format!("{manifest}\nlevels = {levels}"));
}

#[test]
fn a_save_and_a_recording_follow_their_level_by_name() {
    let sandbox = own_game();
    let end = sandbox.play("game --level 2 --record run.replay", "90 right\n1 quick-save").remove(1);
    list_levels(&sandbox, "['caves', 'harbour', 'ship']");
    let loaded = sandbox.play("game --load quick", "0").remove(0);
    let replayed = sandbox.run("play game --headless --replay run.replay --state -", "").remove(0);
    for state in [loaded, replayed] {
        assert_eq!(
            json!([state["level"], state["hero"], state["objects"]]),
            json!([3, end["hero"], end["objects"]])
        );
    }

    list_levels(&sandbox, "['caves', 'harbour']");
    for start in ["--load quick --ticks 1", "--replay run.replay"] {
        let refusal = sandbox.refusal(&format!("play game --headless {start}"));
        assert!(refusal.ends_with("no longer has its level, `levels/ship`"), "{refusal}");
    }
}

#[test]
fn the_hero_is_moved_to_the_nearest_safe_place_in_an_edited_map() {
    let air = "................";
    let floor = "################";
    let edits = [
        ("a pit", level(&[air, air, air, air, ".@............X.", "####...#########"]), [240, 129]),
        (
            "a wall, of which the start's side comes first",
            level(&[
                "....###.........",
                "....###.........",
                "....###.........",
                "....###.........",
                ".@..###.......X.",
                floor,
            ]),
            [112, 129],
        ),
        ("a cut", level(&["....", "....", "....", "....", ".@.X", "####"]), [112, 129]),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", level(&[air, air, air, air, ".....@........X.", floor]));
    let saved = sandbox.play("map.txt", "6 right\n30\n1 quick-save").remove(2);
    for (edit, map, place) in edits {
        sandbox.write("map.txt", map);
        let states = sandbox.play("map.txt --load quick", "0\n300");
        assert_eq!(place_of(&states[0]), place, "{edit}");
        assert_eq!(states[1]["hero"]["lives"], saved["hero"]["lives"], "{edit}");
    }
}

#[test]
fn an_edit_elsewhere_leaves_the_hero_and_brings_the_new_objects() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", level(&["............", ".@o.......X.", "############"]));
    let saved = sandbox.play("map.txt", "30 right\n30\n1 quick-save").remove(2);
    assert!(saved["hero"]["score"].as_i64() > Some(0));
    sandbox.write("map.txt", level(&["............", ".@......ooX.", "############"]));
    let loaded = sandbox.play("map.txt --load quick", "0").remove(0);
    assert_eq!(loaded["hero"], saved["hero"]);
    assert_eq!(loaded["objects"].as_array().unwrap().len(), 3);
}

#[test]
fn a_first_version_save_is_moved_out_of_a_level_that_no_longer_holds_it() {
    let sandbox = Sandbox::new();
    sandbox.write("example.txt", level(&["....", "....", ".@.X", "####"]));
    sandbox.write("home/saves/saltwind/example.txt/a.save", super::released::sample("1.save"));
    assert_eq!(place_of(&sandbox.play("example.txt --load a", "0")[0]), [112, 65]);
}

#[test]
fn assists_follow_this_run_s_options() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", level(&["............", ".@.c.c.g..X.", "############"]));
    for (saved_with, loaded_with) in [("", "--invulnerable"), ("--invulnerable", "")] {
        let before = sandbox.play(&format!("map.txt {saved_with}"), SAVE).remove(0);
        let after = sandbox.play(&format!("map.txt --load quick {loaded_with}"), "600").remove(0);
        let is_unharmed = ["health", "lives"].iter().all(|&key| after["hero"][key] == before["hero"][key]);
        assert_eq!(is_unharmed, !loaded_with.is_empty());
    }
}

#[test]
fn what_an_absent_mod_owned_comes_back_with_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "forge/tables/z.toml",
        "[role.smith]\nname = 'Smith'\nfigure = 'bandit'\n[item.nail]\nname = 'Nail'",
    );
    sandbox.write("forge/scripts/z.txt", "script prologue\njoin smith\ngive nail 3\n");
    let pages = "30\n1 confirm\n".repeat(6);
    let with_mod = sandbox.play("qingya --mod forge --name A", &format!("{pages}{SAVE}")).pop().unwrap();
    assert_eq!(with_mod["party"], json!(["A", "Smith"]));
    assert!(with_mod["bag"].as_array().unwrap().contains(&json!(["nail", 3])));

    let output = sandbox.attempt("play qingya --load quick --headless --replay - --state -", &SAVE.repeat(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mods that are not on: forge"));
    assert_eq!(crate::support::program::json_lines(&output)[0]["party"], json!(["A"]));

    let again = sandbox.play("qingya --mod forge --load quick", "0").remove(0);
    assert_eq!(json!([again["party"], again["bag"]]), json!([with_mod["party"], with_mod["bag"]]));
}

#[test]
fn a_save_in_a_level_of_an_absent_mod_is_refused_with_the_mod_s_name() {
    let sandbox = own_game();
    sandbox.write("extra/levels/cove.txt", level(&[".@.X", "####"]));
    list_levels(&sandbox, "['cove']");
    fs::rename(sandbox.path("game/game.toml"), sandbox.path("extra/game.toml")).unwrap();
    sandbox.play("saltwind --mod extra --level 1", SAVE);
    let refusal = sandbox.refusal("play saltwind --headless --ticks 1 --load quick");
    assert!(refusal.contains("`levels/cove`") && refusal.ends_with("not on: extra"), "{refusal}");
}

#[test]
fn a_recording_needs_the_mods_that_change_its_course_and_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("flat/levels/harbour.txt", level(&[".@.......X", "##########"]));
    sandbox.write("grey/palettes/harbour.hex", "000000\nffffff");
    let end =
        sandbox.play("saltwind --level 1 --mod flat --mod grey --record run.replay", "20 right").remove(0);
    let replay = "play saltwind --headless --replay run.replay --state -";
    let refusal = sandbox.refusal(&format!("{replay} --mod grey"));
    assert!(refusal.contains("run.replay: ") && refusal.contains("not on: flat"), "{refusal}");

    sandbox.run("pack flat flat.zip", "");
    assert_eq!(sandbox.run(&format!("{replay} --mod flat.zip"), "")[0]["hash"], end["hash"]);

    sandbox.write("flat/levels/harbour.txt", level(&[".@#......X", "##########"]));
    let said = sandbox.attempt(&format!("{replay} --mod flat --mod grey"), "").stderr;
    assert!(String::from_utf8_lossy(&said).contains("has changed since this was recorded"));
}

#[test]
fn a_recording_outlives_the_slots_that_it_loaded() {
    let sandbox = Sandbox::new();
    let recordings = [
        ("", "20 left\n1 quick-load\n5"),
        ("--load quick", "40 right\n1 quick-save\n9 left\n1 quick-load"),
        ("", "9 left\n1 quick-load\n40 right\n1 quick-save"),
    ];
    for (start, inputs) in recordings {
        let end = sandbox.play(&format!("claw {start} --record run.replay"), inputs).pop().unwrap();
        sandbox.play("claw", "70 right\n1 quick-save");
        let from_file = sandbox.run("play claw --headless --replay run.replay --state -", "").remove(0);
        assert_eq!(from_file["hash"], end["hash"], "{inputs}");
        let piped = sandbox.play("claw", &fs::read_to_string(sandbox.path("run.replay")).unwrap());
        assert_eq!(piped.last().unwrap()["hash"], end["hash"], "{inputs}");
    }
}

#[test]
fn a_header_on_standard_input_is_obeyed_but_not_after_a_tick() {
    let sandbox = Sandbox::new();
    let states = sandbox.play("claw", "level 2\nseed 5\n10 right");
    assert_eq!(states.len(), 3);
    assert_eq!(states[2], sandbox.play("claw --level 2 --seed 5", "10 right")[0]);
    assert_eq!(sandbox.play("claw --level 1", "level 2\n1")[1]["level"], 1);
    let late = sandbox.attempt("play claw --headless --replay -", "1\nlevel 2");
    assert!(!late.status.success() && String::from_utf8_lossy(&late.stderr).contains("line 2: "));
}

#[test]
fn a_hero_who_is_walled_in_goes_back_along_the_corridor_and_not_onto_its_roof() {
    let corridor = |inside: &str, floor: &str| {
        level(&[
            "................",
            "................",
            "................",
            "################",
            inside,
            floor,
            "################",
        ])
    };
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", corridor("#..............#", "#.......@.....X#"));
    let [_, height] = place_of(&sandbox.play("map.txt", SAVE)[0]);
    for (inside, floor) in
        [("#..#############", "#@X#############"), ("#..####...######", "#@X####...######")]
    {
        sandbox.write("map.txt", corridor(inside, floor));
        assert_eq!(place_of(&sandbox.play("map.txt --load quick", "0")[0]), [80, height]);
    }
}

#[test]
fn a_death_goes_on_to_its_end_when_the_objects_are_edited() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", level(&["..........", "..........", ".@......X.", "###...####"]));
    let states = sandbox.play("map.txt", &("8 right\n".repeat(8) + "1 quick-save"));
    let saved = &states.last().unwrap()["hero"];
    assert_eq!(saved["state"], "death");
    sandbox.write("map.txt", level(&["..........", "..........", ".@.....oX.", "###...####"]));
    let hero = &sandbox.play("map.txt --load quick", "400")[0]["hero"];
    assert_eq!(hero["lives"], saved["lives"].as_i64().unwrap() - 1);
    assert!(hero["health"].as_i64() > Some(0));
}

#[test]
fn a_story_s_hero_is_moved_out_of_a_new_wall_a_new_obstacle_or_a_closed_pocket() {
    let sandbox = Sandbox::new();
    let manifest = include_str!("../../../assets/qingya/rpg.toml");
    sandbox.write("mod/rpg.toml", manifest.replace("[\"village\"", "[\"yard\""));
    sandbox.write("mod/scripts/mine.txt", "script prologue");
    let draw = |row: &str| {
        let chest = "[event.chest]\nat = 'C'\npicture = 'props/chest'\nholds = { tea = 1 }";
        sandbox.write("mod/places/yard.toml", format!("floor = '.'\nmap = '''\n{row}\n'''\n{chest}"));
    };
    draw("CB.......");
    let saved = sandbox.play("qingya --mod mod --name A", &("30\n1 right\n".repeat(5) + "30\n1 quick-save"));
    assert_eq!(saved.last().unwrap()["cell"], json!([6, 0]));
    for (row, x) in [("CB.....~.", 6), ("CB....~..", 5), (".B....C..", 5), ("CB..~....", 3), ("CB..", 3)] {
        draw(row);
        assert_eq!(sandbox.play("qingya --mod mod --load quick", "0")[0]["cell"], json!([x, 0]), "{row}");
    }
}
