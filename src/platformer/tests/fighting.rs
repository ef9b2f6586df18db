//! The hero's weapons, on crates, kegs and enemies.

use super::harness::{Playtest, TestMap, hall, map};
use crate::base::Rect;
use crate::input::Action::{Attack, Down, Jump, Lift, Right, Shoot, Weapon};
use crate::platformer::content::{Placement, rules};

fn ammo(play: &Playtest) -> [i32; 3] {
    [rules::Weapon::Pistol, rules::Weapon::Magic, rules::Weapon::Dynamite]
        .map(|weapon| play.stats().ammo(weapon))
}

#[test]
fn a_crate_breaks_and_drops_what_it_holds() {
    let mut play =
        hall().with_fields("BehindCrate", "LEVEL_CRATES", (3, 3), |placed| placed.powerup = 2).start();
    assert_eq!(play.tap(Attack).intact("Crate"), 0);
    assert_eq!(play.wait(90).hold(&[Right], 60).stats().score, 1500);
}

#[test]
fn a_strong_crate_takes_two_blows_and_the_strongest_any_number() {
    for (health, left) in [(2, [1, 0, 0]), (999, [1, 1, 1])] {
        let mut play =
            hall().with_fields("FrontCrate", "LEVEL_CRATES", (3, 3), |placed| placed.health = health).start();
        assert_eq!([(); 3].map(|()| play.tap(Attack).wait(10).intact("Crate")), left);
    }
}

#[test]
fn stacked_crates_drop_when_the_lowest_breaks() {
    let loot = |placed: &mut Placement| placed.user_rects[0] = Rect::new(33, 33, 33, 0);
    let mut play = hall().with_fields("BackStackedCrates", "LEVEL_CRATES", (3, 3), loot).start();
    let heights = |play: &Playtest| play.all("Crate").iter().map(|one| one.px().y).collect::<Vec<_>>();
    assert_eq!(heights(play.wait(1)), [224, 184, 144]);
    assert_eq!(heights(play.hold(&[Down], 1).hold(&[Down, Attack], 1).hold(&[Down], 60)), [224, 184]);
}

#[test]
fn attacking_stops_a_walk_but_not_a_jump() {
    let mut play = hall().start();
    let x = play.hold(&[Right], 10).at().x;
    assert_eq!(play.hold(&[Right, Attack], 10).at().x, x);
    assert_eq!(play.state(), "attack");
    assert_eq!(hall().start().highest_rise(&[Jump, Attack], 60), 145);
}

#[test]
fn a_bullet_is_spent_on_one_target_and_magic_goes_through() {
    let two_crates = || {
        hall().with("FrontCrate", "LEVEL_CRATES", (6, 3)).with("FrontCrate", "LEVEL_CRATES", (8, 3)).start()
    };
    let duck_and_shoot =
        |play: &mut Playtest| play.hold(&[Down], 1).hold(&[Down, Shoot], 1).hold(&[Down], 60).intact("Crate");
    assert_eq!(duck_and_shoot(&mut two_crates()), 1);
    let mut play = hall().with_guard("Officer", (6, 3)).with_guard("Officer", (8, 3)).start();
    assert_eq!(play.tap(Weapon).tap(Shoot).wait(10).intact("Officer"), 0);
    assert_eq!(ammo(&play), [10, 4, 3]);
}

#[test]
fn a_shot_ends_at_a_wall_even_with_the_muzzle_beyond_it() {
    let mut play =
        map(&["...#....", "...#....", "..@#....", "########"]).with_guard("Officer", (6, 2)).start();
    assert_eq!(play.hold(&[Right], 20).tap(Shoot).wait(30).intact("Officer"), 1);
}

#[test]
fn an_empty_pistol_fires_nothing() {
    let mut play = hall().start();
    for _ in 0..12 {
        play.tap(Shoot);
    }
    assert_eq!(ammo(&play), [0, 5, 3]);
    assert!(play.wait(120).hold(&[Shoot], 20).all("Projectile").is_empty());
}

#[test]
fn dynamite_flies_further_the_longer_it_is_held_and_can_hurt_him() {
    let throw = |held| {
        let mut play = hall().start();
        let x = play.tap(Weapon).tap(Weapon).hold(&[Shoot], held).wait(78).the("Dynamite").px().x;
        (x - play.at().x, play)
    };
    let (near, mut play) = throw(1);
    let (far, _) = throw(120);
    assert!(near < 90 && (330..390).contains(&far), "{near} {far}");
    assert_eq!(play.hold(&[Right], 12).wait(20).health(), 85);
}

#[test]
fn a_keg_ignores_the_sword_but_a_bullet_sets_off_the_whole_row() {
    let keg = |map: TestMap, x| {
        map.with_fields("PowderKeg", "LEVEL_POWDERKEG", (0, 3), |placed| placed.position = [x, 180].into())
    };
    assert_eq!(keg(hall(), 220).start().hold(&[Down], 1).hold(&[Down, Attack], 30).intact("Keg"), 1);
    let mut play = [500, 560, 620].into_iter().fold(hall(), keg).start();
    assert_eq!(play.hold(&[Down], 1).hold(&[Down, Shoot], 90).intact("Keg"), 0);
    assert_eq!(play.health(), 100);
}

#[test]
fn a_thrown_keg_explodes_where_it_lands() {
    let map = hall()
        .with_fields("PowderKeg", "LEVEL_POWDERKEG", (3, 3), |placed| placed.position = [200, 180].into());
    let mut play = map.with_guard("Officer", (5, 3)).start();
    assert_eq!(play.tap(Lift).state(), "lift");
    assert_eq!(play.the("Keg").px().y - play.at().y, -105);
    assert_eq!(play.tap(Attack).wait(60).all("Keg").len(), 0);
    assert_eq!(play.intact("Officer"), 0);
}

#[test]
fn there_is_nothing_to_lift_behind_him_or_in_a_crate() {
    let mut play = hall()
        .with("PowderKeg", "LEVEL_POWDERKEG", (1, 3))
        .with("FrontCrate", "LEVEL_CRATES", (3, 3))
        .start();
    assert_eq!(play.hold(&[Lift], 2).state(), "idle");
}
