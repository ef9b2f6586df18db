//! Mixes a game's sound into a WAV file, a tick at a time.

use std::io::BufWriter;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::audio::{Mixer, MixerHandle, SoundBank};
use crate::base::TICKS_PER_SECOND;
use crate::game::{Cue, Playback};
use crate::vfs::FileError;
use crate::vfs::storage::{File, OutputFile};

const SPEC: WavSpec =
    WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample: 16, sample_format: SampleFormat::Int };
const FRAMES_PER_TICK: usize = (SPEC.sample_rate / TICKS_PER_SECOND) as usize;
/// Six hours. A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: u32 = 2 * SPEC.sample_rate * 60 * 60 * 6;

#[derive(Debug, thiserror::Error)]
#[error("a WAV file holds no more than six hours")]
struct TooLong;

pub struct WavRecorder {
    writer: WavWriter<BufWriter<File>>,
    output: OutputFile,
    handle: MixerHandle,
    mixer: Mixer,
}

impl WavRecorder {
    pub fn create(output: OutputFile, bank: &SoundBank) -> Result<Self, FileError> {
        let writer = WavWriter::new(BufWriter::new(output.handle()?), SPEC)
            .map_err(|cause| FileError::new(output.path(), cause))?;
        let (handle, mixer) = MixerHandle::new(SPEC.sample_rate, bank);
        Ok(Self { writer, output, handle, mixer })
    }

    pub fn tick(&mut self, cues: &[Cue], music: Option<&Playback>) -> Result<(), FileError> {
        if self.writer.len() >= MAX_SAMPLES {
            return Err(FileError::new(self.output.path(), TooLong));
        }
        for cue in cues {
            self.handle.cue(cue);
        }
        self.handle.set_music(music);
        while self.handle.synthesise_block() {}

        let mut frames = [[0.0; 2]; FRAMES_PER_TICK];
        self.mixer.mix(&mut frames);
        for sample in frames.as_flattened() {
            let sample = (sample * f32::from(i16::MAX)) as i16;
            self.writer.write_sample(sample).map_err(|cause| FileError::new(self.output.path(), cause))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.writer.finalize().map_err(|cause| FileError::new(self.output.path(), cause))?;
        self.output.finish()
    }
}
