//! One sound being played: its position, its resampling and its gain.

use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::StereoFrame;
use crate::base::Pcm;
use crate::game::{Gain, Pitch};

/// A change of loudness is spread over about this many frames, so that it never clicks.
const GAIN_RAMP_FRAMES: f32 = 400.0;
const INAUDIBLE: f32 = 1.0 / 2048.0;

pub struct Voice {
    pub sound: Arc<Pcm>,
    /// In frames of the sound, as 32.32 fixed point.
    position: u64,
    step: u64,
    output_rate: u32,
    /// The frames that repeat. It is empty for a sound that plays once.
    looped: Range<usize>,
    gain: Vec2,
    target_gain: Vec2,
    pub lease: Option<LoopLease>,
}

/// Keeps a voice looping for this many more frames of output.
#[derive(Clone, Copy)]
pub struct LoopLease {
    pub key: u32,
    pub frames: usize,
}

/// Left and right. Panning keeps the power equal, and both are 1 in the middle.
fn channel_gains(gain: Gain) -> Vec2 {
    let angle = (gain.pan.clamp(-100, 100) as f32 / 100.0 + 1.0) * FRAC_PI_4;
    Vec2::from_angle(angle) * SQRT_2 * gain.volume.clamp(0, 200) as f32 / 100.0
}

fn step_of(sound: &Pcm, pitch: Pitch, output_rate: u32) -> u64 {
    let original = (u64::from(sound.rate) << 32) / u64::from(output_rate);
    (original as f64 * f64::from(pitch.factor())) as u64
}

impl Voice {
    pub fn new(sound: Arc<Pcm>, gain: Gain, pitch: Pitch, output_rate: u32) -> Self {
        let gain = channel_gains(gain);
        let step = step_of(&sound, pitch, output_rate);
        Self { sound, position: 0, step, output_rate, looped: 0..0, gain, target_gain: gain, lease: None }
    }

    /// It fades in, since it may start at any loudness. An effect's attack must stay sharp.
    pub fn looping(self, frames: Range<usize>) -> Self {
        Self { looped: frames, gain: Vec2::ZERO, ..self }
    }

    pub fn leased(self, lease: LoopLease) -> Self {
        let whole = 0..self.sound.frames();
        Self { lease: Some(lease), ..self.looping(whole) }
    }

    pub fn renew(&mut self, gain: Gain, pitch: Pitch, lease: LoopLease) {
        self.target_gain = channel_gains(gain);
        self.step = step_of(&self.sound, pitch, self.output_rate);
        self.lease = Some(lease);
    }

    pub fn fade_out(&mut self) {
        self.target_gain = Vec2::ZERO;
    }

    pub fn loudness(&self) -> f32 {
        self.target_gain.element_sum()
    }

    /// Adds itself to `out`, and returns whether it has more to play.
    pub fn mix(&mut self, out: &mut [StereoFrame]) -> bool {
        let looped_length = (self.looped.len() as u64) << 32;
        // A loop jumps back a frame late, so that the frame before the position is the one that was just heard.
        let end = (if looped_length > 0 { self.looped.end + 1 } else { self.sound.frames() } as u64) << 32;
        if let Some(lease) = &mut self.lease {
            lease.frames = lease.frames.saturating_sub(out.len());
            if lease.frames == 0 {
                self.fade_out();
            }
        }
        for frame in out {
            if self.position >= end {
                if looped_length == 0 {
                    return false;
                }
                self.position = end - looped_length + (self.position - end) % looped_length;
            }
            self.gain += (self.target_gain - self.gain) / GAIN_RAMP_FRAMES;
            *frame = (Vec2::from(*frame) + self.sample() * self.gain).into();
            self.position += self.step;
        }
        self.gain.max(self.target_gain).max_element() > INAUDIBLE
    }

    /// The frame of the sound that is heard at this place, which may be beyond the end of the loop.
    #[inline]
    fn wrap(&self, frame: usize) -> usize {
        match frame.checked_sub(self.looped.end) {
            Some(beyond) if !self.looped.is_empty() => self.looped.start + beyond % self.looped.len(),
            _ => frame.min(self.sound.frames() - 1),
        }
    }

    /// Catmull-Rom. Most of the games' sounds are 11 or 22 kHz, which straight lines make harsh.
    #[inline]
    fn sample(&self) -> Vec2 {
        let at = (self.position >> 32) as usize;
        let t = self.position as u32 as f32 / 4_294_967_296.0;
        let samples = &self.sound.samples;
        let [a, b, c, d] = [at.saturating_sub(1), at, at + 1, at + 2].map(|frame| match self.wrap(frame) {
            frame if self.sound.stereo => Vec2::new(samples[2 * frame].into(), samples[2 * frame + 1].into()),
            frame => Vec2::splat(samples[frame].into()),
        });
        (b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))))
            / 32768.0
    }
}
