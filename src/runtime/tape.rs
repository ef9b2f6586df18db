//! Mixes a game's sound into a WAV file, a tick at a time.

use std::io::BufWriter;
use std::sync::Arc;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::audio::{Mixer, MixerHandle, SoundBank};
use crate::base::{Song, TICKS_PER_SECOND};
use crate::game::Cue;
use crate::vfs::FileError;
use crate::vfs::storage::{File, OutputFile};

const RATE: u32 = 48_000;
const FRAMES_PER_TICK: usize = (RATE / TICKS_PER_SECOND) as usize;
/// A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: u32 = 2 * RATE * 60 * 60 * 6;

pub struct Tape {
    file: WavWriter<BufWriter<File>>,
    output: OutputFile,
    handle: MixerHandle,
    mixer: Mixer,
}

impl Tape {
    pub fn create(output: OutputFile, bank: &SoundBank) -> Result<Self, FileError> {
        let spec =
            WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let file = WavWriter::new(BufWriter::new(output.handle()?), spec)
            .map_err(|cause| FileError::new(output.path(), cause))?;
        let (handle, mixer) = MixerHandle::new(RATE, bank);
        Ok(Self { file, output, handle, mixer })
    }

    pub fn tick(&mut self, cues: &[Cue], music: Option<&Arc<Song>>) -> Result<(), FileError> {
        if self.file.len() >= MAX_SAMPLES {
            return Err(FileError::new(self.output.path(), "a WAV file holds no more than six hours"));
        }
        for cue in cues {
            self.handle.cue(cue);
        }
        self.handle.set_music(music);
        while self.handle.synthesise_block() {}
        let mut frames = [[0.0; 2]; FRAMES_PER_TICK];
        self.mixer.mix(&mut frames);
        let mut samples = frames.as_flattened().iter().map(|sample| (sample * f32::from(i16::MAX)) as i16);
        samples
            .try_for_each(|sample| self.file.write_sample(sample))
            .map_err(|cause| FileError::new(self.output.path(), cause))
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.file.finalize().map_err(|cause| FileError::new(self.output.path(), cause))?;
        self.output.finish()
    }
}
