//! The rules that Saltwind adds to Claw's, each on a level of a few tiles.

use serde_json::Value;

use super::{hero, with_level};

/// The state after every tick of a script of spans and actions.
fn play(options: &str, legend: &str, rows: &[&str], script: &[(usize, &str)]) -> Vec<Value> {
    let replay: String = script.iter().map(|(ticks, held)| format!("1 {held}\n").repeat(*ticks)).collect();
    with_level(legend, rows).play(&format!("level.txt {options}"), &replay)
}

fn first_tick(states: &[Value], doing: &str) -> Option<usize> {
    states.iter().position(|state| state["hero"]["state"] == doing)
}

fn place_of(logic: &str, state: &Value) -> Option<[i64; 2]> {
    let object = state["objects"].as_array()?.iter().find(|object| object["logic"] == logic)?;
    Some(["x", "y"].map(|axis| object[axis].as_i64().unwrap()))
}

#[rustfmt::skip]
const POOL: [&str; 9] = [
    "............",
    "............",
    "..@.........",
    ".......#####",
    "#~~~~~~#####",
    "#~~~~~~#####",
    "#~~~~~~#####",
    "#~~~~~~#####",
    "############",
];

#[test]
fn he_floats_dives_and_leaps_out_only_from_the_surface() {
    let script =
        [(200, ""), (60, "down"), (1, "jump"), (90, "up"), (70, "right"), (30, "right jump"), (30, "")];
    let states = play("", "", &POOL, &script);
    assert!(states[199]["hero"]["state"] == "swim" && (132..=140).contains(&hero(&states[199], "y")));
    assert!(hero(&states[259], "y") > 220 && states[260]["hero"]["state"] == "swim");
    let end = states.last().unwrap();
    assert!(end["hero"]["state"] == "idle" && hero(end, "y") < 96 && hero(end, "x") > 224, "{end}");
}

#[test]
fn he_swims_past_a_ladder_in_the_water_or_climbs_out_by_it() {
    let rows = POOL.map(|row| row.replace("#~~~~", "#~~~H").replace(".......#", "....H..#"));
    let rows = rows.each_ref().map(String::as_str);
    let passing = play("", "", &rows, &[(200, ""), (70, "right")]);
    assert!(
        passing[200..].iter().all(|state| state["hero"]["state"] == "swim") && hero(&passing[269], "x") > 200
    );
    let climbing = play("", "", &rows, &[(200, ""), (30, "right"), (60, "up")]);
    assert!(first_tick(&climbing, "climb").is_some() && hero(&climbing[289], "y") < 96);
}

#[test]
fn a_rope_carries_him_over_a_gap_of_nine() {
    #[rustfmt::skip]
    let rows = [
        "..===========.....",
        ".......r..........",
        "..................",
        "..................",
        "..................",
        ".@................",
        "###.........######",
        "###&&&&&&&&&######",
    ];
    let states =
        play("", "", &rows, &[(70, ""), (14, "right"), (25, "right jump"), (70, ""), (50, "right jump")]);
    let end = states.last().unwrap();
    assert!(first_tick(&states, "swing").is_some() && first_tick(&states, "death").is_none());
    assert!(hero(end, "x") > 12 * 32 && hero(end, "y") == hero(&states[0], "y"), "{end}");
}

#[test]
fn a_trap_hurts_only_while_it_is_out() {
    let rows = ["......", "......", "@.T...", "######"];
    let health = |wait| {
        let states = play("", "object T trap on=1000 off=2000", &rows, &[(wait, ""), (45, "right")]);
        hero(states.last().unwrap(), "health")
    };
    assert_eq!([health(5), health(80), health(185)], [7, 8, 7]);
}

#[test]
fn a_gull_rears_before_it_dives_and_a_pike_keeps_to_the_water() {
    let rows = ["..........", ".....u....", "..........", "..........", "..@.......", "##########"];
    let states = play("", "", &rows, &[(120, "")]);
    assert_eq!(place_of("gull", &states[3]), place_of("gull", &states[24]));
    assert!(hero(&states[119], "health") == 7 && place_of("gull", &states[60]).unwrap()[1] > 80);

    let rows = ["........", "........", ".@......", "##~~~~~#", "##~~p~~#", "########"];
    let states = play("", "", &rows, &[(400, ""), (25, "right"), (300, "")]);
    let is_in_pool = |[x, y]: [i64; 2]| (64..224).contains(&x) && (96..160).contains(&y);
    assert!(states.iter().all(|state| is_in_pool(place_of("pike", state).unwrap())));
    assert!(hero(&states[399], "health") == 8 && hero(&states[724], "health") < 8);
}

#[test]
fn a_jump_counts_just_before_a_landing_and_just_after_a_ledge() {
    let rows = ["........", "........", ".@......", "###.....", "###.....", "###.....", "########"];
    let walk = play("", "", &rows, &[(90, "right")]);
    let leaves = first_tick(&walk[5..], "fall").unwrap() + 5;
    let lands = leaves + walk[leaves..].iter().position(|state| state["hero"]["state"] != "fall").unwrap();
    let jumps = |at| first_tick(&play("", "", &rows, &[(at, "right"), (20, "right jump")]), "jump").is_some();
    assert_eq!([leaves + 4, leaves + 8, lands - 9, lands - 3].map(jumps), [true, false, false, true]);
}

#[rustfmt::skip]
const ARENA: [&str; 9] = [
    "#..............#",
    "#..............#",
    "#..............#",
    "#..............#",
    "#..............#",
    "#..............#",
    "#..............#",
    "#@..........B..#",
    "################",
];

/// He backs into the corner that the boss charges at, and cuts whatever comes.
fn duel(cuts: usize) -> Vec<(usize, &'static str)> {
    [vec![(50, "right"), (60, "left"), (1, "right")], [(1, "attack"), (24, "")].repeat(cuts)].concat()
}

#[test]
fn the_boss_charges_then_bombs_then_leaps_and_leaves_the_way_out() {
    let states = play("--invulnerable", "", &ARENA, &duel(240));
    let [_, floor] = place_of("boss", &states[0]).unwrap();
    let first = |sign: &dyn Fn(&Value) -> bool| states.iter().position(sign).unwrap();
    let charges = first(&|state| place_of("boss", state).is_some_and(|[x, _]| x < 80));
    let bombs = first(&|state| place_of("Projectile", state).is_some());
    let leaps = first(&|state| place_of("boss", state).is_some_and(|[_, y]| y < floor - 100));
    let yields = first(&|state| place_of("Pickup", state).is_some());
    assert!([charges, bombs, leaps, yields].is_sorted(), "{charges} {bombs} {leaps} {yields}");
}

#[test]
fn the_boss_waits_at_his_post_again_after_the_hero_s_death() {
    let states = play("", "", &ARENA, &[(50, "right"), (4000, "")]);
    let died = states.iter().position(|state| hero(state, "lives") == 5).unwrap();
    let post = place_of("boss", &states[0]);
    assert_ne!(place_of("boss", &states[died]), post);
    assert!(
        states[died + 60..].iter().all(|state| place_of("boss", state) == post && hero(state, "health") == 8)
    );
}
