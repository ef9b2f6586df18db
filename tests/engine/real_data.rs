//! Captain Claw's own files. `PALCADE_DATA` names a folder with an install in `claw/`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::program::{PROGRAM, Sandbox, json_lines};

fn run(command: &str, options: &str) -> Value {
    let claw = Path::new(&std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join("claw");
    let sandbox = Sandbox::new();
    sandbox.write("01.replay", include_str!("../replays/claw/01.replay"));
    let mut program = sandbox.command(PROGRAM, command);
    json_lines(&program.arg(std::path::absolute(claw).unwrap()).args(options.split(' ')).output().unwrap())
        .remove(0)
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn the_replay_finishes_la_roca_with_no_life_lost() {
    let end = run("play", "--headless --replay 01.replay --state -");
    assert_eq!((&end["finished"], &end["hero"]["lives"]), (&json!(true), &json!(7)), "{}", end["hero"]);
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn la_roca_has_no_unsupported_logic() {
    let sandbox = Sandbox::new();
    let data = Path::new(&std::env::var_os("PALCADE_DATA").unwrap()).join("claw");
    let output = sandbox
        .command(PROGRAM, "play --headless --ticks 1")
        .arg(std::path::absolute(data).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("not supported"));
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn every_level_loads_with_no_damaged_file_and_opens() {
    let report = run("check", "--json");
    assert_eq!((&report["levels"], &report["warnings"]), (&json!(Vec::from_iter(1..=14)), &json!([])));
    for level in 1..=14 {
        assert_eq!(
            run("play", &format!("--level {level} --headless --ticks 120 --state -"))["hero"]["state"],
            "idle",
            "level {level}"
        );
    }
}
