//! A flooded cavern.

use super::land::spire;
use super::sky::gradient;
use super::{FAR_HEIGHT, NEAR_HEIGHT, WIDTH, sea};
use crate::palette::Ramp;
use crate::scenery::drawing::cycling;
use crate::scenery::props::crystals;
use crate::scenery::theme::{CLOUD, FAR, FAR_TRIM, NEAR, NEAR_DARK, NEAR_TRIM, SEA, WATER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, wave};
use crate::tools::paint::picture;
use crate::tools::shape::{disc, oval, polygon};

pub fn layers() -> [Canvas; 3] {
    [vault(), far(), near()]
}

/// A row of spires, some of them tall, standing on a floor or, without one, hanging from the roof.
fn spires(layer: &mut Canvas, floor: Option<i32>, count: i32, tallest: i32, tone: (Ramp, i32)) {
    for number in 0..count {
        let seed = number * 13 + tallest;
        let height = tallest / 3 + random_below(seed, 0, tallest * 2 / 3) * random_below(seed, 1, 100) / 80;
        let rock = spire(26 + height / 3, height, 0.0, tone, seed);
        let x = number * WIDTH / count + random_below(seed, 2, 20);
        match floor {
            Some(floor) => layer.stand(&rock, x, floor),
            None => layer.stand(&rock.upside_down(), x, height),
        }
    }
}

/// A stalactite and a stalagmite that have grown into each other.
fn column(width: i32, height: i32, tone: (Ramp, i32), seed: i32) -> Canvas {
    let lower = spire(width, height * 3 / 4, 0.0, tone, seed);
    let mut column = Canvas::new(lower.width, height);
    column.stamp(&spire(width, height * 5 / 6, 0.1, tone, seed + 5).upside_down(), 0, 0);
    column.stand(&lower, lower.width / 2, height);
    column
}

fn waterfall(width: i32, height: i32) -> Canvas {
    let mut fall = picture(width + 28, height, |x, y| {
        let across = x - 14;
        if !(0..width).contains(&across) {
            return 0;
        }
        if across % 5 == 2 {
            return cycling(WATER, y / 7 + random_below(across, width, 8));
        }
        let is_edge = across == 0 || across >= width - 2;
        let shade = if is_edge { 2 } else { 3 };
        SEA.shade(shade + random_below(across, (y + across * 17) / 40, 2))
    });

    // Spray at the foot.
    for puff in 0..width / 3 + 5 {
        let spray = disc(8 + puff * 3, height - random_below(puff, 1, 6), 3 + random_below(puff, 2, 4));
        fall.flat(spray, FAR_TRIM, 3 + puff % 3);
    }
    fall
}

/// A hanging strand of weed with a glowing bud.
fn creeper(length: i32) -> Canvas {
    let mut creeper = Canvas::new(16, length);
    for y in 0..length - 4 {
        let x = 8 + (wave(y, length, 2) * 2.4) as i32;
        creeper.set(x, y, NEAR_DARK.shade(4));
        if y % 6 == 0 {
            creeper.bevel(oval(x + y % 12 * 5 / 6 - 2, y, 2.6, 1.6), NEAR_DARK, 3);
        }
    }
    creeper.paint(disc(8, length - 3, 2), |_, _| cycling(WATER, length));
    creeper
}

/// The farthest layer, in place of a sky.
fn vault() -> Canvas {
    let mut vault = gradient(310, (420, 200), 4.0);

    // Columns, stalagmites and stalactites.
    for pillar in 0..9 {
        vault.stand(
            &column(90 + random_below(pillar, 1, 60), 330, (CLOUD, 3), pillar),
            pillar * 142 + random_below(pillar, 2, 60),
            330,
        );
    }
    spires(&mut vault, Some(320), 40, 110, (CLOUD, 5));
    spires(&mut vault, None, 44, 190, (CLOUD, 1));

    // Shafts of light.
    for x in [250, 330, 860] {
        let shaft = polygon(&[0, 0, 16, 0, 170, 320, 110, 320]).moved(x, 0);
        vault.tint(shaft, 1);
    }

    // Glow-worms.
    for worm in 0..150 {
        vault.set(random_below(worm, 5, WIDTH), random_below(worm, 6, 150), cycling(WATER, worm));
    }
    vault
}

fn far() -> Canvas {
    const SHORE: i32 = 306;
    /// Each waterfall's x and width.
    const FALLS: [(i32, i32); 3] = [(140, 22), (560, 34), (990, 16)];
    let mut far = Canvas::new(WIDTH, FAR_HEIGHT);

    // A column either side of each waterfall.
    for (x, width) in FALLS {
        far.stand(&column(170, SHORE, (FAR, 3), x), x - width, SHORE);
        far.stand(&column(130, SHORE, (FAR, 2), x + 1), x + width, SHORE);
    }

    // Stalagmites, the waterfalls and stalactites.
    spires(&mut far, Some(SHORE), 26, 84, (FAR, 3));
    for (x, width) in FALLS {
        far.stand(&waterfall(width, SHORE), x, SHORE);
    }
    spires(&mut far, None, 50, 140, (FAR, 1));

    // Crystals along the shore.
    for x in [40, 300, 420, 700, 850, 1160] {
        far.stand(&crystals(18 + random_below(x, 0, 16), FAR_TRIM), x, SHORE);
    }

    // The lake.
    sea::calm(&mut far, SHORE, 4.4, 1.4);
    sea::reflect(&mut far, SHORE, 40);
    far
}

fn near() -> Canvas {
    const SHORE: i32 = 376;
    let mut near = Canvas::new(WIDTH, NEAR_HEIGHT);

    // Two columns, and stalagmites.
    for x in [370, 1060] {
        near.stand(&column(170, SHORE, (NEAR, 3), x), x, SHORE);
    }
    for (x, height) in
        [(40, 120), (80, 70), (290, 64), (455, 90), (720, 140), (770, 80), (675, 54), (980, 70)]
    {
        near.stand(&spire(height * 2 / 3, height, 0.04, (NEAR, 3), x), x, SHORE);
    }

    // Creepers and stalactites hang from the roof.
    for strand in 0..22 {
        let creeper = creeper(110 + random_below(strand, 8, 100));
        near.stand(&creeper, strand * 58 + random_below(strand, 9, 50), creeper.height);
    }
    spires(&mut near, None, 36, 170, (NEAR, 2));

    // Crystals on low rocks.
    for (x, size) in [(110, 44), (410, 56), (745, 50), (1010, 36), (1130, 54)] {
        near.stand(&crystals(size, NEAR_TRIM), x, SHORE - 4);
        near.stand(&spire(80, 16, 0.3, (NEAR, 3), x), x, SHORE);
    }

    // The lake.
    sea::calm(&mut near, SHORE, 2.4, 0.8);
    sea::reflect(&mut near, SHORE, 40);
    sea::foam_line(&mut near, SHORE);
    near
}
