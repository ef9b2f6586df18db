//! The looping backgrounds.

use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::bubble;
use crate::tools::effects::sources::{crackle, noise};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "waves", loudness_db: -27.0, make: waves },
    Effect { name: "rain", loudness_db: -30.0, make: rain },
    Effect { name: "drips", loudness_db: -30.0, make: drips },
    Effect { name: "wind", loudness_db: -28.0, make: wind },
];

/// Shaped noise that outlasts a loop of `seconds`, its ends faded to overlap at constant power.
fn looping_noise(seconds: f32, shape: impl Fn(Clip) -> Clip) -> Clip {
    const OVERLAP: f32 = 0.4;
    let length = seconds + OVERLAP;
    shape(noise(length))
        .map(|sample, progress| sample * (progress.min(1.0 - progress) * length / OVERLAP).min(1.0).sqrt())
}

fn waves() -> Clip {
    let swell = noise(4.2)
        .low_pass(&[250.0, 500.0, 1700.0, 1000.0, 500.0, 250.0])
        .envelope(&[0.0, 0.6, 1.0, 0.6, 0.3, 0.0]);
    let foam = noise(3.0).band_pass(&[2200.0, 3600.0, 4600.0], 0.9).envelope(&[0.0, 1.0, 0.55, 0.25, 0.0]);
    mix([
        swell.with_peak(1.0),
        foam.with_peak(0.3).after(1.3),
        looping_noise(3.6, |hiss| hiss.low_pass(&[260.0])).with_peak(0.35),
    ])
    .wrap(3.6)
}

fn rain() -> Clip {
    let drops = |per_second, hertz| crackle(3.0, per_second).band_pass(&[hertz], 5.0);
    mix([
        looping_noise(3.0, |hiss| hiss.band_pass(&[3000.0], 0.6)).with_peak(0.8),
        looping_noise(3.0, |hiss| hiss.low_pass(&[400.0])).with_peak(0.3),
        drops(150.0, 3900.0).with_peak(1.0),
        drops(40.0, 1700.0).with_peak(0.8),
    ])
    .wrap(3.0)
}

fn drips() -> Clip {
    // The start, peak and pitch of each drop.
    let drops = [
        (0.05, 1.0, 980.0),
        (0.82, 0.45, 1450.0),
        (1.5, 0.8, 760.0),
        (1.76, 0.3, 1720.0),
        (2.55, 0.55, 1180.0),
    ];
    let dripping = mix(drops.map(|(start, peak, hertz)| bubble(hertz).with_peak(peak).after(start)))
        .echo(0.037, 0.35)
        .echo(0.19, 0.35);
    mix([dripping.with_peak(1.0), looping_noise(3.2, |hiss| hiss.band_pass(&[170.0], 3.0)).with_peak(0.1)])
        .wrap(3.2)
}

fn wind() -> Clip {
    let gust = |hertz: &[f32], resonance| {
        looping_noise(3.4, |hiss| {
            hiss.band_pass(hertz, resonance).low_pass(&[2500.0]).envelope(&[0.6, 0.8, 1.0, 0.65, 0.8, 0.6])
        })
    };
    mix([
        gust(&[300.0, 420.0, 600.0, 380.0, 450.0, 300.0], 2.5).with_peak(1.0),
        gust(&[640.0, 780.0, 1020.0, 860.0, 700.0, 640.0], 22.0).with_peak(0.55).after(0.3),
    ])
    .wrap(3.4)
}
