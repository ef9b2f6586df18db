//! Blows, and a sound for each skill's effect.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{
    bell, blast, bubble, burst, grit, metal, scatter, thump, whoosh, wood,
};
use crate::tools::effects::sources::{crackle, noise, pluck, run};

pub const RECIPES: &[Recipe] = &[
    ("swing", -22.0, || whoosh(0.2, &[600.0, 2400.0, 1200.0, 500.0])),
    ("miss", -24.0, || whoosh(0.28, &[2600.0, 1200.0, 400.0]).tremolo(18.0, 0.4)),
    ("slash", -15.0, slash),
    ("thrust", -16.0, || {
        mix([
            (0.0, 0.8, whoosh(0.1, &[1500.0, 5500.0])),
            (0.08, 1.0, thump(0.1, 190.0)),
            (0.08, 0.6, metal(0.3, 2900.0)),
        ])
    }),
    ("impact", -13.0, || {
        mix([(0.0, 1.0, thump(0.24, 95.0)), (0.0, 0.8, burst(0.09, 1300.0)), (0.0, 0.5, wood(0.1, 240.0))])
            .overdrive(2.2)
    }),
    ("wind", -17.0, || {
        mix([
            (0.0, 1.0, whoosh(0.8, &[300.0, 1100.0, 600.0, 1700.0, 500.0]).tremolo(9.0, 0.5)),
            (0.2, 0.2, grit(0.5, 4200.0)),
        ])
    }),
    ("wave", -15.0, wave),
    ("quake", -12.0, || {
        mix([
            (0.0, 1.0, thump(0.45, 60.0)),
            (0.0, 0.9, blast(0.9, 1300.0).tremolo(14.0, 0.5)),
            (0.12, 0.5, grit(0.7, 1400.0)),
        ])
        .overdrive(2.0)
    }),
    ("needles", -20.0, || {
        scatter(0.3, 5, 2600.0, |hertz| {
            mix([(0.0, 0.6, whoosh(0.05, &[6000.0, hertz])), (0.04, 1.0, metal(0.08, hertz))])
        })
    }),
    ("arrow", -17.0, || {
        mix([
            (0.0, 0.7, pluck(0.16, 130.0)),
            (0.02, 0.6, whoosh(0.14, &[4200.0, 2000.0])),
            (0.15, 1.0, wood(0.2, 210.0).tremolo(38.0, 0.7)),
        ])
    }),
    ("venom", -19.0, || {
        mix([(0.0, 0.5, whoosh(0.7, &[5200.0, 3600.0])), (0.03, 1.0, scatter(0.55, 13, 210.0, bubble))])
    }),
    ("heal", -19.0, || run(&[12, 16, 19, 21, 24, 28], 0.07, |hertz| bell(0.45, hertz)).echo(0.1, 0.3)),
    ("frost", -17.0, || {
        mix([
            (0.0, 0.6, whoosh(0.4, &[2000.0, 6500.0])),
            (0.0, 0.6, grit(0.35, 5000.0)),
            (0.22, 1.0, scatter(0.4, 11, 2100.0, |hertz| bell(0.16, hertz))),
        ])
    }),
    ("flame", -14.0, flame),
];

fn slash() -> Clip {
    let cut = |hertz| {
        mix([
            (0.0, 0.8, whoosh(0.1, &[1800.0, 5000.0, 2500.0])),
            (0.05, 1.0, burst(0.08, 3200.0)),
            (0.05, 0.6, metal(0.32, hertz)),
        ])
    };
    mix([(0.0, 1.0, cut(1900.0)), (0.05, 0.6, thump(0.1, 150.0)), (0.12, 0.8, cut(2350.0))]).overdrive(1.6)
}

fn wave() -> Clip {
    let surge =
        noise(0.85).low_pass(&[300.0, 1200.0, 4500.0, 2500.0, 900.0]).envelope(&[0.1, 0.7, 1.0, 0.4, 0.0]);
    mix([(0.0, 1.0, surge), (0.25, 0.6, thump(0.25, 80.0)), (0.3, 0.35, scatter(0.5, 12, 520.0, bubble))])
}

fn flame() -> Clip {
    let roar = noise(0.8)
        .low_pass(&[250.0, 1700.0, 800.0, 350.0])
        .overdrive(3.0)
        .envelope(&[0.2, 1.0, 0.7, 0.3, 0.0]);
    mix([
        (0.0, 1.0, roar),
        (0.0, 0.6, thump(0.2, 75.0)),
        (0.1, 0.6, crackle(0.7, 60.0).band_pass(&[2800.0], 2.0).decay(1.0)),
    ])
}
