//! Menus, rewards and things that are opened or struck. The tuned ones are pentatonic on D.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bell, blast, bubble, burst, metal, scatter, thump, wood};
use crate::tools::effects::sources::{noise, pluck, resonator, run, saw, sine};

pub const RECIPES: &[Recipe] = &[
    ("cursor", -28.0, || wood(0.05, 1175.0)),
    ("confirm", -21.0, || run(&[7, 12], 0.055, |hertz| pluck(0.25, hertz))),
    ("cancel", -23.0, || run(&[2, -5], 0.06, |hertz| pluck(0.18, hertz))),
    ("item", -19.0, || run(&[12, 14, 19, 24], 0.06, zither)),
    ("coins", -21.0, || scatter(0.3, 8, 2300.0, |hertz| metal(0.14, hertz))),
    ("level_up", -16.0, level_up),
    ("victory", -14.0, victory),
    ("defeat", -17.0, defeat),
    ("rest", -20.0, rest),
    ("door", -21.0, || {
        mix([(0.0, 0.6, creak(0.3, 55.0)), (0.3, 1.0, wood(0.16, 130.0)), (0.36, 0.4, wood(0.06, 420.0))])
    }),
    ("chest", -19.0, || {
        mix([(0.0, 0.7, metal(0.08, 1500.0)), (0.06, 0.6, creak(0.2, 85.0)), (0.25, 1.0, wood(0.12, 190.0))])
    }),
    ("bell", -13.0, temple_bell),
    ("gate", -12.0, gate),
];

fn zither(hertz: f32) -> Clip {
    mix([(0.0, 1.0, pluck(0.6, hertz)), (0.0, 0.3, resonator(0.7, hertz, &[1.0, 2.0, 3.0]))])
}

/// It slides up into its note, and wavers once there.
fn flute(seconds: f32, hertz: f32) -> Clip {
    let pitch = [0.97, 1.0, 1.0, 1.0, 1.006, 0.994, 1.008, 0.992, 1.0].map(|bend| hertz * bend);
    let breath = noise(seconds).band_pass(&[hertz * 2.0], 6.0);
    mix([
        (0.0, 1.0, sine(seconds, &pitch)),
        (0.0, 0.25, sine(seconds, &pitch.map(|hertz| hertz * 2.0))),
        (0.0, 0.15, breath),
    ])
    .envelope(&[0.0, 1.0, 0.9, 0.9, 0.8, 0.5, 0.0])
}

fn gong(seconds: f32, hertz: f32) -> Clip {
    let modes = [1.0, 1.52, 2.03, 2.61, 3.3, 4.17, 5.4];
    mix(modes.map(|ratio| {
        (
            0.0,
            1.0 / ratio,
            sine(seconds, &[1.05, 1.0, 0.98, 0.97].map(|sag| hertz * ratio * sag)).decay(2.0 + ratio),
        )
    }))
}

fn creak(seconds: f32, hertz: f32) -> Clip {
    saw(seconds, &[hertz, hertz * 1.7, hertz * 1.3])
        .band_pass(&[hertz * 11.0, hertz * 16.0], 10.0)
        .envelope(&[0.2, 1.0, 0.7, 0.0])
}

fn level_up() -> Clip {
    mix([
        (0.0, 1.0, run(&[0, 2, 4, 7, 9, 12, 14, 16, 19], 0.045, zither)),
        (0.42, 0.8, run(&[24, 31], 0.09, |hertz| bell(0.8, hertz))),
    ])
}

fn victory() -> Clip {
    mix([
        (0.0, 0.8, run(&[7, 9, 12, 14, 16, 14], 0.13, zither)),
        (0.0, 0.7, thump(0.25, 90.0)),
        (0.39, 0.6, thump(0.25, 90.0)),
        (0.78, 0.6, gong(1.3, 146.8)),
        (0.78, 1.0, run(&[0, 7, 12, 19], 0.02, zither)),
        (0.78, 0.5, flute(1.0, 880.0)),
    ])
}

fn defeat() -> Clip {
    mix([
        (0.0, 0.8, run(&[9, 7, 4, 2], 0.28, zither)),
        (1.1, 0.7, flute(1.0, 246.9)),
        (1.1, 0.8, gong(1.3, 123.5)),
    ])
}

fn rest() -> Clip {
    mix([
        (0.0, 0.7, run(&[-12, -5, 0, 4], 0.2, zither)),
        (0.2, 1.0, run(&[16, 14, 9], 0.33, |hertz| flute(0.4, hertz))),
        (1.2, 0.9, flute(0.8, 587.3)),
    ])
    .echo(0.13, 0.25)
}

/// Pairs of modes a little apart beat against each other, as in cast bronze.
fn temple_bell() -> Clip {
    mix([
        (0.0, 1.0, resonator(3.4, 110.0, &[1.0, 1.014, 2.0, 2.02, 2.76, 4.07, 5.43, 6.8, 8.9])),
        (0.0, 0.4, wood(0.12, 160.0)),
    ])
}

fn gate() -> Clip {
    let flood = noise(2.4)
        .low_pass(&[300.0, 1800.0, 3200.0, 2400.0, 1200.0])
        .envelope(&[0.0, 0.9, 1.0, 0.8, 0.4, 0.0]);
    mix([
        (0.0, 0.6, creak(0.8, 26.0)),
        (0.0, 0.5, scatter(0.7, 7, 170.0, |hertz| wood(0.1, hertz))),
        (0.7, 1.0, thump(0.5, 58.0)),
        (0.7, 0.7, blast(0.7, 1500.0)),
        (0.7, 0.4, burst(0.2, 1200.0)),
        (0.7, 0.9, flood),
        (1.1, 0.2, scatter(1.6, 26, 420.0, bubble)),
    ])
}
