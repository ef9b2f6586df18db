//! The world map's hills, woods and landmarks.

use glam::DVec3;

use super::plants::{NEEDLES, ROUND_LEAF};
use super::rocks::falling_water;
use super::{Prop, plants};
use crate::buildings::{self, window};
use crate::materials::{crag, weathered};
use crate::model::{Model, Paint, Spot, at};
use crate::palette::*;
use crate::roof::Roof;
use crate::studio::noise::{Dice, rough};

pub const PROPS: &[Prop] = &[
    ("hill", 3, 0, hill),
    ("peak", 3, 0, peak),
    ("grove", 3, 20, grove),
    ("mark_village", 1, 0, village),
    ("mark_bamboo", 1, 26, bamboo),
    ("mark_town", 1, 0, town),
    ("mark_temple", 1, 0, temple),
    ("mark_cave", 1, 0, cave),
    ("mark_summit", 1, 0, summit),
];

pub fn tree(model: &mut Model, root: DVec3, color: u8) {
    let dice = &mut Dice(root.x as i32);
    model.rod(root, root + at(0, 0, 9), 1, WOOD + 3);
    if color == PINE + 4 {
        for tier in 0..3 {
            model.foliage(
                root + at(0, 0, 8 + tier * 6),
                at(7 - tier * 2, 6 - tier * 2, 2.5),
                NEEDLES,
                color,
                dice,
            );
        }
    } else {
        model.foliage(root + at(0, 0, 13), at(8, 7, 6.5), ROUND_LEAF, color, dice);
    }
}

fn grove(model: &mut Model, variant: i32) {
    let kinds = [PINE + 4, LEAF + 3, PINE + 4, LEAF + 4, MAPLE + 4, LEAF + 3];
    for (root, &color) in [at(1, -12, 0), at(-13, 0, 0), at(13, 2, 0), at(-1, 11, 0)]
        .into_iter()
        .zip(&kinds[variant as usize..])
    {
        tree(model, root + at(variant, 0, 0), color);
    }
}

fn hill(model: &mut Model, variant: i32) {
    for (x, y, girth, height) in [(variant * 4 - 4, -4, 24, 22 + variant * 4), (12 - variant * 11, 9, 15, 12)]
    {
        model.rock(at(x, y, 0), at(girth, girth - 3, height), 0.66, variant + x, weathered(GRASS, 4));
    }
    model.placed(at(variant * 9 - 12, 12, 5), 0.6, |model| tree(model, DVec3::ZERO, PINE + 4));
}

/// Rock with a scarf of mist.
fn misty(level: f64) -> impl Paint {
    move |spot: Spot| match (spot.z - level + rough(spot.x / 12.0, spot.z / 3.0, 2) * 7.0).abs() {
        ..2.0 => MIST + 2,
        ..4.0 => HAZE + 4,
        ..7.0 => HAZE + 1,
        _ => crag(CLIFF, PINE).color(spot),
    }
}

fn peak(model: &mut Model, variant: i32) {
    let (height, side) = (72 + variant * 15, 1 - variant % 2 * 2);
    for (x, y, girth, height) in
        [(0, -3, 20, height), (-14 * side, 4, 13, height * 2 / 3), (15 * side, 6, 13, height * 2 / 5)]
    {
        model.rock(
            at(x, y, 0),
            at(girth, girth, height),
            0.64,
            variant * 5 + x,
            misty(f64::from(30 + variant * 6)),
        );
        model.foliage(at(x + 2, y, height - 1), at(5, 4, 2), NEEDLES, PINE + 4, &mut Dice(x));
    }
    model.foliage(at(-3 * side, 15, 4), at(9, 5, 4), ROUND_LEAF, PINE + 4, &mut Dice(variant));
}

/// Built at its own size, so that its tiles stay crisp.
pub fn little_house(model: &mut Model, base: DVec3, storeys: i32, wall: u8, ramp: Ramp) {
    model.placed(base, 1.0, |model| {
        model.on_grid();
        for storey in 0..storeys {
            let (half, floor) = (9 - storey, storey * 15);
            model.block(at(0, 0, floor), at(half, half - 2, 15), wall);
            model.block(at(0, half - 2, floor), at(2, 0.3, 8), WOOD + 1);
            model.crosswise(|model| window(model, at(0, half, floor + 4), 4, 4, WOOD));
            let reach = if storey + 1 == storeys { 1.0 } else { 0.4 };
            Roof { ramp, reach, ..Roof::new(at(half + 3, half + 1, floor + 14), 9, 5) }.build(model);
        }
    });
}

fn village(model: &mut Model, _: i32) {
    tree(model, at(-22, -24, 0), LEAF + 4);
    tree(model, at(30, -20, 0), MAPLE + 4);
    little_house(model, at(3, -26, 0), 1, PLASTER + 6, TILE);
    little_house(model, at(-20, 4, 0), 1, EARTH + 7, STRAW);
    little_house(model, at(20, 6, 0), 1, PLASTER + 6, STRAW);
}

fn bamboo(model: &mut Model, _: i32) {
    for (variant, root) in (0..).zip([at(-20, -2, 0), at(0, -16, 0), at(21, -2, 0)]) {
        model.placed(root, 0.55, |model| plants::bamboo(model, variant));
    }
    model.rock(at(0, 10, 0), at(5, 4, 13), 0.2, 2, STONE + 5);
}

fn town(model: &mut Model, _: i32) {
    little_house(model, at(0, -26, 0), 3, PLASTER + 6, TILE);
    little_house(model, at(-22, 2, 0), 1, PLASTER + 6, TILE);
    little_house(model, at(22, 4, 0), 2, PLASTER + 6, TILE);
    buildings::lantern(model, at(0, 12, 22));
}

fn temple(model: &mut Model, _: i32) {
    tree(model, at(-30, -8, 0), PINE + 4);
    tree(model, at(32, 6, 0), MAPLE + 4);
    little_house(model, at(14, -16, 0), 4, PLASTER + 6, TILE);
    little_house(model, at(-10, 6, 0), 2, RED + 4, TILE);
}

fn cave(model: &mut Model, _: i32) {
    let mouth =
        |spot: Spot| match (spot.x * 1.2).hypot(spot.z * 0.6) + rough(spot.x / 3.0, spot.z / 3.0, 1) * 2.0 {
            ..11.0 if spot.y > 0.0 => INK + 1,
            ..13.5 if spot.y > 0.0 => CLIFF + 2,
            _ => crag(CLIFF, GRASS).color(spot),
        };
    for (x, y, girth, height) in [(0, -6, 25, 44), (-23, 0, 13, 25), (23, 0, 14, 31)] {
        model.rock(at(x, y, 0), at(girth, girth, height), 0.45, x + 3, mouth);
    }
    model.egg(at(0, 17, 0), at(9, 6, 0.5), |spot: Spot| ripple(spot.y + spot.x / 4.0));
    tree(model, at(-8, -8, 40), PINE + 4);
}

fn summit(model: &mut Model, _: i32) {
    for (x, y, girth, height) in [(0, -4, 24, 78), (-22, 2, 14, 50), (23, 3, 14, 40)] {
        model.rock(at(x, y, 0), at(girth, girth, height), 0.35, x + 7, misty(28.0));
    }
    model.patch([1, 8], |u, v| at(u * 5.0 - 4.0, 13.0 + v.sqrt() * 10.0, 74.0 * (1.0 - v)), falling_water);
    little_house(model, at(0, -4, 76), 1, RED + 4, TILE);
}
