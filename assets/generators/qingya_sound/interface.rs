//! Menus, rewards and things that are opened or struck. The tuned ones are pentatonic on D.

use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bell, blast, bubble, burst, metal, scatter, thump, wood};
use crate::tools::effects::sources::{noise, pluck, resonator, run, saw, sine};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "cursor", loudness_db: -28.0, make: cursor },
    Effect { name: "confirm", loudness_db: -21.0, make: confirm },
    Effect { name: "cancel", loudness_db: -23.0, make: cancel },
    Effect { name: "item", loudness_db: -19.0, make: item },
    Effect { name: "coins", loudness_db: -21.0, make: coins },
    Effect { name: "level_up", loudness_db: -16.0, make: level_up },
    Effect { name: "victory", loudness_db: -14.0, make: victory },
    Effect { name: "defeat", loudness_db: -17.0, make: defeat },
    Effect { name: "rest", loudness_db: -20.0, make: rest },
    Effect { name: "door", loudness_db: -21.0, make: door },
    Effect { name: "chest", loudness_db: -19.0, make: chest },
    Effect { name: "bell", loudness_db: -13.0, make: temple_bell },
    Effect { name: "gate", loudness_db: -12.0, make: gate },
];

fn cursor() -> Clip {
    wood(0.05, 1175.0)
}

fn confirm() -> Clip {
    run(&[7, 12], 0.055, |hertz| pluck(0.25, hertz))
}

fn cancel() -> Clip {
    run(&[2, -5], 0.06, |hertz| pluck(0.18, hertz))
}

fn item() -> Clip {
    run(&[12, 14, 19, 24], 0.06, zither)
}

fn coins() -> Clip {
    scatter(0.3, 8, 2300.0, |hertz| metal(0.14, hertz))
}

fn door() -> Clip {
    mix([
        creak(0.3, 55.0).with_peak(0.6),
        wood(0.16, 130.0).with_peak(1.0).after(0.3),
        wood(0.06, 420.0).with_peak(0.4).after(0.36),
    ])
}

fn chest() -> Clip {
    mix([
        metal(0.08, 1500.0).with_peak(0.7),
        creak(0.2, 85.0).with_peak(0.6).after(0.06),
        wood(0.12, 190.0).with_peak(1.0).after(0.25),
    ])
}

fn zither(hertz: f32) -> Clip {
    mix([pluck(0.6, hertz).with_peak(1.0), resonator(0.7, hertz, &[1.0, 2.0, 3.0]).with_peak(0.3)])
}

/// It slides up into its note, and wavers once there.
fn flute(seconds: f32, hertz: f32) -> Clip {
    let pitch = [0.97, 1.0, 1.0, 1.0, 1.006, 0.994, 1.008, 0.992, 1.0].map(|bend| hertz * bend);
    let breath = noise(seconds).band_pass(&[hertz * 2.0], 6.0);
    mix([
        sine(seconds, &pitch).with_peak(1.0),
        sine(seconds, &pitch.map(|hertz| hertz * 2.0)).with_peak(0.25),
        breath.with_peak(0.15),
    ])
    .envelope(&[0.0, 1.0, 0.9, 0.9, 0.8, 0.5, 0.0])
}

fn gong(seconds: f32, hertz: f32) -> Clip {
    let modes = [1.0, 1.52, 2.03, 2.61, 3.3, 4.17, 5.4];
    mix(modes.map(|ratio| {
        sine(seconds, &[1.05, 1.0, 0.98, 0.97].map(|sag| hertz * ratio * sag))
            .decay(2.0 + ratio)
            .with_peak(1.0 / ratio)
    }))
}

fn creak(seconds: f32, hertz: f32) -> Clip {
    saw(seconds, &[hertz, hertz * 1.7, hertz * 1.3])
        .band_pass(&[hertz * 11.0, hertz * 16.0], 10.0)
        .envelope(&[0.2, 1.0, 0.7, 0.0])
}

fn level_up() -> Clip {
    mix([
        run(&[0, 2, 4, 7, 9, 12, 14, 16, 19], 0.045, zither).with_peak(1.0),
        run(&[24, 31], 0.09, |hertz| bell(0.8, hertz)).with_peak(0.8).after(0.42),
    ])
}

fn victory() -> Clip {
    mix([
        run(&[7, 9, 12, 14, 16, 14], 0.13, zither).with_peak(0.8),
        thump(0.25, 90.0).with_peak(0.7),
        thump(0.25, 90.0).with_peak(0.6).after(0.39),
        gong(1.3, 146.8).with_peak(0.6).after(0.78),
        run(&[0, 7, 12, 19], 0.02, zither).with_peak(1.0).after(0.78),
        flute(1.0, 880.0).with_peak(0.5).after(0.78),
    ])
}

fn defeat() -> Clip {
    mix([
        run(&[9, 7, 4, 2], 0.28, zither).with_peak(0.8),
        flute(1.0, 246.9).with_peak(0.7).after(1.1),
        gong(1.3, 123.5).with_peak(0.8).after(1.1),
    ])
}

fn rest() -> Clip {
    mix([
        run(&[-12, -5, 0, 4], 0.2, zither).with_peak(0.7),
        run(&[16, 14, 9], 0.33, |hertz| flute(0.4, hertz)).with_peak(1.0).after(0.2),
        flute(0.8, 587.3).with_peak(0.9).after(1.2),
    ])
    .echo(0.13, 0.25)
}

/// Pairs of modes a little apart beat against each other, as in cast bronze.
fn temple_bell() -> Clip {
    mix([
        resonator(3.4, 110.0, &[1.0, 1.014, 2.0, 2.02, 2.76, 4.07, 5.43, 6.8, 8.9]).with_peak(1.0),
        wood(0.12, 160.0).with_peak(0.4),
    ])
}

fn gate() -> Clip {
    let flood = noise(2.4)
        .low_pass(&[300.0, 1800.0, 3200.0, 2400.0, 1200.0])
        .envelope(&[0.0, 0.9, 1.0, 0.8, 0.4, 0.0]);
    mix([
        // The winch strains.
        creak(0.8, 26.0).with_peak(0.6),
        scatter(0.7, 7, 170.0, |hertz| wood(0.1, hertz)).with_peak(0.5),
        // The gate bursts.
        thump(0.5, 58.0).with_peak(1.0).after(0.7),
        blast(0.7, 1500.0).with_peak(0.7).after(0.7),
        burst(0.2, 1200.0).with_peak(0.4).after(0.7),
        // The water.
        flood.with_peak(0.9).after(0.7),
        scatter(1.6, 26, 420.0, bubble).with_peak(0.2).after(1.1),
    ])
}
