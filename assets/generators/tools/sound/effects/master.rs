//! The last steps for every sound: offset, edges, loudness and the file.

use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::clip::{Clip, RATE, samples_in};

/// No sample is louder than this share of full scale.
const CEILING: f32 = 0.88;
/// Roughly the time over which the ear sums a short sound.
const LOUDNESS_WINDOW: f32 = 0.1;
/// Edges this far below the peak are not worth their bytes.
pub const AUDIBLE: f32 = 0.006;

impl Clip {
    /// Removes any constant offset, trims and fades the edges, and sets the loudness.
    pub fn into_one_shot(self, loudness: f32) -> Self {
        let mut drift = 0.0;
        let centred = self.map(|sample, _| {
            drift += (sample - drift) * 0.008;
            sample - drift
        });
        centred.trim().fade_edges().level(loudness)
    }

    fn trim(self) -> Self {
        let floor = self.peak() * AUDIBLE;
        let first = self.0.iter().position(|sample| sample.abs() > floor).unwrap_or(0);
        let last = self.0.iter().rposition(|sample| sample.abs() > floor).unwrap_or(first);
        Self(self.0[first..=last].to_vec())
    }

    fn fade_edges(self) -> Self {
        let seconds = self.0.len() as f32 / RATE;
        self.map(|sample, progress| {
            sample * (progress * seconds / 0.001).min(1.0) * ((1.0 - progress) * seconds / 0.01).min(1.0)
        })
    }

    /// Brings the loudest stretch to `decibels`, or as near as the ceiling allows.
    pub fn level(self, decibels: f32) -> Self {
        let window = samples_in(LOUDNESS_WINDOW);
        let energy_from = |start| self.0[start..].iter().take(window).map(|sample| sample * sample).sum();
        let energy = (0..self.0.len()).step_by(window / 8).map(energy_from).fold(0.0, f32::max);
        let gain = (10f32.powf(decibels / 20.0) / (energy / window as f32).sqrt()).min(CEILING / self.peak());
        self.map(|sample, _| sample * gain)
    }

    pub fn save(&self, path: &Path) -> hound::Result<()> {
        let format = WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut file = WavWriter::create(path, format)?;
        for sample in &self.0 {
            file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        file.finalize()
    }
}
