//! The world as a whole: copies of it, sleeping objects, and the route solver.

use super::harness::{Playtest, TestMap, hall, map, track};
use crate::base::Rng;
use crate::input::{Action, Actions, Input};
use crate::platformer::{Search, World};

/// The actions that move the hero come first.
const PLAY_ACTIONS: usize = 9;

fn busy_hall() -> TestMap {
    let walkers = [("Officer", 8), ("Soldier", 12), ("Rat", 16)];
    let map = walkers
        .into_iter()
        .fold(hall(), |map, (logic, x)| map.with(logic, &format!("LEVEL_{logic}"), (x, 3)));
    map.with("PowderKeg", "LEVEL_POWDERKEG", (4, 3)).with("FrontStackedCrates", "LEVEL_CRATES", (6, 3))
}

/// Presses buttons at random, and returns the world as JSON.
fn mash(play: &mut Playtest, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    for _ in 0..300 {
        let mut actions = Vec::from_iter(Actions::all().iter().take(PLAY_ACTIONS));
        actions.retain(|_| rng.percent(30));
        play.hold(&actions, rng.within(1..=12) as u32);
    }
    serde_json::to_string(&play.wait(1).world).unwrap()
}

#[test]
fn a_clone_and_a_saved_copy_play_on_as_the_original_does() {
    for seed in 0..8 {
        let mut play = busy_hall().start();
        let saved = mash(&mut play, seed);
        let clone = play.world.clone();
        let loaded = serde_json::from_str::<World>(&saved).unwrap();
        let expected = mash(&mut play, 99);
        for copy in [clone, loaded] {
            play.world = copy;
            assert!(mash(&mut play, 99) == expected, "seed {seed}");
        }
    }
}

#[test]
fn far_objects_sleep_until_he_is_near() {
    let air = ".".repeat(60);
    let start = format!("{:.<60}", "..@");
    let floor = "#".repeat(60);
    let mut play = map(&[&air, &air, &start, &floor]).with("Officer", "LEVEL_OFFICER", (40, 2)).start();
    assert_eq!(play.wait(600).world.population.awake.len(), 0);
    assert_eq!(play.the("Officer").px().x, 40 * 64 + 32);
    assert_eq!(play.hold(&[Action::Right], 350).world.population.awake.len(), 1);
    assert_eq!(play.hold(&[Action::Left], 350).world.population.awake.len(), 0);
}

#[test]
fn an_unknown_logic_is_skipped_and_reported() {
    let play = hall()
        .with("Segull", "", (5, 3))
        .with("Segull", "", (6, 3))
        .with("DoNothing", "LEVEL_NOPE", (7, 3))
        .start();
    let missing = play.level.missing_content();
    assert_eq!(missing.logics["Segull"].count, 2);
    assert_eq!(missing.logics["Segull"].first_at, [352, 224].into());
    assert_eq!(missing.assets["LEVEL_NOPE"].count, 1);
    assert_eq!(play.world.population.all().count(), 1);
}

const COURSE: [&str; 9] = [
    "......................",
    "......................",
    "..................H###",
    "..................H..#",
    "..................H..#",
    "..................H..#",
    ".@...................#",
    "####^^^^^^^^^^^#######",
    "######################",
];

#[test]
fn a_placed_logic_whose_entry_the_tables_lack_is_reported() {
    let mut level = hall().with_enemy("Officer", (5, 3)).with("Laser", "LEVEL_LASER", (9, 3)).start().level;
    assert!(level.missing_content().assets.is_empty());

    let rules = std::sync::Arc::get_mut(&mut level.rules).unwrap();
    rules.enemies.clear();
    rules.eruptions.clear();
    let missing = Vec::from_iter(level.missing_content().assets.into_keys());
    assert_eq!(missing, ["enemies.Officer", "eruptions.Laser"]);
}

#[test]
fn the_solver_waits_for_a_lift_and_climbs_to_the_exit() {
    let course =
        map(&COURSE).with_fields("Elevator", "", (9, 6), |placed| placed.limits = track((5, 6), (13, 6)));
    let Playtest { level, mut world, .. } = course.with("SpecialPowerup", "GAME_MAPPIECE", (20, 0)).start();
    let mut search = Search::new(&level, &world).unwrap();
    while search.progress().explored < 2000 && search.advance() {}
    let mut input = Input::default();
    for actions in search.route().unwrap().into_iter().chain([Actions::empty()]) {
        input = input.then(actions);
        world.tick(&level, input, &mut Vec::new());
    }
    assert!(world.finished() && world.hero.stats.lives == 7);
}

#[test]
fn the_solver_says_how_near_it_gets_to_an_exit_out_of_reach() {
    let play = map(&COURSE).with("SpecialPowerup", "GAME_MAPPIECE", (20, 0)).start();
    assert_eq!(Search::new(&play.level, &play.world).err().map(|error| error.nearest.x / 64), Some(3));
}
