//! The instruments that both games use. Each has the same volume and pan in every song.

#[derive(Clone, Copy, PartialEq)]
pub struct Instrument {
    /// The General MIDI program, counted from 0.
    pub program: u8,
    /// Its range, as MIDI keys.
    pub lowest: u8,
    pub highest: u8,
    /// Figures use the chord's notes from this key upwards.
    pub register: u8,
    pub volume: u8,
    /// From 0 on the left to 127 on the right.
    pub pan: u8,
}

pub const VIBRAPHONE: Instrument =
    Instrument { program: 11, lowest: 53, highest: 89, register: 60, volume: 112, pan: 54 };
pub const BASS: Instrument =
    Instrument { program: 32, lowest: 28, highest: 60, register: 33, volume: 70, pan: 64 };
pub const PIZZICATO: Instrument =
    Instrument { program: 45, lowest: 36, highest: 84, register: 50, volume: 118, pan: 92 };
pub const HARP: Instrument =
    Instrument { program: 46, lowest: 24, highest: 100, register: 50, volume: 110, pan: 34 };
pub const STRINGS: Instrument =
    Instrument { program: 48, lowest: 36, highest: 96, register: 53, volume: 76, pan: 86 };

/// Keys of the General MIDI drum kit.
pub mod drum {
    pub const LOW_TOM: u8 = 41;
    pub const HIGH_TOM: u8 = 47;
    pub const WOOD_BLOCK: u8 = 76;
    pub const TRIANGLE: u8 = 81;
}
