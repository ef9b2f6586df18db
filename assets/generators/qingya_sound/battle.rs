//! Blows, and a sound for each skill's effect.

use crate::tools::effects::Effect;
use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::materials::{
    bell, blast, bubble, burst, grit, metal, scatter, thump, whoosh, wood,
};
use crate::tools::effects::sources::{crackle, noise, pluck, run};

pub const EFFECTS: &[Effect] = &[
    Effect { name: "swing", loudness_db: -22.0, make: swing },
    Effect { name: "miss", loudness_db: -24.0, make: miss },
    Effect { name: "slash", loudness_db: -15.0, make: slash },
    Effect { name: "thrust", loudness_db: -16.0, make: thrust },
    Effect { name: "impact", loudness_db: -13.0, make: impact },
    Effect { name: "wind", loudness_db: -17.0, make: wind },
    Effect { name: "wave", loudness_db: -15.0, make: wave },
    Effect { name: "quake", loudness_db: -12.0, make: quake },
    Effect { name: "needles", loudness_db: -20.0, make: needles },
    Effect { name: "arrow", loudness_db: -17.0, make: arrow },
    Effect { name: "venom", loudness_db: -19.0, make: venom },
    Effect { name: "heal", loudness_db: -19.0, make: heal },
    Effect { name: "frost", loudness_db: -17.0, make: frost },
    Effect { name: "flame", loudness_db: -14.0, make: flame },
];

fn swing() -> Clip {
    whoosh(0.2, &[600.0, 2400.0, 1200.0, 500.0])
}

fn miss() -> Clip {
    whoosh(0.28, &[2600.0, 1200.0, 400.0]).tremolo(18.0, 0.4)
}

fn thrust() -> Clip {
    mix([
        whoosh(0.1, &[1500.0, 5500.0]).with_peak(0.8),
        thump(0.1, 190.0).with_peak(1.0).after(0.08),
        metal(0.3, 2900.0).with_peak(0.6).after(0.08),
    ])
}

fn impact() -> Clip {
    mix([
        thump(0.24, 95.0).with_peak(1.0),
        burst(0.09, 1300.0).with_peak(0.8),
        wood(0.1, 240.0).with_peak(0.5),
    ])
    .overdrive(2.2)
}

fn wind() -> Clip {
    mix([
        whoosh(0.8, &[300.0, 1100.0, 600.0, 1700.0, 500.0]).tremolo(9.0, 0.5).with_peak(1.0),
        grit(0.5, 4200.0).with_peak(0.2).after(0.2),
    ])
}

fn quake() -> Clip {
    mix([
        thump(0.45, 60.0).with_peak(1.0),
        blast(0.9, 1300.0).tremolo(14.0, 0.5).with_peak(0.9),
        grit(0.7, 1400.0).with_peak(0.5).after(0.12),
    ])
    .overdrive(2.0)
}

fn needles() -> Clip {
    scatter(0.3, 5, 2600.0, |hertz| {
        mix([whoosh(0.05, &[6000.0, hertz]).with_peak(0.6), metal(0.08, hertz).with_peak(1.0).after(0.04)])
    })
}

fn arrow() -> Clip {
    mix([
        pluck(0.16, 130.0).with_peak(0.7),
        whoosh(0.14, &[4200.0, 2000.0]).with_peak(0.6).after(0.02),
        wood(0.2, 210.0).tremolo(38.0, 0.7).with_peak(1.0).after(0.15),
    ])
}

fn venom() -> Clip {
    mix([
        whoosh(0.7, &[5200.0, 3600.0]).with_peak(0.5),
        scatter(0.55, 13, 210.0, bubble).with_peak(1.0).after(0.03),
    ])
}

fn heal() -> Clip {
    run(&[12, 16, 19, 21, 24, 28], 0.07, |hertz| bell(0.45, hertz)).echo(0.1, 0.3)
}

fn frost() -> Clip {
    mix([
        whoosh(0.4, &[2000.0, 6500.0]).with_peak(0.6),
        grit(0.35, 5000.0).with_peak(0.6),
        scatter(0.4, 11, 2100.0, |hertz| bell(0.16, hertz)).with_peak(1.0).after(0.22),
    ])
}

fn slash() -> Clip {
    let cut = |hertz| {
        mix([
            whoosh(0.1, &[1800.0, 5000.0, 2500.0]).with_peak(0.8),
            burst(0.08, 3200.0).with_peak(1.0).after(0.05),
            metal(0.32, hertz).with_peak(0.6).after(0.05),
        ])
    };
    mix([
        cut(1900.0).with_peak(1.0),
        thump(0.1, 150.0).with_peak(0.6).after(0.05),
        cut(2350.0).with_peak(0.8).after(0.12),
    ])
    .overdrive(1.6)
}

fn wave() -> Clip {
    let surge =
        noise(0.85).low_pass(&[300.0, 1200.0, 4500.0, 2500.0, 900.0]).envelope(&[0.1, 0.7, 1.0, 0.4, 0.0]);
    mix([
        surge.with_peak(1.0),
        thump(0.25, 80.0).with_peak(0.6).after(0.25),
        scatter(0.5, 12, 520.0, bubble).with_peak(0.35).after(0.3),
    ])
}

fn flame() -> Clip {
    let roar = noise(0.8)
        .low_pass(&[250.0, 1700.0, 800.0, 350.0])
        .overdrive(3.0)
        .envelope(&[0.2, 1.0, 0.7, 0.3, 0.0]);
    mix([
        roar.with_peak(1.0),
        thump(0.2, 75.0).with_peak(0.6),
        crackle(0.7, 60.0).band_pass(&[2800.0], 2.0).decay(1.0).with_peak(0.6).after(0.1),
    ])
}
