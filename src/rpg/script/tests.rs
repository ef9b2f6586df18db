//! DOS scripts, a few words long.

use glam::{IVec2, ivec2};

use super::{Machine, Request};
use crate::rpg::content::{Code, Event, Id, Map, Plane, Stat};
use crate::rpg::dice::Dice;
use crate::rpg::world::{GameData, World};

fn world(scripts: &[&[i16]]) -> World {
    let mut content = GameData { lines: vec!["甲".into(), "乙%3d".into()], ..GameData::default() };
    content.scripts = (1..).map(Id).zip(scripts.iter().map(|&words| Code::Dos(words.into()))).collect();
    content.maps.insert(Id(0), Map::new(IVec2::splat(8), [].into()).into());
    content.tables.events.define((Id(0), Id(3)), Event::default());
    World::begin(content.into(), Dice::raw(1))
}

/// What it said, having been given this answer to every question.
fn run(world: &mut World, answer: usize) -> Result<String, String> {
    let (mut machine, mut said) = (Machine::new(Id(1), Some(Id(3)), None), String::new());
    loop {
        match machine.run(world).map_err(|fault| fault.to_string())? {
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
    let script: &[i16] = &[5, 0, 5, 1, 0, 0, 0, 7, 1, 1, 0, 0, -1];
    assert_eq!([0, 1].map(|answer| run(&mut world(&[script]), answer).unwrap()), ["甲", "乙%3d"]);
}

#[test]
fn an_event_is_rewritten_and_its_mark_moves() {
    let mut world = world(&[&[
        3, -2, -2, 1, -2, 9, -2, -2, 40, 40, 40, -2, 4, 5, 26, -2, 3, 1, 0, 0, 30, 0, 0, 2, 1, -1,
    ]]);
    run(&mut world, 0).unwrap();
    let (id, event) = world.mark_at(ivec2(4, 5)).unwrap();
    assert_eq!((id, event.blocks, event.on_talk, event.shown), (Id(3), true, Some(Id(10)), 20));
    assert_eq!((world.map_of(Id(0)).get(Plane::Mark, ivec2(4, 5)), world.state.hero.cell), (3, ivec2(2, 1)));
}

#[test]
fn a_mod_counts_in_a_loop_and_patches_its_next_instruction() {
    let count: &[i16] =
        &[50, 3, 0, 0, 1, 1, 7, 0, 50, 4, 0, 0, 1, 21, 0, 0, 36, 256, -20, 0, 50, 43, 0, 2, 0, 0, 0, 0, -1];
    let give: &[i16] = &[50, 32, 0, 1, 2, 0, 0, 0, 32, 5, 0, -1];
    let mut world = world(&[count, give]);
    run(&mut world, 0).unwrap();
    assert_eq!(world.state.bag.0, [(Id(5), 21)]);
}

#[test]
fn a_mod_reads_and_writes_records_by_their_bytes() {
    let write = |offset, value| [50, 16, 0, 0, 4, offset, value, 0];
    let read = |offset, into| [50, 17, 0, 0, 4, offset, into, 0];
    let mut world = world(&[&[write(86, 77), write(6, 9), read(86, 1), read(6, 2)].concat()]);
    run(&mut world, 0).unwrap();
    assert_eq!((world.role(Id(4))[Stat::Attack], [1, 2].map(|at| world.state.memory.get(at))), (77, [77, 9]));
}

#[test]
fn a_runaway_is_stopped_and_the_unsupported_is_named() {
    assert_eq!(
        run(&mut world(&[&[20, -3, -3]]), 0).unwrap_err(),
        "script 1 runs without end, and was stopped"
    );
    assert!(run(&mut world(&[&[50, 43, 0, 1, 0, 0, 0, 0]]), 0).unwrap_err().contains("calls itself"));
    assert!(run(&mut world(&[&[50, 49, 0, 0, 0, 0, 0, 0]]), 0).unwrap().contains("instruction 50.49"));
}

#[test]
fn no_words_make_it_panic() {
    let mut dice = Dice::raw(7);
    for _ in 0..3000 {
        let mut word = |_| {
            [dice.roll(68), 50, dice.roll(45), dice.roll(4), dice.roll(4), -2, 32_767, -32_768]
                [dice.roll(8) as usize] as i16
        };
        let mut world = world(&[&Vec::from_iter((0..24).map(&mut word))]);
        let mut machine = Machine::new(Id(1), None, None);
        let has_ended = |_: &i32| {
            machine.answer(0, &mut world);
            matches!(machine.run(&mut world), Err(_) | Ok(Request::Done))
        };
        _ = (0..20).find(has_ended);
        assert!(world.state.party.len() <= World::MAX_PARTY);
    }
}
