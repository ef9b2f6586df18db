//! Scores in a compact notation, arranged and written as General MIDI.

mod arrange;
pub mod band;
pub mod error;
mod midi;
mod notation;
pub mod score;
