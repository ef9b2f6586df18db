//! How the hero walks, jumps and climbs, and how the camera follows.

use super::harness::{Playtest, TILE, hall, map};
use crate::input::Action::{Down, Jump, Left, Right, Up};

#[test]
fn he_walks_270_pixels_a_second_and_then_runs() {
    let mut play = hall().start();
    let start = play.at().x;
    assert_eq!(play.hold(&[Right], 60).at().x - start, 270);
    let start = play.hold(&[Right], 40).at().x;
    assert_eq!(play.hold(&[Right], 60).at().x - start, 330);
}

#[test]
fn a_jump_s_height_follows_the_hold_and_the_run_up() {
    assert_eq!(hall().start().highest_rise(&[Jump], 1), 45);
    assert_eq!(hall().start().highest_rise(&[Jump], 8), 78);
    assert_eq!(hall().start().highest_rise(&[Jump], 60), 145);
    assert_eq!(hall().start().hold(&[Right], 100).highest_rise(&[Right, Jump], 60), 170);
}

#[test]
fn he_steers_in_the_air_as_fast_as_he_walks() {
    let mut play = hall().start();
    let start = play.at().x;
    assert_eq!(play.hold(&[Right, Jump], 20).at().x - start, 90);
    assert_eq!(play.state(), "jump");
}

#[test]
fn holding_jump_does_not_jump_again() {
    assert_eq!(hall().start().hold(&[Jump], 100).state(), "idle");
}

#[test]
fn walls_and_ceilings_stop_him() {
    let mut play = map(&["######", "#....#", "#.@..#", "######"]).start();
    assert_eq!(play.hold(&[Right], 120).at().x, 5 * TILE - 17);
    assert_eq!(play.hold(&[Left], 120).at().x, TILE + 16);
    assert_eq!(play.highest_rise(&[Jump], 60), 15);
}

#[test]
fn a_one_way_floor_is_jumped_through_and_stood_on() {
    let mut play = map(&["...", "...", "...", "---", ".@.", "###"]).start();
    assert_eq!(play.hold(&[Jump], 60).tile(), (1, 2));
}

#[test]
fn a_long_fall_never_passes_through_a_floor() {
    let rows = [&[".@."][..], &["..."; 40], &["---", "...", "###"]].concat();
    assert_eq!(map(&rows).start().wait(240).tile(), (1, 40));
}

#[test]
fn he_ducks_and_turns_but_does_not_move() {
    let mut play = hall().start();
    let start = play.at();
    assert_eq!(play.hold(&[Down, Left], 20).at(), start);
    assert_eq!(play.state(), "duck");
    assert!(play.world.hero.object.sprite.mirrored);
}

const LADDER: [&str; 9] = [".....", ".....", "##H##", "..H..", "..H..", "..H..", "..H..", "..@..", "#####"];

#[test]
fn he_climbs_to_the_top_of_a_ladder_and_stays_there() {
    let mut play = map(&LADDER).start();
    assert_eq!(play.hold(&[Up], 30).state(), "climb");
    assert_eq!(play.hold(&[Up], 200).tile(), (2, 1));
    assert_eq!(play.state(), "idle");
}

#[test]
fn he_climbs_down_from_the_top_to_the_floor() {
    let mut play = map(&LADDER).start();
    assert_eq!(play.hold(&[Up], 150).hold(&[Down], 30).state(), "climb");
    assert_eq!(play.hold(&[Down], 150).wait(1).tile(), (2, 7));
}

#[test]
fn he_is_centred_on_a_ladder_and_can_jump_off_it() {
    let mut play = map(&LADDER).start();
    assert_eq!(play.hold(&[Right], 4).hold(&[Up], 10).at().x, 2 * TILE + 32);
    assert_eq!(play.hold(&[Up, Jump], 2).state(), "climb");
    assert_eq!(play.wait(1).hold(&[Jump, Right], 2).state(), "jump");
}

#[test]
fn spikes_cost_a_life_and_he_returns_whole() {
    let mut play = map(&["......", ".@....", "###^^#", "######"]).start();
    assert_eq!(play.hold(&[Right], 50).state(), "death");
    assert_eq!(play.wait(300).tile(), (1, 1));
    assert_eq!(play.stats().lives, 6);
    assert_eq!(play.health(), 100);
}

#[test]
fn the_camera_follows_him_and_looks_where_he_does() {
    let mut play = hall().start();
    let camera = |play: &Playtest| play.world.shared.camera.position.px() - play.at();
    assert_eq!(camera(play.hold(&[Right], 60)).x, 0);
    assert_eq!(camera(play.hold(&[Up], 120)).y, -200);
    assert_eq!(camera(play.hold(&[Down], 180)).y, 200);
}
