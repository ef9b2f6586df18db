//! A chant for the ruined temple, in the shang mode on D.

use crate::band::{CHIMES, DAHU, ERHU, WOODEN_FISH, XIAO, ZHENG};
use crate::tools::music::band::STRINGS;
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "temple",
    quarter_notes_per_minute: 60,
    metre: Metre::FOUR_FOUR,
    key_signature: 0,
    form: &[
        Section { strain: CHANT, scoring: CLOISTER, velocity: 96 },
        Section { strain: INCENSE, scoring: COURTYARD, velocity: 98 },
    ],
};

const CHANT: Strain = Strain {
    chords: "Dm Dm C Dm Am G Am Dm",
    melody: "D4 E2G2 | A6 GA | c2A2 G3E | D6 z2 |
             A3c d2cA | G6 EG | A2G2 E2C2 | D6 z2",
    countermelody: "z4 A,2D2 | z2D2 A,4 | G,4 C4 | z2A,C D2A,2 |
                    E4 A,4 | z2D2 G,4 | C4 A,4 | z2A,G, D,4",
};

const INCENSE: Strain = Strain {
    chords: "Am C G Dm Am C Am Dm",
    melody: "e4 d2c2 | e3g e2dc | d4 G2Ac | A6 z2 |
             c3d e2A2 | G3A c2G2 | E2GA G2EC | D6 z2",
    countermelody: "A,4 E4 | C4 G,4 | G,4 D4 | z2DC A,4 |
                    A,4 C4 | E4 C4 | A,4 C4 | z2A,2 D,4",
};

const CLOISTER: Scoring = Scoring {
    melody: &[XIAO.as_written()],
    countermelody: ZHENG.as_written(),
    backing: &[(CHIMES, "1-------"), (DAHU, "1-------")],
    drums: WOODEN_FISH,
};

const COURTYARD: Scoring = Scoring {
    melody: &[ERHU.as_written()],
    countermelody: ZHENG.as_written(),
    backing: &[(STRINGS, "1---5---"), (DAHU, "1-------")],
    drums: WOODEN_FISH,
};
