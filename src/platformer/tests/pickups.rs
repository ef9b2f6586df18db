//! Treasure, powers, warps and flags.

use super::harness::{hall, map};
use crate::game::Cue;
use crate::input::Action::{Attack, Jump, Left, Right};
use crate::platformer::content::Placement;
use crate::platformer::content::rules::{Power, Weapon};

#[test]
fn the_picture_decides_what_a_pickup_gives() {
    let row = [
        "GAME_TREASURE_COINS",
        "GAME_TREASURE_CROWNS_BLUE",
        "GAME_AMMO_SHOTBAG",
        "GAME_POWERUPS_EXTRALIFE",
        "GAME_CURSES_LIFE",
    ];
    let mut play =
        (4..).zip(row).fold(hall(), |map, (x, images)| map.with("HealthPowerup", images, (x, 3))).start();
    let stats = play.hold(&[Right], 150).stats();
    assert_eq!(stats.score, 15_100);
    assert_eq!(stats.ammo(Weapon::Pistol), 20);
    assert_eq!(stats.lives, 8);
}

#[test]
fn food_is_left_lying_until_he_needs_it() {
    let mut play = hall().with("HealthPowerup", "LEVEL_HEALTH", (2, 3)).start();
    assert_eq!(play.wait(5).all("Pickup").len(), 1);
    play.world.hero.stats.health = 97;
    assert_eq!(play.wait(2).health(), 100);
    assert_eq!(play.all("Pickup").len(), 0);
}

#[test]
fn half_a_million_points_earn_a_life() {
    let mut play = hall().with("TreasurePowerup", "GAME_TREASURE_COINS", (2, 3)).start();
    play.world.hero.stats.score = 499_900;
    assert_eq!(play.wait(2).stats().lives, 8);
}

#[test]
fn catnip_lifts_his_jump_for_as_long_as_the_level_says() {
    let mut play = hall()
        .with_fields("HealthPowerup", "GAME_CATNIPS_NIP1", (2, 3), |placed| placed.smarts = 2000)
        .start();
    assert_eq!(play.wait(2).highest_rise(&[Jump], 60), 195);
    assert_eq!(play.wait(60).highest_rise(&[Jump], 60), 145);
}

#[test]
fn the_same_power_adds_time_and_another_replaces_it() {
    let row = ["GAME_CATNIPS_NIP1", "GAME_CATNIPS_NIP1", "GAME_POWERUPS_GHOST"];
    let mut play = [2, 2, 5]
        .into_iter()
        .zip(row)
        .fold(hall(), |map, (x, images)| map.with("SpecialPowerup", images, (x, 3)))
        .start();
    assert_eq!(play.wait(1).world.hero.power_ticks(), Some(30 * 60 - 1));
    assert!(play.hold(&[Right], 60).world.hero.has(Power::Ghost));
}

#[test]
fn a_fire_sword_kills_from_afar() {
    let mut play = hall()
        .with("SpecialPowerup", "GAME_POWERUPS_FIRESWORD", (2, 3))
        .with_guard("Officer", (8, 3))
        .start();
    assert_eq!(play.wait(2).tap(Attack).wait(10).intact("Officer"), 0);
}

#[test]
fn invulnerability_stops_blows_but_not_spikes() {
    let map = map(&[".......", ".......", ".@.....", "####^^#", "#######"]).with_guard("Officer", (2, 2));
    let mut play = map.with("SpecialPowerup", "GAME_POWERUPS_INVULNERABLE", (1, 2)).start();
    assert_eq!(play.wait(100).health(), 100);
    assert_eq!(play.hold(&[Right], 70).state(), "death");
}

#[test]
fn a_warp_is_used_up_unless_it_has_smarts() {
    for smarts in [0, 1] {
        let warp = |placed: &mut Placement| {
            placed.speed_xy = [1000, 100].into();
            placed.smarts = smarts;
        };
        let mut play = hall().with_fields("SpecialPowerup", "GAME_WARP", (2, 3), warp).start();
        assert_eq!(play.wait(60).tile(), (15, 3));
        assert_eq!(play.all("Pickup").len(), smarts as usize);
    }
}

#[test]
fn he_returns_to_the_last_flag_and_a_super_one_saves_once() {
    let mut play = hall().with("Checkpoint", "", (4, 3)).with("SecondSuperCheckpoint", "", (8, 3)).start();
    assert_eq!(play.hold(&[Right], 40).die().tile(), (4, 3));
    assert_eq!(play.hold(&[Right], 80).hold(&[Left], 120).die().tile(), (8, 3));
    assert_eq!(play.cues.iter().filter(|cue| matches!(cue, Cue::Save(2))).count(), 1);
}

#[test]
fn the_map_piece_ends_the_level() {
    let mut play = hall().with("SpecialPowerup", "GAME_MAPPIECE", (6, 3)).start();
    assert!(!play.hold(&[Right], 30).world.finished() && play.hold(&[Right], 30).world.finished());
}
