//! The last steps for every sound: offset, edges, loudness and the file.

use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::clip::{Clip, RATE, samples_in};

const CEILING: f32 = 0.88;
/// Roughly the time over which the ear sums a short sound.
const LOUDNESS_WINDOW: f32 = 0.1;
/// Edges this far below the peak are not worth their bytes.
const AUDIBLE: f32 = 0.006;

impl Clip {
    pub fn into_one_shot(self, loudness: f32) -> Self {
        let mut drift = 0.0;
        let centred = self.map(|sample, _| {
            drift += (sample - drift) * 0.008;
            sample - drift
        });
        centred.trim().fade_edges().level(loudness)
    }

    pub fn into_loop(self, loudness: f32) -> Self {
        let mean = self.mean();
        let mut ring = self.map(|sample, _| sample - mean).level(loudness);
        // Starting on a zero crossing spares the first lap a click.
        let floor = ring.peak() * AUDIBLE;
        let crossing = ring.0.windows(2).position(|pair| pair[0].abs() < floor && pair[1].abs() > floor);
        ring.0.rotate_left(crossing.unwrap_or(0));
        ring
    }

    fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / self.0.len() as f32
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
    fn level(self, decibels: f32) -> Self {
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
