//! Turns cues and songs into samples.
//!
//! A [`MixerHandle`] takes cues and synthesises music. Its [`Mixer`] can run on a sound card's thread, since
//! the two talk only through wait-free queues.

mod handle;
mod joint;
mod mixer;
mod music;
mod sequencer;
mod speakers;
mod synth;
mod voice;

pub use handle::MixerHandle;
pub use mixer::{Mixer, Volumes};
pub use speakers::Speakers;
pub use synth::{BankChoice, SoundBank};

/// Left and right.
pub type StereoFrame = [f32; 2];

/// Music is made this many frames at a time. Events land between blocks, which are under 3 ms apart.
const BLOCK_FRAMES: usize = 128;
