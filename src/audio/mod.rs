//! Turns cues and songs into samples.
//!
//! A [`Deck`] takes cues and synthesises music. Its [`Mixer`] can run on a sound card's thread, since
//! the two talk only through wait-free queues.

mod deck;
mod mixer;
mod music;
#[cfg(feature = "cli")]
mod speakers;
mod synth;
mod voice;

pub use deck::Deck;
pub use mixer::{Mixer, Volumes};
#[cfg(feature = "cli")]
pub use speakers::Speakers;
pub use synth::{Instruments, SoundBank};

/// Left and right.
pub type StereoFrame = [f32; 2];
