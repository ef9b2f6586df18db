//! The Green Cliff theme once more, coming to rest in the gong mode on D.

use super::title::THEME;
use crate::band::{DAHU, DIZI, ERHU, STILL, ZHENG};
use crate::tools::music::band::{BASS, HARP, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Song, Strain};

pub const SONG: Song = Song {
    name: "ending",
    quarters_a_minute: 72,
    metre: Metre::FourFour,
    key: 2,
    form: &[(THEME, FAREWELL, 92), (TWO_STREAMS, DAWN, 104), (TWO_STREAMS, FAREWELL, 90)],
};

const TWO_STREAMS: Strain = Strain {
    chords: "D Bm G A D Bm Em,A D",
    melody: "d3e a2fa/f/ | f3e d2Bd | B2d2 e3d/e/ | e6 z2 |
             a3b d'2ba | f3a f2ed | B2ef e2AB | d6 z2",
    counter: "F4 A4 | F4 D4 | D4 B,4 | A,2B,D E2A2 |
             F4 A4 | D4 F4 | E4 A,4 | F2ED A,2D2",
};

const FAREWELL: Scoring =
    Scoring { melody: &[(ZHENG, 0)], counter: (DAHU, 0), backing: &[(HARP, "1.5.8.5.")], drums: STILL };

const DAWN: Scoring = Scoring {
    melody: &[(DIZI, 0), (ERHU, 0)],
    counter: (STRINGS, 0),
    backing: &[(ZHENG, "15858585"), (BASS, "1---5---")],
    drums: STILL,
};
