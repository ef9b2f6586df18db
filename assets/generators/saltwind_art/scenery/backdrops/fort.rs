//! A stronghold under a volcano, at evening.

use super::land::{mountain, range};
use super::sky::{cumulus, draw_billow, gradient, streak};
use super::{FAR_HEIGHT, NEAR_HEIGHT, WIDTH};
use crate::palette::Ramp;
use crate::scenery::drawing::{arch, cycling};
use crate::scenery::theme::{ACCENT, FAR, FAR_TRIM, GLOW, NEAR, NEAR_DARK, NEAR_TRIM, SKY};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, wave};
use crate::tools::paint::dither;
use crate::tools::shape::{Shape, disc, oval, polygon, rect, stroke, union};

pub fn layers() -> [Canvas; 3] {
    [sky(), far(), near()]
}

fn sky() -> Canvas {
    let mut sky = gradient(300, (150, 200), 6.0);

    // The sun.
    sky.paint(disc(150, 200, 38), |_, _| SKY.0 + 15);

    // Clouds.
    for (x, y, width, height) in [(520, 170, 340, 100), (980, 210, 360, 120), (1240, 140, 160, 44)] {
        sky.stand(&cumulus(width, height, 6, x), x, y);
    }
    for (x, y, width) in
        [(120, 212, 150), (240, 178, 110), (700, 226, 170), (1180, 244, 140), (400, 240, 120)]
    {
        sky.stand(&streak(width, 5, x), x, y);
    }

    // Smoke along the top.
    for bank in 0..7 {
        let smoke = cumulus(300, 60 + random_below(bank, 2, 44), 4, bank).upside_down();
        sky.stand(&smoke, bank * WIDTH / 7, smoke.height - 8);
    }
    sky
}

fn far() -> Canvas {
    const PLAIN: i32 = 310;
    let mut far = Canvas::new(WIDTH, FAR_HEIGHT);

    // Mountains and the volcano.
    for (x, width, height) in [(40, 360, 70), (760, 400, 110), (1050, 460, 140)] {
        far.stand(&range(width * 4 / 3, height, FAR, x), x, PLAIN);
    }
    far.stand(&volcano(), 430, PLAIN);

    // A plain with two rivers of lava.
    far.paint(rect(0, PLAIN, WIDTH, FAR_HEIGHT), |x, y| {
        let river = |bank: i32| {
            f64::from(y - PLAIN - bank) - wave(x + bank * 9, WIDTH, 4) * 7.0 - wave(x, WIDTH, 13) * 2.0
        };
        match river(20).abs().min(river(52).abs() * 0.6) {
            ..0.9 => cycling(GLOW, x / 8),
            ..2.2 => ACCENT.shade(3),
            ..6.0 => FAR_TRIM.shade(5),
            _ => FAR_TRIM.shade(4),
        }
    });

    // Foothills.
    for ridge in 0..8 {
        far.stand(&mountain(260, 30 + random_below(ridge, 1, 30), FAR_TRIM, ridge), ridge * 160, PLAIN + 4);
    }
    far
}

fn volcano() -> Canvas {
    let mut cone = Canvas::new(620, 310);

    // The plume of smoke.
    for puff in (0..22).rev() {
        let radius = 10 + puff / 3 + random_below(puff, 2, 7);
        let x = 310 + puff * puff / 4 + (puff % 3 - 1) * (9 + puff);
        let y = 126 - puff * 9 / 2;
        draw_billow(&mut cone, (x.into(), y.into()), radius.into(), puff, 6 - puff / 8);
    }

    // The mountain, with its top cut off for a crater.
    let mut peak = mountain(620, 214, FAR, 9);
    peak.erase(rect(0, 0, 620, 28) + oval(310, 27, 26, 6));
    cone.stamp(&peak, 0, 96);

    // Three flows of lava, and the crater's rim.
    let flows = [
        stroke(&[300, 131, 7, 296, 156, 4, 280, 182, 4, 284, 208, 3, 256, 246, 3, 240, 290, 1]),
        stroke(&[320, 131, 6, 326, 160, 4, 320, 184, 3, 342, 220, 4, 350, 256, 3, 384, 300, 2]),
        stroke(&[326, 160, 2, 348, 184, 2, 362, 200, 2, 388, 230, 1]),
        stroke(&[286, 126, 2, 310, 131, 6, 334, 126, 2]),
    ];
    let lava = union(flows);
    cone.tint(lava.grown(5), 1);
    cone.recolor(lava.grown(1.5), ACCENT, 0);
    cone.paint(lava, |_, y| cycling(GLOW, y / 4));
    cone
}

/// Coursed stone that darkens by `curve` shades from the canvas's left to its right, as a round tower does.
fn masonry(building: &mut Canvas, shape: Shape, ramp: Ramp, curve: f64) {
    let width = f64::from(building.width);
    building.paint(shape.clone(), |x, y| {
        let along = x + y / 6 * 7;
        let joint = (y % 6 == 0 || along % 13 == 0) && random_below(along / 13, y / 6, 3) > 0;
        let edge = !shape.covers(x - 1, y) || !shape.covers(x, y - 1);
        let light = 3.2 + curve * (0.5 - f64::from(x) / width);
        let relief = if edge {
            2
        } else if joint {
            -1
        } else {
            0
        };
        ramp.shade(dither(light, 0.3, x, y) + relief)
    });
}

fn battlements(left: i32, top: i32, width: i32) -> Shape {
    rect(left, top, width, 18) - union((0..width / 13).map(|gap| rect(left + 8 + gap * 13, top - 1, 5, 8)))
}

#[derive(Clone, Copy, PartialEq)]
enum TowerTop {
    Open,
    Roofed,
}

fn tower(width: i32, height: i32, top: TowerTop) -> Canvas {
    const PARAPET: i32 = 62;
    let mut tower = Canvas::new(width + 8, PARAPET + height);
    let middle = tower.width / 2;

    // The shaft.
    masonry(&mut tower, rect(4, PARAPET + 16, width, height), NEAR, 4.0);

    // The flag and its pole.
    let masthead = if top == TowerTop::Roofed { 0 } else { 36 };
    tower.flat(rect(middle, masthead, 1, 30), NEAR, 1);
    tower.flat(stroke(&[2, 4, 6, 9, 6, 5, 15, 4, 3, 22, 6, 1]).moved(middle, masthead), NEAR_TRIM, 5);

    // The battlements and the roof.
    masonry(&mut tower, battlements(0, PARAPET, width + 8), NEAR, 4.0);
    if top == TowerTop::Roofed {
        let corners = [
            [middle, 12],
            [middle + width / 4, 46],
            [width + 8, PARAPET + 8],
            [0, PARAPET + 8],
            [middle - width / 4, 46],
        ];
        let roof = polygon(corners.as_flattened());
        masonry(&mut tower, roof, NEAR_TRIM, 6.0);
    }

    // Corbels under the parapet.
    for corbel in 0..width / 6 + 1 {
        tower.tint(arch(4 + corbel * 6, PARAPET + 16, 4, 7), -2);
    }

    // Lit windows.
    for (floor, y) in (0..).zip((PARAPET + 34..tower.height - 30).step_by(36)) {
        let x = middle - 8 + floor % 2 * 10;
        tower.flat(arch(x - 1, y - 1, 7, 14), NEAR, 0);
        tower.flat(arch(x + 1, y + 1, 4, 11), ACCENT, 5);
        tower.flat(arch(x + 2, y + 5, 3, 7), ACCENT, 7);
    }
    tower
}

fn curtain_wall(width: i32, height: i32) -> Canvas {
    let mut wall = Canvas::new(width, height);
    masonry(&mut wall, battlements(0, 0, width) + rect(0, 12, width, height), NEAR, 0.0);
    wall.tint(rect(0, 19, width, 3), -1);

    // Arches through the wall.
    for x in (24..width - 40).step_by(56) {
        wall.tint(arch(x - 3, 33, 38, height), 1);
        wall.erase(arch(x, 36, 32, height));
    }
    wall
}

fn near() -> Canvas {
    const MOAT: i32 = 384;
    let mut near = Canvas::new(WIDTH, NEAR_HEIGHT);

    // The walls.
    for (x, width, height) in [(90, 360, 96), (860, 420, 110)] {
        near.stand(&curtain_wall(width, height), x, MOAT);
    }

    // The towers.
    let towers = [
        (20, 52, 170),
        (268, 44, 124),
        (1190, 44, 130),
        (650, 44, 140),
        (850, 70, 196),
        (905, 36, 160),
        (1070, 52, 140),
    ];
    for (number, (x, width, height)) in towers.into_iter().enumerate() {
        let top = if number % 3 == 1 { TowerTop::Open } else { TowerTop::Roofed };
        near.stand(&tower(width, height, top), x, MOAT);
    }

    // The moat of lava.
    near.paint(rect(0, MOAT - 6, WIDTH, NEAR_HEIGHT), |x, y| {
        let swirl = wave(x + random_below(y / 2, 0, 90), WIDTH, 20) + wave(x + y * 40, WIDTH, 7);
        if swirl > 1.7 { cycling(GLOW, x / 8) } else { ACCENT.shade((swirl * 0.6 + 2.6) as i32) }
    });

    // Rocks along its bank.
    for crag in 0..16 {
        let rock = range(130 + random_below(crag, 1, 90), 26 + random_below(crag, 2, 30), NEAR_DARK, crag);
        near.stand(&rock, crag * 80, MOAT + random_below(crag, 3, 6));
    }
    near
}
