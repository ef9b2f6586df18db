//! The enemies and the boss.

use super::instruments::voice;
use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{blast, bubble, burst, grit, metal, scatter, thump, whoosh, wood};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "pinch", loudness_db: -20.0, make: pinch },
    Effect { name: "gull", loudness_db: -21.0, make: gull },
    Effect { name: "bite", loudness_db: -18.0, make: bite },
    Effect { name: "enemy_hurt", loudness_db: -17.0, make: enemy_hurt },
    Effect { name: "enemy_die", loudness_db: -15.0, make: enemy_die },
    Effect { name: "boss_roar", loudness_db: -11.0, make: boss_roar },
    Effect { name: "boss_slam", loudness_db: -10.0, make: boss_slam },
    Effect { name: "boss_hurt", loudness_db: -13.0, make: boss_hurt },
    Effect { name: "boss_die", loudness_db: -10.0, make: boss_die },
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
        throat(1.0).with_peak(1.0),
        throat(1.42).with_peak(0.7),
        whoosh(seconds, &[500.0, 1400.0, 400.0]).with_peak(0.3),
    ])
    .tremolo(29.0, 0.6)
    .overdrive(3.0)
    .low_pass(&[3800.0])
}

fn pinch() -> Clip {
    mix([
        wood(0.04, 1250.0).with_peak(0.7),
        wood(0.06, 1600.0).with_peak(1.0).after(0.065),
        burst(0.04, 4500.0).with_peak(0.5).after(0.065),
    ])
}

fn gull() -> Clip {
    let call = |seconds| {
        voice(seconds, &[900.0, 1480.0, 1350.0, 1180.0, 880.0], &[1500.0, 1100.0], &[2900.0, 2200.0])
            .tremolo(75.0, 0.5)
    };
    mix([call(0.24).with_peak(1.0), call(0.15).with_peak(0.7).after(0.27)])
}

fn bite() -> Clip {
    mix([
        whoosh(0.07, &[600.0, 1800.0]).with_peak(0.4),
        wood(0.05, 780.0).with_peak(1.0).after(0.05),
        thump(0.1, 140.0).with_peak(0.7).after(0.05),
        grit(0.11, 2200.0).with_peak(0.7).after(0.06),
    ])
}

fn enemy_hurt() -> Clip {
    mix([
        burst(0.05, 1500.0).with_peak(0.6),
        voice(0.18, &[230.0, 260.0, 150.0], &[680.0, 420.0], &[1200.0, 850.0]).overdrive(2.0).with_peak(1.0),
    ])
}

fn enemy_die() -> Clip {
    let groan = voice(0.32, &[280.0, 340.0, 200.0, 95.0], &[820.0, 700.0, 350.0], &[1500.0, 750.0]);
    mix([
        groan.tremolo(30.0, 0.5).overdrive(2.0).with_peak(1.0),
        bubble(420.0).with_peak(0.7).after(0.24),
        burst(0.18, 1300.0).with_peak(0.5).after(0.24),
    ])
}

fn boss_roar() -> Clip {
    growl(0.95, [70.0, 112.0, 120.0, 104.0, 62.0])
}

fn boss_slam() -> Clip {
    mix([
        thump(0.42, 62.0).with_peak(1.0),
        blast(0.55, 2000.0).with_peak(0.8),
        wood(0.2, 120.0).with_peak(0.7),
        grit(0.45, 1500.0).with_peak(0.3).after(0.08),
    ])
    .overdrive(2.2)
}

fn boss_hurt() -> Clip {
    mix([
        metal(0.2, 620.0).with_peak(0.6),
        thump(0.12, 110.0).with_peak(0.6),
        growl(0.34, [130.0, 185.0, 160.0, 120.0, 90.0]).with_peak(1.0).after(0.01),
    ])
}

fn boss_die() -> Clip {
    mix([
        growl(1.05, [130.0, 175.0, 125.0, 80.0, 42.0]).with_peak(1.0),
        scatter(0.7, 4, 1800.0, |hertz| blast(0.25, hertz)).with_peak(0.6).after(0.1),
        boss_slam().with_peak(1.1).after(0.85),
    ])
}
