//! The General MIDI voices nearest to a silk-and-bamboo ensemble, and its percussion.

use crate::tools::music::band::{Instrument, drum, seat};
use crate::tools::music::score::Drums;

pub const ZHENG: Instrument = seat(107, [38, 50, 93], 127, 42);
pub const PIPA: Instrument = seat(106, [45, 50, 88], 127, 88);
pub const YANGQIN: Instrument = seat(15, [48, 55, 93], 122, 84);
pub const DIZI: Instrument = seat(73, [60, 72, 98], 84, 60);
pub const XIAO: Instrument = seat(77, [55, 62, 88], 104, 68);
pub const ERHU: Instrument = seat(110, [55, 62, 93], 96, 74);
pub const SUONA: Instrument = seat(111, [55, 62, 88], 94, 56);
pub const DAHU: Instrument = seat(42, [36, 36, 76], 76, 50);
pub const CHIMES: Instrument = seat(14, [55, 60, 79], 72, 80);
pub const DAGU: Instrument = seat(116, [36, 43, 67], 92, 64);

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
