//! The players, each with a fixed seat and level in every song.

#[derive(Clone, Copy, PartialEq)]
pub struct Instrument {
    /// The General MIDI program, counted from 0.
    pub program: u8,
    pub lowest: u8,
    pub highest: u8,
    /// Figures use the chord's notes from this key upwards.
    pub register: u8,
    pub volume: u8,
    pub pan: u8,
}

pub const fn seat(program: u8, [lowest, register, highest]: [u8; 3], volume: u8, pan: u8) -> Instrument {
    Instrument { program, lowest, highest, register, volume, pan }
}

pub const CELESTA: Instrument = seat(8, [60, 67, 108], 100, 76);
pub const VIBRAPHONE: Instrument = seat(11, [53, 60, 89], 112, 54);
pub const ACCORDION: Instrument = seat(21, [53, 55, 89], 104, 46);
pub const GUITAR: Instrument = seat(24, [40, 52, 83], 96, 90);
pub const BASS: Instrument = seat(32, [28, 33, 60], 70, 64);
pub const FIDDLE: Instrument = seat(40, [55, 60, 96], 88, 76);
pub const CELLO: Instrument = seat(42, [36, 36, 76], 86, 42);
pub const PIZZICATO: Instrument = seat(45, [36, 50, 84], 118, 92);
pub const HARP: Instrument = seat(46, [24, 50, 100], 110, 34);
pub const TIMPANI: Instrument = seat(47, [38, 40, 57], 66, 72);
pub const STRINGS: Instrument = seat(48, [36, 53, 96], 76, 86);
pub const TRUMPET: Instrument = seat(56, [54, 58, 84], 100, 72);
pub const TROMBONE: Instrument = seat(57, [40, 48, 72], 84, 40);
pub const TUBA: Instrument = seat(58, [28, 33, 58], 78, 62);
pub const HORN: Instrument = seat(60, [41, 53, 77], 80, 48);
pub const CLARINET: Instrument = seat(71, [50, 55, 89], 92, 42);
pub const FLUTE: Instrument = seat(73, [60, 72, 96], 90, 58);

/// Keys of the General MIDI drum kit.
pub mod drum {
    pub const KICK: u8 = 36;
    pub const RIM: u8 = 37;
    pub const SNARE: u8 = 38;
    pub const LOW_TOM: u8 = 41;
    pub const HAT: u8 = 42;
    pub const HIGH_TOM: u8 = 47;
    pub const CRASH: u8 = 49;
    pub const TAMBOURINE: u8 = 54;
    pub const SHAKER: u8 = 70;
    pub const WOOD_BLOCK: u8 = 76;
    pub const TRIANGLE: u8 = 81;
}
