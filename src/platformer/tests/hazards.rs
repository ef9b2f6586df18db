//! Traps, and the tiles that kill.

use super::harness::{TILE, TestMap, hall, map, track};
use crate::base::Rect;
use crate::input::Action::{Attack, Right};
use crate::platformer::content::Placement;
use crate::platformer::world::LevelPhase;

fn around_him() -> Rect {
    track((0, 0), (3, 4))
}

#[test]
fn floor_spikes_hurt_only_while_they_are_up() {
    let mut play = hall()
        .with_fields("FloorSpike", "LEVEL_FLOORSPIKES", (2, 3), |placed| placed.speed_xy = [500, 5000].into())
        .start();
    assert_eq!([30, 290, 40].map(|ticks| play.wait(ticks).health()), [90, 90, 80]);
}

#[test]
fn a_saw_cuts_friend_and_foe_once_it_has_risen() {
    let mut play = hall()
        .with("SawBlade", "", (2, 3))
        .with("SawBlade", "", (9, 3))
        .with_guard("Officer", (9, 3))
        .start();
    assert_eq!(play.wait(28).health(), 100);
    assert_eq!(play.intact("Officer"), 1);
    assert_eq!(play.wait(4).health(), 90);
    assert_eq!(play.intact("Officer"), 0);
}

#[test]
fn each_eruption_does_its_own_damage_after_its_delay() {
    for (logic, row, damage) in
        [("Laser", 3, 1), ("GooVent", 3, 1), ("LavaGeyser", 3, 10), ("LavaMouth", 4, 10)]
    {
        let mut play =
            hall().with_fields(logic, "LEVEL_VENT", (2, row), |placed| placed.speed = 1000).start();
        assert!(play.until(300, |play| play.health() < 100).unwrap() > 60, "{logic}");
        assert_eq!(play.health(), 100 - damage, "{logic}");
    }
}

#[test]
fn a_tower_cannon_fires_every_three_seconds() {
    let mut play = hall().with("TowerCannonRight", "LEVEL_TOWERCANNONRIGHT", (8, 3)).start();
    assert_eq!([120, 180].map(|ticks| play.wait(ticks).health()), [90, 80]);
}

#[test]
fn a_placed_ball_flies_as_its_fields_say() {
    let mut play = hall().with_fields("CannonBall", "", (8, 3), |placed| placed.speed_xy.x = -400).start();
    assert_eq!(play.wait(70).health(), 90);
}

#[test]
fn a_dart_trap_fires_from_within_a_wall_while_he_is_in_its_area() {
    let trap = |area| {
        let room = map(&["......#", "......#", "..@...#", "#######"]);
        room.with_fields("TProjectile", "", (6, 2), |placed| {
            placed.limits = area;
            placed.speed_xy.x = 500;
            placed.speed = 5000;
        })
        .start()
    };
    assert_eq!([around_him(), track((4, 0), (5, 4))].map(|area| trap(area).wait(60).health()), [95, 100]);
}

#[test]
fn a_stalactite_falls_on_him_and_is_back_after_a_death() {
    let mut play = hall()
        .with_fields("Stalactite", "LEVEL_STALACTITE", (2, 0), |placed| placed.user_rects[0] = around_him())
        .start();
    assert_eq!(play.wait(60).health(), 95);
    assert!(play.the("Stalactite").sprite.hidden);
    play.world.shared.respawn_at.x = 8 * TILE;
    assert_eq!(play.die().the("Stalactite").px().y, 32);
}

#[test]
fn a_lava_hand_lobs_a_burst_and_rests() {
    let fields = |placed: &mut Placement| {
        placed.limits = around_him();
        placed.smarts = 2;
        placed.speed = 9000;
    };
    let mut play = hall().with_fields("LavaHand", "LEVEL_LAVAHAND", (8, 3), fields).start();
    let mut balls = std::collections::BTreeSet::new();
    for _ in 0..400 {
        balls.extend(play.wait(1).all("Projectile").iter().map(|ball| (ball.id, ball.velocity.x < 0)));
    }
    assert!(!balls.is_empty() && balls.len() <= 2 && balls.iter().all(|ball| ball.1), "{balls:?}");
}

#[test]
fn a_tremor_shakes_the_view_once_in_a_life() {
    let mut play =
        hall().with_fields("Shake", "", (9, 0), |placed| placed.attack_rect = around_him()).start();
    assert_eq!([2, 200].map(|ticks| play.wait(ticks).world.shared.camera.shake_ticks > 0), [true, false]);
}

#[test]
fn a_nest_hatches_its_crabs_when_he_comes() {
    let mut play = hall().with_fields("CrabNest", "", (9, 3), |placed| placed.user[0] = 3).start();
    assert_eq!(play.wait(30).all("Crab").len(), 0);
    assert_eq!(play.hold(&[Right], 70).all("Crab").len(), 3);
}

#[test]
fn a_jump_switch_sends_a_guard_over_a_gap() {
    let roofs = map(&["............", "............", "............", ".@..........", "####..######"]);
    let mut play = roofs
        .with_enemy("TownGuard1", (8, 3))
        .with_fields("JumpSwitch", "", (3, 3), |placed| placed.limits = track((6, 3), (6, 4)))
        .start_in_level(5);
    assert!(play.eventually(|play| play.the("TownGuard").px().x < 4 * TILE));
}

#[test]
fn stakes_always_hurt() {
    assert_eq!(hall().with("RedTailSpikes", "LEVEL_BOSSPIKES", (2, 3)).start().wait(2).health(), 90);
}

#[test]
fn a_statue_gives_all_that_it_holds_and_leaves_its_remains() {
    let mut play = hall()
        .with_fields("FrontStatue", "LEVEL_STATUE", (3, 3), |placed| {
            placed.user_rects[0] = Rect::new(33, 33, 2, 0)
        })
        .start();
    assert_eq!(play.hold(&[Attack], 9).all("Pickup").len(), 3);
    assert_eq!(play.wait(60).all("Crate").len(), 1);
    assert_eq!(play.intact("Crate"), 0);
}

fn pool() -> TestMap {
    map(&["....", ".@..", "....", "^^^^", "####"])
}

#[test]
fn tar_takes_him_under_with_a_splash_and_spikes_do_not() {
    for (level, drowns) in [(1, false), (2, true)] {
        let mut play = pool().start_in_level(level);
        assert!(play.eventually(|play| play.state() == "death"));
        assert_eq!(play.world.hero.object.sprite.hidden, drowns);
        assert_eq!(play.wait(1).all("Flash").len() == 1, drowns);
        assert!(
            play.eventually(|play| matches!(play.world.phase, LevelPhase::Opening(_)))
                && play.stats().lives == 6
        );
    }
}
