//! The instruments and drums that only Saltwind's songs use.

use crate::tools::music::band::Instrument;

pub const CELESTA: Instrument =
    Instrument { program: 8, lowest: 60, highest: 108, register: 67, volume: 100, pan: 76 };
pub const ACCORDION: Instrument =
    Instrument { program: 21, lowest: 53, highest: 89, register: 55, volume: 104, pan: 46 };
pub const GUITAR: Instrument =
    Instrument { program: 24, lowest: 40, highest: 83, register: 52, volume: 96, pan: 90 };
pub const FIDDLE: Instrument =
    Instrument { program: 40, lowest: 55, highest: 96, register: 60, volume: 88, pan: 76 };
pub const CELLO: Instrument =
    Instrument { program: 42, lowest: 36, highest: 76, register: 36, volume: 86, pan: 42 };
pub const TIMPANI: Instrument =
    Instrument { program: 47, lowest: 38, highest: 57, register: 40, volume: 66, pan: 72 };
pub const TRUMPET: Instrument =
    Instrument { program: 56, lowest: 54, highest: 84, register: 58, volume: 100, pan: 72 };
pub const TROMBONE: Instrument =
    Instrument { program: 57, lowest: 40, highest: 72, register: 48, volume: 84, pan: 40 };
pub const TUBA: Instrument =
    Instrument { program: 58, lowest: 28, highest: 58, register: 33, volume: 78, pan: 62 };
pub const HORN: Instrument =
    Instrument { program: 60, lowest: 41, highest: 77, register: 53, volume: 80, pan: 48 };
pub const CLARINET: Instrument =
    Instrument { program: 71, lowest: 50, highest: 89, register: 55, volume: 92, pan: 42 };
pub const FLUTE: Instrument =
    Instrument { program: 73, lowest: 60, highest: 96, register: 72, volume: 90, pan: 58 };

/// Keys of the General MIDI drum kit.
pub mod drum {
    pub use crate::tools::music::band::drum::*;

    pub const KICK: u8 = 36;
    pub const RIM: u8 = 37;
    pub const SNARE: u8 = 38;
    pub const HAT: u8 = 42;
    pub const CRASH: u8 = 49;
    pub const TAMBOURINE: u8 = 54;
    pub const SHAKER: u8 = 70;
}
