//! Rewards and fanfares, all in D like the Saltwind theme.

use super::instruments::brass;
use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bell, burst, metal, scatter, thump, wood};
use crate::tools::effects::sources::{pitch, pluck, run};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "coin", loudness_db: -21.0, make: coin },
    Effect { name: "gem", loudness_db: -19.0, make: gem },
    Effect { name: "chest", loudness_db: -17.0, make: chest },
    Effect { name: "health", loudness_db: -19.0, make: health },
    Effect { name: "life", loudness_db: -16.0, make: life },
    Effect { name: "ammo", loudness_db: -20.0, make: ammo },
    Effect { name: "checkpoint", loudness_db: -17.0, make: checkpoint },
    Effect { name: "exit", loudness_db: -13.0, make: exit },
    Effect { name: "secret", loudness_db: -19.0, make: secret },
    Effect { name: "confirm", loudness_db: -20.0, make: confirm },
];

fn coin() -> Clip {
    mix([
        metal(0.08, 2700.0).with_peak(0.6),
        bell(0.24, pitch(36)).with_peak(1.0).after(0.035),
        bell(0.2, pitch(31)).with_peak(0.5).after(0.035),
    ])
}

fn gem() -> Clip {
    run(&[24, 31, 28, 38], 0.04, |hertz| bell(0.28, hertz))
}

fn chest() -> Clip {
    mix([
        wood(0.14, 190.0).with_peak(1.0),
        run(&[0, 7, 12, 16, 19], 0.04, |hertz| pluck(0.34, hertz)).with_peak(0.8).after(0.06),
        scatter(0.32, 9, 2200.0, |hertz| metal(0.12, hertz)).with_peak(0.5).after(0.16),
    ])
}

fn health() -> Clip {
    run(&[7, 12, 16], 0.07, |hertz| {
        mix([pluck(0.26, hertz).with_peak(1.0), bell(0.26, hertz).with_peak(0.6)])
    })
}

fn life() -> Clip {
    run(&[12, 19, 17, 19, 24, 28], 0.07, |hertz| {
        mix([bell(0.38, hertz).with_peak(1.0), brass(0.12, hertz / 2.0).with_peak(0.5)])
    })
}

fn ammo() -> Clip {
    mix([
        wood(0.07, 420.0).with_peak(1.0),
        metal(0.08, 1500.0).with_peak(0.5),
        metal(0.15, pitch(19)).with_peak(0.9).after(0.07),
    ])
}

/// Two strokes of a ship's bell.
fn checkpoint() -> Clip {
    run(&[19, 19], 0.17, |hertz| {
        mix([bell(0.5, hertz).with_peak(1.0), metal(0.3, hertz * 2.0).with_peak(0.4)])
    })
}

/// The opening of the theme, closing in the major.
fn exit() -> Clip {
    // The start, length and pitch of each note.
    let call =
        [(0.0, 0.26, 0), (0.28, 0.1, 7), (0.39, 0.18, 7), (0.58, 0.1, 5), (0.68, 0.1, 7), (0.79, 0.25, 10)];
    let trumpet =
        mix(call.map(|(start, seconds, note)| brass(seconds, pitch(note)).with_peak(1.0).after(start)));
    let chord = |notes: &[i8], seconds| run(notes, 0.006, |hertz| brass(seconds, hertz));
    mix([
        trumpet.with_peak(0.8),
        // Three chords under it.
        chord(&[-12, -5], 0.55).with_peak(0.5),
        chord(&[-14, -2, 2], 0.45).with_peak(0.6).after(0.58),
        chord(&[12, 7, 4, -5, -12], 0.8).with_peak(1.2).after(1.05),
        // Two drum beats and a cymbal.
        thump(0.25, 98.0).with_peak(0.5),
        thump(0.4, 98.0).with_peak(0.6).after(1.05),
        burst(0.8, 7000.0).with_peak(0.3).after(1.05),
        // Bells.
        run(&[24, 28, 31, 36], 0.08, |hertz| bell(0.5, hertz)).with_peak(0.3).after(1.1),
    ])
    .echo(0.07, 0.25)
}

fn secret() -> Clip {
    run(&[12, 18, 19, 23, 26, 30], 0.06, |hertz| bell(0.3, hertz)).echo(0.09, 0.3)
}

fn confirm() -> Clip {
    run(&[7, 12], 0.06, |hertz| {
        mix([pluck(0.18, hertz).with_peak(1.0), bell(0.18, hertz * 2.0).with_peak(0.4)])
    })
}
