//! The game's end of the mixer: it queues commands, and synthesises music ahead of time.

use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use super::mixer::{MAX_VOICES, Mixer, MixerCommand, Volumes};
use super::music::{BLOCKS_TO_START, MusicBlock, MusicControl, MusicStream};
use super::sequencer::Sequencer;
use super::{BLOCK_FRAMES, SoundBank};
use crate::base::Pcm;
use crate::game::{Cue, Playback};

const QUEUED_COMMANDS: usize = 256;
/// Music is made a sixth of a second ahead, which outlasts a busy moment.
const MUSIC_BUFFERS_A_SECOND: u32 = 6;

/// Feeds a [`Mixer`].
pub struct MixerHandle {
    commands: Producer<MixerCommand>,
    finished: Consumer<Arc<Pcm>>,
    blocks: Producer<MusicBlock>,
    sequencer: Sequencer,
    music: Option<Playback>,
    /// Counts the songs that have been started, silence included.
    serial: u64,
    /// Of the latest song.
    blocks_made: usize,
    sent_control: MusicControl,
}

impl MixerHandle {
    pub fn new(rate: u32, bank: &SoundBank) -> (Self, Mixer) {
        let (commands, commands_out) = RingBuffer::new(QUEUED_COMMANDS);
        // Each command and each voice gives back at most one sound, so this cannot fill.
        let (finished_in, finished) = RingBuffer::new(QUEUED_COMMANDS + MAX_VOICES + 1);
        // There is room for a new song behind the one that is fading out.
        let blocks_ahead =
            ((rate / MUSIC_BUFFERS_A_SECOND) as usize).div_ceil(BLOCK_FRAMES).max(BLOCKS_TO_START);
        let (blocks, blocks_out) = RingBuffer::new(2 * blocks_ahead);
        let mixer = Mixer {
            rate,
            volumes: Volumes::FULL,
            voices: Vec::with_capacity(MAX_VOICES),
            commands: commands_out,
            finished: finished_in,
            music: MusicStream::new(blocks_out, rate),
        };
        let handle = Self {
            commands,
            finished,
            blocks,
            sequencer: Sequencer::new(bank.synth(rate), rate),
            music: None,
            serial: 0,
            blocks_made: 0,
            sent_control: MusicControl::default(),
        };
        (handle, mixer)
    }

    /// Cues that make no sound are ignored, and so is any that a stalled mixer has no room for.
    pub fn cue(&mut self, cue: &Cue) {
        // Finished sounds are dropped here, since the mixer must not free memory.
        while self.finished.pop().is_ok() {}
        let command = match cue {
            Cue::Sound(sound, gain, pitch) => MixerCommand::Play(Arc::clone(sound), *gain, *pitch),
            Cue::Loop { key, sound, gain, pitch } => {
                MixerCommand::Loop { key: *key, sound: Arc::clone(sound), gain: *gain, pitch: *pitch }
            }
            Cue::SceneChanged => MixerCommand::FadeAll,
            _ => return,
        };
        _ = self.commands.push(command);
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        _ = self.commands.push(MixerCommand::SetVolumes(volumes));
    }

    /// Asking for the song that is playing changes nothing.
    pub fn set_music(&mut self, music: Option<&Playback>) {
        let goes_on = match (music, &self.music) {
            (Some(music), Some(earlier)) => music.continues(earlier),
            (music, earlier) => music.is_none() && earlier.is_none(),
        };
        if !goes_on {
            self.sequencer.start(music);
            self.music = music.cloned();
            self.serial += 1;
            self.blocks_made = 0;
        }
        let control = MusicControl {
            serial: self.serial,
            volume: music.map_or(0.0, |music| music.volume),
            is_paused: music.is_some_and(|music| music.is_paused),
        };
        if control != self.sent_control && self.commands.push(MixerCommand::SetMusic(control)).is_ok() {
            self.sent_control = control;
        }
    }

    /// Makes one more block of music unless it is far enough ahead, and returns whether it did.
    pub fn synthesise_block(&mut self) -> bool {
        let capacity = self.blocks.buffer().capacity();
        let queued = capacity - self.blocks.slots();
        if queued == capacity || queued.min(self.blocks_made) >= capacity / 2 {
            return false;
        }
        self.blocks_made = self.blocks_made.saturating_add(1);
        self.blocks.push(MusicBlock { serial: self.serial, frames: self.sequencer.next_block() }).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::StereoFrame;
    use crate::base::{MidiEvent, Score, Song};
    use crate::game::{Gain, Pitch};

    const RATE: u32 = 48_000;

    fn tone(frames: usize) -> Arc<Pcm> {
        let samples = (0..frames)
            .map(|at| ((at as f32 * 440.0 / 11_025.0 * std::f32::consts::TAU).sin() * 16_000.0) as i16);
        Arc::new(Pcm { rate: 11_025, stereo: false, samples: samples.collect() })
    }

    fn listen(handle: &mut MixerHandle, mixer: &mut Mixer, ticks: usize) -> Vec<StereoFrame> {
        let mut heard = vec![[0.0; 2]; ticks * 800];
        for tick in heard.chunks_mut(800) {
            while handle.synthesise_block() {}
            mixer.mix(tick);
        }
        heard
    }

    fn peak(frames: &[StereoFrame], side: usize) -> f32 {
        frames.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_sound_keeps_its_pitch_and_length_and_is_panned() {
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        handle.cue(&Cue::Sound(tone(11_025), Gain { volume: 100, pan: 100 }, Pitch::ORIGINAL));
        let heard = listen(&mut handle, &mut mixer, 70);
        let cycles = heard.windows(2).filter(|pair| pair[0][1] > 0.0 && pair[1][1] <= 0.0).count();
        assert_eq!(cycles, 440);
        assert!(peak(&heard, 0) < 0.001 && peak(&heard[47_000..48_000], 1) > 0.3);
        assert_eq!(peak(&heard[48_010..], 1), 0.0);
    }

    #[test]
    fn a_loop_stops_when_it_is_no_longer_cued() {
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        let sound = tone(500);
        for _ in 0..10 {
            handle.cue(&Cue::Loop {
                key: 7,
                sound: Arc::clone(&sound),
                gain: Gain::FULL,
                pitch: Pitch::ORIGINAL,
            });
            assert!((0.25..0.31).contains(&peak(&listen(&mut handle, &mut mixer, 10), 0)));
        }
        assert_eq!(peak(&listen(&mut handle, &mut mixer, 30)[20 * 800..], 0), 0.0);
    }

    #[test]
    fn effects_follow_their_own_volume() {
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        handle.set_volumes(Volumes { effects: 0.5, music: 0.0 });
        handle.cue(&Cue::Sound(tone(5000), Gain::FULL, Pitch::ORIGINAL));
        assert!((0.125..0.155).contains(&peak(&listen(&mut handle, &mut mixer, 10), 0)));
    }

    #[test]
    fn a_crowd_of_sounds_never_clips() {
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        for _ in 0..200 {
            handle.cue(&Cue::Sound(tone(2000), Gain::FULL, Pitch::ORIGINAL));
        }
        assert!((0.9..1.0).contains(&peak(&listen(&mut handle, &mut mixer, 5), 0)));
    }

    #[test]
    fn a_song_repeats_with_nothing_installed() {
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        let note = |micros, status| MidiEvent { micros, status, data: [69, 110] };
        let score = Score { events: vec![note(0, 0x90), note(100_000, 0x80)], micros: 2_000_000 };
        handle.set_music(Some(&Playback::looped(&Arc::new(Song::Score {
            score,
            looped_micros: 0..2_000_000,
        }))));
        let heard = listen(&mut handle, &mut mixer, 130);
        let [start, gap, again] = [0, 90_000, 96_000].map(|at| peak(&heard[at..at + 5000], 0));
        assert!(start > 10.0 * gap && again > 10.0 * gap, "{start} {gap} {again}");
    }
}
