//! The first level's enemies, and what all enemies share.

use super::harness::{TILE, hall, map, track};
use crate::input::Action::{Attack, Down, Jump, Lift, Right};
use crate::platformer::world::LevelPhase;

#[test]
fn an_officer_s_thrust_hurts_once_and_pushes_him_back() {
    let mut play = hall().with_guard("Officer", (3, 3)).start();
    let x = play.at().x;
    assert_eq!(play.wait(12).health(), 90);
    assert_eq!(play.state(), "hurt");
    assert_eq!(play.wait(40).health(), 90);
    assert_eq!(play.at().x - x, -20);
}

#[test]
fn an_officer_thrusts_low_at_a_ducking_hero() {
    assert_eq!(hall().with_guard("Officer", (3, 3)).start().hold(&[Down], 40).health(), 90);
}

#[test]
fn an_officer_takes_one_blow_in_level_one_and_two_later() {
    for (level, left) in [(1, 0), (2, 1)] {
        let mut play = hall()
            .with_fields("Officer", "LEVEL_OFFICER", (4, 3), |placed| placed.position.x -= 10)
            .start_in_level(level);
        assert_eq!(play.tap(Attack).intact("Officer"), left);
        assert_eq!(play.all("Pickup").len() + play.stats().score as usize / 100, 1 - left);
    }
}

#[test]
fn an_enemy_keeps_to_his_patrol_and_off_ledges() {
    let air = "................";
    let rows = [air, air, ".@..............", "###..########..#"];
    for (limits, range) in
        [(track((7, 0), (10, 0)), (480, 672)), (Default::default(), (5 * TILE + 18, 13 * TILE - 20))]
    {
        let mut play = map(&rows)
            .with_fields("Officer", "LEVEL_OFFICER", (8, 2), |placed| placed.limits = limits)
            .start();
        let xs: Vec<_> = (0..3000).map(|_| play.wait(1).the("Officer").px().x).collect();
        assert_eq!((*xs.iter().min().unwrap(), *xs.iter().max().unwrap()), range);
    }
}

#[test]
fn a_soldier_shoots_on_sight_and_ducking_avoids_it() {
    let range = || hall().with_guard("Soldier", (6, 3)).start();
    assert_eq!(range().wait(45).health(), 90);
    assert_eq!(range().hold(&[Down], 200).health(), 100);
}

#[test]
fn a_soldier_sees_no_ghost_and_nothing_through_a_wall() {
    assert_eq!(
        hall()
            .with_guard("Soldier", (6, 3))
            .with("SpecialPowerup", "GAME_POWERUPS_GHOST", (2, 3))
            .start()
            .wait(200)
            .health(),
        100
    );
    let mut play =
        map(&["....#...", "....#...", "..@.#...", "########"]).with_guard("Soldier", (6, 2)).start();
    assert!((0..100).all(|_| play.wait(1).all("Projectile").is_empty()));
}

#[test]
fn a_rat_bombs_him_from_the_side_and_from_above() {
    assert_eq!(hall().with_guard("Rat", (6, 3)).start().wait(60).health(), 85);
    let mut play = map(&[".....", "..-..", ".....", "..@..", "#####"]).with_guard("Rat", (2, 0)).start();
    assert_eq!(play.wait(60).health(), 85);
}

#[test]
fn a_lifted_enemy_is_harmless_and_dies_of_the_throw() {
    let mut play =
        hall().with_fields("Officer", "LEVEL_OFFICER", (3, 3), |placed| placed.position.x -= 10).start();
    assert_eq!(play.wait(1).tap(Lift).wait(60).state(), "lift");
    assert_eq!(play.health(), 100);
    assert_eq!(play.hold(&[Right], 10).tap(Lift).wait(240).all("Officer").len(), 0);
}

#[test]
fn his_last_health_costs_a_life_and_his_last_life_the_game() {
    let mut play = hall().with_guard("Officer", (3, 3)).start();
    play.world.hero.stats.health = 10;
    play.world.hero.stats.lives = 1;
    assert_eq!(play.wait(15).state(), "death");
    assert_eq!(play.wait(300).world.phase, LevelPhase::Lost);
}

#[test]
fn a_hit_in_mid_air_ends_with_a_chance_to_jump_again() {
    let rows = [&[".....", "..@..", "....#"][..], &["....."; 20], &["#####"]].concat();
    let mut play = map(&rows).with_fields("Rat", "LEVEL_RAT", (2, 1), |placed| placed.user[0] = 1).start();
    assert_eq!(play.wait(2).state(), "hurt");
    while play.state() == "hurt" {
        play.wait(1);
    }
    assert_eq!(play.hold(&[Jump], 1).state(), "jump");
}
