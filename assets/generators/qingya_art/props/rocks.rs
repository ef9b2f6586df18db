//! Cliffs, boulders and the cave.

use glam::DVec3;

use super::Prop;
use super::plants::{NEEDLES, ROUND_LEAF, pine};
use crate::materials::crag;
use crate::model::{Fragment, Material, Model, at};
use crate::noise::{Random, fractal_noise, value_noise};
use crate::palette::*;
use crate::tools::noise::random_fraction;
use crate::tools::paint::shift_shade;

pub const PROPS: &[Prop] = &[
    Prop { name: "boulder", variants: 3, shadow_radius: 19, build: boulder },
    Prop { name: "crag", variants: 8, shadow_radius: 0, build: cliff },
    Prop {
        name: "waterfall",
        variants: 1,
        shadow_radius: 0,
        build: |model, _| waterfall(model, crag(CLIFF, GRASS)),
    },
    Prop {
        name: "cavefall",
        variants: 1,
        shadow_radius: 0,
        build: |model, _| waterfall(model, cave_rock(56)),
    },
    Prop { name: "cavewall", variants: 8, shadow_radius: 0, build: cave_wall },
    Prop { name: "stalagmite", variants: 3, shadow_radius: 13, build: stalagmite },
    Prop { name: "crystal", variants: 2, shadow_radius: 14, build: crystal },
];

/// Columns that fill the cell, the tallest at the back.
fn mass(model: &mut Model, height: i32, seed: i32, material: impl Material) {
    let random = &mut Random(seed);
    model.omits_outline = |fragment| fragment.z < 2.0;
    for (number, (x, y, girth, share)) in
        (0..).zip([(0, -4, 19, 1.0), (-14, 1, 12, 0.8), (14, 1, 12, 0.72), (0, 11, 12, 0.5)])
    {
        let height = f64::from(height) * (share + random.within(1.0 - share) * 0.6);
        model.rock(at(x, y, 0), at(girth, girth, height), 0.14, seed * 4 + number, material);
    }
}

fn boulder(model: &mut Model, variant: i32) {
    let material = crag(if variant == 1 { CLIFF } else { STONE }, if variant == 1 { GRASS } else { STONE });
    model.rock(at(-1, -1, 0), at(15, 13, 17 + variant * 4), 0.42, variant + 5, material);
    model.rock(at(11 - variant * 10, 11, 0), at(7, 6, 8), 0.4, variant, material);
}

fn cliff(model: &mut Model, variant: i32) {
    let height = [44, 51, 58, 65, 40, 70, 55, 48][variant as usize];
    let random = &mut Random(variant);
    mass(model, height, variant + 1, crag(CLIFF, GRASS));

    // Some variants have a shrub or a tree.
    match variant {
        0 => model.foliage(at(-11, 14, 4), at(7, 5, 5), ROUND_LEAF, LEAF + 3, random),
        2 => model.foliage(at(7, 8, height - 5), at(10, 7, 4), NEEDLES, PINE + 4, random),
        5 => model.placed(at(-4, 0, height - 6), 0.42, |model| pine(model, 1)),
        7 => model.foliage(at(8, 12, height / 2 + 4), at(8, 6, 5), ROUND_LEAF, MAPLE + 4, random),
        _ => {}
    }
}

/// Rock that goes up into the dark, so that the floor is the brightest thing in the cave.
fn cave_rock(height: i32) -> impl Material {
    move |fragment: Fragment| {
        let rise =
            fragment.z / f64::from(height) + fractal_noise(fragment.x / 3.0, fragment.z / 12.0, 6) * 0.2;
        match rise {
            0.8.. => CAVE + 1,
            ..0.2 if value_noise(fragment.x / 4.0, fragment.z / 3.0, height) > 0.45 => JADE + 3,
            _ => shift_shade(crag(CAVE, CAVE).color(fragment), (1.6 - rise * 4.0).round() as i32),
        }
    }
}

fn cave_wall(model: &mut Model, variant: i32) {
    let height = 40 + variant * 2;
    mass(model, height, variant + 9, cave_rock(height));
}

/// Streaks that fall as the palette turns.
pub fn falling_water(fragment: Fragment) -> u8 {
    let lane = random_fraction(fragment.x.floor() as i32, 4);
    if lane < 0.2 { RIVER + 5 } else { foam(-fragment.z / (3.0 + lane * 2.0) + lane * 23.0) }
}

fn waterfall(model: &mut Model, material: impl Material) {
    // The rock.
    for (x, y, girth, height) in [(0, -5, 18, 60), (-16, 3, 10, 66), (16, 3, 10, 62)] {
        model.rock(at(x, y, 0), at(girth, girth, height), 0.1, x + 20, material);
    }

    // The water.
    let sheet =
        |u: f64, v: f64| at((u - 0.5) * (13.0 + v * 7.0), -8.0 + 27.0 * v.powf(0.2), 62.0 * (1.0 - v * v));
    model.patch([4, 16], sheet, falling_water);

    // Spray at the foot.
    let random = &mut Random(3);
    for _ in 0..26 {
        model.sphere(
            at(random.within(13), 17.0 + random.within(3), random.between(1, 6)),
            random.between(1, 3),
            foam(random.between(0, 4)),
        );
    }
}

fn stalagmite(model: &mut Model, variant: i32) {
    let banded = |fragment: Fragment| {
        let shade = if fragment.z > 14.0 { 7 } else { 6 };
        let in_band = (fragment.z + fragment.y * 0.2).rem_euclid(6.0) < 1.2;
        CAVE + if in_band { shade - 1 } else { shade }
    };
    for (x, y, girth, height) in
        [(0, 0, 8, 30 + variant * 8), (-8, 5, 5, 20 - variant * 4), (8, 4, 5, 11 + variant * 6)]
    {
        model.rock(at(x, y, 0), at(girth, girth, height), 0.88, variant + x, banded);
    }
}

fn crystal(model: &mut Model, variant: i32) {
    let ramp = [ICE, QI][variant as usize];
    model.rock(DVec3::ZERO, at(12, 10, 5), 0.3, variant, CAVE + 4);

    // Four prisms, each with three faces and a glint at the tip.
    for (root, tip) in [
        (at(0, -2, 2), at(2 - variant * 5, -2, 32)),
        (at(-4, 2, 2), at(-13, 3, 21)),
        (at(4, 2, 2), at(13, 3, 23)),
        (at(0, 7, 2), at(2, 9, 15)),
    ] {
        let shoulder = root.lerp(tip, 0.78);
        let edges = [at(-4, 0, 0), at(-1.5, 3, 0), at(2, 3, 0), at(4, 0, 0)];
        for (pair, shade) in edges.windows(2).zip([1, 3, 5]) {
            let edge = |u| pair[0].lerp(pair[1], u);
            model.patch(
                [1, 1],
                |u, v| (root + edge(u) * 0.6).lerp(shoulder + edge(u), v),
                |fragment: Fragment| ramp + if fragment.uv.y < 0.45 { shade + 1 } else { shade },
            );
            model.patch([1, 1], |u, v| (shoulder + edge(u)).lerp(tip, v), ramp + (shade - 1));
        }
        model.dot(tip, (0, -1), foam(tip.x));
    }
}
