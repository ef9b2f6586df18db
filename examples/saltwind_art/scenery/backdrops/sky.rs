//! Gradients and clouds.

use super::{SKY_HEIGHT, WIDTH};
use crate::canvas::Canvas;
use crate::scenery::noise::{chance, pick};
use crate::scenery::paint::{dither, picture};
use crate::scenery::shape::{disc, oval, pixel_centre, union};
use crate::scenery::theme::{CLOUD, SKY};

/// Bands from the zenith to the horizon, which bend into a halo around a light at x, y.
pub fn gradient(horizon: i32, light: (i32, i32), halo: f64) -> Canvas {
    picture(WIDTH, SKY_HEIGHT, |x, y| {
        let across = (x - light.0 + WIDTH / 2).rem_euclid(WIDTH) - WIDTH / 2;
        let nearness = (1.0 - pixel_centre(across, y - light.1).length() / 190.0).max(0.0);
        let level = (f64::from(y) / f64::from(horizon)).powf(1.25) * 15.0 + halo * nearness.powi(3);
        SKY.0 + dither(level, 0.55, x, y).clamp(0, 15) as u8
    })
}

/// A heap of billows on a flat base, whose brightest shade is `brightest`.
pub fn cumulus(width: i32, height: i32, brightest: i32, seed: i32) -> Canvas {
    let mut cloud = Canvas::new(width + 80, height + 24);
    let (span, rise, base) = (f64::from(width), f64::from(height), f64::from(cloud.height));
    let tiers = (height / 22).max(2);
    for tier in 0..tiers {
        let low = f64::from(tier) / f64::from(tiers - 1);
        let count = 1 + (span / rise * 0.8 + low * span / 48.0) as i32;
        for billow in 0..count {
            let key = seed * 997 + tier * 31 + billow;
            let across = (f64::from(billow) + chance(key, 0)) / f64::from(count) - 0.5;
            let radius = (rise * 0.42).min(34.0) * (0.75 + 0.4 * chance(key, 1)) * (1.0 - across.abs() * 0.9);
            let x = 40.0 + span * (0.5 + across * (0.3 + 0.68 * low));
            let y = base - (rise - radius) * (1.0 - low) * (1.0 - across.abs() * 0.7) - radius * 0.25 * low;
            let light = |y: i32| f64::from(brightest) + 0.9 - 2.6 * (f64::from(y) / base).powi(3) - across;
            draw_billow(&mut cloud, (x, y), radius, key, light);
        }
    }
    let ragged =
        |x: i32, y| cloud.height - y > (x - cloud.width / 2).abs() * 8 / width + pick(x / 23, seed, 2);
    picture(cloud.width, cloud.height, |x, y| if ragged(x, y) { cloud.get(x, y) } else { 0 })
}

/// Each darker band is the scalloped outline again, moved away from the sun.
fn draw_billow(cloud: &mut Canvas, (x, y): (f64, f64), radius: f64, key: i32, light: impl Fn(i32) -> f64) {
    let puffs = (0..11).map(|puff| {
        let angle = (f64::from(puff) + chance(key, puff + 2) * 0.7) * 0.571;
        let size = radius * (0.24 + 0.22 * chance(key, puff + 20));
        disc(x + angle.cos() * radius * 1.05, y + angle.sin() * radius * 0.66, size)
    });
    let body = union(puffs) + oval(x, y, radius * 1.15, radius * 0.8);
    let shadows = [0.3, 0.62, 1.0].map(|depth| body.moved(radius * depth * 0.55, radius * depth));
    cloud.paint(body, |x, y| {
        let depth =
            shadows.iter().rposition(|shadow| shadow.covers(x, y)).map_or(0.0, |band| band as f64 + 1.0);
        CLOUD.shade(dither(light(y) - depth * 0.9 - 0.5, 0.25, x, y))
    });
}

/// A long, thin, layered cloud, lit from beneath.
pub fn streak(width: i32, shade: i32, seed: i32) -> Canvas {
    let mut cloud = Canvas::new(width * 2, 24);
    let strands = union((0..5).map(|strand| {
        let x = width * 3 / 4 + pick(strand, seed, width / 2);
        oval(x, 6 + strand * 3, width / 6 + pick(seed, strand, width / 3), 2.2)
    }));
    cloud.flat(strands.moved(-2, 1), CLOUD, shade + 1);
    cloud.flat(strands, CLOUD, shade);
    cloud
}
