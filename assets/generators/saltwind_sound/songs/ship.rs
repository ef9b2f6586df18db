//! A driving piece in E minor, with the theme riding over the storm.

use crate::band::{CELLO, FIDDLE, FLUTE, GUITAR, HORN, TROMBONE, TRUMPET, drum};
use crate::tools::music::band::{BASS, PIZZICATO, STRINGS};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "ship",
    quarter_notes_per_minute: 148,
    metre: Metre::FOUR_FOUR,
    key_signature: 1,
    form: &[
        Section { strain: GALE, scoring: RIGGING, velocity: 94 },
        Section { strain: GALE, scoring: BROADSIDE, velocity: 100 },
        Section { strain: SWELL, scoring: OPEN_SEA, velocity: 88 },
        Section { strain: THEME, scoring: BROADSIDE, velocity: 104 },
        Section { strain: GALE, scoring: RIGGING, velocity: 98 },
        Section { strain: SWELL, scoring: BROADSIDE, velocity: 106 },
    ],
};

const GALE: Strain = Strain {
    chords: "Em Em C D Em G Am,B Em",
    melody: "E2BE GABG | e3d B2G2 | c2Gc edcG | A3F D2FA |
             B2EB GABe | g3f d2B2 | cAce ^dBFA | G2E2 E2z2",
    countermelody: "E,3G,3B,2 | G,3B,3E2 | E3C3G,2 | F,3A,3D2 |
                    G,3B,3G,2 | B,3D3G,2 | A,4 F,4 | E,2G,2 B,A,G,F,",
};

const SWELL: Strain = Strain {
    chords: "C G Am Em C D B B",
    melody: "e6 de | d4 B4 | c3B A2c2 | B6 GB |
             c2e2 g3e | f4 d2A2 | B3^c ^d2f2 | f4 ^d2B2",
    countermelody: "C2G,2 E,2G,2 | B,2A,B, D2G,2 | A,4 C2A,2 | G,2F,G, E,4 |
                    E,2G,2 C4 | A,2D2 F,4 | F,4 B,4 | ^D2B,2 F,4",
};

const THEME: Strain = Strain {
    chords: "Em G D Em Em G Am,B Em",
    melody: "E3B B2AB | d3B G2B2 | A3F D2FA | B2GF E2B,2 |
             E3B B2AB | d3e g2fe | e2cA B2^DF | E6 z2",
    countermelody: "G,4 E,F,G,2 | B,4 DCB,G, | D4 A,G,F,2 | G,4 G,A,G,F, |
                    G,4 E2D2 | B,4 B,CD2 | C4 F,2B,2 | G,2B,A, G,2F,2",
};

const GALLOP: Drums = Drums {
    groove: &[
        (drum::KICK, "X.....x.x......."),
        (drum::SNARE, "....X.......X..o"),
        (drum::HAT, "x.o.x.o.x.o.x.o."),
    ],
    fill: &[
        (drum::KICK, "X.....x........."),
        (drum::SNARE, "....X.xo........"),
        (drum::HIGH_TOM, "........Xox....."),
        (drum::LOW_TOM, "............XoxX"),
    ],
    opening: drum::CRASH,
};

const ROLLERS: Drums = Drums {
    groove: &[(drum::LOW_TOM, "X.....x.....x..."), (drum::HAT, "o.o.o.o.o.o.o.o.")],
    fill: &[(drum::SNARE, "o.o.o.o.ooooxxxX")],
    opening: drum::CRASH,
};

const RIGGING: Scoring = Scoring {
    melody: &[FIDDLE.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(GUITAR, "x-.x-.x-"), (BASS, "11811815")],
    drums: GALLOP,
};

const BROADSIDE: Scoring = Scoring {
    melody: &[TRUMPET.as_written(), FIDDLE.as_written()],
    countermelody: TROMBONE.as_written(),
    backing: &[(STRINGS, "x-.x-.x."), (BASS, "11511585")],
    drums: GALLOP,
};

const OPEN_SEA: Scoring = Scoring {
    melody: &[FLUTE.octaves_up(1)],
    countermelody: HORN.as_written(),
    backing: &[(PIZZICATO, "15815835"), (STRINGS, "x-------"), (BASS, "1--1--5-")],
    drums: ROLLERS,
};
