//! The world map's mountains, as in a blue-and-green scroll: flat folds, one before another, which rise
//! from the color of the grass through malachite to azurite.

use glam::DVec3;

use super::Prop;
use super::miniatures::{little_house, tree};
use super::rocks::falling_water;
use crate::materials::crag;
use crate::model::{Fragment, Material, Model, at};
use crate::noise::{Random, fractal_noise, value_noise};
use crate::palette::*;
use crate::tools::noise::random_fraction;
use crate::tools::paint::dither;

pub const PROPS: &[Prop] = &[
    Prop { name: "hill", variants: 6, shadow_radius: 0, build: hill },
    Prop { name: "peak", variants: 6, shadow_radius: 0, build: peak },
    Prop { name: "mark_cave", variants: 1, shadow_radius: 0, build: cave },
    Prop { name: "mark_summit", variants: 1, shadow_radius: 0, build: summit },
];

/// One mountain, painted on a flat, upright sheet. `foot` is the middle of its base.
fn fold(model: &mut Model, foot: DVec3, half: f64, height: f64) {
    let seed = (foot.x * 3.0 + height) as i32;
    let paint = |fragment: Fragment| {
        let x = fragment.x - foot.x;
        let z = fragment.z;

        // Nothing is drawn outside the fold's outline.
        let rise = (z / height).clamp(0.0, 1.0);
        let girth = half * ((1.0 - rise).sqrt() * 0.72 + (1.0 - rise).powi(4) * 0.28);
        let across = (x + fractal_noise(z / 9.0, x.signum(), seed) * rise.sqrt() * (1.0 + height / 24.0))
            / girth.max(0.1);
        let speck = random_fraction(fragment.x.floor() as i32, z.floor() as i32);
        if across.abs() > 1.0 || z < (across * across - 1.0) * half * 0.25 + speck * 2.0 {
            return 0;
        }

        // It is lit from the left.
        let gully = fractal_noise(across * half / 5.0, z / 17.0, seed + 1);
        let light = match across + gully * 0.9 {
            _ if z < speck * 4.0 - 1.0 => 0,
            ..-0.45 => 1,
            ..0.15 => 0,
            ..0.7 => -1,
            _ => -2,
        };

        // Its color changes with height, and is dotted with shrubs.
        let band =
            dither((z + rise * 12.0 + gully * 14.0) / 30.0, 0.3, fragment.x.floor() as i32, z.floor() as i32);
        match band {
            _ if value_noise(x / 1.8, z / 1.2, seed) + gully * 0.4 + across.abs() * 0.2 > 0.88 => PINE + 2,
            ..=0 => GRASS + (4 + light),
            1 => PINE + (5 + light),
            2 => JADE + (3 + light),
            _ => RIVER + (4 + light),
        }
    };
    model.casts_shadows = false;
    model.omits_outline = |fragment| fragment.z < 3.0;
    model.quad(foot - at(half + 6.0, 0, 10), at(half * 2.0 + 12.0, 0, 0), at(0, 0, height + 10.0), paint);
}

/// Each fold is its x, y, half width and share of the height.
fn range(model: &mut Model, height: f64, variant: i32, folds: &[(i32, i32, i32, f64)]) {
    let random = &mut Random(variant);
    let side = 1 - variant % 2 * 2;
    for &(x, y, half, share) in folds {
        fold(
            model,
            at(f64::from(x * side) + random.within(3), y, 0),
            half.into(),
            height * share * random.between(0.88, 1.08),
        );
    }
}

pub fn hill(model: &mut Model, variant: i32) {
    range(
        model,
        f64::from(21 + variant * 3),
        variant,
        &[(-4, -6, 26, 1.0), (13, 2, 18, 0.7), (-9, 10, 17, 0.42)],
    );
    if variant % 3 == 1 {
        model.placed(at(8, 20, 0), 0.7, |model| {
            tree(model, DVec3::ZERO, [PINE + 4, MAPLE + 4][variant as usize / 3])
        });
    }
}

pub fn peak(model: &mut Model, variant: i32) {
    range(
        model,
        f64::from(62 + variant * 7),
        variant,
        &[(1, -10, 27, 1.0), (-13, -4, 20, 0.76), (16, 2, 18, 0.56), (-3, 8, 17, 0.38), (-15, 14, 14, 0.16)],
    );
}

fn cave(model: &mut Model, _: i32) {
    range(model, 54.0, 2, &[(8, -12, 28, 1.0), (-18, -6, 22, 0.7), (24, 0, 17, 0.5)]);

    // The cave's mouth.
    let mouth = |fragment: Fragment| match (fragment.x * 1.1).hypot(fragment.z * 0.62)
        + fractal_noise(fragment.x / 3.0, fragment.z / 3.0, 1) * 2.0
    {
        ..10.0 => INK + 1,
        ..12.0 => CLIFF + 2,
        _ => crag(CLIFF, GRASS).color(fragment),
    };
    model.rock(at(0, 6, 0), at(21, 11, 27), 0.55, 3, mouth);

    // A pool before it.
    model.ellipsoid(at(0, 17, 0), at(10, 4, 0.5), |fragment: Fragment| ripple(fragment.y + fragment.x / 4.0));
}

fn summit(model: &mut Model, _: i32) {
    range(model, 86.0, 0, &[(0, -10, 38, 1.0), (-23, -4, 20, 0.66), (24, 0, 19, 0.55)]);

    // The waterfall.
    model.patch([1, 8], |u, v| at((u - 0.5) * (4.0 + v * 4.0), 4, 72.0 * (1.0 - v)), falling_water);

    // Foothills, and a red pavilion at the top.
    range(model, 24.0, 0, &[(-17, 10, 17, 1.0), (17, 14, 15, 0.7)]);
    little_house(model, at(0, 4, 74), 1, RED + 4, TILE);
}
