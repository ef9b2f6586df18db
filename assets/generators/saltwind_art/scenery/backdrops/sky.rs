//! Gradients and clouds.

use super::{SKY_HEIGHT, WIDTH};
use crate::scenery::theme::{CLOUD, SKY};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, random_fraction};
use crate::tools::paint::{dither, picture};
use crate::tools::shape::{disc, oval, pixel_centre, rect, union};

/// Bands from the zenith to the horizon, which bend into a halo around a light at x, y.
pub fn gradient(horizon: i32, (light_x, light_y): (i32, i32), halo: f64) -> Canvas {
    picture(WIDTH, SKY_HEIGHT, |x, y| {
        let across = (x - light_x + WIDTH / 2).rem_euclid(WIDTH) - WIDTH / 2;
        let nearness = (1.0 - pixel_centre(across, y - light_y).length() / 190.0).max(0.0);
        let level = (f64::from(y) / f64::from(horizon)).powf(1.25) * 15.0 + halo * nearness.powi(3);
        SKY.0 + dither(level, 0.55, x, y).clamp(0, 15) as u8
    })
}

/// A heap of billows on a trailing base, whose brightest shade is `brightest`.
pub fn cumulus(width: i32, height: i32, brightest: i32, seed: i32) -> Canvas {
    let mut cloud = Canvas::new(width + 80, height + 24);
    let span = f64::from(width);
    let rise = f64::from(height);
    let base = f64::from(cloud.height - 8);

    // Tiers of billows, from the top down.
    let tiers = (height / 26).max(2);
    for tier in 0..tiers {
        let low = f64::from(tier) / f64::from(tiers - 1);
        let count = 1 + (span / rise * 0.6 + low * span / 52.0) as i32;
        for billow in (0..count).rev() {
            let key = seed * 997 + tier * 31 + billow;
            let across = (f64::from(billow) + 0.2 + 0.6 * random_fraction(key, 0)) / f64::from(count) - 0.5;
            let radius =
                (rise * 0.46).min(38.0) * (0.75 + 0.4 * random_fraction(key, 1)) * (1.0 - across.abs() * 0.8);
            let x = 40.0 + span * (0.5 + across * (0.3 + 0.62 * low));
            let y = base - (rise - radius) * (1.0 - low) * (1.0 - across.abs() * 0.7) - radius * 0.35 * low;
            let light =
                f64::from(brightest) + 0.3 - (low * 0.9 + across * 1.6).max(0.0) * (rise / 110.0).min(1.0);
            draw_billow(&mut cloud, (x, y), radius, key, light.round() as i32);
        }
    }

    // A flat base with wisps along it.
    cloud.erase(rect(0, base, cloud.width, 8));
    for wisp in 0..width / 14 {
        let x = 40 + width / 6 + random_below(wisp, seed, width * 2 / 3);
        let trail =
            oval(x, base + f64::from(random_below(seed, wisp, 3 + height / 16) - 3), width / 7 + 6, 2);
        let shade = brightest * 3 / 7;
        let is_sunward = x < cloud.width / 2;
        cloud.flat(trail, CLOUD, if is_sunward { shade + 1 } else { shade });
    }
    cloud
}

/// Each darker band is the scalloped outline again, moved away from the sun.
pub fn draw_billow(cloud: &mut Canvas, (x, y): (f64, f64), radius: f64, key: i32, light: i32) {
    let puffs = (0..11).map(|puff| {
        let angle = (f64::from(puff) + random_fraction(key, puff + 2) * 0.7) * 0.571;
        let size = radius * (0.24 + 0.22 * random_fraction(key, puff + 20));
        disc(x + angle.cos() * radius * 1.05, y + angle.sin() * radius * 0.66, size)
    });
    let body = union(puffs) + oval(x, y, radius * 1.15, radius * 0.8);
    cloud.flat(body.clone(), CLOUD, light);
    for (band, depth) in (1..).zip([0.32, 0.68, 1.05]) {
        cloud.flat(body.clone() & body.moved(radius * depth * 0.55, radius * depth), CLOUD, light - band);
    }
}

/// A long, low bank of cloud that thins to points.
pub fn streak(width: i32, shade: i32, seed: i32) -> Canvas {
    let mut cloud = Canvas::new(width * 2, 24);
    for (x, y, half) in [(width * 5 / 4, 11, width / 3), (width, 19, width * 3 / 5)] {
        let humps = (-3..=3).map(|hump: i32| {
            let rise = 4 - hump.abs() + random_below(hump, seed + y, 3);
            oval(x + hump * half / 5, y - 1, half / 5 + 2, rise)
        });
        let bank = (union(humps) + oval(x, y, half, 1.6)) & rect(0, 0, cloud.width, y + 1);
        cloud.flat(bank.clone(), CLOUD, shade + 1);
        cloud.flat(bank.clone() & bank.moved(3, 2), CLOUD, shade);
        cloud.flat(oval(x + 5, y + 1, half * 2 / 3, 1), CLOUD, shade - 1);
    }
    cloud
}
