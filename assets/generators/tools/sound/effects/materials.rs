//! What the effects are built from: wood, metal, water and air.

use super::clip::{Clip, mix};
use super::sources::{Random, crackle, fm, noise, resonator, sine};

/// A low sine that drops in pitch, like a drum.
pub fn thump(seconds: f32, hertz: f32) -> Clip {
    sine(seconds, &[hertz * 2.0, hertz, hertz * 0.8, hertz * 0.65, hertz * 0.55]).decay(3.5).overdrive(1.8)
}

/// A short puff of noise around `hertz`.
pub fn burst(seconds: f32, hertz: f32) -> Clip {
    noise(seconds).band_pass(&[hertz, hertz * 0.6], 1.0).decay(4.0)
}

/// A knock on wood.
pub fn wood(seconds: f32, hertz: f32) -> Clip {
    mix([
        resonator(seconds, hertz, &[1.0, 1.58, 2.31, 3.4, 4.9]).with_peak(1.0),
        burst(0.02, 2600.0).with_peak(0.5),
    ])
}

/// A clang.
pub fn metal(seconds: f32, hertz: f32) -> Clip {
    resonator(seconds, hertz, &[1.0, 1.007, 1.47, 2.09, 2.76, 3.93, 5.4])
}

pub fn bell(seconds: f32, hertz: f32) -> Clip {
    mix([
        resonator(seconds, hertz, &[1.0, 1.004, 2.0, 3.01, 4.2]).with_peak(1.0),
        fm(seconds * 0.4, hertz, 3.5, &[0.7, 0.0]).decay(4.0).with_peak(0.3),
    ])
}

/// Air whose pitch follows a curve.
pub fn whoosh(seconds: f32, hertz: &[f32]) -> Clip {
    noise(seconds).band_pass(hertz, 3.0).low_pass(&[6000.0]).envelope(&[0.1, 0.8, 1.0, 0.45, 0.15, 0.0])
}

/// A bubble's pitch rises as it nears the surface.
pub fn bubble(hertz: f32) -> Clip {
    sine(0.06, &[hertz, hertz * 1.2, hertz * 1.9]).decay(3.0)
}

/// Gravel or splinters.
pub fn grit(seconds: f32, hertz: f32) -> Clip {
    crackle(seconds, 500.0).band_pass(&[hertz, hertz * 0.6], 1.6).decay(2.0)
}

/// Distorted noise that darkens as it dies.
pub fn blast(seconds: f32, hertz: f32) -> Clip {
    let darkening = [1.0, 0.35, 0.18, 0.1, 0.06, 0.04].map(|share| share * hertz);
    noise(seconds).low_pass(&darkening).overdrive(5.0).decay(2.6)
}

/// `count` ever fainter grains across `seconds`, pitched within an octave above `hertz`.
pub fn scatter(seconds: f32, count: u32, hertz: f32, grain: impl Fn(f32) -> Clip) -> Clip {
    let mut random = Random::new(hertz.to_bits() ^ count);
    mix((0..count).map(|index| {
        let progress = (index as f32 + random.between(0.0, 0.7)) / count as f32;
        grain(random.between(hertz, 2.0 * hertz)).with_peak(1.0 - 0.85 * progress).after(progress * seconds)
    }))
}
