//! The music: scores in a compact notation, arranged and written as General MIDI.

mod arrange;
mod band;
mod midi;
mod notation;
mod score;
mod songs;

pub use songs::SONGS;
