//! The General MIDI voices nearest to a silk-and-bamboo ensemble, and its percussion.

use crate::tools::music::band::{Instrument, drum};
use crate::tools::music::score::Drums;

pub const ZHENG: Instrument =
    Instrument { program: 107, lowest: 38, highest: 93, register: 50, volume: 127, pan: 42 };
pub const PIPA: Instrument =
    Instrument { program: 106, lowest: 45, highest: 88, register: 50, volume: 127, pan: 88 };
pub const YANGQIN: Instrument =
    Instrument { program: 15, lowest: 48, highest: 93, register: 55, volume: 122, pan: 84 };
pub const DIZI: Instrument =
    Instrument { program: 73, lowest: 60, highest: 98, register: 72, volume: 84, pan: 60 };
pub const XIAO: Instrument =
    Instrument { program: 77, lowest: 55, highest: 88, register: 62, volume: 104, pan: 68 };
pub const ERHU: Instrument =
    Instrument { program: 110, lowest: 55, highest: 93, register: 62, volume: 96, pan: 74 };
pub const SUONA: Instrument =
    Instrument { program: 111, lowest: 55, highest: 88, register: 62, volume: 94, pan: 56 };
pub const DAHU: Instrument =
    Instrument { program: 42, lowest: 36, highest: 76, register: 36, volume: 76, pan: 50 };
pub const CHIMES: Instrument =
    Instrument { program: 14, lowest: 55, highest: 79, register: 60, volume: 72, pan: 80 };
pub const DAGU: Instrument =
    Instrument { program: 116, lowest: 36, highest: 67, register: 43, volume: 92, pan: 64 };

const LOW_BLOCK: u8 = 77;
const GONG: u8 = 52;

pub const STILL: Drums = Drums { groove: &[], fill: &[], opening: drum::TRIANGLE };

pub const WOODEN_FISH: Drums = Drums {
    groove: &[(LOW_BLOCK, "x...o...o...o...")],
    fill: &[(LOW_BLOCK, "x...o...o.o.oooo")],
    opening: drum::TRIANGLE,
};

pub const CLAPPERS: Drums = Drums {
    groove: &[(LOW_BLOCK, "x.......x......."), (drum::WOOD_BLOCK, "....o.o.....o...")],
    fill: &[(LOW_BLOCK, "x.......x...x..."), (drum::WOOD_BLOCK, "..o.o.oo..oo....")],
    opening: drum::TRIANGLE,
};

pub const WAR_DRUMS: Drums = Drums {
    groove: &[(drum::LOW_TOM, "X..x..x.X...x.o."), (drum::WOOD_BLOCK, "..o.x..o..o.x..o")],
    fill: &[(drum::LOW_TOM, "X..x..x.....xxXX"), (drum::HIGH_TOM, "........xxxx....")],
    opening: GONG,
};
