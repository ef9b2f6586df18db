//! Drops in the dark, in the jue mode on E.

use crate::band::{DAGU, DAHU, STILL, XIAO, ZHENG};
use crate::tools::music::band::{BASS, HARP, VIBRAPHONE};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "cave",
    quarter_notes_per_minute: 66,
    metre: Metre::FOUR_FOUR,
    key_signature: 0,
    form: &[
        Section { strain: DROPS, scoring: POOL, velocity: 90 },
        Section { strain: UNDERTOW, scoring: ECHO, velocity: 92 },
    ],
};

const DROPS: Strain = Strain {
    chords: "Em Am Em Dm Am C Dm Em",
    melody: "e2z2 ge z2 | a3g e2z2 | z2de G2z2 | A2d4 z2 |
             c'2a2 z2eg | e3c z2G2 | A2dc A2G2 | E4 z4",
    countermelody: "E,8 | A,6 C2 | G,8 | A,4 D4 |
                    C8 | G,4 E,4 | D,4 A,4 | E,8",
};

const UNDERTOW: Strain = Strain {
    chords: "Am Am C Em Dm Am Dm Em",
    melody: "A6 cd | e4 d2c2 | G6 AG | E6 z2 |
             D3E A2d2 | c4 A2G2 | A3G D2G2 | E6 z2",
    countermelody: "E,8 | A,8 | C4 G,4 | G,8 |
                    A,8 | E,4 A,4 | D,8 | G,4 E,4",
};

const POOL: Scoring = Scoring {
    melody: &[ZHENG.as_written(), VIBRAPHONE.as_written()],
    countermelody: DAHU.as_written(),
    backing: &[(HARP, "1..8..1."), (BASS, "1-------")],
    drums: STILL,
};

const ECHO: Scoring = Scoring {
    melody: &[XIAO.as_written()],
    countermelody: DAHU.as_written(),
    backing: &[(VIBRAPHONE, "..8..1.8"), (DAGU, "1-......"), (BASS, "1-------")],
    drums: STILL,
};
