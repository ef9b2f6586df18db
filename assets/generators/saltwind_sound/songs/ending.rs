//! The theme at rest, warm and in F major.

use crate::tools::music::band::{ACCORDION, BASS, CELLO, FIDDLE, FLUTE, GUITAR, HARP, HORN, STRINGS, drum};
use crate::tools::music::score::{Drums, Metre, Scoring, Song, Strain};

pub const SONG: Song = Song {
    name: "ending",
    quarters_a_minute: 88,
    metre: Metre::FourFour,
    key: -1,
    form: &[(THEME, FIRESIDE, 78), (HOMEWARD, SUNSET, 86), (THEME, FULL_SAIL, 94), (HOMEWARD, FIRESIDE, 76)],
};

const THEME: Strain = Strain {
    chords: "F Am C F F Dm Bb,C F",
    melody: "F3c c2Bc | e3c A2c2 | c3G E2GB | c2AG F2C2 |
             F3c c2Bc | d3f a2gf | f2dB c2EG | F6 z2",
    counter: "A,4 F,2A,2 | C4 E4 | E4 C2G,2 | A,4 A,B,A,G, |
             A,4 F2E2 | F4 D4 | D4 G,2C2 | A,2CB, A,2F,2",
};

const HOMEWARD: Strain = Strain {
    chords: "Bb F Gm Dm Bb F Gm C",
    melody: "d4 f3d | c4 A2F2 | G3A B2d2 | A6 FA |
             B2d2 f2g2 | a3g f2c2 | d3c B2A2 | G6 z2",
    counter: "B,2F,2 B,2D2 | A,2G,A, C4 | B,4 G,4 | F,2A,2 D2C2 |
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
    melody: &[(FLUTE, 0)],
    counter: (CELLO, 0),
    backing: &[(GUITAR, "1-585-3-"), (BASS, "1---v---")],
    drums: LULL,
};

const SUNSET: Scoring = Scoring {
    melody: &[(ACCORDION, 0)],
    counter: (HORN, 0),
    backing: &[(HARP, "13585853"), (BASS, "1-----5-")],
    drums: LULL,
};

const FULL_SAIL: Scoring = Scoring {
    melody: &[(FIDDLE, 0), (FLUTE, 1)],
    counter: (HORN, 0),
    backing: &[(STRINGS, "x-------"), (HARP, "158.358."), (BASS, "1--15---")],
    drums: LULL,
};
