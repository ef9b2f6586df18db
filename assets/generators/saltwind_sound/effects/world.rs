//! Props, traps, weapons and the interface.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{blast, burst, grit, metal, scatter, thump, whoosh, wood};
use crate::tools::effects::sources::{crackle, noise, pluck, saw};

pub const RECIPES: &[Recipe] = &[
    ("bounce", -22.0, bounce),
    ("explosion", -9.0, explosion),
    ("fuse", -27.0, fuse),
    ("crate_break", -14.0, crate_break),
    ("crate_knock", -19.0, crate_knock),
    ("crumble", -19.0, crumble),
    ("peg", -24.0, peg),
    ("spikes", -20.0, spikes),
    ("spring", -18.0, spring),
    ("musket", -12.0, musket),
    ("iris_close", -22.0, iris_close),
    ("iris_open", -22.0, iris_open),
    ("click", -26.0, click),
];

fn bounce() -> Clip {
    mix([(0.0, 1.0, thump(0.11, 190.0)), (0.0, 0.6, metal(0.12, 520.0))])
}

fn explosion() -> Clip {
    mix([(0.0, 1.0, blast(0.95, 5000.0)), (0.0, 0.7, thump(0.5, 68.0)), (0.12, 0.3, grit(0.75, 2600.0))])
        .overdrive(2.0)
}

fn fuse() -> Clip {
    mix([
        (0.0, 0.6, noise(0.36).band_pass(&[5200.0], 2.0).tremolo(17.0, 0.35)),
        (0.0, 1.0, crackle(0.36, 140.0).band_pass(&[3200.0], 2.0)),
    ])
    .envelope(&[0.7, 1.0, 0.9, 0.9, 0.7, 0.0])
}

fn crate_break() -> Clip {
    mix([
        (0.0, 1.0, burst(0.14, 2200.0)),
        (0.0, 0.9, wood(0.18, 140.0)),
        (0.0, 0.7, grit(0.25, 3000.0)),
        (0.04, 0.6, scatter(0.28, 8, 290.0, |hertz| wood(0.08, hertz))),
    ])
    .overdrive(2.0)
}

fn crate_knock() -> Clip {
    mix([(0.0, 1.0, wood(0.16, 175.0)), (0.045, 0.3, wood(0.08, 260.0))])
}

fn crumble() -> Clip {
    mix([
        (0.0, 0.5, blast(0.45, 1100.0)),
        (0.0, 0.8, grit(0.48, 1700.0)),
        (0.0, 1.0, scatter(0.4, 10, 500.0, |hertz| burst(0.06, hertz))),
    ])
}

fn peg() -> Clip {
    mix([
        (0.0, 0.5, saw(0.1, &[60.0, 110.0]).band_pass(&[600.0, 900.0], 5.0).decay(0.5)),
        (0.08, 1.0, wood(0.1, 390.0)),
    ])
}

fn spikes() -> Clip {
    mix([
        (0.0, 0.8, whoosh(0.09, &[2500.0, 6000.0])),
        (0.0, 0.5, wood(0.06, 220.0)),
        (0.05, 1.0, metal(0.24, 1900.0)),
        (0.065, 0.6, metal(0.2, 2450.0)),
    ])
}

fn spring() -> Clip {
    let coil = saw(0.36, &[110.0, 250.0, 180.0, 310.0, 240.0, 350.0, 300.0, 380.0, 350.0, 400.0]);
    mix([(0.0, 0.6, pluck(0.15, 110.0)), (0.0, 1.0, coil.band_pass(&[450.0, 1500.0, 900.0], 3.0).decay(2.0))])
}

/// The flint strikes a moment before the charge fires.
fn musket() -> Clip {
    mix([
        (0.0, 0.4, metal(0.03, 2300.0)),
        (0.025, 1.0, burst(0.09, 3800.0)),
        (0.025, 0.8, blast(0.42, 4200.0)),
        (0.025, 0.6, thump(0.14, 120.0)),
    ])
    .overdrive(2.0)
}

fn iris_close() -> Clip {
    mix([(0.0, 1.0, whoosh(0.38, &[3200.0, 1300.0, 550.0, 250.0])), (0.3, 0.6, thump(0.12, 110.0))])
}

fn iris_open() -> Clip {
    mix([(0.0, 1.0, whoosh(0.38, &[300.0, 700.0, 1600.0, 3800.0])), (0.2, 0.3, pluck(0.2, 880.0))])
}

fn click() -> Clip {
    wood(0.05, 920.0)
}
