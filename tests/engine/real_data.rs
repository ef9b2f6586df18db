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

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn a_replay_finishes_each_level_with_no_life_lost() {
    let sandbox = Sandbox::new();
    for level in 1..=14 {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/claw/{level:02}.replay"));
        sandbox.write("route.replay", std::fs::read(path).unwrap());
        let end = run(&sandbox, "play --headless --replay route.replay --state -", &install());
        assert!(
            end["finished"] == true && end["level"] == level && end["hero"]["lives"].as_i64() >= Some(7),
            "level {level}: {}",
            end["hero"]
        );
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
