//! Saves that someone has edited, and given a checksum to match.

use std::path::Path;

use serde_json::Value;

use super::games::{legs_of_replay, play_on};
use super::harness::{Sample, fuzz_with, in_data, is_wanted};
use crate::base::Rng;
use crate::draw::Atlas;
use crate::import::{self, Location};

const QUICK_COUNT: u64 = 40;
const TICKS: usize = 120;
const MODEST_NUMBERS: &[i32] = &[0, 1, -1, 2, 9, 255, 1000, -1000, 30_000];
/// Sums of these overflow, which is a panic in a debug build. So they are tried only in a build whose arithmetic
/// wraps, as a release's does. `.ci/run` makes one.
const HUGE_NUMBERS: &[i32] = &[100_000_000, i32::MAX, i32::MIN];

fn number(numbers: &[i32], rng: &mut Rng) -> Value {
    (*rng.pick(numbers).unwrap()).into()
}

/// Goes down by any branch, so that a small part of a save is edited as often as a large table.
fn edit(value: &mut Value, numbers: &[i32], rng: &mut Rng) {
    let choice = rng.bits() as usize;
    let resizes = rng.percent(15);
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) | Value::Null => *value = number(numbers, rng),
        Value::String(text) => text.clear(),
        Value::Array(items) if items.is_empty() => items.push(number(numbers, rng)),
        Value::Array(items) => {
            let chosen = choice % items.len();
            if !resizes {
                edit(&mut items[chosen], numbers, rng);
            } else if rng.percent(70) {
                items.truncate(chosen);
            } else {
                items.push(items[chosen].clone());
            }
        }
        Value::Object(fields) => {
            let chosen = choice % fields.len().max(1);
            if let Some(field) = fields.values_mut().nth(chosen) {
                edit(field, numbers, rng);
            }
        }
    }
}

fn edited(good: &[u8], numbers: &[i32], rng: &mut Rng) -> Vec<u8> {
    let mut state: Value = serde_json::from_slice(good).unwrap();
    for _ in 0..rng.within(1..=6) {
        edit(&mut state, numbers, rng);
    }
    state.to_string().into()
}

fn fuzz_states(reader: &str, game: &Path, replay: u32) {
    if !is_wanted(reader) {
        return;
    }
    let legs = legs_of_replay(game, replay);
    // A sample's name is the number of its leg.
    let mut samples = Vec::new();
    for (number, leg) in legs.iter().enumerate() {
        if let Some(saved) = &leg.saved {
            samples.push(Sample { path: number.to_string().into(), bytes: saved.clone() });
        }
    }

    let mut atlas = Atlas::default();
    let mut game = import::start(&Location::at(game), &legs[0].start, &mut atlas).unwrap();
    let mut restore_and_play = |bad: &Sample| {
        let number: usize = bad.path.to_string_lossy().parse().unwrap();
        let inputs = &legs[number].inputs;
        if game.restore(&bad.bytes, &mut atlas).is_ok() {
            _ = play_on(&mut *game, &inputs[..inputs.len().min(TICKS)], &mut atlas);
        }
    };

    let modest = |good: &[u8], rng: &mut Rng| edited(good, MODEST_NUMBERS, rng);
    fuzz_with(modest, reader, &samples, QUICK_COUNT, |bad, _| restore_and_play(bad));
    if !cfg!(debug_assertions) {
        let huge = |good: &[u8], rng: &mut Rng| edited(good, HUGE_NUMBERS, rng);
        fuzz_with(huge, reader, &samples, QUICK_COUNT, |bad, _| restore_and_play(bad));
    }
}

#[test]
fn no_edited_save_makes_a_game_panic() {
    fuzz_states("platformer-state", "saltwind".as_ref(), 4);
    fuzz_states("story-state", "qingya".as_ref(), 1);
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn no_edited_save_makes_claw_panic() {
    for level in 1..=14 {
        fuzz_states("claw-state", &in_data("claw"), level);
    }
}
