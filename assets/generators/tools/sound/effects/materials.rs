//! What the effects are built from: wood, metal, water, air and throats.

use super::clip::{Clip, mix};
use super::sources::{Random, crackle, fm, noise, resonator, saw, sine};

pub fn thump(seconds: f32, hertz: f32) -> Clip {
    sine(seconds, &[hertz * 2.0, hertz, hertz * 0.8, hertz * 0.65, hertz * 0.55]).decay(3.5).overdrive(1.8)
}

pub fn burst(seconds: f32, hertz: f32) -> Clip {
    noise(seconds).band_pass(&[hertz, hertz * 0.6], 1.0).decay(4.0)
}

pub fn wood(seconds: f32, hertz: f32) -> Clip {
    mix([
        (0.0, 1.0, resonator(seconds, hertz, &[1.0, 1.58, 2.31, 3.4, 4.9])),
        (0.0, 0.5, burst(0.02, 2600.0)),
    ])
}

pub fn metal(seconds: f32, hertz: f32) -> Clip {
    resonator(seconds, hertz, &[1.0, 1.007, 1.47, 2.09, 2.76, 3.93, 5.4])
}

pub fn bell(seconds: f32, hertz: f32) -> Clip {
    mix([
        (0.0, 1.0, resonator(seconds, hertz, &[1.0, 1.004, 2.0, 3.01, 4.2])),
        (0.0, 0.3, fm(seconds * 0.4, hertz, 3.5, &[0.7, 0.0]).decay(4.0)),
    ])
}

pub fn brass(seconds: f32, hertz: f32) -> Clip {
    let player = |detune: f32| (0.0, 1.0 - detune * 60.0, saw(seconds, &[hertz * (1.0 + detune)]));
    let opening = [2.0, 7.0, 5.5, 5.0, 5.0, 4.0, 2.0].map(|harmonic| (hertz * harmonic).min(6000.0));
    mix([player(0.0), player(0.006)]).low_pass(&opening).decay(0.5)
}

pub fn whoosh(seconds: f32, hertz: &[f32]) -> Clip {
    noise(seconds).band_pass(hertz, 3.0).low_pass(&[6000.0]).envelope(&[0.1, 0.8, 1.0, 0.45, 0.15, 0.0])
}

/// A bubble's pitch rises as it nears the surface.
pub fn bubble(hertz: f32) -> Clip {
    sine(0.06, &[hertz, hertz * 1.2, hertz * 1.9]).decay(3.0)
}

pub fn grit(seconds: f32, hertz: f32) -> Clip {
    crackle(seconds, 500.0).band_pass(&[hertz, hertz * 0.6], 1.6).decay(2.0)
}

pub fn blast(seconds: f32, hertz: f32) -> Clip {
    let darkening = [1.0, 0.35, 0.18, 0.1, 0.06, 0.04].map(|share| share * hertz);
    noise(seconds).low_pass(&darkening).overdrive(5.0).decay(2.6)
}

/// A buzz through two moving formants and a fixed third.
pub fn voice(seconds: f32, pitch: &[f32], jaw: &[f32], tongue: &[f32]) -> Clip {
    let throat = mix([(0.0, 1.0, saw(seconds, pitch)), (0.0, 0.15, noise(seconds))]);
    let formant = |peak, hertz: &[f32]| (0.0, peak, throat.clone().band_pass(hertz, 6.0));
    mix([formant(1.0, jaw), formant(0.6, tongue), formant(0.2, &[3100.0])])
        .envelope(&[0.05, 1.0, 1.0, 0.9, 0.85, 0.7, 0.55, 0.3, 0.0])
}

/// `count` ever fainter grains across `seconds`, pitched within an octave above `hertz`.
pub fn scatter(seconds: f32, count: u32, hertz: f32, grain: impl Fn(f32) -> Clip) -> Clip {
    let mut random = Random::new(hertz.to_bits() ^ count);
    mix((0..count).map(|index| {
        let progress = (index as f32 + random.between(0.0, 0.7)) / count as f32;
        (progress * seconds, 1.0 - 0.85 * progress, grain(random.between(hertz, 2.0 * hertz)))
    }))
}
