//! Saltwind, and making and modding games like it.

mod archives;
mod artists;
mod bad_input;
mod campaign;
mod colors;
mod effect_faults;
mod effects;
mod making;
mod mods;
mod reload;
mod rules;
mod streams;
mod tiled;

use std::path::{Path, PathBuf};

use palcade::{Rgb, Screenshot};
use serde_json::Value;

use crate::support::program::Sandbox;

const SMALL_PICTURE: &str = "--renderer software --size 640x360";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A sandbox with a harbour level in `level.txt`.
fn with_level(legend: &str, rows: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", format!("use harbour\n{legend}\ngrid\n{}\nend\n", rows.join("\n")));
    sandbox
}

fn hero(state: &Value, key: &str) -> i64 {
    state["hero"][key].as_i64().unwrap()
}

fn count(picture: &Screenshot, color: Rgb) -> usize {
    picture.pixels.iter().filter(|&&pixel| pixel == color).count()
}

/// A square true-colour picture of one colour.
fn square(side: u32, color: Rgb) -> Vec<u8> {
    let pixels = vec![color; (side * side) as usize];
    palcade::internal::formats::png::encode(&Screenshot { size: [side, side].into(), pixels }).unwrap()
}

/// What a run that must succeed says on its standard error.
fn warnings(sandbox: &Sandbox, game_and_options: &str) -> String {
    let output = sandbox.attempt(&format!("play {game_and_options} --headless --ticks 1"), "");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{said}");
    said
}
