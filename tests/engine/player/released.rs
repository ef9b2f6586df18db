//! Every later release must open these. Add a sample for each new version of a format, and change none.

use std::fs;

use serde_json::{Value, json};

use crate::rpg::dos;
use crate::support::program::Sandbox;

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/engine/player/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The state as it is loaded. It must then play on for a second.
fn load(sandbox: &Sandbox, game_and_options: &str) -> Value {
    let output = sandbox
        .attempt(&format!("play {game_and_options} --load a --headless --replay - --state -"), "0\n60");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!said.contains("has changed") && !said.contains("no longer"), "{said}");
    crate::support::program::json_lines(&output).remove(0)
}

fn hero_of(state: &Value) -> Value {
    let hero = &state["hero"];
    json!([[hero["x"], hero["y"]], hero["score"], hero["lives"], hero["health"], hero["ammo"]])
}

#[test]
fn platformer_saves_keep_place_score_and_belongings() {
    let sandbox = Sandbox::new();
    sandbox.write("example.txt", include_bytes!("../../../assets/saltwind/levels/example.txt"));
    sandbox.write("home/saves/saltwind/example.txt/a.save", sample("1.save"));
    assert_eq!(hero_of(&load(&sandbox, "example.txt")), json!([[377, 297], 0, 6, 7, [8, 0, 0]]));

    // Between them, these hold an object of every logic.
    let samples = [
        ("claw", "claw", json!([[50, 176], 0, 6, 0, [10, 5, 3]]), 81),
        ("fight", "claw", json!([[800, 195], 0, 7, 100, [9, 5, 1]]), 5),
        ("saltwind", "saltwind", json!([[48, 161], 0, 6, 8, [7, 0, 0]]), 21),
    ];
    for (name, game, hero, objects) in samples {
        let (head, air_rows) = if game == "claw" { ("base 1", 7) } else { ("", 5) };
        let air = format!("{}\n", ".".repeat(40)).repeat(air_rows);
        sandbox.write(
            &format!("{name}.txt"),
            format!("{head}\ntile # solid\ngrid\n{air}.@\n{}\nend", "#".repeat(40)),
        );
        sandbox.write(&format!("home/saves/{game}/{name}.txt/a.save"), sample(&format!("1.{name}.save")));
        let state = load(&sandbox, &format!("{name}.txt --data {game}"));
        assert_eq!(hero_of(&state), hero, "{name}");
        assert_eq!(state["objects"].as_array().unwrap().len(), objects, "{name}");
    }
}

#[test]
fn story_saves_keep_place_victories_and_belongings() {
    let sandbox = Sandbox::new();
    let party = ["小云", "苏小满", "了尘", "燕七"];
    let samples = [
        ("rpg", "shop", "town", [11, 5], 3, &party[..3], 120, 11),
        ("battle", "battle", "temple", [10, 6], 4, &party, 50, 11),
        ("menu", "menu", "temple", [3, 6], 5, &party, 210, 13),
        ("ending", "ending", "summit", [7, 7], 9, &party, 350, 13),
    ];
    for (name, screen, place, cell, victories, party, coins, kinds_of_item) in samples {
        sandbox.write("home/saves/qingya/a.save", sample(&format!("1.{name}.save")));
        let state = load(&sandbox, "qingya");
        let bag = state["bag"].as_array().unwrap();
        assert_eq!(
            json!([
                state["screen"],
                state["scene"],
                state["cell"],
                state["battles_won"],
                state["party"],
                bag[1],
                bag.len()
            ]),
            json!([screen, place, cell, victories, party, ["coins", coins], kinds_of_item]),
        );
    }
}

#[test]
fn saves_of_a_dos_game_keep_place_victories_and_belongings() {
    let sandbox = dos::install(encoding_rs::BIG5);
    for name in ["1.dos.save", "2.dos.save"] {
        sandbox.write("home/saves/jinyong/a.save", sample(name));
        let state = load(&sandbox, "jy");
        assert_eq!(
            json!([state["scene"], state["cell"], state["battles_won"], state["party"], state["bag"]]),
            json!([70, [19, 20], 1, ["甲"], [[1, 2]]]),
        );
    }
}

/// These also pin the digests: if one changed, the save would take its level for an edited one.
#[test]
fn a_save_and_a_recording_of_the_second_version_open() {
    let sandbox = Sandbox::new();
    sandbox.write("home/saves/claw/a.save", sample("2.save"));
    assert_eq!(hero_of(&load(&sandbox, "claw")), json!([[940, 451], 300, 7, 100, [10, 5, 3]]));

    sandbox.write("2.replay", sample("2.replay"));
    let end = sandbox.run("play claw --headless --replay 2.replay --state -", "").remove(0);
    assert_eq!(hero_of(&end), json!([[1210, 451], 600, 7, 100, [10, 5, 3]]));
}

#[test]
fn a_replay_and_settings_of_the_first_version_open() {
    let sandbox = Sandbox::new();
    sandbox.write("1.replay", sample("1.replay"));
    sandbox.run("play claw --headless --replay 1.replay --record again.replay", "");
    let again = fs::read_to_string(sandbox.path("again.replay")).unwrap();
    let is_in_both =
        |line: &&str| !["replay ", "content ", "level-name "].iter().any(|new| line.starts_with(new));
    let first = String::from_utf8(sample("1.replay")).unwrap();
    assert_eq!(Vec::from_iter(again.lines().filter(is_in_both)), Vec::from_iter(first.lines().skip(1)));

    sandbox.write("home/settings.toml", sample("1.toml"));
    let said = String::from_utf8(sandbox.attempt("doctor", "").stdout).unwrap();
    assert!(said.lines().any(|line| line.ends_with("settings.toml")) && said.contains("elsewhere"), "{said}");
}

#[test]
fn an_old_replay_that_meets_a_corrected_rule_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "use harbour\ngrid\n.@.X\n####\nend");
    let naming = "30\n1 confirm\n2\ntype xiao\n1 confirm\n2";
    let replays = [
        ("qingya", 1, naming, true),
        ("qingya", 2, naming, false),
        ("qingya", 1, "30", false),
        ("mine.txt", 1, "1", true),
    ];
    for (game, version, inputs, is_told) in replays {
        sandbox.write("old.replay", format!("replay {version}\n{inputs}"));
        let said = sandbox.attempt(&format!("play {game} --headless --replay old.replay"), "").stderr;
        assert_eq!(
            String::from_utf8_lossy(&said).contains("Rules have been corrected"),
            is_told,
            "{game} {inputs}"
        );
    }
}
