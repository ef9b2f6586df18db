//! Makes clips that play round and round.

use crate::tools::effects::clip::{Clip, samples_in};
use crate::tools::effects::master::AUDIBLE;

impl Clip {
    /// Lays whatever runs past `seconds` over the beginning, so that the clip loops.
    pub fn wrap(self, seconds: f32) -> Self {
        let mut ring = vec![0.0; samples_in(seconds)];
        for lap in self.0.chunks(ring.len()) {
            for (total, sample) in ring.iter_mut().zip(lap) {
                *total += sample;
            }
        }
        Self(ring)
    }

    /// The last step for a looping sound, as `into_one_shot` is for the others.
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
}
