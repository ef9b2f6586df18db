//! The Green Cliff theme, in the yu mode on B.

use crate::band::{DAGU, DAHU, DIZI, STILL, XIAO, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, HARP, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "title",
    quarter_notes_per_minute: 76,
    metre: Metre::FOUR_FOUR,
    key_signature: 2,
    form: &[
        Section { strain: THEME, scoring: ALONE, velocity: 92 },
        Section { strain: HEIGHTS, scoring: TOGETHER, velocity: 104 },
        Section { strain: THEME, scoring: TOGETHER, velocity: 100 },
    ],
};

pub const THEME: Strain = Strain {
    chords: "Bm D Em Bm Bm A Em,A Bm",
    melody: "B3d f2ef/e/ | d3B A2FA | B2e2 e3d/e/ | f6 z2 |
             b3a f2ab/a/ | e3f e2dB | e2fe d2BA | B6 z2",
    countermelody: "F4 D4 | F4 A,2D2 | E4 B,4 | B,2DE FEDB, |
                    D4 F4 | E4 A,4 | B,4 E4 | D2FE D2B,2",
};

const HEIGHTS: Strain = Strain {
    chords: "D A Bm Bm Em D Em,A Bm",
    melody: "a3b a2fa | e3f a4 | b2d'2 b2af | f6 ef |
             e3f b2af | d3e f2a2 | e2dB A2de/d/ | B6 z2",
    countermelody: "D4 F4 | E4 A,2E2 | F4 D4 | B,2D2 F2D2 |
                    E4 B,4 | A,4 D4 | B,4 E4 | F2ED B,4",
};

const ALONE: Scoring = Scoring {
    melody: &[XIAO.as_written()],
    countermelody: ZHENG.as_written(),
    backing: &[(HARP, "158.5..."), (BASS, "1-------")],
    drums: STILL,
};

const TOGETHER: Scoring = Scoring {
    melody: &[DIZI.as_written(), YANGQIN.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(ZHENG, "15858585"), (DAHU, "1---5---"), (DAGU, "1-.....1")],
    drums: STILL,
};
