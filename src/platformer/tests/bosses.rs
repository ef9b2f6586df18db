//! Each boss's fight, from its staging to the gem.

use glam::{IVec2, ivec2};

use super::harness::{Playtest, TILE, TestMap, map, track};
use crate::input::Action::{Jump, Right};
use crate::platformer::content::Placement;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::logic::ShieldKind::{self, Fire, Ice};

const GEM_AT: IVec2 = ivec2(20 * TILE, 26 * TILE);

/// A wide, high room, with the hero and a stager on tile (22, 28).
fn arena(boss: &str, tile: (i32, i32)) -> TestMap {
    let air = ".".repeat(40);
    let start = format!("{:.<22}@{:.<17}", "", "");
    let floor = "#".repeat(40);
    let rows: Vec<_> = [air.as_str(); 28].into_iter().chain([start.as_str(), floor.as_str()]).collect();
    map(&rows)
        .with("BossStager", "", (22, 28))
        .with_fields(boss, &format!("LEVEL_{boss}"), tile, |placed| placed.speed_xy = GEM_AT)
}

fn fight(arena: TestMap) -> Playtest {
    let mut play = arena.start();
    assert!(
        play.wait(2).world.hero.is_in_cutscene && play.eventually(|play| !play.world.hero.is_in_cutscene)
    );
    play
}

/// The gem goes where the level says, and ends the level.
fn claim_the_gem(play: &mut Playtest) {
    assert_eq!(play.boss_health(), Some(0));
    assert!(play.until(1000, |play| play.all("Pickup").iter().any(|gem| gem.px() == GEM_AT)).is_some());
    play.world.hero.object.place(GEM_AT);
    assert!(play.eventually(|play| play.world.finished()));
}

fn beat_with_blows(play: &mut Playtest, boss: &str) {
    for _ in 0..400 {
        if play.boss_health() != Some(0) {
            play.hit(boss, StrikeKind::Blow, 5, None).wait(10);
        }
    }
    claim_the_gem(play);
}

#[test]
fn he_is_held_and_safe_while_a_boss_is_staged() {
    let mut play = arena("Raux", (24, 28)).start();
    let x = play.wait(2).at().x;
    assert_eq!(play.hold(&[Right, Jump], 200).at().x, x);
    assert_eq!(play.health(), 100);
    assert_eq!(play.boss_health(), Some(100));
}

#[test]
fn the_swordsmen_attack_block_every_shot_and_fall_to_blows() {
    for boss in ["Raux", "Katherine", "Wolvington"] {
        let mut play = fight(arena(boss, (27, 28)));
        assert!(play.until(1500, |play| play.health() == 95).is_some(), "{boss}");
        let mut play = play.invulnerable();
        for kind in [StrikeKind::Bullet, StrikeKind::Magic, StrikeKind::Blast] {
            assert_eq!(play.hit(boss, kind, 25, None).boss_health(), Some(100), "{boss}");
        }
        beat_with_blows(&mut play, boss);
    }
}

#[test]
fn a_boss_is_whole_again_after_a_death_with_no_second_staging() {
    let mut play = fight(arena("Wolvington", (27, 28))).invulnerable();
    assert_eq!(play.hit("Wolvington", StrikeKind::Blow, 30, None).boss_health(), Some(70));
    assert_eq!(play.die().boss_health(), Some(100));
    assert!(!play.world.hero.is_in_cutscene);
    assert_eq!(play.tile(), (22, 28));
}

#[test]
fn a_beaten_boss_stays_beaten_and_his_gem_waits() {
    let mut play = fight(arena("Wolvington", (27, 28))).invulnerable();
    play.hit("Wolvington", StrikeKind::Blow, 100, None).wait(200).die();
    assert_eq!(play.intact("Wolvington"), 0);
    assert_eq!(play.all("Pickup").len(), 1);
    assert_eq!(play.boss_health(), Some(0));
}

#[test]
fn only_the_raised_gun_hurts_gabriel() {
    let deck = arena("Gabriel", (28, 28)).with("CannonButton", "LEVEL_CANNONBUTTON", (18, 24));
    let mut play = fight(deck.with_fields("GabrielCannon", "LEVEL_GABRIELCANNON", (28, 29), |placed| {
        placed.draw_flags = Placement::MIRRORED
    }))
    .invulnerable();
    assert_eq!(
        play.hit("Gabriel", StrikeKind::Blow, 50, None)
            .hit("Button", StrikeKind::Bullet, 8, None)
            .wait(900)
            .boss_health(),
        Some(100)
    );
    assert!((1..=2).contains(&play.all("Pirate").len()));
    for left in [80, 60, 40, 20, 0] {
        play.wait(60).hit("Button", StrikeKind::Blow, 5, None);
        assert!(play.until(3000, |play| play.boss_health() == Some(left)).is_some(), "{left}");
    }
    claim_the_gem(&mut play);
}

#[test]
fn three_hits_on_the_parrot_shut_the_bridge_and_marrow_changes_ledges_each_round() {
    let pit = arena("Marrow", (29, 28)).with("Parrot", "LEVEL_PARROT", (29, 26));
    let mut play = fight(pit.with_fields("MarrowFloor", "LEVEL_TRAPELEVATOR", (26, 20), |placed| {
        placed.limits = track((26, 0), (28, 0));
        placed.speed_xy.x = 300;
    }))
    .invulnerable();
    let slab = |play: &Playtest| play.the("Slab").px().x / TILE;
    assert_eq!(slab(&play), 28);
    for _ in 0..3 {
        play.wait(50).hit("Parrot", StrikeKind::Blow, 5, None);
    }
    assert_eq!(slab(play.wait(60)), 26);

    play.world.hero.object.place(ivec2(28 * TILE, play.at().y));
    while play.boss_health() == Some(100) {
        play.hit("Marrow", StrikeKind::Blow, 90, None).wait(30);
    }
    assert_eq!(play.boss_health(), Some(75));
    assert_eq!(play.wait(450).the("Marrow").px().x / TILE, 21);
    assert_eq!(slab(&play), 28);
    beat_with_blows(&mut play, "Marrow");
}

#[test]
fn five_blasts_on_the_crack_bring_five_stalactites_down_on_aquatis() {
    let grotto = arena("Aquatis", (28, 27))
        .with("AquatisCrack", "LEVEL_CRACK", (33, 24))
        .with_enemy("Tentacle", (12, 27));
    let grotto = (1..=5).fold(grotto, |map, order| {
        map.with_fields("AquatisStalactite", "LEVEL_STALACTITE", (28, 22), |placed| placed.smarts = order)
    });
    let mut play = fight(grotto).invulnerable();
    assert_eq!(
        play.hit("Aquatis", StrikeKind::Magic, 25, None)
            .hit("Crack", StrikeKind::Blow, 5, None)
            .wait(400)
            .boss_health(),
        Some(100)
    );
    for left in [80, 60, 40, 20, 0] {
        assert_eq!(play.hit("Crack", StrikeKind::Blast, 15, None).wait(370).boss_health(), Some(left));
    }
    claim_the_gem(&mut play);
}

#[test]
fn a_tentacle_is_felled_by_one_hit_and_grows_again() {
    let mut play = fight(arena("Aquatis", (30, 27)).with_enemy("Tentacle", (24, 28)));
    assert!(play.eventually(|play| play.health() < 100));
    assert_eq!(play.hit("Tentacle", StrikeKind::Blow, 1, None).wait(1100).intact("Tentacle"), 0);
    assert_eq!(play.wait(110).intact("Tentacle"), 1);
}

#[test]
fn dynamite_is_offered_only_to_one_who_has_none() {
    use crate::platformer::content::rules::Weapon::Dynamite;
    let mut play = arena("Aquatis", (30, 27)).with("AquatisDynamite", "GAME_DYNAMITE", (22, 28)).start();
    assert_eq!(play.wait(5).stats().ammo(Dynamite), 3);
    play.world.hero.stats.add_ammo(Dynamite, -3, &play.level.rules.hero);
    assert_eq!(play.wait(5).stats().ammo(Dynamite), 5);
}

#[test]
fn red_tail_raises_the_wind_and_yields_only_to_blows() {
    let air = ".".repeat(40);
    let ledge = format!("{:.<24}#####{:.<11}", "", "");
    let start = format!("{:.<22}@{:.<17}", "", "");
    let sand = "#".repeat(40);
    let rows: Vec<_> =
        [air.as_str(); 26].into_iter().chain([&ledge, &air, &start, &sand].map(String::as_str)).collect();
    let shore = map(&rows).with("BossStager", "", (22, 28)).with("RedTailWind", "", (24, 28));
    let mut play =
        fight(shore.with_fields("RedTail", "LEVEL_REDTAIL", (26, 25), |placed| placed.speed_xy = GEM_AT))
            .invulnerable();
    assert!(play.until(6000, |play| play.tile().0 < 19).is_some());
    assert_eq!(play.hit("RedTail", StrikeKind::Magic, 25, None).boss_health(), Some(100));
    beat_with_blows(&mut play, "RedTail");
}

/// On the hero's side.
#[derive(PartialEq)]
enum Ring {
    Open,
    Shut,
}

/// Waits for the ring to be as asked, and returns Omar's health after the shot.
fn shoot_omar(play: &mut Playtest, element: &str, shield: ShieldKind, ring: Ring) -> i32 {
    assert!(play.eventually(|play| {
        let side = (play.at().x - play.the("Omar").px().x).signum();
        let is_open = shield.has_gap_towards(side, play.world.shared.clock + 1);
        play.intact("Omar") == 1 && is_open == (ring == Ring::Open)
    }));
    play.hit("Omar", StrikeKind::Magic, 25, Some(element)).wait(2).boss_health().unwrap()
}

#[test]
fn omar_falls_to_the_opposite_element_through_the_gap_and_then_to_blows() {
    let mut play = fight(arena("Omar", (28, 28))).invulnerable();
    assert_eq!(play.all("Shield").len(), 9);
    assert_eq!(play.hit("Omar", StrikeKind::Blow, 50, None).boss_health(), Some(100));
    assert_eq!(shoot_omar(&mut play, "ice", Fire, Ring::Shut), 100);
    assert_eq!(shoot_omar(&mut play, "ice", Fire, Ring::Open), 75);
    assert_eq!(shoot_omar(&mut play, "ice", Ice, Ring::Open), 100, "his own element heals him");

    assert_eq!(shoot_omar(&mut play, "fire", Ice, Ring::Open), 75);
    assert_eq!(shoot_omar(&mut play, "ice", Fire, Ring::Open), 50);
    assert_eq!(shoot_omar(&mut play, "fire", Ice, Ring::Open), 25);
    assert_eq!(shoot_omar(&mut play, "ice", Fire, Ring::Open), 100, "the second phase begins");
    assert!(play.wait(130).all("Shield").is_empty());
    for left in [75, 50, 25, 0] {
        assert_eq!(play.hit("Omar", StrikeKind::Blow, 1, None).wait(1).boss_health(), Some(left));
    }
    claim_the_gem(&mut play);
}
