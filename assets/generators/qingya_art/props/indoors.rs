//! Rooms and their furniture.

use glam::DVec3;

use super::Prop;
use super::village::{along_x, along_y, jar};
use crate::buildings::window;
use crate::materials::{boards, strip};
use crate::model::{Model, Paint, Spot, at};
use crate::palette::*;
use crate::solids::bend;
use crate::tools::noise::{pick, rough};

pub const PROPS: &[Prop] = &[
    ("room_x", 1, 0, |model, _| along_x(model, room)),
    ("room_y", 1, 0, |model, _| along_y(model, room)),
    ("pillar", 1, 10, pillar),
    ("table", 1, 19, table),
    ("counter", 1, 0, |model, _| along_x(model, counter)),
    ("shelf", 1, 0, |model, _| along_x(model, shelf)),
    ("screen", 1, 0, |model, _| along_x(model, screen)),
    ("bed", 1, 0, |model, _| along_x(model, bed)),
];

/// It stands at the front of its cell, against the floor.
fn room(model: &mut Model) {
    model.block(at(0, 10, 0), at(12, 2, 64), |spot: Spot| match spot.z {
        _ if !(-10.0..12.0).contains(&spot.x) => WOOD + 3,
        ..3.0 | 17.0..20.0 | 52.0..54.0 | 61.0.. => WOOD + 3,
        ..17.0 => boards(4).color(spot),
        _ => PLASTER + 6,
    });
    window(model, at(1, 12, 26), 16, 21, WOOD);
}

fn pillar(model: &mut Model, _: i32) {
    model.lathe(DVec3::ZERO, &[6, 0, 8, 3, 6, 6, 0, 6], STONE + 5);
    model.lathe(DVec3::ZERO, &[4, 6, 4, 64, 0, 64], |spot: Spot| {
        if matches!(spot.z as i32, 8 | 54 | 58) { GOLD + 5 } else { RED + 3 }
    });
    model.on_grid();
    model.block(at(0, 0, 62), at(4, 4, 4), JADE + 2);
}

fn table(model: &mut Model, _: i32) {
    for x in [-19, 19] {
        model.lathe(at(x, 4, 0), &[3, 0, 5, 4, 4, 8, 0, 8], WOOD + 3);
    }
    model.lathe(at(0, 0, 17), &[2, 0, 4, 2, 3, 5, 1, 6, 0, 8], JADE + 5);
    model.tube(&bend(at(3, 0, 19), at(6, 0, 19), at(6, 0, 23)), [0.7; 2], JADE + 5);
    for x in [-8, 7] {
        model.lathe(at(x, 5, 17), &[1, 0, 2, 2, 0, 2], PLASTER + 6);
    }
    model.on_grid();
    model.block(at(0, 0, 15), at(9, 9, 2), RED + 2);
    for (x, y) in [(7, 7), (7, -7), (-7, 7)] {
        model.block(at(x, y, 0), at(1, 1, 15), RED + 2);
    }
}

fn counter(model: &mut Model) {
    model.unlined = Spot::meets_the_cell_behind;

    model.block(DVec3::ZERO, at(12, 6, 18), |spot: Spot| {
        WOOD + if (strip(spot.x, 12).1 - 6).abs() < 4 && (4.0..14.0).contains(&spot.z) { 4 } else { 3 }
    });
    model.block(at(0, 0, 18), at(12, 7.5, 2), WOOD + 5);
}

fn shelf(model: &mut Model) {
    model.block(at(0, -9, 0), at(11, 1, 48), boards(3));
    for x in [-11, 11] {
        model.block(at(x, -5, 0), at(0.7, 4, 48), WOOD + 3);
    }
    for z in [13, 30, 47] {
        model.block(at(0, -5, z), at(11, 4, 1.5), WOOD + 4);
    }
    model.block(at(0, -5, 0), at(11, 4, 13), |spot: Spot| match (strip(spot.x, 7).1, strip(spot.z, 6).1) {
        (3, 3) => GOLD + 6,
        (0, _) | (_, 0) => WOOD + 2,
        _ => WOOD + 4,
    });
    for (x, glaze) in [(-7, JADE), (-1, PLASTER), (5, BLUE)] {
        model.placed(at(x, -3, 14.5), 0.38, |model| jar(model, glaze));
        model.block(at(x, -3, 31.5), at(2.4, 2, 5 + pick(x, 2, 6)), |spot: Spot| {
            if strip(spot.z, 2).1 == 0 { PLASTER + 6 } else { BLUE + 4 }
        });
    }
}

/// Four folding leaves, painted with hills under a red sun.
fn screen(model: &mut Model) {
    let painting = |spot: Spot| {
        let hill = 21.0 + rough(spot.x / 5.0, 0.0, 4) * 13.0 - spot.z;
        match hill {
            _ if !(5.0..38.0).contains(&spot.z) || strip(spot.x, 7).1 == 0 || spot.x > 13.0 => RED + 2,
            _ if (spot.x + 3.0).hypot(spot.z - 32.0) < 2.5 => RED + 5,
            0.0..9.0 => HAZE + hill as i32,
            _ => STRAW + 7,
        }
    };
    model.patch([4, 1], |u, v| at(u * 28.0 - 14.0, (u * 4.0 % 2.0) * 2.0, v * 40.0), painting);
}

fn bed(model: &mut Model) {
    model.block(DVec3::ZERO, at(15, 9, 8), boards(3));
    model.block(at(0, 0, 8), at(14, 8, 2), PLASTER + 5);
    model.block(at(4, 0, 7), at(10, 9.4, 5), |spot: Spot| {
        if spot.x < -3.0 || (strip(spot.x, 4).1, strip(spot.y, 4).1) == (0, 0) {
            PLASTER + 5
        } else {
            BLUE + 3
        }
    });
    model.rod(at(-11, -4, 12), at(-11, 4, 12), 2.2, RED + 4);
    model.block(at(-15, 0, 0), at(1, 9, 20), boards(4));
    model.block(at(0, -9, 0), at(15, 1, 17), boards(4));
}
