//! What sets each of the later levels' enemies apart.

use super::harness::{Playtest, TILE, TestMap, hall, map, track};
use crate::base::Rng;
use crate::input::Action::{Attack, Down, Jump, Right};
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::content::{Key, Placement};

fn is_hurt(play: &Playtest) -> bool {
    play.health() < 100
}

#[test]
fn every_enemy_finds_a_way_to_hurt_him_and_can_be_killed() {
    for (logic, kind, level, x, damage) in [
        ("CutThroat", "Soldier", 3, 6, 10),
        ("RobberThief", "Soldier", 3, 6, 10),
        ("TownGuard1", "TownGuard", 5, 8, 10),
        ("RedTailPirate", "Pirate", 7, 8, 10),
        ("HermitCrab", "Crab", 7, 6, 5),
        ("CrazyHook", "Hook", 10, 8, 10),
        ("PegLeg", "PegLeg", 9, 6, 10),
        ("Mercat", "Mercat", 11, 6, 20),
        ("Chameleon", "Chameleon", 13, 4, 10),
        ("TigerGuard", "Tiger", 14, 8, 15),
    ] {
        let mut play = hall().with_enemy(logic, (x, 3)).start_in_level(level);
        assert!(play.until(3000, is_hurt).is_some(), "{logic}");
        assert!((damage..=damage + 5).contains(&(100 - play.health())), "{logic}: {}", play.health());
        assert_eq!(play.hit(kind, StrikeKind::Magic, 25, None).intact(kind), 0, "{logic}");
    }
}

#[test]
fn a_pirate_dodges_a_first_blow_and_parries_more_in_later_levels() {
    let dodges = |seed: &u64| {
        let mut play = hall().with_enemy("RedTailPirate", (4, 3)).start_in_level(7).invulnerable();
        play.world.shared.rng = Rng::new(*seed);
        assert!(
            play.eventually(|play| play.the("Pirate").animator.key() == Key::of("LEVEL_REDTAILPIRATE_HOME"))
        );
        let x = play.the("Pirate").px().x;
        play.hold(&[Attack], 2).until(40, |play| play.the("Pirate").px().x - x >= 90).is_some()
    };
    assert!((0..10).filter(dodges).count() >= 7);

    let shots_to_kill = |level| {
        let mut play = hall().with_guard("RedTailPirate", (15, 3)).start_in_level(level);
        (1..200)
            .find(|_| play.wait(30).hit("Pirate", StrikeKind::Bullet, 1, None).intact("Pirate") == 0)
            .unwrap()
    };
    assert_eq!(shots_to_kill(7), 10);
    assert!(shots_to_kill(13) > 20);
}

fn hugged() -> Playtest {
    let mut play = hall()
        .with_fields("BearSailor", "LEVEL_BEARSAILOR", (3, 3), |placed| placed.position.x -= 24)
        .start_in_level(7);
    assert!(play.eventually(|play| play.state() == "held"));
    play
}

#[test]
fn a_bear_squeezes_for_three_seconds_unless_he_struggles() {
    let mut play = hugged();
    assert_eq!(play.wait(190).health(), 70);
    assert_ne!(play.state(), "held");
    let mut play = hugged();
    for _ in 0..10 {
        play.hold(&[Jump], 1).wait(1);
    }
    assert!(play.state() != "held" && play.health() > 95);
}

#[test]
fn a_hiding_crab_is_only_shoved() {
    let mut play = hall().with_enemy("HermitCrab", (12, 3)).start_in_level(7);
    let x = play.wait(10).the("Crab").px().x;
    assert_eq!(play.hit("Crab", StrikeKind::Blow, 5, None).wait(30).intact("Crab"), 1);
    assert!(play.the("Crab").px().x > x + 20 && play.the("Crab").handling.carried_at.is_some());
}

#[test]
fn the_bombing_crab_lobs_from_where_it_is() {
    let mut play = hall().with_guard("HermitCrab", (6, 3)).start_in_level(7);
    assert!(play.eventually(|play| play.all("Projectile").len() == 1));
    assert_eq!(play.the("Crab").sprite.images, Key::of("LEVEL_BOMBERCRAB"));
    assert_eq!(play.the("Crab").px().x, 6 * TILE + 32);
}

#[test]
fn the_hook_of_level_nine_parries_a_standing_stab_but_not_a_low_one() {
    let mut play = hall().with_guard("CrazyHook", (15, 3)).start_in_level(9);
    assert!((0..5).all(|_| play.wait(30).hit("Hook", StrikeKind::Blow, 10, None).intact("Hook") == 1));
    let mut play = hall().with_guard("CrazyHook", (3, 3)).start_in_level(9).invulnerable();
    for _ in 0..30 {
        play.hold(&[Down], 25).hold(&[Down, Attack], 1).hold(&[Down], 25).hold(&[Right], 2);
    }
    assert_eq!(play.intact("Hook"), 0);
}

#[test]
fn a_peg_leg_rolls_from_bullets_unhurt() {
    let mut play = hall().with_enemy("PegLeg", (6, 3)).start_in_level(9).invulnerable();
    assert_eq!(play.wait(1).hit("PegLeg", StrikeKind::Bullet, 8, None).wait(2).intact("PegLeg"), 0);
    assert!(play.eventually(|play| play.intact("PegLeg") == 1));
}

#[test]
fn a_siren_s_scream_takes_his_controls_and_not_his_health() {
    let mut play = hall().with_enemy("Siren", (5, 3)).start_in_level(11);
    let x = play.wait(70).at().x;
    assert_eq!(play.hold(&[Right], 30).at().x, x);
    assert_eq!(play.health(), 100);
}

fn yard() -> TestMap {
    map(&[&["............"; 5][..], &["......@.....", "############"]].concat())
}

#[test]
fn a_seagull_dives_at_him_and_climbs_back() {
    let mut play = yard()
        .with_fields("Seagull", "LEVEL_SEAGULL", (10, 2), |placed| placed.limits = track((1, 0), (11, 0)))
        .start_in_level(5);
    assert!(play.eventually(is_hurt) && play.eventually(|play| play.the("Seagull").px().y == 2 * TILE + 32));
}

#[test]
fn a_fish_leaps_at_him_from_below_and_returns_to_its_depth() {
    let pond = map(&["..........", "....@.....", "....-.....", "..........", "##########"]);
    let mut play = pond
        .with_fields("Fish", "LEVEL_FISH", (8, 3), |placed| placed.limits = track((1, 0), (8, 0)))
        .start_in_level(11)
        .invulnerable();
    let depth = play.the("Fish").px().y;
    assert!(play.until(2000, |play| play.the("Fish").px().y < depth - 100).is_some());
    assert!(play.eventually(|play| play.the("Fish").px().y == depth));
}

#[test]
fn a_chameleon_cannot_be_hit_while_it_is_away() {
    let mut play = hall().with_enemy("Chameleon", (6, 3)).start_in_level(13).invulnerable();
    assert!(
        play.eventually(|play| play.the("Chameleon").sprite.fade == 255 && play.intact("Chameleon") == 0)
    );
    assert!(play.eventually(|play| play.the("Chameleon").sprite.fade == 0 && play.intact("Chameleon") == 1));
}

#[test]
fn a_tiger_blocks_bullets_and_blasts() {
    let mut play = hall().with_guard("TigerGuard", (15, 3)).start_in_level(14);
    for kind in [StrikeKind::Bullet, StrikeKind::Blast, StrikeKind::Thrown] {
        assert_eq!(play.wait(30).hit("Tiger", kind, 50, None).intact("Tiger"), 1);
    }
}

#[test]
fn a_punk_rat_fires_its_cannon_only_at_a_hero_in_front_of_it() {
    let range = |flags| {
        hall()
            .with_fields("PunkRat", "LEVEL_PUNKRAT", (8, 3), |placed| placed.draw_flags = flags)
            .start_in_level(2)
            .eventually(is_hurt)
    };
    assert_eq!([Placement::MIRRORED, 0].map(range), [true, false]);
}

#[test]
fn a_guard_on_a_narrow_ledge_leaps_at_him() {
    let mut play =
        map(&["......", "......", "..@...", "####.!"]).with_enemy("TownGuard1", (5, 2)).start_in_level(5);
    assert!(play.eventually(|play| play.the("TownGuard").px().x < 3 * TILE));
}

#[test]
fn a_level_can_make_an_enemy_safe_or_a_mere_picture() {
    for (flags, health) in [(Placement::SAFE, 90), (Placement::NO_HIT, 100)] {
        let mut play = hall()
            .with_fields("Officer", "LEVEL_OFFICER", (3, 3), |placed| placed.dynamic_flags = flags)
            .start();
        assert_eq!(play.wait(14).health(), health);
        assert_eq!(play.hit("Officer", StrikeKind::Magic, 25, None).intact("Officer"), 1);
    }
}
