//! A mono signal and the ways to shape it.
//!
//! A curve is a list of values spread evenly over a clip's length and joined by straight lines.

use std::f32::consts::PI;

/// Samples a second.
pub const RATE: f32 = 22_050.0;

#[derive(Clone)]
pub struct Clip(pub Vec<f32>);

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// The value of `curve` at `progress`, which runs from 0 to 1.
pub fn along(curve: &[f32], progress: f32) -> f32 {
    let last = curve.len() - 1;
    let position = progress * last as f32;
    let before = position as usize;
    curve[before] + (curve[(before + 1).min(last)] - curve[before]) * position.fract()
}

/// A clip's part in a mix.
pub struct Layer {
    clip: Clip,
    peak: f32,
    start_seconds: f32,
}

impl Layer {
    /// Starts it so long after the mix begins.
    pub fn after(self, seconds: f32) -> Self {
        Self { start_seconds: seconds, ..self }
    }
}

pub fn mix(layers: impl IntoIterator<Item = Layer>) -> Clip {
    let mut sum = Vec::new();
    for Layer { clip, peak, start_seconds } in layers {
        let start = samples_in(start_seconds);
        let gain = peak / clip.peak();
        sum.resize(sum.len().max(start + clip.0.len()), 0.0);
        for (total, sample) in sum[start..].iter_mut().zip(clip.0) {
            *total += sample * gain;
        }
    }
    Clip(sum)
}

impl Clip {
    pub fn silence(seconds: f32) -> Self {
        Self(vec![0.0; samples_in(seconds)])
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()))
    }

    /// As a layer of a mix, scaled so that its loudest sample is `peak`.
    pub fn with_peak(self, peak: f32) -> Layer {
        Layer { clip: self, peak, start_seconds: 0.0 }
    }

    /// Replaces each sample, given its value and its progress through the clip.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let length = self.0.len() as f32;
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(*sample, index as f32 / length);
        }
        self
    }

    pub fn envelope(self, curve: &[f32]) -> Self {
        self.map(|sample, progress| sample * along(curve, progress))
    }

    /// Rises in a millisecond and dies to nothing, exponentially at the given steepness.
    pub fn decay(self, steepness: f32) -> Self {
        let milliseconds = self.0.len() as f32 / RATE * 1000.0;
        self.map(|sample, progress| {
            let attack = (progress * milliseconds).min(1.0);
            sample * attack * (-steepness * progress).exp() * (1.0 - progress.powi(3))
        })
    }

    pub fn tremolo(self, hertz: f32, depth: f32) -> Self {
        let cycles = self.0.len() as f32 / RATE * hertz;
        self.map(|sample, progress| sample * (1.0 - depth * (PI * cycles * progress).sin().powi(2)))
    }

    pub fn overdrive(self, amount: f32) -> Self {
        let gain = amount / self.peak();
        self.map(|sample, _| (sample * gain).tanh())
    }

    pub fn low_pass(self, hertz: &[f32]) -> Self {
        self.filter(hertz, 0.7, |low, _| low)
    }

    pub fn band_pass(self, hertz: &[f32], resonance: f32) -> Self {
        self.filter(hertz, resonance, |_, band| band)
    }

    /// A trapezoidal state-variable filter, which stays stable however fast it is swept.
    fn filter(self, hertz: &[f32], resonance: f32, output: fn(f32, f32) -> f32) -> Self {
        let mut band_state = 0.0;
        let mut low_state = 0.0;
        self.map(|sample, progress| {
            let gain = (PI * along(hertz, progress) / RATE).tan();
            let band = (band_state + gain * (sample - low_state)) / (1.0 + gain * (gain + 1.0 / resonance));
            let low = low_state + gain * band;
            band_state = 2.0 * band - band_state;
            low_state = 2.0 * low - low_state;
            output(low, band)
        })
    }

    /// Adds three repeats, each `feedback` times as loud as the one before.
    pub fn echo(self, delay: f32, feedback: f32) -> Self {
        mix((0..4).map(|repeat| self.clone().with_peak(feedback.powi(repeat)).after(delay * repeat as f32)))
    }
}
