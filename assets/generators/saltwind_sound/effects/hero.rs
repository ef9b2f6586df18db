//! The otter: his feet, his sword and his voice.

use super::instruments::voice;
use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{bubble, burst, grit, metal, scatter, thump, whoosh, wood};
use crate::tools::effects::sources::{noise, pluck, saw, sine};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "step", loudness_db: -30.0, make: step },
    Effect { name: "jump", loudness_db: -21.0, make: jump },
    Effect { name: "land", loudness_db: -23.0, make: land },
    Effect { name: "swish", loudness_db: -20.0, make: swish },
    Effect { name: "hit", loudness_db: -14.0, make: hit },
    Effect { name: "hurt", loudness_db: -15.0, make: hurt },
    Effect { name: "die", loudness_db: -14.0, make: die },
    Effect { name: "climb", loudness_db: -30.0, make: climb },
    Effect { name: "swim", loudness_db: -28.0, make: swim },
    Effect { name: "splash", loudness_db: -17.0, make: splash },
    Effect { name: "rope", loudness_db: -23.0, make: rope },
    Effect { name: "throw", loudness_db: -22.0, make: throw },
];

fn step() -> Clip {
    mix([
        wood(0.07, 170.0).low_pass(&[1500.0]).with_peak(1.0),
        burst(0.05, 1800.0).with_peak(0.35).after(0.012),
    ])
}

fn jump() -> Clip {
    mix([
        voice(0.13, &[270.0, 370.0, 520.0], &[520.0, 760.0, 600.0], &[1200.0, 1500.0]).with_peak(1.0),
        whoosh(0.17, &[500.0, 2200.0]).with_peak(0.5),
    ])
}

fn land() -> Clip {
    mix([
        thump(0.12, 105.0).with_peak(1.0),
        burst(0.08, 800.0).with_peak(0.6),
        grit(0.1, 2400.0).with_peak(0.3).after(0.02),
    ])
}

fn swish() -> Clip {
    mix([
        whoosh(0.17, &[1100.0, 3600.0, 1700.0, 700.0]).with_peak(1.0),
        metal(0.16, 3100.0).with_peak(0.1).after(0.04),
    ])
}

fn hit() -> Clip {
    mix([
        thump(0.13, 160.0).with_peak(1.0),
        burst(0.08, 2800.0).with_peak(1.0),
        metal(0.22, 1250.0).with_peak(0.5),
    ])
    .overdrive(2.0)
}

fn hurt() -> Clip {
    mix([
        thump(0.09, 150.0).with_peak(0.7),
        voice(0.25, &[480.0, 680.0, 520.0, 340.0], &[950.0, 900.0, 500.0], &[1800.0, 1400.0, 950.0])
            .with_peak(1.0)
            .after(0.01),
    ])
}

fn die() -> Clip {
    let cry =
        voice(0.55, &[520.0, 700.0, 600.0, 470.0, 340.0, 210.0], &[1000.0, 800.0, 400.0], &[1700.0, 800.0]);
    mix([
        burst(0.08, 1800.0).with_peak(0.6),
        cry.tremolo(13.0, 0.45).with_peak(1.0),
        pluck(0.3, 146.8).with_peak(0.7).after(0.48),
        thump(0.18, 90.0).with_peak(0.5).after(0.48),
    ])
}

fn climb() -> Clip {
    mix([wood(0.07, 310.0).with_peak(1.0), whoosh(0.09, &[900.0, 1500.0]).with_peak(0.5).after(0.01)])
}

fn swim() -> Clip {
    mix([
        whoosh(0.27, &[350.0, 950.0, 450.0]).with_peak(1.0),
        scatter(0.18, 4, 380.0, bubble).with_peak(0.6).after(0.04),
    ])
}

fn splash() -> Clip {
    let spray = noise(0.48).band_pass(&[1300.0, 3200.0, 2400.0], 0.9).decay(3.0);
    mix([
        sine(0.1, &[260.0, 120.0, 320.0]).decay(2.0).with_peak(0.6),
        spray.with_peak(1.0),
        scatter(0.38, 13, 600.0, bubble).with_peak(0.45).after(0.05),
    ])
}

/// A slow sawtooth stands for fibres that stick and slip.
fn rope() -> Clip {
    let creak =
        saw(0.23, &[48.0, 95.0, 70.0]).band_pass(&[800.0, 1250.0], 12.0).envelope(&[0.3, 1.0, 0.7, 0.0]);
    mix([pluck(0.15, 98.0).with_peak(0.6), creak.with_peak(1.0).after(0.01)])
}

fn throw() -> Clip {
    whoosh(0.21, &[500.0, 1600.0, 1100.0, 600.0]).tremolo(22.0, 0.55)
}
