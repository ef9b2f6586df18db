//! What people have built and left out of doors.

use glam::{DAffine3, DVec3};

use super::Prop;
use crate::materials::{boards, masonry, plaster, strip, thatch, weathered};
use crate::model::{Fragment, Material, Model, at};
use crate::palette::*;
use crate::roof::Roof;
use crate::solids::{around, bezier, steps};

pub const PROPS: &[Prop] = &[
    Prop { name: "fence_x", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, fence) },
    Prop { name: "fence_y", variants: 1, shadow_radius: 0, build: |model, _| along_y(model, fence) },
    Prop { name: "wall_x", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, wall) },
    Prop { name: "wall_y", variants: 1, shadow_radius: 0, build: |model, _| along_y(model, wall) },
    Prop { name: "lantern", variants: 1, shadow_radius: 12, build: |model, _| along_x(model, stone_lantern) },
    Prop { name: "banner", variants: 1, shadow_radius: 7, build: banner },
    Prop { name: "well", variants: 1, shadow_radius: 19, build: |model, _| along_x(model, well) },
    Prop { name: "stall", variants: 2, shadow_radius: 22, build: stall },
    Prop { name: "jars", variants: 2, shadow_radius: 17, build: jars },
    Prop { name: "crates", variants: 2, shadow_radius: 19, build: crates },
    Prop { name: "haystack", variants: 1, shadow_radius: 20, build: haystack },
    Prop { name: "stele", variants: 1, shadow_radius: 16, build: stele },
    Prop { name: "signpost", variants: 1, shadow_radius: 7, build: signpost },
    Prop { name: "boat", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, boat) },
    Prop { name: "campfire", variants: 1, shadow_radius: 14, build: campfire },
    Prop { name: "bell", variants: 1, shadow_radius: 19, build: |model, _| along_x(model, bell) },
    Prop { name: "buddha", variants: 1, shadow_radius: 22, build: buddha },
    Prop { name: "censer", variants: 1, shadow_radius: 14, build: censer },
    Prop { name: "chest", variants: 2, shadow_radius: 17, build: chest },
    Prop { name: "winch", variants: 1, shadow_radius: 18, build: |model, _| along_x(model, winch) },
    Prop { name: "grave", variants: 1, shadow_radius: 19, build: grave },
];

pub fn along_x(model: &mut Model, build: fn(&mut Model)) {
    model.on_grid();
    build(model);
}

pub fn along_y(model: &mut Model, build: fn(&mut Model)) {
    model.on_grid();
    model.with_axes_swapped(build);
}

fn fence(model: &mut Model) {
    // The posts.
    for (x, height) in [(-9, 20), (-3, 17), (3, 19), (9, 16)] {
        model.rod(at(x, 0, 0), at(x, 0, height), 0.8, |fragment: Fragment| {
            STRAW + (5 - 2 * i32::from(strip(fragment.z + f64::from(x), 7).offset == 0))
        });
    }

    // The rails.
    for z in [6, 13] {
        model.rod(at(-12, 1, z), at(12, 1, z), 0.7, STRAW + 3);
    }
}

fn wall(model: &mut Model) {
    model.omits_outline = Fragment::joins_previous_cell;

    model.block(DVec3::ZERO, at(12, 3, 31), plaster);

    // The tiled coping and its ridge.
    let tiles = |fragment: Fragment| {
        TILE + if fragment.uv.y < 0.15 { [7, 6, 2, 2] } else { [5, 4, 2, 3] }
            [strip(fragment.x, 4).offset as usize]
    };
    for side in [-1, 1] {
        model.quad(at(-12, side * 6, 30), at(24, 0, 0), at(0, -side * 6, 5), tiles);
    }
    model.block(at(0, 0, 31), at(12, 1, 5), TILE + 4);
}

fn stone_lantern(model: &mut Model) {
    let stone = weathered(STONE, 5);

    // The base, the post and the shelf.
    model.block(DVec3::ZERO, at(5, 5, 3), stone);
    model.lathe(DVec3::ZERO, &[3, 3, 2, 7, 2, 14, 5, 18], stone);
    model.block(at(0, 0, 17), at(5, 5, 2), stone);

    // The light.
    model.block(at(0, 0, 19), at(4, 4, 11), |fragment: Fragment| {
        if fragment.along().abs() < 2.5 && fragment.z > 20.0 { glow(fragment.z / 4.0) } else { STONE + 4 }
    });

    // The cap.
    model.lathe(DVec3::ZERO, &[8, 30, 8, 31, 4, 33, 1, 37, 2, 39, 0, 42], stone);
}

fn banner(model: &mut Model, _: i32) {
    // The stone, the pole and its arm.
    model.rock(DVec3::ZERO, at(6, 5, 5), 0.3, 1, STONE + 4);
    model.rod(DVec3::ZERO, at(0, 0, 72), 1.1, WOOD + 4);
    model.rod(at(-2, 0, 68), at(20, 0, 68), 0.8, WOOD + 4);
    /// The character for wine.
    const WINE: [&str; 11] = [
        "#..########",
        ".#...#.#...",
        ".....#.#...",
        "#..########",
        ".#.#.#.#..#",
        "...#.#.#..#",
        "...##..####",
        "..##......#",
        ".#.########",
        "#..#......#",
        "#..########",
    ];

    // The cloth has a red border and a toothed hem.
    let cloth = |fragment: Fragment| {
        let x = (fragment.uv.x * 17.0) as i32;
        let y = (fragment.uv.y * 32.0) as i32;
        match WINE.get((y - 8) as usize).and_then(|row| row.as_bytes().get((x - 3) as usize)) {
            Some(b'#') => INK + 1,
            _ if y > 26 + (x % 6 - 3).abs() * 2 => 0,
            _ if !(2..15).contains(&x) || !(2..25).contains(&y) => RED + 4,
            _ => PLASTER + 7,
        }
    };
    model.patch([1, 12], |u, v| at(3.0 + u * 17.0 + v.powi(5) * 3.0, 1, 67.0 - v * 32.0), cloth);
}

fn well(model: &mut Model) {
    // The wall and the water.
    let stones = |fragment: Fragment| {
        masonry(STONE, 5).color(Fragment { x: fragment.uv.x * 72.0, y: fragment.uv.x * 72.0, ..fragment })
    };
    model.lathe(DVec3::ZERO, &[10, 0, 10, 11, 7, 11, 7, 3], stones);
    model.lathe(at(0, 0, 5), &[7, 0, 0, 0], RIVER + 1);

    // The posts and the windlass.
    for x in [-10, 10] {
        model.block(at(x, 0, 0), at(1, 1, 38), WOOD + 4);
    }
    model.rod(at(-12, 0, 25), at(13, 0, 25), 1.5, |fragment: Fragment| {
        if fragment.x.abs() < 4.0 { STRAW + (4 + strip(fragment.x, 2).offset) } else { WOOD + 4 }
    });

    // The rope and the bucket.
    model.polyline(&[at(0, 1, 25), at(0, 1, 6)], STRAW + 5);
    model.lathe(at(3, 9, 11), &[2, 0, 3, 6, 2, 6, 0, 3], WOOD + 5);
    Roof::new(at(14, 9, 38), 9, 10).build(model);
}

fn stall(model: &mut Model, variant: i32) {
    model.on_grid();

    // The counter and the poles.
    model.block(at(0, 2, 0), at(12, 8, 13), boards(4));
    for (x, y) in [(-12, 9), (12, 9), (12, -9), (-12, -9)] {
        model.rod(at(x, y, 0), at(x, y, 41 - y / 3), 0.7, WOOD + 4);
    }

    // Baskets of fruit, or bolts of cloth.
    for (x, ramp) in [(-7, [LEAF, RED]), (0, [MAPLE, BLUE]), (7, [PLASTER, GOLD])] {
        model.lathe(at(x, 6, 13), &[2.5, 0.0, 3.5, 2.0], STRAW + 4);
        for turn in steps(5) {
            let middle = at(x, 6, 16);
            let color = ramp[variant as usize] + 5;
            if variant == 0 {
                model.sphere(middle + around(turn) * 1.7, 1.5, color)
            } else {
                model.rod(middle - at(0, 7, 0), middle + at(0, 2, 0), 2.2, color)
            }
        }
    }

    // The striped awning.
    let cloth = |fragment: Fragment| {
        if strip(fragment.x, 4).index % 2 == 0 { [RED, JADE][variant as usize] + 3 } else { PLASTER + 5 }
    };
    model.patch([1, 6], |u, v| at(u * 28.0 - 14.0, v * 21.0 - 11.0, 46.0 - v * 12.0 + v * v * 5.0), cloth);
    model.quad(at(-14, 10, 35), at(28, 0, 0), at(0, 0, 4), cloth);
}

pub fn jar(model: &mut Model, glaze: Ramp) {
    // The body, with a red label.
    model.lathe(
        DVec3::ZERO,
        &[4.0, 0.0, 6.5, 4.0, 8.0, 9.0, 7.5, 13.0, 5.5, 16.0, 3.5, 17.0],
        |fragment: Fragment| {
            if (fragment.uv.x - 0.27).abs() * 45.0 + (fragment.z - 9.0).abs() < 3.8 {
                RED + 4
            } else {
                glaze + 3
            }
        },
    );

    // The cover.
    model.lathe(at(0, 0, 17), &[5, 0, 3, 1, 4, 3, 0, 4], RED + 3);
}

fn jars(model: &mut Model, variant: i32) {
    for (base, size, glaze) in [
        (at(-5, -5, 0), 1.15, [WOOD, TILE]),
        (at(9, 1, 0), 0.85, [TILE, JADE]),
        (at(-3, 10, 0), 0.65, [EARTH, WOOD]),
    ] {
        model.placed(base * at(1 - variant * 2, 1, 1), size, |model| jar(model, glaze[variant as usize]));
    }
}

fn crates(model: &mut Model, variant: i32) {
    model.on_grid();
    let slats = |fragment: Fragment| {
        if (fragment.uv - 0.5).abs().max_element() > 0.36 { WOOD + 5 } else { boards(4).color(fragment) }
    };
    model.block(at(-3, -3, 0), at(7, 7, 15), slats);
    if variant == 0 {
        model.block(at(-3, -3, 15), at(5, 5, 11), slats);
        model.block(at(6, 6, 0), at(4, 4, 9), slats);
    } else {
        // Two sacks.
        for base in [at(8, 0, 0), at(1, 8, 0)] {
            model.lathe(base, &[3, 0, 5, 3, 5, 8, 3, 12, 1, 13, 3, 16, 0, 15], weathered(EARTH, 6));
        }
    }
}

fn haystack(model: &mut Model, _: i32) {
    model.lathe(DVec3::ZERO, &[15, 0, 16, 10, 18, 11, 13, 22, 6, 31, 2, 35, 4, 40, 0, 39], thatch);
}

fn stele(model: &mut Model, _: i32) {
    model.on_grid();
    tablet(model, "山 水 长");
}

/// An inscribed stone, with each word of `text` on its own line.
fn tablet(model: &mut Model, text: &str) {
    let height = text.split(' ').count() as i32 * 8 + 3;
    model.block(DVec3::ZERO, at(9, 5, 4), weathered(STONE, 4));
    model.block(at(0, 0, 4), at(6, 2, height + 2), weathered(STONE, 5));
    model.ellipsoid(at(0, 0, height + 6), at(6.5, 2.5, 4), weathered(STONE, 4));
    model.inscribe(at(0, 2.1, 5), text, STONE + 2, STONE + 6);
}

fn grave(model: &mut Model, _: i32) {
    model.ellipsoid(at(4, -4, 2), at(14, 13, 9), weathered(GRASS, 4));
    model.on_grid();
    model.placed(at(0, 5, 0), 1.0, |model| tablet(model, "安"));
}

fn signpost(model: &mut Model, _: i32) {
    model.rod(DVec3::ZERO, at(0, 0, 36), 1.6, weathered(WOOD, 3));
    for (z, way, text) in [(26, 1, "上山"), (15, -1, "下山")] {
        model.inscribe(at(f64::from(way) * 0.6, 2, z), text, WOOD + 1, WOOD + 7);

        // The board's point.
        model.patch(
            [1, 1],
            |u, v| at(f64::from(way) * (9.0 + u * 5.0), 2, f64::from(z) + 4.5 + (v - 0.5) * 9.0 * (1.0 - u)),
            WOOD + 7,
        );
    }
}

fn boat(model: &mut Model) {
    let hull = |u: f64, across: f64, depth: f64| {
        let end = (u * 2.0 - 1.0).powi(2);
        at(
            u * 54.0 - 27.0,
            across * (8.0 - end * 5.0) * (1.0 - depth * 0.3),
            (6.0 + end * 5.0) * (1.0 - depth) + end * end * depth * 6.0,
        )
    };

    // The floor.
    model.patch(
        [14, 1],
        |u, v| hull(u, v * 2.0 - 1.0, 0.3),
        |fragment: Fragment| WOOD + if strip(fragment.x, 4).offset == 0 { 3 } else { 4 },
    );

    // The sides and their rails.
    for side in [-1.0, 1.0] {
        model.patch(
            [14, 1],
            |u, v| hull(u, side, v),
            |fragment: Fragment| WOOD + if strip(fragment.uv.y * 6.0, 3).offset == 2 { 2 } else { 3 },
        );
        model.tube(&steps(12).map(|u| hull(u, side, 0.0)).collect::<Vec<_>>(), [0.7; 2], WOOD + 5);
    }

    // The arched cover.
    let matting = |fragment: Fragment| {
        STRAW
            + if strip(fragment.x, 6).offset == 0 {
                1
            } else {
                3 + strip(fragment.uv.y * 20.0 + fragment.x, 2).offset
            }
    };
    model.patch(
        [1, 12],
        |u, v| at(u * 19.0 - 12.0, around(v / 2.0).x * 7.5, 6.0 + around(v / 2.0).y * 13.0),
        matting,
    );

    // The oar.
    model.rod(at(-18, 0, 16), at(-30, 9, 0), 0.6, STRAW + 5);
}

fn campfire(model: &mut Model, _: i32) {
    // A ring of stones, and logs.
    for (seed, turn) in (0..9).zip(steps(10)) {
        model.rock(around(turn) * 12.0, at(3.5, 3.5, 3), 0.4, seed, STONE + 3);
        model.rod(around(turn + 0.04) * 8.0, at(0, 0, 5), 1.3, WOOD + (1 + seed % 3));
    }

    // The flames.
    for (x, height) in [(-4, 13), (4, 15), (0, 21)] {
        let flame = |fragment: Fragment| {
            if fragment.z + fragment.x.abs() * 2.0 > 15.0 {
                FIRE + 4
            } else {
                glow(fragment.z / 2.0 + fragment.x.abs())
            }
        };
        model.tube(&bezier(at(x / 2, 3, 6), at(x * 2 - 2, 3, 11), at(x, 3, height)), [3.2, 0.4], flame);
    }
}

fn bell(model: &mut Model) {
    // The frame.
    for x in [-12, 12] {
        model.block(at(x, 0, 0), at(2, 6, 4), STONE + 4);
        model.block(at(x, 0, 4), at(1.5, 1.5, 44), RED + 3);
    }
    model.block(at(0, 0, 43), at(15, 1.5, 3), RED + 3);

    // The bell.
    let bronze = |fragment: Fragment| {
        if strip(fragment.z, 8).offset == 0 { GOLD + 4 } else { weathered(GOLD, 3).color(fragment) }
    };
    model.lathe(at(0, 0, 14), &[9, 0, 7, 4, 6, 17, 5, 21, 1, 24, 1, 30], bronze);
    Roof::new(at(17, 8, 50), 8, 13).build(model);
}

fn buddha(model: &mut Model, _: i32) {
    let stone = STONE + 5;

    // The pedestal and its lotus petals.
    model.lathe(DVec3::ZERO, &[19, 0, 19, 4, 15, 6, 17, 12, 0, 12], weathered(STONE, 4));
    for turn in steps(15) {
        model.ellipsoid(around(turn) * 16.0 + at(0, 0, 10), at(3.5, 3.5, 4), stone);
    }

    // The halo.
    model.ellipsoid(at(0, -6, 47), at(14, 1, 14), |fragment: Fragment| {
        GOLD + if fragment.x.hypot(fragment.z - 47.0) > 11.5 { 4 } else { 2 }
    });

    // The robed body.
    model.ellipsoid(at(0, 0, 28), at(10, 7, 13), |fragment: Fragment| {
        STONE + if strip(fragment.z - fragment.x.powi(2) / 12.0, 4).offset == 0 { 4 } else { 5 }
    });

    // The legs, arms, ears and eyes.
    for side in [-1, 1] {
        model.rod(at(side * 12, 4, 17), at(-side * 2, 10, 16), 4.2, stone);
        model.tube(&[at(side * 9, 0, 35), at(side * 12, 4, 26), at(side, 11, 24)], [3.5, 2.2], stone);
        model.ellipsoid(at(side * 7, 1, 44), at(1.2, 1.5, 4), stone);
        model.polyline(&[at(side * 2, 8, 48), at(side * 4, 8, 48.4)], STONE + 1);
    }

    // The head, the topknot and the mouth.
    model.ellipsoid(at(0, 1, 46), at(6.3, 6, 7), |fragment: Fragment| {
        if fragment.z > 49.5 { STONE + (2 + strip(fragment.x + fragment.z, 2).offset) } else { STONE + 6 }
    });
    model.sphere(at(0, 0, 54), 3, STONE + 3);
    model.polyline(&[at(-1, 8, 44), at(1, 8, 44)], STONE + 2);
}

fn censer(model: &mut Model, _: i32) {
    let bronze = |fragment: Fragment| {
        if (12.0..15.0).contains(&fragment.z) && strip(fragment.x, 3).offset > 0 {
            JADE + 3
        } else {
            GOLD + 3
        }
    };

    // The legs.
    for turn in [0.08, 0.42, 0.75] {
        model.rod(around(turn) * 9.0, around(turn) * 6.0 + at(0, 0, 9), 1.7, GOLD + 2);
    }

    // The bowl and its ash.
    model.lathe(at(0, 0, 6), &[3, 0, 9, 3, 11, 7, 9, 11, 11, 13, 8, 13], bronze);
    model.lathe(at(0, 0, 18), &[9, 0, 0, 1], STONE + 3);

    // The handles.
    for side in [-1, 1] {
        model.tube(
            &bezier(at(side * 10, 0, 15), at(side * 15, 0, 17), at(side * 13, 0, 25)),
            [1.3; 2],
            GOLD + 3,
        );
    }

    // Three sticks of incense.
    for x in [-3, 0, 3] {
        model.polyline(&[at(x, 0, 19), at(x, 0, 28)], RED + 3);
        model.dot(at(x, 0, 29), (0, 0), glow(x.into()));
    }

    // Smoke.
    model.polyline(
        &steps(14).map(|up| at((up * 8.0).sin() * up * 4.0, 0, 31.0 + up * 17.0)).collect::<Vec<_>>(),
        MIST + 3,
    );
}

/// `open` is 0 or 1.
fn chest(model: &mut Model, open: i32) {
    model.on_grid();
    let lacquer = |fragment: Fragment| if (fragment.x.abs() - 6.0).abs() < 1.0 { GOLD + 4 } else { RED + 3 };

    // The box and its clasp.
    model.block(DVec3::ZERO, at(9, 6, 10), |fragment: Fragment| {
        if fragment.is_level() && fragment.x.abs() < 8.0 && fragment.y.abs() < 5.0 {
            INK + 1
        } else {
            lacquer(fragment)
        }
    });
    model.block(at(0, 6, 5), at(2, 0.5, 4), GOLD + 6);

    // The lid, about its hinge.
    model.within(
        DAffine3::from_translation(at(0, -6, 10.5)) * DAffine3::from_rotation_x(f64::from(open) * 1.7),
        |model| {
            model.block(at(0, 6, 0), at(9.4, 6.4, 3), lacquer);
            model.block(at(0, 6, 3), at(8.4, 4.4, 1.5), lacquer);
        },
    );
}

/// Its axle runs along y.
pub fn wheel(model: &mut Model, hub: DVec3, radius: f64) {
    let rim = |turn: f64, reach: f64| hub + at(around(turn).x * 0.8, 0, around(turn).y) * reach;
    model.tube(&steps(21).map(|turn| rim(turn, radius)).collect::<Vec<_>>(), [1.1; 2], WOOD + 5);
    for turn in steps(9) {
        model.rod(hub, rim(turn, radius * 1.35), 0.7, WOOD + 4);
    }
    model.sphere(hub, 2.2, INK + 6);
}

fn winch(model: &mut Model) {
    // The base and the trestles.
    model.block(DVec3::ZERO, at(10, 10, 4), masonry(STONE, 4));
    for (x, y) in [(-7, -7), (7, -7), (-7, 4), (7, 4)] {
        model.rod(at(x, y, 4), at(0, y, 22), 1.4, WOOD + 3);
    }

    // The drum of rope, and the wheel.
    model.rod(at(0, -5, 22), at(0, 2, 22), 3.5, |fragment: Fragment| {
        STRAW + (3 + strip(fragment.y, 2).offset)
    });
    wheel(model, at(0, 8, 22), 12.0);
}
