//! Rooms and their furniture.

use glam::DVec3;

use super::Prop;
use super::village::{along_x, along_y, jar};
use crate::buildings::window;
use crate::materials::{boards, strip};
use crate::model::{Fragment, Material, Model, at};
use crate::noise::fractal_noise;
use crate::palette::*;
use crate::solids::bezier;
use crate::tools::noise::random_below;

pub const PROPS: &[Prop] = &[
    Prop { name: "room_x", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, room) },
    Prop { name: "room_y", variants: 1, shadow_radius: 0, build: |model, _| along_y(model, room) },
    Prop { name: "pillar", variants: 1, shadow_radius: 10, build: pillar },
    Prop { name: "table", variants: 1, shadow_radius: 19, build: table },
    Prop { name: "counter", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, counter) },
    Prop { name: "shelf", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, shelf) },
    Prop { name: "screen", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, screen) },
    Prop { name: "bed", variants: 1, shadow_radius: 0, build: |model, _| along_x(model, bed) },
];

/// A length of a room's wall, with a window. It stands at the front of its cell, where the floor begins.
fn room(model: &mut Model) {
    model.block(at(0, 10, 0), at(12, 2, 64), |fragment: Fragment| match fragment.z {
        _ if !(-10.0..12.0).contains(&fragment.x) => WOOD + 3,
        ..3.0 | 17.0..20.0 | 52.0..54.0 | 61.0.. => WOOD + 3,
        ..17.0 => boards(4).color(fragment),
        _ => PLASTER + 6,
    });
    window(model, at(1, 12, 26), 16, 21, WOOD);
}

fn pillar(model: &mut Model, _: i32) {
    // The base and the shaft.
    model.lathe(DVec3::ZERO, &[6, 0, 8, 3, 6, 6, 0, 6], STONE + 5);
    model.lathe(DVec3::ZERO, &[4, 6, 4, 64, 0, 64], |fragment: Fragment| {
        if matches!(fragment.z as i32, 8 | 54 | 58) { GOLD + 5 } else { RED + 3 }
    });

    // The capital.
    model.on_grid();
    model.block(at(0, 0, 62), at(4, 4, 4), JADE + 2);
}

fn table(model: &mut Model, _: i32) {
    // Two stools.
    for x in [-19, 19] {
        model.lathe(at(x, 4, 0), &[3, 0, 5, 4, 4, 8, 0, 8], WOOD + 3);
    }

    // The teapot, its spout and two cups.
    model.lathe(at(0, 0, 17), &[2, 0, 4, 2, 3, 5, 1, 6, 0, 8], JADE + 5);
    model.tube(&bezier(at(3, 0, 19), at(6, 0, 19), at(6, 0, 23)), [0.7; 2], JADE + 5);
    for x in [-8, 7] {
        model.lathe(at(x, 5, 17), &[1, 0, 2, 2, 0, 2], PLASTER + 6);
    }

    // The top and the legs.
    model.on_grid();
    model.block(at(0, 0, 15), at(9, 9, 2), RED + 2);
    for (x, y) in [(7, 7), (7, -7), (-7, 7)] {
        model.block(at(x, y, 0), at(1, 1, 15), RED + 2);
    }
}

fn counter(model: &mut Model) {
    model.omits_outline = Fragment::joins_previous_cell;

    // The panelled front, and the top.
    model.block(DVec3::ZERO, at(12, 6, 18), |fragment: Fragment| {
        WOOD + if (strip(fragment.x, 12).offset - 6).abs() < 4 && (4.0..14.0).contains(&fragment.z) {
            4
        } else {
            3
        }
    });
    model.block(at(0, 0, 18), at(12, 7.5, 2), WOOD + 5);
}

fn shelf(model: &mut Model) {
    // The back, the sides and the shelves.
    model.block(at(0, -9, 0), at(11, 1, 48), boards(3));
    for x in [-11, 11] {
        model.block(at(x, -5, 0), at(0.7, 4, 48), WOOD + 3);
    }
    for z in [13, 30, 47] {
        model.block(at(0, -5, z), at(11, 4, 1.5), WOOD + 4);
    }

    // Drawers.
    model.block(at(0, -5, 0), at(11, 4, 13), |fragment: Fragment| {
        match (strip(fragment.x, 7).offset, strip(fragment.z, 6).offset) {
            (3, 3) => GOLD + 6,
            (0, _) | (_, 0) => WOOD + 2,
            _ => WOOD + 4,
        }
    });

    // Jars and books.
    for (x, glaze) in [(-7, JADE), (-1, PLASTER), (5, BLUE)] {
        model.placed(at(x, -3, 14.5), 0.38, |model| jar(model, glaze));
        model.block(at(x, -3, 31.5), at(2.4, 2, 5 + random_below(x, 2, 6)), |fragment: Fragment| {
            if strip(fragment.z, 2).offset == 0 { PLASTER + 6 } else { BLUE + 4 }
        });
    }
}

/// Four folding leaves, painted with hills under a red sun.
fn screen(model: &mut Model) {
    let painting = |fragment: Fragment| {
        let hill = 21.0 + fractal_noise(fragment.x / 5.0, 0.0, 4) * 13.0 - fragment.z;
        match hill {
            _ if !(5.0..38.0).contains(&fragment.z)
                || strip(fragment.x, 7).offset == 0
                || fragment.x > 13.0 =>
            {
                RED + 2
            }
            _ if (fragment.x + 3.0).hypot(fragment.z - 32.0) < 2.5 => RED + 5,
            0.0..9.0 => HAZE + hill as i32,
            _ => STRAW + 7,
        }
    };
    model.patch([4, 1], |u, v| at(u * 28.0 - 14.0, (u * 4.0 % 2.0) * 2.0, v * 40.0), painting);
}

fn bed(model: &mut Model) {
    // The frame and the mattress.
    model.block(DVec3::ZERO, at(15, 9, 8), boards(3));
    model.block(at(0, 0, 8), at(14, 8, 2), PLASTER + 5);

    // The quilt.
    model.block(at(4, 0, 7), at(10, 9.4, 5), |fragment: Fragment| {
        if fragment.x < -3.0 || (strip(fragment.x, 4).offset, strip(fragment.y, 4).offset) == (0, 0) {
            PLASTER + 5
        } else {
            BLUE + 3
        }
    });

    // The pillow.
    model.rod(at(-11, -4, 12), at(-11, 4, 12), 2.2, RED + 4);

    // The boards at the head and the back.
    model.block(at(-15, 0, 0), at(1, 9, 20), boards(4));
    model.block(at(0, -9, 0), at(15, 1, 17), boards(4));
}
