//! Synthesis for sound effects.

pub mod clip;
mod master;
pub mod materials;
pub mod sources;

/// A name, the loudness in dB below full scale, and what makes the sound.
pub type Recipe = (&'static str, f32, fn() -> clip::Clip);
