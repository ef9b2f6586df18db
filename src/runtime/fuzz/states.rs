//! Saves that someone has edited, and given a checksum to match.

use std::path::Path;

use serde_json::Value;

use super::games::{Leg, legs_of_replay, play_on};
use super::{Sample, fuzz_with, in_data, is_wanted};
use crate::base::Rng;
use crate::draw::Atlas;
use crate::import::{self, Location};

const QUICK_COUNT: u64 = 40;
const TICKS: usize = 120;
/// The last three overflow sums, which only a release build lets pass.
const NUMBERS: [i32; 12] = [0, 1, -1, 2, 9, 255, 1000, -1000, 30_000, 100_000_000, i32::MAX, i32::MIN];

fn number(dice: &mut Rng) -> Value {
    (*dice.pick(&NUMBERS[..if cfg!(debug_assertions) { 9 } else { 12 }]).unwrap()).into()
}

/// Goes down by any branch, so that a small part of a save is edited as often as a large table.
fn edit(value: &mut Value, dice: &mut Rng) {
    let (any, resizes) = (dice.bits() as usize, dice.percent(15));
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) | Value::Null => *value = number(dice),
        Value::String(text) => text.clear(),
        Value::Array(items) if items.is_empty() => items.push(number(dice)),
        Value::Array(items) => match (any % items.len(), resizes) {
            (at, true) if dice.percent(70) => items.truncate(at),
            (at, true) => items.push(items[at].clone()),
            (at, false) => edit(&mut items[at], dice),
        },
        Value::Object(fields) => {
            let at = any % fields.len().max(1);
            fields.values_mut().nth(at).into_iter().for_each(|field| edit(field, dice));
        }
    }
}

fn edited(good: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut state: Value = serde_json::from_slice(good).unwrap();
    (0..dice.within(1..=6)).for_each(|_| edit(&mut state, dice));
    state.to_string().into()
}

fn fuzz_states(reader: &str, game: &Path, replay: u32) {
    if !is_wanted(reader) {
        return;
    }
    let (legs, mut atlas) = (legs_of_replay(game, replay), Atlas::default());
    let sample = |(number, leg): (usize, &Leg)| {
        Some(Sample { path: number.to_string().into(), bytes: leg.saved.clone()? })
    };
    let samples = Vec::from_iter(legs.iter().enumerate().filter_map(sample));
    let location = Location { game: game.into(), ..Location::default() };
    let mut game = import::start(&location, &legs[0].start, &mut atlas).unwrap();
    fuzz_with(edited, reader, &samples, QUICK_COUNT, |bad, _| {
        let inputs = &legs[bad.path.to_string_lossy().parse::<usize>().unwrap()].inputs;
        if game.restore(&bad.bytes, &mut atlas).is_ok() {
            _ = play_on(&mut *game, &inputs[..inputs.len().min(TICKS)], &mut atlas);
        }
    });
}

#[test]
fn no_edited_save_makes_a_game_panic() {
    fuzz_states("platformer-state", "saltwind".as_ref(), 4);
    fuzz_states("story-state", "qingya".as_ref(), 1);
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn no_edited_save_makes_claw_panic() {
    (1..=14).for_each(|level| fuzz_states("claw-state", &in_data("claw"), level));
}
