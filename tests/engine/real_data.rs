//! Captain Claw's own files. `PALCADE_DATA` names a folder with an install in `claw/`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::program::{PROGRAM, Sandbox, json_lines};

pub fn install() -> PathBuf {
    std::path::absolute(
        Path::new(&std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join("claw"),
    )
    .unwrap()
}

fn run(sandbox: &Sandbox, command: &str, game: &Path) -> Value {
    json_lines(&sandbox.command(PROGRAM, command).arg(game).output().unwrap()).remove(0)
}

/// Only the first level's route is played with no assist. The others show that the level can be crossed and its
/// boss beaten, and nothing about whether a player could survive that.
#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn a_replay_finishes_the_first_level_unaided_and_each_of_the_others_invulnerable() {
    const STARTING_LIVES: i64 = 7;
    let sandbox = Sandbox::new();
    for level in 1..=14 {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/claw/{level:02}.replay"));
        let replay = std::fs::read_to_string(path).unwrap();
        let is_invulnerable = replay.lines().any(|line| line == "invulnerable");
        assert_eq!(is_invulnerable, level > 1, "level {level}");

        sandbox.write("route.replay", replay);
        let end = run(&sandbox, "play --headless --replay route.replay --state -", &install());
        assert_eq!(end["level"], level);
        assert_eq!(end["finished"], true, "level {level}: {}", end["hero"]);
        assert!(end["hero"]["lives"].as_i64() >= Some(STARTING_LIVES), "level {level}: {}", end["hero"]);
    }
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn every_level_loads_with_no_damaged_file_and_no_unsupported_logic() {
    let report = run(&Sandbox::new(), "check --json", &install());
    assert_eq!((&report["levels"], &report["warnings"]), (&json!(Vec::from_iter(1..=14)), &json!([])));
    // Level 12 places three of these, and the original has no such logic either.
    assert_eq!(report["unsupported"], json!({ "Sign": 3 }));
}
