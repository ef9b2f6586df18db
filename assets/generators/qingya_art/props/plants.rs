//! Trees and smaller plants.

use glam::DVec3;

use super::Prop;
use crate::materials::{strip, weathered};
use crate::model::{Fragment, Model, at};
use crate::noise::Random;
use crate::palette::*;
use crate::solids::{around, bezier, steps};

pub const PROPS: &[Prop] = &[
    Prop { name: "bamboo", variants: 6, shadow_radius: 17, build: bamboo },
    Prop { name: "pine", variants: 5, shadow_radius: 20, build: pine },
    Prop { name: "maple", variants: 4, shadow_radius: 21, build: maple },
    Prop { name: "willow", variants: 2, shadow_radius: 22, build: willow },
    Prop { name: "bush", variants: 3, shadow_radius: 18, build: bush },
    Prop { name: "reeds", variants: 2, shadow_radius: 0, build: reeds },
    Prop { name: "herb", variants: 1, shadow_radius: 8, build: herb },
];

/// A leaf's pixels, from its middle.
pub const NEEDLES: &[(i32, i32)] = &[(0, 0), (-1, 0), (1, 0), (-2, -1), (0, -1), (2, -1)];
pub const ROUND_LEAF: &[(i32, i32)] = &[(0, 0), (1, 0), (0, 1), (-1, 1)];
const STAR_LEAF: &[(i32, i32)] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1)];

/// Blades of grass.
fn tuft(model: &mut Model, root: DVec3, height: f64, blades: i32, random: &mut Random) {
    for _ in 0..blades {
        let root = root + at(random.within(4), random.within(4), 0);
        let lean = random.within(height * 0.7);
        let top = root + at(0, 0, height * random.between(0.6, 1.1));
        model.polyline(&bezier(root, top, top + at(lean, 0, -1)), LEAF + random.between(1.5, 6) as i32);
    }
}

pub fn bamboo(model: &mut Model, variant: i32) {
    let random = &mut Random(variant + 3);
    // Young and old clumps, so that a thicket has depth.
    let green = [LEAF, PINE, LEAF, PINE, LEAF, PINE][variant as usize];
    for culm in 0..5 {
        let root = at(
            f64::from(culm * 5 - 10) + random.within(1.5),
            [-4, 6, -8, 9, 0][((culm + variant) % 5) as usize],
            0,
        );
        let height = random.between(74, 104);
        let lean = root.x * 0.9 + random.within(7);
        let stem = |part: f64| root + at(lean * part * part, 0, height * part);
        let shade = if root.y > 0.0 { 5 } else { 4 };

        // The stem, with a ring at each node.
        for z in 0..height as i32 {
            let point = stem(f64::from(z) / height);
            let node = strip(f64::from(z + culm * 4), 12).offset;
            let ring = match node {
                0 => -2,
                1 => 2,
                _ => 0,
            };
            for (x, light) in [(-1, 1), (0, -1), (1, -4)].into_iter().take(if z < 55 { 3 } else { 2 }) {
                let ring = if x < 1 { ring } else { 0 };
                model.dot(point, (x, 0), LEAF + (shade + light + ring));
            }
        }

        // Six twigs, each with three leaves.
        for (number, part) in (culm..).zip(steps(6)) {
            let side = f64::from(number % 2 * 2 - 1);
            let joint = stem(0.45 + part * 0.55);
            let tip = joint
                + at(
                    side * random.between(4, 13) * (1.1 - part * 0.6),
                    random.within(8),
                    random.between(1, 6),
                );
            model.polyline(&[joint, tip], LEAF + 2);
            let shade = (2.5 + part * 1.8 + tip.y / 8.0 - tip.x / 30.0 + random.between(0, 1)) as i32;
            for spread in steps(3) {
                let way = around(0.25 - side * (0.23 - spread * 0.22) + random.within(0.025));
                let leaf = at(way.x, 0.3, -way.y) * random.between(9, 13);
                let under = if way.y > 0.75 { DVec3::X } else { -DVec3::Z };
                for (layer, [from, to], light) in
                    [(1.0, [0.15, 0.95], -3), (0.0, [0.1, 1.0], 0), (-1.0, [0.25, 0.65], 1)]
                {
                    model.polyline(
                        &[from, to].map(|part| tip + leaf * part + under * layer),
                        green + (shade + light),
                    );
                }
            }
        }
        tuft(model, root, 7.0, 4, random);
    }
}

/// A trunk along `path`, with three roots.
fn trunk(model: &mut Model, path: &[DVec3], girth: f64, ramp: Ramp) {
    model.tube(path, [girth, girth * 0.45], weathered(ramp, 3));
    for turn in [0.03, 0.27, 0.48] {
        model.tube(&[at(0, 0, 6), around(turn) * girth * 2.0], [girth * 0.7, 1.0], ramp + 3);
    }
}

pub fn pine(model: &mut Model, variant: i32) {
    let random = &mut Random(variant + 11);
    let (height, sway) =
        [(88.0, 7.0), (76.0, -10.0), (96.0, 4.0), (66.0, 9.0), (84.0, -6.0)][variant as usize];
    let spine = |part: f64| at((part * 6.0).sin() * sway * part.sqrt(), 0, height * part);
    trunk(model, &steps(12).map(spine).collect::<Vec<_>>(), 4.0, WOOD);

    // Branches to left and right by turns, each with three pads of needles.
    for (number, part) in (variant..).zip(steps(7)) {
        let fork = spine(0.42 + part * 0.58);
        let pad = fork
            + at(f64::from(number % 2 * 2 - 1) * (1.0 - part) * random.between(19, 26), random.within(9), 3);
        model.tube(&bezier(fork - at(0, 0, 5), pad.with_z(fork.z - 7.0), pad), [1.6, 0.9], WOOD + 3);
        let shade = match variant {
            2 => 3,
            3 => 5,
            _ => 4,
        };
        for (x, z) in [(-7, -1), (7, -2), (0, 2)] {
            model.foliage(
                pad + at(x, random.within(3), z),
                at(8.5 - part * 1.5, 6, 3),
                NEEDLES,
                PINE + shade,
                random,
            );
        }
    }
}

/// Branches that spiral up from `fork`, each ending in a clump of leaves.
fn crown(
    model: &mut Model,
    fork: DVec3,
    size: DVec3,
    leaf: &[(i32, i32)],
    colors: [u8; 2],
    random: &mut Random,
) {
    for number in 0..21 {
        let up = f64::from(number) / 20.0;
        let clump = fork
            + (around(f64::from(number) * 0.382 + random.within(0.05)) * (1.0 - up * up).sqrt()
                + at(0, 0, 0.3 + up))
                * size;
        model.tube(&bezier(fork, fork.midpoint(clump) - at(0, 0, 4), clump), [1.8, 0.7], WOOD + 2);
        let color = if number % 3 == 0 { colors[1] } else { colors[0] };
        model.foliage(clump, at(1.0, 0.7, 0.42) * random.between(9, 13), leaf, color, random);
    }
}

pub fn maple(model: &mut Model, variant: i32) {
    let (lean, colors) = [
        (4, [MAPLE + 3, MAPLE + 4]),
        (-5, [MAPLE + 4, MAPLE + 5]),
        (1, [RED + 3, MAPLE + 3]),
        (-2, [GOLD + 4, MAPLE + 4]),
    ][variant as usize];
    let fork = at(lean, 0, 33);
    let random = &mut Random(variant + 21);
    trunk(model, &bezier(DVec3::ZERO, at(-lean, 0, 16), fork), 4.0, WOOD);
    crown(model, fork, at(26, 18, 36), STAR_LEAF, colors, random);

    // Fallen leaves.
    for _ in 0..14 {
        let fallen = at(random.within(20), random.within(16), 0);
        model.polyline(&[fallen, fallen + DVec3::X], MAPLE + random.between(3, 7) as i32);
    }
}

fn willow(model: &mut Model, variant: i32) {
    let fork = at(5 - variant * 10, 0, 50);
    let random = &mut Random(variant + 31);
    trunk(model, &bezier(DVec3::ZERO, at(-fork.x * 2.0, 0, 22), fork), 5.0, WOOD);
    crown(model, fork, at(16, 12, 25), &[(0, 0), (0, 1), (0, 2), (1, 2)], [LEAF + 4; 2], random);

    // Hanging strands with leaves along them.
    for _ in 0..85 {
        let out = around(random.between(0, 1));
        let reach = random.between(17, 35);
        let top = fork + out * reach * 0.55 + at(0, 0, 46.0 - reach * 0.75);
        let end = (fork + out * reach).with_z(random.between(14, 42) + out.y.max(0.0) * 16.0);
        let shade = (4.2 - out.x * 1.3 + out.y + random.within(1)) as i32;
        let strand = bezier(top, end.with_z(top.z + 3.0), end);
        model.polyline(&strand, LEAF + shade);
        for (pair, part) in strand.windows(2).flat_map(|pair| [(pair, 0.2), (pair, 0.7)]) {
            model.dot(pair[0].lerp(pair[1], part), (1, 0), LEAF + (shade - 2));
            model.dot(pair[0].lerp(pair[1], part), (-1, 1), LEAF + (shade + 1));
        }
    }
}

fn bush(model: &mut Model, variant: i32) {
    let random = &mut Random(variant + 41);
    for centre in [at(-8, 0, 6), at(8, 1, 6), at(0, -3, 13), at(0, 7, 5)] {
        model.foliage(
            centre,
            at(1, 0.9, 0.8) * random.between(7, 9),
            ROUND_LEAF,
            [LEAF + 3, PINE + 4, GRASS + 4][variant as usize],
            random,
        );

        // Blooms.
        for _ in 0..variant * 3 {
            let bloom = if variant == 1 { BLOSSOM + 1 } else { AUTUMN + 0 };
            model.fleck(
                centre + at(random.within(6), 8, random.between(2, 9)),
                DVec3::Z,
                &[(0, 0), (1, 0)],
                bloom,
            );
        }
    }
}

pub fn reeds(model: &mut Model, variant: i32) {
    let random = &mut Random(variant + 51);
    for _ in 0..8 {
        let root = at(random.within(11), random.within(9), 0);
        let top = root + at(random.between(-2, 7), 0, random.between(22, 36));
        tuft(model, root, 17.0, 5, random);

        // The stalk and its plume.
        model.polyline(&bezier(root, root.with_z(top.z * 0.7), top), STRAW + 3);
        for (drop, shade) in [(0, 7), (1, 6), (2, 4)] {
            model.polyline(
                &bezier(top - at(0, 0, drop), top + at(1, 0, 5 - drop), top + at(6 - drop, 0, 4 - drop)),
                STRAW + shade,
            );
        }
    }
}

pub fn herb(model: &mut Model, _: i32) {
    // The leaves.
    for reach in [-12, -8, -4, 5, 9, 12_i32] {
        let leaf = bezier(DVec3::ZERO, at(reach / 2, 0, 20 - reach.abs()), at(reach, 2, 14 - reach.abs()));
        model.tube(&leaf, [0.8, 0.5], JADE + 4);
    }

    // Three flowers, which glint.
    for flower in [at(-5, 3, 17), at(1, 3, 22), at(6, 3, 16)] {
        model.polyline(&[DVec3::ZERO, flower], JADE + 5);
        model.sphere(
            flower,
            2.2,
            |fragment: Fragment| if fragment.z < flower.z { BLOSSOM + 2 } else { BLOSSOM + 0 },
        );
        model.dot(flower + at(0, 3, 1.5), (0, 0), glow(flower.x));
        model.dot(flower, (flower.x as i32, -5), foam(flower.z));
    }
}
