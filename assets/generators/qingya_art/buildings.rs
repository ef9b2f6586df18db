//! The buildings, in the grid's space. Their fronts face along y.

use glam::DVec3;

use crate::materials::{boards, lattice, masonry, paper_lantern, plaster, strip, weathered};
use crate::model::{Fragment, Material, Model, at};
use crate::noise::fractal_noise;
use crate::palette::*;
use crate::props::village::{jar, wheel};
use crate::roof::Roof;
use crate::tools::canvas::Canvas;

/// A stone base with two steps at the front.
fn plinth(model: &mut Model, half: i32, height: i32) {
    model.block(at(0, -2, 0), at(half, half - 2, height), masonry(STONE, 4));
    for step in 1..=2 {
        model.block(at(0, half - 5 + step * 2, 0), at(11, 1, height - height * step / 3), STONE + 5);
    }
}

/// Walls between corner posts, under a beam.
fn storey(model: &mut Model, floor: i32, size: DVec3, timber: u8, material: impl Material) {
    model.block(at(0, 0, floor), size, material);
    model.block(at(0, 0, f64::from(floor) + size.z - 4.0), size.with_z(4.0) + at(0.5, 0.5, 0), timber);
    for (x, y) in [(1, 1), (1, -1), (-1, 1)] {
        model.block(at(x, y, 0) * (size - 0.5) + at(0, 0, floor), at(1.5, 1.5, size.z), timber);
    }
}

/// `sill` is the middle of its bottom edge, on a wall that faces along y.
pub fn window(model: &mut Model, sill: DVec3, width: i32, height: i32, frame: Ramp) {
    let corner = sill + at(-width / 2, 0.3, 0);
    model.quad(corner, at(width, 0, 0), at(0, 0, height), lattice(width.into(), height.into(), frame));
    model.block(sill - DVec3::Z, at(width / 2 + 1, 1, 1), frame + 3);
}

fn side_windows(model: &mut Model, sills: &[DVec3], frame: Ramp) {
    model.with_axes_swapped(|model| {
        for &sill in sills {
            window(model, sill, 13, 13, frame);
        }
    });
}

fn door(model: &mut Model, sill: DVec3, height: i32, leaf: Ramp) {
    // The frame.
    model.block(sill, at(9, 0.6, height + 2), WOOD + 2);

    // Two leaves of planks, with gold handles.
    model.block(sill, at(7, 0.9, height), |fragment: Fragment| {
        match ((fragment.x - sill.x).abs(), fragment.z - sill.z) {
            (..0.6, _) => leaf + 0,
            (1.0..3.0, 13.0..15.0) => GOLD + 5,
            _ => leaf + if strip(fragment.x, 3).offset == 0 { 3 } else { 4 },
        }
    });
}

/// Red paper with a verse, either side of a door.
fn couplets(model: &mut Model, sill: DVec3) {
    for x in [-13, 10] {
        let verse = |fragment: Fragment| {
            if (fragment.uv.x - 0.5).abs() < 0.2 && strip(fragment.z, 3).offset == 0 {
                GOLD + 5
            } else {
                RED + 4
            }
        };
        model.quad(sill + at(x, 0.4, 8), at(3, 0, 0), at(0, 0, 19), verse);
    }
}

pub fn lantern(model: &mut Model, hook: DVec3) {
    model.polyline(&[hook, hook - at(0, 0, 6)], INK + 2);
    model.ellipsoid(hook - at(0, 0, 8), at(3, 3, 4.2), paper_lantern);
    model.polyline(&[hook - at(0, 0, 12), hook - at(0, 0, 17)], GOLD + 4);
}

fn signboard(model: &mut Model, foot: DVec3, name: &str, ground: u8) {
    model.block(foot - DVec3::Z, at(10, 0.6, 11), GOLD + 3);
    model.inscribe(foot + at(0, 0.8, 0), name, GOLD + 7, ground);
}

fn pillar(model: &mut Model, foot: DVec3, height: i32) {
    model.lathe(foot, &[3.0, 0.0, 3.0, 2.0, 0.0, 3.0], STONE + 5);
    model.rod(foot + at(0, 0, 3), foot + at(0, 0, height), 1.8, RED + 4);
}

/// Along x.
fn railing(model: &mut Model, middle: DVec3, half: i32, color: u8) {
    let bars = |fragment: Fragment| {
        if strip(fragment.x, 4).offset == 0 || (0.5..0.62).contains(&fragment.uv.y) { color } else { 0 }
    };
    model.quad(middle - at(half, 0, 0), at(half * 2, 0, 0), at(0, 0, 9), bars);
    model.block(middle + at(0, 0, 9), at(half, 0.7, 1.5), color);
}

fn painted_beam(fragment: Fragment) -> u8 {
    match strip(fragment.along(), 10).offset {
        0..=3 => JADE + 3,
        5..=8 => BLUE + 4,
        _ => GOLD + 5,
    }
}

/// The gold ornament on a pointed roof.
fn finial(model: &mut Model, top: i32) {
    model.lathe(
        at(0, 0, top - 2),
        &[3.5, 0.0, 1.5, 4.0, 3.0, 6.0, 3.0, 8.0, 1.0, 10.0, 1.8, 12.0, 0.0, 18.0],
        GOLD + 4,
    );
}

pub fn cottage(model: &mut Model) {
    plinth(model, 34, 3);

    // Mud walls on a stone footing.
    let mud = |fragment: Fragment| {
        if fragment.z < 11.0 {
            masonry(STONE, 4).color(fragment)
        } else {
            weathered(EARTH, 7).color(fragment)
        }
    };
    storey(model, 3, at(29, 27, 44), WOOD + 3, mud);
    door(model, at(0, 27, 3), 28, WOOD);
    window(model, at(-19, 27, 18), 10, 13, WOOD);
    side_windows(model, &[at(6, 29, 18)], WOOD);

    // Strings of fruit hung to dry.
    for (x, ramp) in [(15, RED), (19, GOLD), (23, RED)] {
        for fruit in 0..5 {
            model.sphere(at(x, 28.5, 33 - fruit * 3 - x % 3), 1.2, ramp + 5);
        }
    }

    // A stack of firewood.
    for (y, z) in [(-20, 5), (-16, 5), (-12, 5), (-8, 5), (-18, 9), (-14, 9), (-10, 9), (-16, 13), (-12, 13)]
    {
        model.rod(at(29, y, z), at(33, y, z), 1.8, |fragment: Fragment| {
            WOOD + if fragment.x > 33.5 { 7 } else { 3 }
        });
    }

    // The thatch.
    Roof { ramp: STRAW, flare: 0.0, ..Roof::new(at(37, 34, 46), 36, 14) }.build(model);
}

pub fn house(model: &mut Model) {
    plinth(model, 35, 4);
    storey(model, 4, at(30, 27, 47), WOOD + 3, plaster);
    door(model, at(0, 27, 4), 30, WOOD);
    couplets(model, at(0, 27, 4));
    for x in [-21, 21] {
        window(model, at(x, 27, 20), 10, 13, WOOD);
    }
    side_windows(model, &[at(-12, 30, 20), at(12, 30, 20)], WOOD);
    Roof::new(at(39, 35, 49), 33, 24).build(model);
}

pub fn shop(model: &mut Model) {
    plinth(model, 35, 4);
    storey(model, 4, at(30, 24, 58), WOOD + 3, plaster);

    // The open front, with counters, jars and poles.
    model.block(at(0, 24, 4), at(27, 0.4, 36), WOOD + 1);
    for x in [-19, 19] {
        model.block(at(x, 28, 4), at(10, 3, 12), boards(5));
        for (along, ramp) in [(-6, JADE), (0, WOOD), (6, BLUE)] {
            model.placed(at(x + along, 28, 16), 0.33, |model| jar(model, ramp));
        }
        model.rod(at(x * 3 / 2, 35, 2), at(x * 3 / 2, 35, 36), 0.8, WOOD + 4);
    }

    // The awning and its scalloped hem.
    let cloth = |fragment: Fragment| if strip(fragment.x, 6).index % 2 == 0 { BLUE + 4 } else { PLASTER + 5 };
    model.patch([1, 5], |u, v| at(u * 60.0 - 30.0, 24.0 + v * 12.0, 45.0 - v * 12.0 + v * v * 4.0), cloth);
    model.patch(
        [40, 1],
        |u, v| at(u * 60.0 - 30.0, 36, 37.0 - v * (2.0 + 2.0 * (u * 31.4).sin().abs())),
        cloth,
    );

    side_windows(model, &[at(0, 30, 22)], WOOD);
    Roof::new(at(38, 30, 62), 28, 26).build(model);
    signboard(model, at(0, 30, 49), "米店", INK + 2);
    lantern(model, at(35, 8, 58));
}

pub fn pagoda(model: &mut Model) {
    plinth(model, 34, 6);
    let mut floor = 6;
    for level in 0..5 {
        let half = 24 - level * 3;
        let height = if level == 0 { 44 } else { 32 };
        storey(model, floor, at(half, half, height), RED + 3, plaster);
        if level == 0 {
            door(model, at(0, half, floor), 27, RED);
        } else {
            window(model, at(0, half, floor + 10), 10, 12, RED);
        }
        model.with_axes_swapped(|model| window(model, at(0, half, floor + 10), 10, 12, RED));
        floor += height;
        let reach = if level == 4 { 1.0 } else { 0.45 };
        Roof { reach, ..Roof::new(at(half + 10, half + 10, floor - 3), 24, 0) }.build(model);

        // Bells at the corners of the eaves.
        for (x, y) in [(1, -1), (-1, 1)] {
            model.sphere(at(x * (half + 10), y * (half + 10), floor - 4), 1.1, GOLD + 5);
        }
    }
    finial(model, floor + 21);
}

fn sluice(model: &mut Model) {
    sluice_house(model);

    // The gate, with its iron bands.
    model.block(at(0, 21, 0), at(18, 2, 50), |fragment: Fragment| {
        match (strip(fragment.z, 15).offset, strip(fragment.x, 4).offset) {
            (9, 1) => SILVER + 4,
            (8..11, _) => INK + 4,
            _ => boards(4).color(fragment),
        }
    });

    // Water that leaks through it.
    for (x, top) in [(-13, 17), (-2, 8), (7, 22)] {
        model.quad(at(x, 23.5, 0), at(1, 0, 0), at(0, 0, top), |fragment: Fragment| foam(-fragment.z / 2.0));
    }
}

/// All but the gate.
pub fn sluice_house(model: &mut Model) {
    // The piers and their pillars.
    for x in [-26, 26] {
        model.block(at(x, 0, 0), at(10, 35, 22), masonry(STONE, 4));
        model.block(at(x, 8, 22), at(8, 17, 32), masonry(STONE, 5));
        for y in [-3, 19] {
            pillar(model, at(x, y, 54), 36);
        }
    }

    // The water held back.
    model.block(at(0, -8, 0), at(16, 26, 19), |fragment: Fragment| {
        ripple(fragment.x / 5.0 + fractal_noise(fragment.x / 7.0, fragment.y / 2.0, 1) * 5.0)
    });

    // The deck, the windlass, its ropes and its wheel.
    model.block(at(0, 8, 52), at(20, 15, 3), boards(5));
    model.rod(at(-24, 16, 66), at(24, 16, 66), 2.5, WOOD + 4);
    for x in [-10, 10] {
        model.rod(at(x, 19, 67), at(x, 24, 46), 0.7, STRAW + 5);
    }
    model.with_axes_swapped(|model| wheel(model, at(16, 17, 66), 9.0));

    // The roof.
    model.placed(at(0, 8, 0), 1.0, |model| {
        model.block(at(0, 0, 85), at(28, 12, 5), painted_beam);
        Roof { moss: 0.4, ..Roof::new(at(38, 21, 91), 20, 25) }.build(model);
    });
}

pub fn inn(model: &mut Model) {
    plinth(model, 47, 4);

    // The ground floor and its skirt of roof.
    storey(model, 4, at(41, 37, 48), WOOD + 3, plaster);
    door(model, at(0, 37, 4), 30, RED);
    couplets(model, at(0, 37, 4));
    for x in [-27, 27] {
        window(model, at(x, 37, 18), 19, 13, WOOD);
    }
    side_windows(model, &[at(-22, 41, 18), at(0, 41, 18), at(22, 41, 18)], WOOD);
    Roof { reach: 0.3, ..Roof::new(at(50, 46, 49), 40, 0) }.build(model);

    // The upper floor and its balcony.
    model.block(at(0, 0, 55), at(40, 36, 4), boards(4));
    storey(model, 59, at(34, 29, 42), RED + 3, boards(5));
    for x in [-22, 0, 22] {
        window(model, at(x, 29, 70), 16, 17, RED);
    }
    side_windows(model, &[at(-13, 34, 72), at(13, 34, 72)], RED);
    railing(model, at(0, 35, 59), 39, RED + 4);
    model.with_axes_swapped(|model| railing(model, at(0, 39, 59), 35, RED + 4));

    // The roof, the sign and the lanterns.
    Roof::new(at(46, 41, 99), 36, 28).build(model);
    signboard(model, at(0, 47, 45), "客店", INK + 2);
    for hook in [at(-20, 45, 46), at(20, 45, 46), at(-42, 40, 100), at(43, 39, 100), at(45, -37, 100)] {
        lantern(model, hook);
    }
}

pub fn hall(model: &mut Model) {
    plinth(model, 47, 8);

    // The walls, the doorway and the windows.
    storey(model, 8, at(36, 27, 54), RED + 2, weathered(RED, 3));
    model.block(at(0, 27, 8), at(9, 0.5, 38), INK + 1);
    for x in [-23, 23] {
        window(model, at(x, 27, 16), 19, 25, RED);
    }
    side_windows(model, &[at(0, 36, 26)], WOOD);

    // The pillars and their beam.
    for (x, y) in [(-40, 37), (-14, 37), (14, 37), (40, 37), (40, 12), (40, -12), (40, -37)] {
        pillar(model, at(x, y, 8), 48);
    }
    model.block(at(0, 0, 54), at(42, 39, 8), painted_beam);

    // Two mossy roofs with a low storey between.
    let roof = |eaves, ridge| Roof { moss: 0.55, ..Roof::new(eaves, 38, ridge) };
    Roof { reach: 0.45, ..roof(at(51, 47, 63), 0) }.build(model);
    storey(model, 72, at(31, 27, 23), RED + 3, |fragment: Fragment| {
        if fragment.z > 84.0 { painted_beam(fragment) } else { RED + 3 }
    });
    roof(at(43, 38, 96), 25).build(model);
    signboard(model, at(0, 36, 81), "古寺", BLUE + 2);
}

pub fn pavilion(model: &mut Model) {
    plinth(model, 23, 4);
    for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        pillar(model, at(x * 17, y * 16, 4), 46);
    }

    // Railings on three sides.
    railing(model, at(0, -16, 4), 17, RED + 3);
    model.with_axes_swapped(|model| {
        for x in [-17, 17] {
            railing(model, at(0, x, 4), 16, RED + 3);
        }
    });

    // A stone table.
    model.lathe(at(0, 0, 4), &[4, 0, 2, 3, 2, 8, 7, 9, 7, 11, 0, 11], STONE + 5);

    // The beam and the roof.
    model.block(at(0, 0, 46), at(18, 17, 6), painted_beam);
    Roof { flare: 9.0, ..Roof::new(at(27, 27, 52), 32, 0) }.build(model);
    finial(model, 84);
}

pub fn pictures() -> Vec<(String, Canvas)> {
    let draw = |name: &str, cells: i32, build: fn(&mut Model)| {
        let mut model = Model::new(cells * 48 + 32, 264, cells * 12);
        model.on_grid();
        build(&mut model);
        (format!("buildings/{name}"), model.render())
    };
    vec![
        draw("cottage", 3, cottage),
        draw("house", 3, house),
        draw("shop", 3, shop),
        draw("pagoda", 3, pagoda),
        draw("sluice", 3, sluice),
        draw("inn", 4, inn),
        draw("hall", 4, hall),
        draw("pavilion", 2, pavilion),
    ]
}
