//! Every script of the real game. `PALCADE_DATA` names a folder with an install in `jinyong/`.

use std::path::PathBuf;

use crate::import::Location;
use crate::rpg::RpgSource;
use crate::rpg::content::{Code, Id};
use crate::rpg::script::{Machine, Request};
use crate::rpg::world::World;

const IF_USING_ITEM: i16 = 4;

/// Runs a script to its end after each answer to each question, and counts the ends.
fn ends(mut machine: Machine, mut world: World) -> usize {
    for _ in 0..100_000 {
        match machine.run(&mut world).unwrap() {
            Request::Done | Request::Defeat | Request::Ending(_) => return 1,
            Request::Notice(text) => assert!(!text.english().contains("not supported"), "{text:?}"),
            Request::Ask(..) | Request::Fight { .. } | Request::Shop(_) => {
                return [0, 1].map(|answer| ends_after(answer, &machine, &world)).iter().sum();
            }
            _ => world.tick(),
        }
    }
    panic!("it does not end");
}

fn ends_after(answer: usize, machine: &Machine, world: &World) -> usize {
    let mut machine = machine.clone();
    let mut world = World::new(world.content.clone(), world.state.clone());
    machine.answer(answer, &mut world);
    ends(machine, world)
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn each_script_runs_to_its_end_down_both_sides_of_its_choices() {
    let game =
        PathBuf::from(std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join("jinyong");
    let content = super::open(&Location::at(game)).unwrap().unwrap().content().clone();
    let mut rich = content.start.clone();
    for (item, _) in content.tables.items.iter() {
        rich.bag.add(item, 9999);
    }
    let mut total = 0;
    for (&script, code) in content.scripts.range(Id(0)..) {
        // A script that asks which item is being used is also given the first that it asks for.
        let Code::Dos(words) = code else { continue };
        let asked = if let [IF_USING_ITEM, item, ..] = words[..] { Some(Id(item.into())) } else { None };
        for (state, item) in [(&content.start, None), (&rich, asked)] {
            total +=
                ends(Machine::new(script, Some(Id(0)), item), World::new(content.clone(), state.clone()));
        }
    }
    assert_eq!(content.scripts.range(Id(0)..).count(), 1018);
    assert!(total > 2 * 1018 + 300, "{total}");
}
