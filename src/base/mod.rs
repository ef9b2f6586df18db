//! Plain data that every layer shares.

mod angle;
mod bitmask;
pub(crate) mod color_fit;
pub mod colors;
pub mod cores;
mod image;
mod language;
mod palette;
mod random;
mod rect;
mod sound;
pub mod task;
pub mod time;

pub use angle::{DIRECTION_LENGTH, direction};
pub use bitmask::{Bitmask, WORD_PX};
pub use image::{IndexedImage, Screenshot, Transparency};
pub use language::Language;
pub use palette::{Matcher, Palette, Rgb};
pub use random::{Rng, mix};
pub use rect::Rect;
pub use sound::{MidiEvent, Pcm, Score, Song};

/// Simulation steps in a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// An error whose causes are open-ended. Its message names the file or device, and the cause.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;
