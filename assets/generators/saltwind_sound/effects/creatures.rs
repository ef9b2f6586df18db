//! The enemies and the boss.

use crate::tools::effects::Recipe;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{
    blast, bubble, burst, grit, metal, scatter, thump, voice, whoosh, wood,
};

pub const RECIPES: &[Recipe] = &[
    ("pinch", -20.0, pinch),
    ("gull", -21.0, gull),
    ("bite", -18.0, bite),
    ("enemy_hurt", -17.0, enemy_hurt),
    ("enemy_die", -15.0, enemy_die),
    ("boss_roar", -11.0, boss_roar),
    ("boss_slam", -10.0, boss_slam),
    ("boss_hurt", -13.0, boss_hurt),
    ("boss_die", -10.0, boss_die),
];

/// Two throats out of tune with each other, over a rush of breath.
fn growl(seconds: f32, pitch: [f32; 5]) -> Clip {
    let throat = |ratio: f32| {
        voice(
            seconds,
            &pitch.map(|hertz| hertz * ratio),
            &[380.0, 720.0, 680.0, 330.0],
            &[850.0, 1250.0, 700.0],
        )
    };
    mix([
        (0.0, 1.0, throat(1.0)),
        (0.0, 0.7, throat(1.42)),
        (0.0, 0.3, whoosh(seconds, &[500.0, 1400.0, 400.0])),
    ])
    .tremolo(29.0, 0.6)
    .overdrive(3.0)
    .low_pass(&[3800.0])
}

fn pinch() -> Clip {
    mix([(0.0, 0.7, wood(0.04, 1250.0)), (0.065, 1.0, wood(0.06, 1600.0)), (0.065, 0.5, burst(0.04, 4500.0))])
}

fn gull() -> Clip {
    let call = |seconds| {
        voice(seconds, &[900.0, 1480.0, 1350.0, 1180.0, 880.0], &[1500.0, 1100.0], &[2900.0, 2200.0])
            .tremolo(75.0, 0.5)
    };
    mix([(0.0, 1.0, call(0.24)), (0.27, 0.7, call(0.15))])
}

fn bite() -> Clip {
    mix([
        (0.0, 0.4, whoosh(0.07, &[600.0, 1800.0])),
        (0.05, 1.0, wood(0.05, 780.0)),
        (0.05, 0.7, thump(0.1, 140.0)),
        (0.06, 0.7, grit(0.11, 2200.0)),
    ])
}

fn enemy_hurt() -> Clip {
    mix([
        (0.0, 0.6, burst(0.05, 1500.0)),
        (0.0, 1.0, voice(0.18, &[230.0, 260.0, 150.0], &[680.0, 420.0], &[1200.0, 850.0]).overdrive(2.0)),
    ])
}

fn enemy_die() -> Clip {
    let groan = voice(0.32, &[280.0, 340.0, 200.0, 95.0], &[820.0, 700.0, 350.0], &[1500.0, 750.0]);
    mix([
        (0.0, 1.0, groan.tremolo(30.0, 0.5).overdrive(2.0)),
        (0.24, 0.7, bubble(420.0)),
        (0.24, 0.5, burst(0.18, 1300.0)),
    ])
}

fn boss_roar() -> Clip {
    growl(0.95, [70.0, 112.0, 120.0, 104.0, 62.0])
}

fn boss_slam() -> Clip {
    mix([
        (0.0, 1.0, thump(0.42, 62.0)),
        (0.0, 0.8, blast(0.55, 2000.0)),
        (0.0, 0.7, wood(0.2, 120.0)),
        (0.08, 0.3, grit(0.45, 1500.0)),
    ])
    .overdrive(2.2)
}

fn boss_hurt() -> Clip {
    mix([
        (0.0, 0.6, metal(0.2, 620.0)),
        (0.0, 0.6, thump(0.12, 110.0)),
        (0.01, 1.0, growl(0.34, [130.0, 185.0, 160.0, 120.0, 90.0])),
    ])
}

fn boss_die() -> Clip {
    mix([
        (0.0, 1.0, growl(1.05, [130.0, 175.0, 125.0, 80.0, 42.0])),
        (0.1, 0.6, scatter(0.7, 4, 1800.0, |hertz| blast(0.25, hertz))),
        (0.85, 1.1, boss_slam()),
    ])
}
