//! The theme at rest, warm and in F major.

use crate::band::{ACCORDION, CELLO, FIDDLE, FLUTE, GUITAR, HORN, drum};
use crate::tools::music::band::{BASS, HARP, STRINGS};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "ending",
    quarter_notes_per_minute: 88,
    metre: Metre::FOUR_FOUR,
    key_signature: -1,
    form: &[
        Section { strain: THEME, scoring: FIRESIDE, velocity: 78 },
        Section { strain: HOMEWARD, scoring: SUNSET, velocity: 86 },
        Section { strain: THEME, scoring: FULL_SAIL, velocity: 94 },
        Section { strain: HOMEWARD, scoring: FIRESIDE, velocity: 76 },
    ],
};

const THEME: Strain = Strain {
    chords: "F Am C F F Dm Bb,C F",
    melody: "F3c c2Bc | e3c A2c2 | c3G E2GB | c2AG F2C2 |
             F3c c2Bc | d3f a2gf | f2dB c2EG | F6 z2",
    countermelody: "A,4 F,2A,2 | C4 E4 | E4 C2G,2 | A,4 A,B,A,G, |
                    A,4 F2E2 | F4 D4 | D4 G,2C2 | A,2CB, A,2F,2",
};

const HOMEWARD: Strain = Strain {
    chords: "Bb F Gm Dm Bb F Gm C",
    melody: "d4 f3d | c4 A2F2 | G3A B2d2 | A6 FA |
             B2d2 f2g2 | a3g f2c2 | d3c B2A2 | G6 z2",
    countermelody: "B,2F,2 B,2D2 | A,2G,A, C4 | B,4 G,4 | F,2A,2 D2C2 |
                    D4 B,4 | C4 A,4 | B,4 D4 | E2D2 C2B,2",
};

const LULL: Drums = Drums {
    groove: &[
        (drum::KICK, "o.........o....."),
        (drum::SHAKER, "..o...o...o...o."),
        (drum::RIM, "............o..."),
    ],
    fill: &[(drum::SHAKER, "..o...o.o.o.x.o.")],
    opening: drum::TRIANGLE,
};

const FIRESIDE: Scoring = Scoring {
    melody: &[FLUTE.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(GUITAR, "1-585-3-"), (BASS, "1---v---")],
    drums: LULL,
};

const SUNSET: Scoring = Scoring {
    melody: &[ACCORDION.as_written()],
    countermelody: HORN.as_written(),
    backing: &[(HARP, "13585853"), (BASS, "1-----5-")],
    drums: LULL,
};

const FULL_SAIL: Scoring = Scoring {
    melody: &[FIDDLE.as_written(), FLUTE.octaves_up(1)],
    countermelody: HORN.as_written(),
    backing: &[(STRINGS, "x-------"), (HARP, "158.358."), (BASS, "1--15---")],
    drums: LULL,
};
