//! The Green Cliff theme once more, coming to rest in the gong mode on D.

use super::title::THEME;
use crate::band::{DAHU, DIZI, ERHU, STILL, ZHENG};
use crate::tools::music::band::{BASS, HARP, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "ending",
    quarter_notes_per_minute: 72,
    metre: Metre::FOUR_FOUR,
    key_signature: 2,
    form: &[
        Section { strain: THEME, scoring: FAREWELL, velocity: 92 },
        Section { strain: TWO_STREAMS, scoring: DAWN, velocity: 104 },
        Section { strain: TWO_STREAMS, scoring: FAREWELL, velocity: 90 },
    ],
};

const TWO_STREAMS: Strain = Strain {
    chords: "D Bm G A D Bm Em,A D",
    melody: "d3e a2fa/f/ | f3e d2Bd | B2d2 e3d/e/ | e6 z2 |
             a3b d'2ba | f3a f2ed | B2ef e2AB | d6 z2",
    countermelody: "F4 A4 | F4 D4 | D4 B,4 | A,2B,D E2A2 |
                    F4 A4 | D4 F4 | E4 A,4 | F2ED A,2D2",
};

const FAREWELL: Scoring = Scoring {
    melody: &[ZHENG.as_written()],
    countermelody: DAHU.as_written(),
    backing: &[(HARP, "1.5.8.5.")],
    drums: STILL,
};

const DAWN: Scoring = Scoring {
    melody: &[DIZI.as_written(), ERHU.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(ZHENG, "15858585"), (BASS, "1---5---")],
    drums: STILL,
};
