//! Elevators and pegs.

use super::harness::{TILE, TestMap, map, track};
use crate::input::Action::Right;

/// The hero drops onto whatever is placed in tile (2, 6).
fn pit() -> TestMap {
    let air = "............";
    map(&[air, air, air, air, "..@.........", air, air, air, air, "############"])
}

fn lift(logic: &str, to: (i32, i32)) -> TestMap {
    let limits = track((2.min(to.0), 6.min(to.1)), (2.max(to.0), 6.max(to.1)));
    pit().with_fields(logic, "", (2, 6), |placed| {
        placed.limits = limits;
        placed.speed_xy = [60, 60].into();
    })
}

#[test]
fn an_elevator_carries_him_without_slipping() {
    for to in [(9, 6), (2, 2), (2, 8), (6, 2)] {
        let mut play = lift("Elevator", to).start();
        let offset = play.wait(40).world.hero.object.position - play.the("Elevator").position;
        for _ in 0..90 {
            assert_eq!(play.wait(1).world.hero.object.position - play.the("Elevator").position, offset);
            assert_eq!(play.state(), "idle");
        }
    }
}

#[test]
fn an_elevator_turns_at_the_ends_of_its_track() {
    let mut play = lift("Elevator", (4, 6)).start();
    let xs: Vec<_> = (0..4).map(|_| play.wait(129).the("Elevator").px().x - 160).collect();
    assert_eq!(xs, [129, 0, 129, 0]);
}

#[test]
fn a_start_elevator_moves_only_while_ridden() {
    let mut play = lift("StartElevator", (9, 6)).start();
    let stopped = play.wait(80).hold(&[Right], 30).the("DrivenElevator").px();
    assert!(stopped.x > 3 * TILE);
    assert_eq!(play.wait(60).the("DrivenElevator").px(), stopped);
}

#[test]
fn a_trigger_elevator_goes_on_and_is_home_after_a_death() {
    let mut play = lift("TriggerElevator", (9, 6)).start();
    let left_at = play.wait(80).hold(&[Right], 30).the("DrivenElevator").px().x;
    assert_eq!(play.wait(60).the("DrivenElevator").px().x, left_at + 60);
    assert_eq!(play.die().the("DrivenElevator").px().x, 160);
}

#[test]
fn a_one_way_elevator_stops_at_the_far_end() {
    assert_eq!(lift("OneWayTriggerElevator", (2, 3)).start().wait(600).tile(), (2, 3));
}

#[test]
fn a_toggle_peg_bears_him_only_while_it_is_out() {
    let mut play = pit().with("TogglePeg", "LEVEL_PEG", (2, 6)).start();
    assert_eq!(play.wait(100).tile(), (2, 6));
    assert_eq!(play.wait(50).tile(), (2, 8));
    assert!(play.the("TogglePeg").sprite.hidden && !play.wait(50).the("TogglePeg").sprite.hidden);
}

#[test]
fn a_peg_with_smarts_is_always_out() {
    let mut play = pit().with_fields("TogglePeg3", "LEVEL_PEG", (2, 6), |placed| placed.smarts = 1).start();
    assert_eq!(play.wait(600).tile(), (2, 6));
}

#[test]
fn a_crumbling_peg_gives_way_and_returns_after_a_death() {
    for (logic, returns) in [("CrumblingPeg", true), ("CrumblingPegNoRespawn", false)] {
        let mut play = pit().with(logic, "LEVEL_PEG", (2, 6)).start();
        assert_eq!(play.wait(20).tile(), (2, 5));
        assert_eq!(play.state(), "idle");
        assert_eq!(play.wait(70).tile(), (2, 8));
        assert_eq!(play.die().the("CrumblingPeg").sprite.hidden, !returns);
    }
}
