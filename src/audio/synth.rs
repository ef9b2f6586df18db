//! General MIDI instruments: a SoundFont if there is one, and models that need no file if not.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrosintesis::live::{RealtimeOptions, RealtimeSynth};
use rustysynth::{SoundFont, SoundFontError, Synthesizer, SynthesizerSettings};
use serde::{Deserialize, Serialize};

use super::{BLOCK_FRAMES, StereoFrame};
use crate::base::MidiEvent;
use crate::vfs::{FileError, storage};

/// Where Linux distributions put their default.
const SYSTEM_FONTS: [&str; 2] = ["/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/soundfonts/default.sf2"];

pub trait Synth: Send {
    fn send(&mut self, event: &MidiEvent);
    /// `block` arrives silent.
    fn render(&mut self, block: &mut [StereoFrame; BLOCK_FRAMES]);
    fn reset(&mut self);
}

/// Which bank the player wants.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BankChoice {
    #[default]
    System,
    BuiltIn,
    #[serde(untagged)]
    File(PathBuf),
}

impl BankChoice {
    /// A file that cannot be used is warned of, and music still plays.
    pub fn load(&self) -> SoundBank {
        match self {
            Self::System => SoundBank::find(),
            Self::BuiltIn => SoundBank::BuiltIn,
            Self::File(path) => {
                SoundBank::open(path).inspect_err(|error| log::warn!("{error}")).unwrap_or(SoundBank::BuiltIn)
            }
        }
    }
}

#[derive(Clone)]
pub enum SoundBank {
    BuiltIn,
    Font(Arc<SoundFont>),
}

impl SoundBank {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = storage::open(path).map_err(|cause| FileError::new(path, cause))?;
        Self::parse(BufReader::new(file))
            .map_err(|cause| FileError::new(path, format!("not a usable SoundFont: {cause}")))
    }

    pub(super) fn parse(mut font: impl Read) -> Result<Self, SoundFontError> {
        Ok(Self::Font(Arc::new(SoundFont::new(&mut font)?)))
    }

    /// The system's SoundFont, if it has one that works.
    pub fn find() -> Self {
        SYSTEM_FONTS.iter().find_map(|path| Self::open(Path::new(path)).ok()).unwrap_or(Self::BuiltIn)
    }

    pub(super) fn synth(&self, rate: u32) -> Box<dyn Synth> {
        if let Self::Font(font) = self
            && let Ok(synth) = Synthesizer::new(font, &SynthesizerSettings::new(rate as i32))
        {
            return Box::new(synth);
        }
        Box::new(RealtimeSynth::new(RealtimeOptions::default().with_sample_rate(rate).with_echo(0.0)))
    }
}

impl Synth for RealtimeSynth {
    fn send(&mut self, event: &MidiEvent) {
        self.write_byte(event.status);
        for &byte in &event.data[..MidiEvent::data_len(event.status)] {
            self.write_byte(byte);
        }
    }

    fn render(&mut self, block: &mut [StereoFrame; BLOCK_FRAMES]) {
        self.render_add(BLOCK_FRAMES, block.as_flattened_mut()).expect("the block holds that many frames");
    }

    fn reset(&mut self) {
        Self::reset(self);
    }
}

impl Synth for Synthesizer {
    fn send(&mut self, event: &MidiEvent) {
        let [first, second] = event.data.map(i32::from);
        self.process_midi_message(event.channel().into(), event.kind().into(), first, second);
    }

    fn render(&mut self, block: &mut [StereoFrame; BLOCK_FRAMES]) {
        let mut left = [0.0; BLOCK_FRAMES];
        let mut right = [0.0; BLOCK_FRAMES];
        Self::render(self, &mut left, &mut right);
        *block = std::array::from_fn(|at| [left[at], right[at]]);
    }

    fn reset(&mut self) {
        Self::reset(self);
    }
}
