//! Adds the voices and the music together. It runs against a deadline, so it never locks, allocates or frees.

use std::sync::Arc;

use rtrb::{Consumer, Producer};

use super::StereoFrame;
use super::music::{MusicControl, MusicStream};
use super::voice::{LoopLease, Voice};
use crate::base::{Pcm, TICKS_PER_SECOND};
use crate::game::{Cue, Gain, Pitch};

pub const MAX_VOICES: usize = 48;
const EFFECTS_LEVEL: f32 = 0.6;
/// Below this level the limiter changes nothing.
const KNEE: f32 = 0.75;

pub enum MixerCommand {
    Play(Arc<Pcm>, Gain, Pitch),
    Loop { key: u32, sound: Arc<Pcm>, gain: Gain, pitch: Pitch },
    FadeAll,
    SetMusic(MusicControl),
    SetVolumes(Volumes),
}

/// Factors from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub music: f32,
}

impl Volumes {
    pub const FULL: Self = Self { effects: 1.0, music: 1.0 };
}

pub struct Mixer {
    pub(super) rate: u32,
    pub(super) volumes: Volumes,
    pub(super) voices: Vec<Voice>,
    pub(super) commands: Consumer<MixerCommand>,
    /// Sounds go back to be dropped, since this may hold the last reference to one.
    pub(super) finished: Producer<Arc<Pcm>>,
    pub(super) music: MusicStream,
}

impl Mixer {
    /// Overwrites `out` with what comes next.
    pub fn mix(&mut self, out: &mut [StereoFrame]) {
        while let Ok(command) = self.commands.pop() {
            self.apply(command);
        }
        out.fill([0.0; 2]);
        for voice in self.voices.extract_if(.., |voice| !voice.mix(out)) {
            _ = self.finished.push(voice.sound);
        }
        let effects = EFFECTS_LEVEL * self.volumes.effects;
        for frame in out {
            let music = self.music.next_frame(self.volumes.music);
            *frame = [0, 1].map(|side| limit(frame[side] * effects + music[side]));
        }
    }

    fn apply(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::Play(sound, gain, pitch) => self.start(Voice::new(sound, gain, pitch, self.rate)),
            MixerCommand::Loop { key, sound, gain, pitch } => {
                let lease = LoopLease {
                    key,
                    frames: (Cue::LOOP_LEASE_TICKS * self.rate / TICKS_PER_SECOND) as usize,
                };
                let is_this_loop = |voice: &&mut Voice| {
                    voice.lease.is_some_and(|held| held.key == key) && Arc::ptr_eq(&voice.sound, &sound)
                };
                match self.voices.iter_mut().find(is_this_loop) {
                    Some(voice) => voice.renew(gain, pitch, lease),
                    None => self.start(Voice::new(sound, gain, pitch, self.rate).leased(lease)),
                }
            }
            MixerCommand::SetMusic(control) => self.music.control = control,
            MixerCommand::SetVolumes(volumes) => self.volumes = volumes,
            MixerCommand::FadeAll => {
                for voice in &mut self.voices {
                    voice.fade_out();
                }
            }
        }
    }

    /// With every voice busy, the quietest gives way.
    fn start(&mut self, voice: Voice) {
        if voice.loudness() == 0.0 {
            _ = self.finished.push(voice.sound);
        } else if self.voices.len() < MAX_VOICES {
            self.voices.push(voice);
        } else if let Some(quietest) =
            self.voices.iter_mut().min_by(|a, b| a.loudness().total_cmp(&b.loudness()))
        {
            _ = self.finished.push(std::mem::replace(quietest, voice).sound);
        }
    }
}

/// Bends what is over the knee so that it nears 1 and never clips.
fn limit(sample: f32) -> f32 {
    let over = sample.abs() - KNEE;
    if over <= 0.0 { sample } else { (KNEE + (1.0 - KNEE) * over / (over + 1.0 - KNEE)).copysign(sample) }
}
