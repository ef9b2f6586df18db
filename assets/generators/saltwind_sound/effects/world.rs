//! Props, traps, weapons and the interface.

use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{blast, burst, grit, metal, scatter, thump, whoosh, wood};
use crate::tools::effects::sources::{crackle, noise, pluck, saw};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "bounce", loudness_db: -22.0, make: bounce },
    Effect { name: "explosion", loudness_db: -9.0, make: explosion },
    Effect { name: "fuse", loudness_db: -27.0, make: fuse },
    Effect { name: "crate_break", loudness_db: -14.0, make: crate_break },
    Effect { name: "crate_knock", loudness_db: -19.0, make: crate_knock },
    Effect { name: "crumble", loudness_db: -19.0, make: crumble },
    Effect { name: "peg", loudness_db: -24.0, make: peg },
    Effect { name: "spikes", loudness_db: -20.0, make: spikes },
    Effect { name: "spring", loudness_db: -18.0, make: spring },
    Effect { name: "musket", loudness_db: -12.0, make: musket },
    Effect { name: "iris_close", loudness_db: -22.0, make: iris_close },
    Effect { name: "iris_open", loudness_db: -22.0, make: iris_open },
    Effect { name: "click", loudness_db: -26.0, make: click },
];

fn bounce() -> Clip {
    mix([thump(0.11, 190.0).with_peak(1.0), metal(0.12, 520.0).with_peak(0.6)])
}

fn explosion() -> Clip {
    mix([
        blast(0.95, 5000.0).with_peak(1.0),
        thump(0.5, 68.0).with_peak(0.7),
        grit(0.75, 2600.0).with_peak(0.3).after(0.12),
    ])
    .overdrive(2.0)
}

fn fuse() -> Clip {
    mix([
        noise(0.36).band_pass(&[5200.0], 2.0).tremolo(17.0, 0.35).with_peak(0.6),
        crackle(0.36, 140.0).band_pass(&[3200.0], 2.0).with_peak(1.0),
    ])
    .envelope(&[0.7, 1.0, 0.9, 0.9, 0.7, 0.0])
}

fn crate_break() -> Clip {
    mix([
        burst(0.14, 2200.0).with_peak(1.0),
        wood(0.18, 140.0).with_peak(0.9),
        grit(0.25, 3000.0).with_peak(0.7),
        scatter(0.28, 8, 290.0, |hertz| wood(0.08, hertz)).with_peak(0.6).after(0.04),
    ])
    .overdrive(2.0)
}

fn crate_knock() -> Clip {
    mix([wood(0.16, 175.0).with_peak(1.0), wood(0.08, 260.0).with_peak(0.3).after(0.045)])
}

fn crumble() -> Clip {
    mix([
        blast(0.45, 1100.0).with_peak(0.5),
        grit(0.48, 1700.0).with_peak(0.8),
        scatter(0.4, 10, 500.0, |hertz| burst(0.06, hertz)).with_peak(1.0),
    ])
}

fn peg() -> Clip {
    mix([
        saw(0.1, &[60.0, 110.0]).band_pass(&[600.0, 900.0], 5.0).decay(0.5).with_peak(0.5),
        wood(0.1, 390.0).with_peak(1.0).after(0.08),
    ])
}

fn spikes() -> Clip {
    mix([
        whoosh(0.09, &[2500.0, 6000.0]).with_peak(0.8),
        wood(0.06, 220.0).with_peak(0.5),
        metal(0.24, 1900.0).with_peak(1.0).after(0.05),
        metal(0.2, 2450.0).with_peak(0.6).after(0.065),
    ])
}

fn spring() -> Clip {
    let coil = saw(0.36, &[110.0, 250.0, 180.0, 310.0, 240.0, 350.0, 300.0, 380.0, 350.0, 400.0]);
    mix([
        pluck(0.15, 110.0).with_peak(0.6),
        coil.band_pass(&[450.0, 1500.0, 900.0], 3.0).decay(2.0).with_peak(1.0),
    ])
}

/// The flint strikes a moment before the charge fires.
fn musket() -> Clip {
    mix([
        metal(0.03, 2300.0).with_peak(0.4),
        burst(0.09, 3800.0).with_peak(1.0).after(0.025),
        blast(0.42, 4200.0).with_peak(0.8).after(0.025),
        thump(0.14, 120.0).with_peak(0.6).after(0.025),
    ])
    .overdrive(2.0)
}

fn iris_close() -> Clip {
    mix([
        whoosh(0.38, &[3200.0, 1300.0, 550.0, 250.0]).with_peak(1.0),
        thump(0.12, 110.0).with_peak(0.6).after(0.3),
    ])
}

fn iris_open() -> Clip {
    mix([
        whoosh(0.38, &[300.0, 700.0, 1600.0, 3800.0]).with_peak(1.0),
        pluck(0.2, 880.0).with_peak(0.3).after(0.2),
    ])
}

fn click() -> Clip {
    wood(0.05, 920.0)
}
