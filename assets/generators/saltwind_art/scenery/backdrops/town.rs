//! The harbour's buildings.

use crate::scenery::drawing::{arch, cycling};
use crate::scenery::theme::{FAR, GLOW, NEAR, NEAR_DARK, NEAR_TRIM, SEA};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::shape::{Shape, disc, line, oval, polygon, rect};

fn tiled_roof(building: &mut Canvas, roof: Shape, shade: i32) {
    // The shadow under the eaves.
    building.tint(roof.moved(1, 3), -2);
    building.paint(roof.clone(), |x, y| {
        let relief = if !roof.covers(x, y - 1) {
            2 // The ridge.
        } else if !roof.covers(x, y + 1) {
            -2 // The eaves.
        } else if x % 3 == 0 {
            -1 // The gap between two rows of tiles.
        } else if y % 4 == 0 && x % 3 == 1 {
            1 // A tile's lip.
        } else {
            0
        };
        NEAR_TRIM.shade(shade + relief)
    });
}

fn window(building: &mut Canvas, x: i32, y: i32, style: i32) {
    // Shutters of two colours, or an arched surround.
    match style {
        0 => building.flat(rect(x - 2, y, 8, 7), NEAR_DARK, 3),
        1 => building.flat(rect(x - 2, y, 8, 7), SEA, 3),
        _ => building.tint(arch(x - 1, y - 2, 6, 9), -1),
    }

    // The glass.
    building.flat(rect(x, y, 4, 7), NEAR, 0);
    building.flat(rect(x + 1, y + 2, 3, 5), NEAR, 1);

    // The sill and its shadow.
    building.tint(rect(x - 1, y + 8, 7, 1), -2);
    building.flat(rect(x - 1, y + 7, 6, 1), NEAR, 7);
}

/// A sunlit front and a shaded side, under a hipped or a gabled roof.
pub fn house(bays: i32, floors: i32, seed: i32) -> Canvas {
    const EAVES: i32 = 24;
    let front = bays * 12 + 6;
    let side = 12;
    let tall = floors * 15 + 8;
    let corner = 3 + front;
    let end = 3 + front + side;
    let mut house = Canvas::new(end + 3, EAVES + tall);

    // The walls.
    let (plaster, shade) =
        [(NEAR, 7), (NEAR, 6), (NEAR_TRIM, 7), (NEAR, 5), (NEAR, 6)][random_below(seed, 0, 5) as usize];
    house.flat(rect(3, EAVES, front, tall), plaster, shade);
    house.flat(rect(corner, EAVES, side, tall), NEAR, 3);

    // The windows, and a ledge on each floor.
    for floor in 0..floors {
        let y = EAVES + 7 + floor * 15;
        for bay in 0..bays {
            window(&mut house, 10 + bay * 12, y, random_below(seed, 1, 3));
        }
        house.flat(rect(corner + 5, y, 2, 6), NEAR, 1);
        house.tint(rect(3, y + 11, front + side, 1), -1);
    }

    // The door.
    house.flat(arch(8 + random_below(seed, 2, bays) * 12, EAVES + tall - 16, 8, 16), NEAR_TRIM, 1);
    if random_below(seed, 3, 3) == 0 {
        // A gable with a round window.
        let peak = 3 + front / 2;
        let y = EAVES - front * 2 / 5;
        house.flat(polygon(&[3, EAVES, peak, y, corner, EAVES]), plaster, shade);
        house.flat(disc(peak, EAVES - 3, 2.4), NEAR, 1);
        tiled_roof(
            &mut house,
            polygon(&[peak, y, peak + side + 2, y, end + 3, EAVES + 1, corner, EAVES + 1]),
            3,
        );
        let verge = line(&[1, EAVES, peak, y, corner, EAVES], 2.4);
        house.tint(verge.moved(0, 2), -2);
        house.flat(verge, NEAR_TRIM, 5);
    } else {
        // A hipped roof with a chimney.
        tiled_roof(&mut house, polygon(&[corner - 4, 10, end + 3, EAVES + 1, corner, EAVES + 1]), 2);
        tiled_roof(
            &mut house,
            polygon(&[10, 10, corner - 3, 10, corner + 2, EAVES + 1, 0, EAVES + 1]),
            4 + seed % 2,
        );
        let chimney = 11 + random_below(seed, 4, front - 18);
        house.bevel(rect(chimney, 5, 5, 9), NEAR, 5);
        house.flat(rect(chimney - 1, 4, 7, 2), NEAR_TRIM, 3);
    }

    // A striped awning.
    if random_below(seed, 5, 3) == 0 {
        let y = EAVES + tall - 19;
        let awning = polygon(&[6, y, corner - 3, y, corner, y + 6, 2, y + 6]);
        house.tint(awning.moved(1, 3), -2);
        house.paint(awning, |x, _| if x / 3 % 2 == 0 { NEAR.shade(7) } else { NEAR_TRIM.shade(4) });
    }
    house
}

pub fn bell_tower() -> Canvas {
    let mut tower = Canvas::new(40, 150);

    // The cross and the dome.
    tower.flat(line(&[19, 0, 19, 14], 1) + rect(17, 3, 6, 1), NEAR, 2);
    tower.round(oval(20, 32, 13, 17) + rect(18, 10, 4, 8), NEAR_DARK, 4);

    // The front, the side and three cornices.
    tower.flat(rect(6, 32, 21, 118), NEAR, 6);
    tower.flat(rect(27, 32, 7, 118), NEAR, 3);
    for y in [32, 58, 88] {
        tower.tint(rect(6, y + 3, 28, 2), -2);
        tower.bevel(rect(4, y, 32, 3), NEAR, 5);
    }

    // The openings.
    tower.flat(arch(9, 40, 6, 15).with_mirror(16.5) + arch(29, 41, 3, 14) + arch(14, 98, 5, 12), NEAR, 0);

    // The clock.
    tower.flat(disc(16.5, 74.5, 8), NEAR_TRIM, 3);
    tower.flat(disc(16.5, 74.5, 6.5), NEAR, 7);
    tower.flat(line(&[16, 70, 16, 74, 19, 76], 1), NEAR, 0);
    tower
}

pub fn lighthouse() -> Canvas {
    let mut tower = Canvas::new(44, 116);

    // The banded tower.
    let shaft = polygon(&[15, 30, 29, 30, 34, 116, 10, 116]);
    tower.paint(shaft, |x, y| {
        let across = (x - 20) * 60 / (y + 90);
        let shade = match across {
            ..=0 => 7,
            1 => 6,
            _ => 4,
        };
        let banded = (y + (x - 22) * (x - 22) / 40) / 17 % 2 == 1;
        if banded { NEAR_TRIM.shade(shade - 2) } else { NEAR.shade(shade) }
    });

    // The lamp and its roof.
    tower.paint(rect(17, 15, 10, 12), |x, _| if x % 4 == 0 { NEAR.shade(2) } else { cycling(GLOW, x / 2) });
    tower.round(polygon(&[14, 16, 18, 9, 22, 7, 26, 9, 30, 16]) + rect(21, 2, 2, 6), NEAR_TRIM, 4);

    // The gallery and its railing.
    tower.bevel(polygon(&[11, 28, 33, 28, 29, 34, 15, 34]), NEAR, 3);
    tower.paint(rect(11, 23, 22, 1), |_, _| NEAR.shade(2));
    for post in 0..8 {
        tower.flat(rect(11 + post * 3, 23, 1, 5), NEAR, 2);
    }

    // The windows and the door.
    tower.flat(arch(19, 42, 3, 6) + arch(19, 73, 3, 6) + arch(17, 104, 6, 12), FAR, 0);
    tower
}

/// A sea wall pierced by arches.
pub fn quay(width: i32) -> Canvas {
    let mut wall = Canvas::new(width, 26);

    // Stonework, with weed at the waterline.
    wall.paint(rect(0, 0, width, 26), |x, y| {
        let along = x + y / 4 * 5;
        let joint = y % 4 == 3 || along % 10 == 0;
        if y > 21 {
            NEAR_DARK.shade(1)
        } else {
            NEAR.shade(if joint { 2 } else { 3 + random_below(along / 10, y / 4, 2) })
        }
    });

    // The coping.
    wall.bevel(rect(0, 0, width, 3), NEAR, 5);

    // Arches, and a pile beside each.
    for x in (20..width - 30).step_by(58) {
        wall.tint(arch(x - 2, 7, 24, 15), 1);
        wall.flat(arch(x, 9, 20, 17), NEAR, 0);
        wall.bevel(rect(x + 37, 2, 3, 24), NEAR_TRIM, 1);
    }
    wall
}

/// Boulders heaped against the end of a quay.
pub fn breakwater(seed: i32) -> Canvas {
    let mut heap = Canvas::new(64, 26);
    for course in 0..4 {
        for stone in 0..=course {
            let x = 32 - course * 7 + stone * 14 + random_below(stone, course + seed, 5) - 2;
            heap.round(oval(x, 7 + course * 6, 8, 5.5), NEAR, 4 - course / 3);
        }
    }
    heap
}
