//! The otter: his feet, his sword and his voice.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bubble, burst, grit, metal, scatter, thump, voice, whoosh, wood};
use crate::tools::effects::sources::{noise, pluck, saw, sine};

pub const RECIPES: &[Recipe] = &[
    ("step", -30.0, step),
    ("jump", -21.0, jump),
    ("land", -23.0, land),
    ("swish", -20.0, swish),
    ("hit", -14.0, hit),
    ("hurt", -15.0, hurt),
    ("die", -14.0, die),
    ("climb", -30.0, climb),
    ("swim", -28.0, swim),
    ("splash", -17.0, splash),
    ("rope", -23.0, rope),
    ("throw", -22.0, throw),
];

fn step() -> Clip {
    mix([(0.0, 1.0, wood(0.07, 170.0).low_pass(&[1500.0])), (0.012, 0.35, burst(0.05, 1800.0))])
}

fn jump() -> Clip {
    mix([
        (0.0, 1.0, voice(0.13, &[270.0, 370.0, 520.0], &[520.0, 760.0, 600.0], &[1200.0, 1500.0])),
        (0.0, 0.5, whoosh(0.17, &[500.0, 2200.0])),
    ])
}

fn land() -> Clip {
    mix([(0.0, 1.0, thump(0.12, 105.0)), (0.0, 0.6, burst(0.08, 800.0)), (0.02, 0.3, grit(0.1, 2400.0))])
}

fn swish() -> Clip {
    mix([(0.0, 1.0, whoosh(0.17, &[1100.0, 3600.0, 1700.0, 700.0])), (0.04, 0.1, metal(0.16, 3100.0))])
}

fn hit() -> Clip {
    mix([(0.0, 1.0, thump(0.13, 160.0)), (0.0, 1.0, burst(0.08, 2800.0)), (0.0, 0.5, metal(0.22, 1250.0))])
        .overdrive(2.0)
}

fn hurt() -> Clip {
    mix([
        (0.0, 0.7, thump(0.09, 150.0)),
        (
            0.01,
            1.0,
            voice(0.25, &[480.0, 680.0, 520.0, 340.0], &[950.0, 900.0, 500.0], &[1800.0, 1400.0, 950.0]),
        ),
    ])
}

fn die() -> Clip {
    let cry =
        voice(0.55, &[520.0, 700.0, 600.0, 470.0, 340.0, 210.0], &[1000.0, 800.0, 400.0], &[1700.0, 800.0]);
    mix([
        (0.0, 0.6, burst(0.08, 1800.0)),
        (0.0, 1.0, cry.tremolo(13.0, 0.45)),
        (0.48, 0.7, pluck(0.3, 146.8)),
        (0.48, 0.5, thump(0.18, 90.0)),
    ])
}

fn climb() -> Clip {
    mix([(0.0, 1.0, wood(0.07, 310.0)), (0.01, 0.5, whoosh(0.09, &[900.0, 1500.0]))])
}

fn swim() -> Clip {
    mix([(0.0, 1.0, whoosh(0.27, &[350.0, 950.0, 450.0])), (0.04, 0.6, scatter(0.18, 4, 380.0, bubble))])
}

fn splash() -> Clip {
    let spray = noise(0.48).band_pass(&[1300.0, 3200.0, 2400.0], 0.9).decay(3.0);
    mix([
        (0.0, 0.6, sine(0.1, &[260.0, 120.0, 320.0]).decay(2.0)),
        (0.0, 1.0, spray),
        (0.05, 0.45, scatter(0.38, 13, 600.0, bubble)),
    ])
}

/// A slow sawtooth stands for fibres that stick and slip.
fn rope() -> Clip {
    let creak =
        saw(0.23, &[48.0, 95.0, 70.0]).band_pass(&[800.0, 1250.0], 12.0).envelope(&[0.3, 1.0, 0.7, 0.0]);
    mix([(0.0, 0.6, pluck(0.15, 98.0)), (0.01, 1.0, creak)])
}

fn throw() -> Clip {
    whoosh(0.21, &[500.0, 1600.0, 1100.0, 600.0]).tremolo(22.0, 0.55)
}
