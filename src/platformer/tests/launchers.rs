//! Ropes, springs, belts, stones and planks.

use glam::ivec2;

use super::harness::{Playtest, TILE, TestMap, hall, map};
use crate::base::Rect;
use crate::input::Action::{Jump, Left, Right};

/// He drops on to whatever is at tile (2, 10), over a long fall.
fn shaft() -> TestMap {
    map(&[&["......"; 8][..], &["..@..."], &["......"; 8], &["######"]].concat())
}

fn rides(play: &Playtest) -> bool {
    play.world.hero.object.riding.is_some()
}

#[test]
fn a_path_elevator_follows_its_legs_and_waits_on_a_five() {
    let mut play = hall()
        .with_fields("PathElevator", "", (8, 2), |placed| {
            placed.move_rect = Rect::new(6, 100, 9, 50);
            placed.hit_rect = Rect::new(5, 100, 1, 50);
        })
        .start();
    let home = play.the("PathElevator").px();
    let offsets = [60, 30, 60, 30].map(|ticks| play.wait(ticks).the("PathElevator").px() - home);
    assert_eq!(offsets, [ivec2(100, 0), ivec2(150, -50), ivec2(150, -50), ivec2(0, 0)]);
}

#[test]
fn a_path_of_no_length_stands_still() {
    let mut play = hall().with("PathElevator", "", (8, 2)).start();
    assert_eq!(play.wait(100).the("PathElevator").px(), ivec2(8 * TILE + 32, 2 * TILE + 32));
}

#[test]
fn a_spring_throws_him_as_high_as_its_field_says() {
    for (field, height) in [(0, 450), (200, 200)] {
        let mut play = shaft()
            .with_fields("SpringBoard", "", (2, 10), |placed| placed.limits.bottom = field)
            .start_in_level(4);
        assert!(play.eventually(rides));
        assert_eq!(play.highest_rise(&[], 0), height);
    }
}

#[test]
fn a_spring_throws_off_an_enemy_who_lands_on_it() {
    let mut play = hall().with("SpringBoard", "", (8, 3)).with_guard("CutThroat", (8, 3)).start_in_level(4);
    let start = play.wait(1).the("Soldier").px();
    let thief = play.world.population.awake.iter_mut().find(|actor| actor.logic.type_name() == "Soldier");
    thief.unwrap().object.place(start - glam::IVec2::Y * 100);
    assert!(play.eventually(|play| play.the("Soldier").px().y < start.y - 150));
}

#[test]
fn a_blower_launches_him_on_its_puff() {
    let mut play = hall()
        .with_fields("GroundBlower", "LEVEL_BLOWING", (2, 2), |placed| placed.limits.bottom = 100)
        .start();
    assert!(play.eventually(|play| play.state() == "jump"));
}

#[test]
fn a_belt_carries_him_and_cannot_be_outwalked_at_its_fastest() {
    let belt = |speed| {
        (1..8)
            .fold(hall(), |map, x| {
                map.with_fields("ConveyorBelt", "LEVEL_CONVEYMIDDLE", (x, 3), |placed| placed.speed = speed)
            })
            .start()
    };
    let mut play = belt(120);
    let x = play.at().x;
    assert_eq!(play.wait(60).at().x - x, 120);
    assert_eq!(belt(1000).hold(&[Left], 60).at().x - x, 30);
}

#[test]
fn a_timed_stone_drops_him_as_it_starts_to_sink() {
    let mut play = shaft().with("SteppingStone", "LEVEL_STEPPINGSTONE", (2, 10)).start_in_level(4);
    assert!(play.eventually(rides));
    play.until(100, |play| !rides(play)).unwrap();
    assert_eq!(play.world.shared.clock, 91);
}

#[test]
fn a_trodden_stone_sinks_under_him_and_only_the_usual_sort_comes_back() {
    for (logic, frame) in [("StartSteppingStone", 1), ("OneTimeStartSteppingStone", 12)] {
        let mut play = shaft().with(logic, "LEVEL_STEPPINGSTONE", (2, 10)).start_in_level(4);
        assert!(play.eventually(rides) && play.until(40, |play| !rides(play)).is_some());
        assert_eq!(play.wait(200).the("TroddenStone").sprite.frame, frame);
    }
}

#[test]
fn a_plank_takes_its_tile_with_it_until_the_next_life() {
    let bridge = map(&[".....", "..@..", "#####", ".....", ".....", ".....", "#####"]);
    let mut play = bridge
        .with_fields("BreakPlank", "LEVEL_BREAKPLANK", (1, 3), |placed| {
            placed.extent.x = 3;
            placed.counter = 500;
        })
        .start();
    assert_eq!(play.wait(30).tile(), (2, 1));
    assert_eq!(play.wait(90).tile(), (2, 5));
    assert_eq!(play.world.holes, [ivec2(2, 2)]);
    play.world.shared.respawn_at.x = 4 * TILE + 32;
    assert!(play.die().world.holes.is_empty());
}

#[test]
fn he_catches_a_rope_swings_with_it_and_jumps_off() {
    let mut play =
        hall().with_fields("AniRope", "LEVEL_ROPE", (4, 1), |placed| placed.position.x += 12).start();
    assert_eq!(play.hold(&[Jump], 16).state(), "swing");
    assert!((430..=445).contains(&play.wait(65).at().x), "{}", play.at());
    assert_eq!(play.hold(&[Jump, Right], 10).state(), "jump");
    assert_eq!(play.wait(90).state(), "idle");
}
