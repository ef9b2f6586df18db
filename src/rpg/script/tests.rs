//! DOS scripts, a few words long. Each row of a script here is one instruction: its opcode, and then its operands.

use glam::{IVec2, ivec2};

use super::{Machine, Request};
use crate::rpg::content::{Code, Event, Id, Map, Plane, Stat};
use crate::rpg::dice::Dice;
use crate::rpg::world::{GameData, World};

const SAY: i16 = 1;
const EDIT_EVENT: i16 = 3;
const ASK_TO_FIGHT: i16 = 5;
const STOP: i16 = 7;
const IF_PARTY_IS_FULL: i16 = 20;
const ADVANCE_SCRIPTS: i16 = 26;
const WALK: i16 = 30;
const ADJUST_BAG: i16 = 32;
/// With a first operand of 256, it tests the flag of a mod's comparisons.
const IF_HERO_SEX: i16 = 36;
const OPCODE_COUNT: i32 = 68;
const END: i16 = -1;
/// As an operand: this place, this event, or a word that stays as it is.
const SAME: i16 = -2;

/// The instruction of mods, and its sub-codes.
const MOD: i16 = 50;
const ARITHMETIC: i16 = 3;
const COMPARE: i16 = 4;
const WRITE_RECORD: i16 = 16;
const READ_RECORD: i16 = 17;
const PATCH_NEXT: i16 = 32;
const CALL: i16 = 43;
const MACHINE_CODE: i16 = 49;

const EVENT: Id = Id(3);

/// The scripts are numbered from 1.
fn world(scripts: &[&[&[i16]]]) -> World {
    let mut content = GameData { lines: vec!["甲".into(), "乙%3d".into()], ..GameData::default() };
    for (number, instructions) in (1..).zip(scripts) {
        content.scripts.insert(Id(number), Code::Dos(instructions.concat().into()));
    }
    content.maps.insert(Id(0), Map::new(IVec2::splat(8), [].into()).into());
    content.tables.events.define((Id(0), EVENT), Event::default());
    World::begin(content.into(), Dice::raw(1))
}

/// What the first script said, having been given this answer to every question.
fn run(world: &mut World, answer: usize) -> Result<String, String> {
    let mut machine = Machine::new(Id(1), Some(EVENT), None);
    let mut said = String::new();
    loop {
        match machine.run(world).map_err(|error| error.to_string())? {
            Request::Done => return Ok(said),
            Request::Say(_, text) | Request::Notice(text) => said += text.chinese(),
            Request::Tick => world.tick(),
            _ => machine.answer(answer, world),
        }
        machine =
            serde_json::from_value(serde_json::json!(machine)).expect("it can be saved wherever it waits");
    }
}

#[test]
fn a_question_jumps_from_the_end_of_its_instruction() {
    let script: &[&[i16]] = &[&[ASK_TO_FIGHT, 0, 5], &[SAY, 0, 0, 0], &[STOP], &[SAY, 1, 0, 0], &[END]];
    assert_eq!(run(&mut world(&[script]), 0).unwrap(), "甲");
    assert_eq!(run(&mut world(&[script]), 1).unwrap(), "乙%3d");
}

#[test]
fn an_event_is_rewritten_and_its_mark_moves() {
    let mut world = world(&[&[
        &[EDIT_EVENT, SAME, SAME, 1, SAME, 9, SAME, SAME, 40, 40, 40, SAME, 4, 5],
        &[ADVANCE_SCRIPTS, SAME, 3, 1, 0, 0],
        &[WALK, 0, 0, 2, 1],
        &[END],
    ]]);
    run(&mut world, 0).unwrap();
    let (id, event) = world.mark_at(ivec2(4, 5)).unwrap();
    assert_eq!(id, EVENT);
    assert!(event.blocks);
    assert_eq!(event.on_talk, Some(Id(10)));
    assert_eq!(event.shown, 20, "scripts double the numbers of pictures");
    assert_eq!(world.map_of(Id(0)).get(Plane::Mark, ivec2(4, 5)), EVENT.0);
    assert_eq!(world.state.hero.cell, ivec2(2, 1));
}

#[test]
fn a_mod_counts_in_a_loop_and_patches_its_next_instruction() {
    // Adds 7 to variable 1 while that is under 21, and calls script 2.
    let count: &[&[i16]] = &[
        &[MOD, ARITHMETIC, 0, 0, 1, 1, 7, 0],
        &[MOD, COMPARE, 0, 0, 1, 21, 0, 0],
        &[IF_HERO_SEX, 256, -20, 0],
        &[MOD, CALL, 0, 2, 0, 0, 0, 0],
        &[END],
    ];
    // Makes variable 1 the count of item 5 that is given.
    let give: &[&[i16]] = &[&[MOD, PATCH_NEXT, 0, 1, 2, 0, 0, 0], &[ADJUST_BAG, 5, 0], &[END]];
    let mut world = world(&[count, give]);
    run(&mut world, 0).unwrap();
    assert_eq!(world.state.bag.0, [(Id(5), 21)]);
}

#[test]
fn a_mod_reads_and_writes_records_by_their_bytes() {
    const ATTACK_BYTE: i16 = 86;
    const OTHER_BYTE: i16 = 6;
    let write = |byte, value| [MOD, WRITE_RECORD, 0, 0, 4, byte, value, 0];
    let read = |byte, variable| [MOD, READ_RECORD, 0, 0, 4, byte, variable, 0];
    let mut world = world(&[&[
        &write(ATTACK_BYTE, 77),
        &write(OTHER_BYTE, 9),
        &read(ATTACK_BYTE, 1),
        &read(OTHER_BYTE, 2),
    ]]);
    run(&mut world, 0).unwrap();
    assert_eq!(world.role(Id(4))[Stat::Attack], 77);
    assert_eq!(world.state.memory.get(1), 77);
    assert_eq!(world.state.memory.get(2), 9);
}

#[test]
fn a_runaway_is_stopped_and_the_unsupported_is_named() {
    let run_one = |instruction: &[i16]| run(&mut world(&[&[instruction]]), 0);
    assert_eq!(
        run_one(&[IF_PARTY_IS_FULL, -3, -3]).unwrap_err(),
        "script 1 runs without end, and was stopped"
    );
    assert!(run_one(&[MOD, CALL, 0, 1, 0, 0, 0, 0]).unwrap_err().contains("calls itself"));
    assert!(run_one(&[MOD, MACHINE_CODE, 0, 0, 0, 0, 0, 0]).unwrap().contains("instruction 50.49"));
}

/// An opcode, a sub-code, a small operand or an extreme one.
fn random_word(dice: &mut Dice) -> i16 {
    let opcode = dice.roll(OPCODE_COUNT) as i16;
    let sub_code = dice.roll(45) as i16;
    let choices = [opcode, MOD, sub_code, dice.roll(4) as i16, dice.roll(4) as i16, SAME, i16::MAX, i16::MIN];
    choices[dice.roll(choices.len() as i32) as usize]
}

#[test]
fn no_words_make_it_panic() {
    let mut dice = Dice::raw(7);
    for _ in 0..3000 {
        let words = Vec::from_iter((0..24).map(|_| random_word(&mut dice)));
        let mut world = world(&[&[&words]]);
        let mut machine = Machine::new(Id(1), None, None);
        for _ in 0..20 {
            machine.answer(0, &mut world);
            if matches!(machine.run(&mut world), Err(_) | Ok(Request::Done)) {
                break;
            }
        }
        assert!(world.state.party.len() <= World::MAX_PARTY);
    }
}
