//! Willow Creek: a homely air in the gong mode on G.

use crate::band::{DAHU, DIZI, STILL, ZHENG};
use crate::tools::music::band::{BASS, HARP};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "village",
    quarter_notes_per_minute: 84,
    metre: Metre::FOUR_FOUR,
    key_signature: 1,
    form: &[
        Section { strain: WILLOWS, scoring: MORNING, velocity: 94 },
        Section { strain: TEA_ROWS, scoring: NOON, velocity: 98 },
        Section { strain: WILLOWS, scoring: NOON, velocity: 96 },
    ],
};

const WILLOWS: Strain = Strain {
    chords: "G G Em D G Em Am,D G",
    melody: "B2d2 e2dB | d3e g4 | e2ge d2BG | A6 z2 |
             B2de g2ab | g3e d2B2 | A2Bd A2GE | G6 z2",
    countermelody: "G,4 B,4 | D2B,2 G,2B,2 | E4 B,4 | A,2B,D E2D2 |
                    D4 B,4 | E4 G2E2 | E4 D4 | B,2DB, G,4",
};

const TEA_ROWS: Strain = Strain {
    chords: "Em G Am Em G Em Am,D G",
    melody: "g2eg a2g2 | b3a g2d2 | e2a2 a2ge | e6 z2 |
             d2Bd g2ed | B3A G2E2 | A2e2 d2BA | G6 z2",
    countermelody: "E4 B,4 | D4 B,4 | A,4 E4 | G2ED B,4 |
                    B,4 D4 | E4 B,4 | A,4 D4 | D2ED B,4",
};

const MORNING: Scoring = Scoring {
    melody: &[ZHENG.as_written()],
    countermelody: DAHU.as_written(),
    backing: &[(HARP, "1.5.8.5.")],
    drums: STILL,
};

const NOON: Scoring = Scoring {
    melody: &[DIZI.as_written()],
    countermelody: ZHENG.as_written(),
    backing: &[(HARP, "1585.85."), (BASS, "1---v---")],
    drums: STILL,
};
