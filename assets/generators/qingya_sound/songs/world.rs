//! A walking tune for the open road, in the zhi mode on D.

use crate::band::{CLAPPERS, DAHU, DIZI, ERHU, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Song, Strain};

pub const SONG: Song = Song {
    name: "world",
    quarters_a_minute: 104,
    metre: Metre::FourFour,
    key: 1,
    form: &[(ROAD, SETTING_OUT, 92), (VISTA, STRIDING, 98), (ROAD, STRIDING, 96), (VISTA, SETTING_OUT, 88)],
};

const ROAD: Strain = Strain {
    chords: "G Em G D Em G Am,Em D",
    melody: "d2de g2ag | e3d B2d2 | G2AB d2ed/B/ | A6 z2 |
             B2de g3e | a2ba g2ed | e2dB A2BG/E/ | D6 z2",
    counter: "B,4 D4 | E4 G2E2 | D4 B,4 | A,2DE D2A,2 |
             E4 G4 | D4 B,2D2 | E4 B,4 | A,2B,A, D2A,2",
};

const VISTA: Strain = Strain {
    chords: "Em G Am D Em G Am D",
    melody: "b3a g2e2 | g3a b2d'b | a3g e2ge/d/ | d6 Bd |
             e2g2 e2dB | d2g2 B3d | A2Bd e2ge | d6 z2",
    counter: "G4 E4 | D4 G4 | E4 A,4 | A,2B,2 D4 |
             B,4 E4 | G4 D4 | E4 A,4 | D2ED A,4",
};

const SETTING_OUT: Scoring = Scoring {
    melody: &[(DIZI, 0)],
    counter: (DAHU, 0),
    backing: &[(ZHENG, "1.58.585"), (BASS, "1--.5--.")],
    drums: CLAPPERS,
};

const STRIDING: Scoring = Scoring {
    melody: &[(ERHU, 0), (YANGQIN, 0)],
    counter: (STRINGS, 0),
    backing: &[(ZHENG, "15851585"), (BASS, "1-.15-1.")],
    drums: CLAPPERS,
};
