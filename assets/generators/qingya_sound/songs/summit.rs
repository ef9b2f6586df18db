//! Wind above the clouds, and Lu Hanjiang's lament, in the yu mode on D.

use crate::band::{DAGU, DAHU, ERHU, STILL, XIAO, ZHENG};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "summit",
    quarter_notes_per_minute: 70,
    metre: Metre::FOUR_FOUR,
    key_signature: -1,
    form: &[
        Section { strain: LAMENT, scoring: WIND, velocity: 94 },
        Section { strain: FLOOD, scoring: GRIEF, velocity: 104 },
        Section { strain: LAMENT, scoring: GRIEF, velocity: 98 },
    ],
};

const LAMENT: Strain = Strain {
    chords: "Dm F Gm Dm Dm C Gm,C Dm",
    melody: "a4 g2fg/f/ | c3d f4 | g3f d2cd/c/ | A6 z2 |
             d3f a2c'a | g6 fg | d2fd c2Ac | d6 z2",
    countermelody: "D4 F4 | A,4 C4 | D4 G,4 | D2FG F2D2 |
                    A,4 F4 | G4 C4 | G,4 C4 | F2DC A,4",
};

const FLOOD: Strain = Strain {
    chords: "Bb F Gm Dm Bb F Gm,C Dm",
    melody: "d2f2 g3f | a3c' a4 | d'3c' g2ag/f/ | a6 z2 |
             f3g f2d2 | c2f2 a3g | g2fd g2c2 | d6 z2",
    countermelody: "F4 D4 | C4 F4 | G4 D4 | F2DC D4 |
                    D4 F4 | A,4 C4 | D4 G4 | F4 D4",
};

const WIND: Scoring = Scoring {
    melody: &[XIAO.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(ZHENG, "158....."), (BASS, "1-------")],
    drums: STILL,
};

const GRIEF: Scoring = Scoring {
    melody: &[ERHU.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(ZHENG, "15858.5."), (DAHU, "1-------"), (DAGU, "1-....1.")],
    drums: STILL,
};
