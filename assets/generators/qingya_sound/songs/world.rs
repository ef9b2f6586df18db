//! A walking tune for the open road, in the zhi mode on D.

use crate::band::{CLAPPERS, DAHU, DIZI, ERHU, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "world",
    quarter_notes_per_minute: 104,
    metre: Metre::FOUR_FOUR,
    key_signature: 1,
    form: &[
        Section { strain: ROAD, scoring: SETTING_OUT, velocity: 92 },
        Section { strain: VISTA, scoring: STRIDING, velocity: 98 },
        Section { strain: ROAD, scoring: STRIDING, velocity: 96 },
        Section { strain: VISTA, scoring: SETTING_OUT, velocity: 88 },
    ],
};

const ROAD: Strain = Strain {
    chords: "G Em G D Em G Am,Em D",
    melody: "d2de g2ag | e3d B2d2 | G2AB d2ed/B/ | A6 z2 |
             B2de g3e | a2ba g2ed | e2dB A2BG/E/ | D6 z2",
    countermelody: "B,4 D4 | E4 G2E2 | D4 B,4 | A,2DE D2A,2 |
                    E4 G4 | D4 B,2D2 | E4 B,4 | A,2B,A, D2A,2",
};

const VISTA: Strain = Strain {
    chords: "Em G Am D Em G Am D",
    melody: "b3a g2e2 | g3a b2d'b | a3g e2ge/d/ | d6 Bd |
             e2g2 e2dB | d2g2 B3d | A2Bd e2ge | d6 z2",
    countermelody: "G4 E4 | D4 G4 | E4 A,4 | A,2B,2 D4 |
                    B,4 E4 | G4 D4 | E4 A,4 | D2ED A,4",
};

const SETTING_OUT: Scoring = Scoring {
    melody: &[DIZI.as_written()],
    countermelody: DAHU.as_written(),
    backing: &[(ZHENG, "1.58.585"), (BASS, "1--.5--.")],
    drums: CLAPPERS,
};

const STRIDING: Scoring = Scoring {
    melody: &[ERHU.as_written(), YANGQIN.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(ZHENG, "15851585"), (BASS, "1-.15-1.")],
    drums: CLAPPERS,
};
