//! Open water, calm and wild.

use super::WIDTH;
use crate::scenery::drawing::cycling;
use crate::scenery::theme::{SEA, WATER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, random_fraction, wave};
use crate::tools::paint::{dither, shift_shade};
use crate::tools::shape::{disc, rect, stroke};

/// Fills all below the horizon with ripples that grow as they come nearer, between two shades.
pub fn calm(layer: &mut Canvas, horizon: i32, far_shade: f64, near_shade: f64) {
    let depth = layer.height - horizon;
    layer.paint(rect(0, horizon, WIDTH, depth), |x, y| {
        let nearness = (f64::from(y - horizon) / f64::from(depth)).sqrt();
        let ripple =
            wave(x + random_below(y, 1, WIDTH), WIDTH, 24 - (nearness * 10.0) as i32 + random_below(y, 2, 9));
        SEA.shade((far_shade + (near_shade - far_shade) * nearness + ripple * (0.2 + 0.2 * nearness)).round()
            as i32)
    });

    // Glints, which the palette's rotation animates.
    for glint in 0..depth * 3 {
        let x = random_below(glint, horizon, WIDTH);
        let down = 3 + random_below(horizon, glint, depth);
        for step in 0..3 + random_below(glint, 3, 5 + down / 8) {
            layer.set((x + step) % WIDTH, horizon + down, cycling(WATER, glint + step / 3));
        }
    }
}

/// Mirrors whatever stands on the waterline in broken rows.
pub fn reflect(layer: &mut Canvas, waterline: i32, reach: i32) {
    for (x, down) in Canvas::new(WIDTH, reach).points() {
        let source =
            layer.get((x + random_below(down, 5, 5) - 2).rem_euclid(WIDTH), waterline - 1 - down * 3 / 2);
        let fade =
            wave(x + random_below(down, 7, 99), WIDTH, 70) + 1.0 > f64::from(down * 2) / f64::from(reach);
        let here = layer.get(x, waterline + down);
        if source != 0 && fade && here & !7 == SEA.0 {
            layer.set(x, waterline + down, shift_shade(here, if source & 7 > 4 { 1 } else { -1 }));
        }
    }
}

/// Lapping foam wherever something meets the waterline.
pub fn foam_line(layer: &mut Canvas, waterline: i32) {
    for x in 0..WIDTH {
        if layer.get(x, waterline - 2) != 0 && wave(x, WIDTH, 90) + wave(x, WIDTH, 37) > -0.7 {
            layer.set(x, waterline, SEA.shade(6));
            layer.set(x, waterline + 1, cycling(WATER, x / 4));
        }
    }
}

/// A rank of rollers, with long backs veined by foam and crests that break to the left.
pub fn swell(layer: &mut Canvas, trough: i32, height: i32, crests: i32, shade: i32) {
    let length = WIDTH / crests;
    for roller in 0..crests {
        let seed = trough + roller * 17;
        let wave = breaker(length * 2, height * (70 + random_below(seed, 0, 40)) / 100, shade, seed);
        layer.stand(&wave, roller * length + random_below(seed, 1, length / 3) + trough % length, trough);
    }

    // Choppy water below the rollers.
    layer.paint(rect(0, trough, WIDTH, layer.height), |x, y| {
        let chop = y - (wave(x, WIDTH * 2, 40).abs() * 4.0 + wave(x, WIDTH, 7) * 3.0) as i32;
        let is_crest = chop % 9 < 2 && wave(x + chop / 9 * 47, WIDTH, 11) > 0.0;
        SEA.shade(if is_crest { shade } else { shade - 1 })
    });
}

/// One roller.
fn breaker(width: i32, height: i32, shade: i32, seed: i32) -> Canvas {
    let mut water = Canvas::new(width, height + 6);
    let size = f64::from(height);
    let crest = f64::from(width) * 0.4;
    let surface = |x: f64| {
        let face = (crest - x) / size;
        let back = (x - crest) / size;
        6.0 + size * (1.0 - if x < crest { (-face * 1.7).exp() } else { (-back.powf(1.5) * 0.42).exp() })
    };

    // The curling lip.
    let lip = stroke(&[0.3, 0.2, 0.36, -0.1, 0.14, 0.3, -0.42, 0.22, 0.2, -0.56, 0.42, 0.04]);
    water.flat(lip.scaled(size).moved(crest, 6), SEA, shade + 2);

    // The body, lighter near its surface.
    for (x, y) in water.points() {
        let under = f64::from(y) - surface(x.into());
        let vein = (under + wave(x + y * 2, 37, 1) * 1.2) % 7.0 < 1.0 && wave(x - y * 9, 61, 1) > 0.0;
        let light = 2.8 * (1.0 - f64::from(y) / size).max(0.0) + (1.0 - under / size * 4.0).max(0.0);
        if under >= 0.0 {
            let base = if vein || under < 1.0 { shade } else { shade - 1 };
            water.set(x, y, SEA.shade(base + dither(light, 0.4, x, y)));
        }
    }

    // Foam along the crest.
    for fleck in 0..height * 2 {
        let back = random_fraction(fleck, seed).powi(2) * 1.9 - 0.6;
        let x = crest + back * size;
        let y = if back < 0.0 { 6.0 + back * back * size } else { surface(x) };
        let foam = disc(
            x,
            y + random_fraction(seed, fleck) * size * 0.14,
            0.5 + size * 0.05 * (1.0 - back.abs() * 0.55),
        );
        water.flat(foam.moved(0, 1), SEA, shade + 3);
        water.paint(
            foam,
            |_, _| if fleck % 4 == 0 { cycling(WATER, fleck / 4) } else { SEA.shade(shade + 4) },
        );
    }
    water
}
