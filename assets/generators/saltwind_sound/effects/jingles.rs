//! Rewards and fanfares, all in D like the Saltwind theme.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bell, brass, burst, metal, scatter, thump, wood};
use crate::tools::effects::sources::{pitch, pluck, run};

pub const RECIPES: &[Recipe] = &[
    ("coin", -21.0, coin),
    ("gem", -19.0, gem),
    ("chest", -17.0, chest),
    ("health", -19.0, health),
    ("life", -16.0, life),
    ("ammo", -20.0, ammo),
    ("checkpoint", -17.0, checkpoint),
    ("exit", -13.0, exit),
    ("secret", -19.0, secret),
    ("confirm", -20.0, confirm),
];

fn coin() -> Clip {
    mix([
        (0.0, 0.6, metal(0.08, 2700.0)),
        (0.035, 1.0, bell(0.24, pitch(36))),
        (0.035, 0.5, bell(0.2, pitch(31))),
    ])
}

fn gem() -> Clip {
    run(&[24, 31, 28, 38], 0.04, |hertz| bell(0.28, hertz))
}

fn chest() -> Clip {
    mix([
        (0.0, 1.0, wood(0.14, 190.0)),
        (0.06, 0.8, run(&[0, 7, 12, 16, 19], 0.04, |hertz| pluck(0.34, hertz))),
        (0.16, 0.5, scatter(0.32, 9, 2200.0, |hertz| metal(0.12, hertz))),
    ])
}

fn health() -> Clip {
    run(&[7, 12, 16], 0.07, |hertz| mix([(0.0, 1.0, pluck(0.26, hertz)), (0.0, 0.6, bell(0.26, hertz))]))
}

fn life() -> Clip {
    run(&[12, 19, 17, 19, 24, 28], 0.07, |hertz| {
        mix([(0.0, 1.0, bell(0.38, hertz)), (0.0, 0.5, brass(0.12, hertz / 2.0))])
    })
}

fn ammo() -> Clip {
    mix([(0.0, 1.0, wood(0.07, 420.0)), (0.0, 0.5, metal(0.08, 1500.0)), (0.07, 0.9, metal(0.15, pitch(19)))])
}

/// Two strokes of a ship's bell.
fn checkpoint() -> Clip {
    run(&[19, 19], 0.17, |hertz| mix([(0.0, 1.0, bell(0.5, hertz)), (0.0, 0.4, metal(0.3, hertz * 2.0))]))
}

/// The opening of the theme, closing in the major.
fn exit() -> Clip {
    let call =
        [(0.0, 0.26, 0), (0.28, 0.1, 7), (0.39, 0.18, 7), (0.58, 0.1, 5), (0.68, 0.1, 7), (0.79, 0.25, 10)];
    let trumpet = mix(call.map(|(start, seconds, note)| (start, 1.0, brass(seconds, pitch(note)))));
    let chord = |notes: &[i8], seconds| run(notes, 0.006, |hertz| brass(seconds, hertz));
    mix([
        (0.0, 0.8, trumpet),
        (0.0, 0.5, chord(&[-12, -5], 0.55)),
        (0.58, 0.6, chord(&[-14, -2, 2], 0.45)),
        (1.05, 1.2, chord(&[12, 7, 4, -5, -12], 0.8)),
        (0.0, 0.5, thump(0.25, 98.0)),
        (1.05, 0.6, thump(0.4, 98.0)),
        (1.05, 0.3, burst(0.8, 7000.0)),
        (1.1, 0.3, run(&[24, 28, 31, 36], 0.08, |hertz| bell(0.5, hertz))),
    ])
    .echo(0.07, 0.25)
}

fn secret() -> Clip {
    run(&[12, 18, 19, 23, 26, 30], 0.06, |hertz| bell(0.3, hertz)).echo(0.09, 0.3)
}

fn confirm() -> Clip {
    run(&[7, 12], 0.06, |hertz| mix([(0.0, 1.0, pluck(0.18, hertz)), (0.0, 0.4, bell(0.18, hertz * 2.0))]))
}
