//! Raw signals: noise, oscillators, resonators and strings.

use std::f32::consts::TAU;

use super::clip::{Clip, RATE, along, mix};

/// A xorshift generator, seeded so that every run writes the same files.
pub struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9) | 1)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (high - low) * (self.0 as f32 / u32::MAX as f32)
    }
}

/// Seeded by its length, so that layers of different lengths are unrelated.
pub fn noise(seconds: f32) -> Clip {
    let mut random = Random::new(seconds.to_bits());
    Clip::silence(seconds).map(|_, _| random.between(-1.0, 1.0))
}

/// Sparse impulses, to be filtered into grit, sparks or raindrops.
pub fn crackle(seconds: f32, per_second: f32) -> Clip {
    let mut random = Random::new(per_second.to_bits());
    noise(seconds).map(|sample, _| if random.between(0.0, RATE) < per_second { sample } else { 0.0 })
}

/// `wave` is given the phase and its step a sample, both in cycles.
fn oscillator(seconds: f32, hertz: &[f32], mut wave: impl FnMut(f32, f32) -> f32) -> Clip {
    let mut phase = 0.0;
    Clip::silence(seconds).map(|_, progress| {
        let step = along(hertz, progress) / RATE;
        phase = (phase + step).fract();
        wave(phase, step)
    })
}

pub fn sine(seconds: f32, hertz: &[f32]) -> Clip {
    oscillator(seconds, hertz, |phase, _| (TAU * phase).sin())
}

/// A sawtooth whose jump is rounded off, so that it aliases little.
pub fn saw(seconds: f32, hertz: &[f32]) -> Clip {
    oscillator(seconds, hertz, |phase, step| {
        let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
        2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
    })
}

/// Two-operator FM whose depth follows a curve.
pub fn fm(seconds: f32, hertz: f32, ratio: f32, depth: &[f32]) -> Clip {
    Clip::silence(seconds).map(|_, progress| {
        let angle = TAU * hertz * seconds * progress;
        (angle + along(depth, progress) * (angle * ratio).sin()).sin()
    })
}

/// A struck body that rings at `ratios` of its pitch, the higher modes weaker and briefer.
pub fn resonator(seconds: f32, hertz: f32, ratios: &[f32]) -> Clip {
    let modes = ratios.iter().filter(|&ratio| ratio * hertz < RATE * 0.45);
    mix(modes.map(|ratio| sine(seconds / ratio.sqrt(), &[hertz * ratio]).decay(4.0).with_peak(1.0 / ratio)))
}

/// A Karplus-Strong string, read between samples to keep it in tune.
pub fn pluck(seconds: f32, hertz: f32) -> Clip {
    let period = RATE / hertz - 0.5;
    let whole = period as usize;
    let fraction = period.fract();
    let mut string = noise(seconds).band_pass(&[hertz * 2.0], 0.6).0;
    for index in whole + 2..string.len() {
        let past = &string[index - whole - 2..];
        string[index] = 0.5 * (past[0] * fraction + past[1] + past[2] * (1.0 - fraction));
    }
    Clip(string).decay(2.5)
}

/// In hertz, of the note so many semitones from the D above middle C.
pub fn pitch(semitones: i8) -> f32 {
    293.665 * (f32::from(semitones) / 12.0).exp2()
}

/// Plays notes, given as for `pitch`, `gap` seconds apart.
pub fn run(notes: &[i8], gap: f32, instrument: impl Fn(f32) -> Clip) -> Clip {
    mix(notes
        .iter()
        .enumerate()
        .map(|(index, &note)| instrument(pitch(note)).with_peak(1.0).after(index as f32 * gap)))
}
