//! Open water, calm and wild.

use super::WIDTH;
use crate::canvas::Canvas;
use crate::scenery::noise::{pick, wave};
use crate::scenery::paint::{cycling, shifted};
use crate::scenery::shape::rect;
use crate::scenery::theme::{SEA, WATER};

/// Fills all below the horizon with ripples that grow as they come nearer, between two shades.
pub fn calm(layer: &mut Canvas, horizon: i32, (far, near): (f64, f64)) {
    let depth = layer.height - horizon;
    layer.paint(rect(0, horizon, WIDTH, depth), |x, y| {
        let nearness = (f64::from(y - horizon) / f64::from(depth)).sqrt();
        let ripple = wave(x + pick(y, 1, WIDTH), WIDTH, 44 - (nearness * 24.0) as i32 + pick(y, 2, 9));
        SEA.shade((far + (near - far) * nearness + ripple * 0.36).round() as i32)
    });
    for glint in 0..depth * 3 {
        let (x, down) = (pick(glint, horizon, WIDTH), 3 + pick(horizon, glint, depth));
        for step in 0..3 + pick(glint, 3, 5 + down / 8) {
            layer.set((x + step) % WIDTH, horizon + down, cycling(WATER, glint + step / 3));
        }
    }
}

/// Mirrors whatever stands on the waterline in broken rows.
pub fn reflect(layer: &mut Canvas, waterline: i32, reach: i32) {
    for (x, down) in Canvas::new(WIDTH, reach).points() {
        let source = layer.get((x + pick(down, 5, 5) - 2).rem_euclid(WIDTH), waterline - 1 - down * 3 / 2);
        let fade = wave(x + pick(down, 7, 99), WIDTH, 70) + 1.0 > f64::from(down * 2) / f64::from(reach);
        let here = layer.get(x, waterline + down);
        if source != 0 && fade && here & !7 == SEA.0 {
            layer.set(x, waterline + down, shifted(here, if source & 7 > 4 { 1 } else { -1 }));
        }
    }
}

/// A rank of peaked waves with foam on their crests and in veins down their backs.
pub fn swell(layer: &mut Canvas, trough: i32, height: i32, crests: i32, shade: i32) {
    let size = f64::from(height);
    for x in 0..WIDTH {
        let at = x + pick(trough, 0, WIDTH);
        let leaning = at + (wave(at, WIDTH, crests) * size * 0.3 + wave(at, WIDTH, 3) * 26.0) as i32;
        let peak = 1.0 - wave(leaning, WIDTH * 2, crests).abs();
        let chop = wave(at, WIDTH, crests * 7) * size * 0.035 + wave(at, WIDTH, 2) * size * 0.15;
        let top = f64::from(trough) - peak * size * (0.85 + 0.25 * wave(at, WIDTH, 5)) + chop;
        let foam = (peak - 0.3) * size * (0.2 + 0.07 * wave(at, WIDTH, 150) + 0.06 * wave(at, WIDTH, 67));
        for y in top as i32..layer.height {
            let under = f64::from(y) - top;
            let vein =
                (under + wave(at + y * 3, WIDTH, crests * 5) * 2.5 + peak * 9.0).rem_euclid(size / 4.0 + 2.0);
            let body = shade + (peak * 1.2 + 0.5 - (under / size * 3.2).min(2.6)).round() as i32;
            let color = match under {
                _ if under < foam * 0.5 => SEA.shade(shade + 4),
                _ if under < foam => cycling(WATER, at / 5 + y / 2),
                ..1.0 => SEA.shade(shade + 2),
                _ => SEA.shade(body + i32::from(vein < 1.4 && wave(at - y * 5, WIDTH, crests * 3) > -0.2)),
            };
            layer.set(x, y, color);
        }
    }
}
