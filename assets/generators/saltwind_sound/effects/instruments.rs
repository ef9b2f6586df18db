//! A horn and a voice, which only Saltwind's effects use.

use crate::tools::effects::clip::{Clip, mix};
use crate::tools::effects::sources::{noise, saw};

/// Two sawtooths a little apart, through a filter that opens and closes.
pub fn brass(seconds: f32, hertz: f32) -> Clip {
    let player = |detune: f32| saw(seconds, &[hertz * (1.0 + detune)]).with_peak(1.0 - detune * 60.0);
    let opening = [2.0, 7.0, 5.5, 5.0, 5.0, 4.0, 2.0].map(|harmonic| (hertz * harmonic).min(6000.0));
    mix([player(0.0), player(0.006)]).low_pass(&opening).decay(0.5)
}

/// A buzz through two moving formants and a fixed third.
pub fn voice(seconds: f32, pitch: &[f32], jaw: &[f32], tongue: &[f32]) -> Clip {
    let throat = mix([saw(seconds, pitch).with_peak(1.0), noise(seconds).with_peak(0.15)]);
    let formant = |peak, hertz: &[f32]| throat.clone().band_pass(hertz, 6.0).with_peak(peak);
    mix([formant(1.0, jaw), formant(0.6, tongue), formant(0.2, &[3100.0])])
        .envelope(&[0.05, 1.0, 1.0, 0.9, 0.85, 0.7, 0.55, 0.3, 0.0])
}
