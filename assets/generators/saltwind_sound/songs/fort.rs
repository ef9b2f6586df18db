//! A march in G minor, with a fife's trio in the major and the theme in dotted step.

use crate::band::{CLARINET, FLUTE, HORN, TIMPANI, TROMBONE, TRUMPET, TUBA, drum};
use crate::tools::music::band::PIZZICATO;
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "fort",
    quarter_notes_per_minute: 116,
    metre: Metre::FOUR_FOUR,
    key_signature: -2,
    form: &[
        Section { strain: MARCH, scoring: SENTRIES, velocity: 92 },
        Section { strain: MARCH, scoring: GARRISON, velocity: 100 },
        Section { strain: TRIO, scoring: FIFES, velocity: 86 },
        Section { strain: THEME, scoring: GARRISON, velocity: 106 },
        Section { strain: TRIO, scoring: SENTRIES, velocity: 96 },
    ],
};

const MARCH: Strain = Strain {
    chords: "Gm Gm Cm D Gm Eb Cm,D Gm",
    melody: "G2D3/G/ B2A3/G/ | d4 B2G2 | c2G3/c/ e2d3/c/ | A4 ^F2D2 |
             G2B3/c/ d2g2 | g3f e2B2 | c2e3/c/ A2^F3/A/ | G4 G2z2",
    countermelody: "G,4 D2B,2 | B,2G,3/A,/ D2B,2 | E4 C2G,2 | ^F,2A,3/B,/ A,2^F,2 |
                    B,4 G,2B,2 | B,4 G,4 | G,4 ^F,2A,2 | B,2D3/C/ B,2A,2",
};

const TRIO: Strain = Strain {
    chords: "Bb F Eb Bb Cm Gm Eb D",
    melody: "F2B2 d3c/B/ | c2A3/B/ c2F2 | G2B2 e3d/c/ | d2B3/c/ d4 |
             e2g3/f/ e2c2 | d2B3/A/ G2B2 | B2e2 g2f3/e/ | d2A3/A/ ^F2D2",
    countermelody: "D4 B,4 | A,2C2 A,4 | B,4 G,4 | F,4 B,A,B,D |
                    C4 G,4 | B,4 D4 | G,4 B,4 | A,2^F,2 A,2C2",
};

const THEME: Strain = Strain {
    chords: "Gm Bb F Gm Gm Bb Cm,D Gm",
    melody: "G3d d2c3/d/ | f3d B2d2 | c3A F2A3/c/ | d2B3/A/ G2D2 |
             G3d d2c3/d/ | f3g b2a3/g/ | g2e3/c/ d2^F3/A/ | G6 z2",
    countermelody: "B,2G,2 B,2D2 | D4 F2B,2 | A,2F,2 A,2C2 | B,4 B,CB,A, |
                    B,2G,2 B,2D2 | D4 F2D2 | E4 A,4 | B,2D3/C/ B,2G,2",
};

const PARADE: Drums = Drums {
    groove: &[(drum::KICK, "X.......x......."), (drum::SNARE, "x..ox.o.x.oox.o.")],
    fill: &[(drum::KICK, "X.......X...X..."), (drum::SNARE, "x.oox.ooooxxX...")],
    opening: drum::CRASH,
};

const TAPS: Drums = Drums {
    groove: &[(drum::KICK, "x.......o......."), (drum::SNARE, "....o..o....o.oo")],
    fill: &[(drum::SNARE, "o..oo.o.ooooxxxx")],
    opening: drum::TRIANGLE,
};

const SENTRIES: Scoring = Scoring {
    melody: &[TRUMPET.as_written()],
    countermelody: HORN.as_written(),
    backing: &[(PIZZICATO, "..x...x."), (TUBA, "1-..v-..")],
    drums: PARADE,
};

const GARRISON: Scoring = Scoring {
    melody: &[TRUMPET.as_written(), FLUTE.octaves_up(1)],
    countermelody: TROMBONE.as_written(),
    backing: &[(HORN, "..x...xx"), (TUBA, "1-..5-v."), (TIMPANI, "1.......")],
    drums: PARADE,
};

const FIFES: Scoring = Scoring {
    melody: &[FLUTE.octaves_up(1)],
    countermelody: CLARINET.as_written(),
    backing: &[(PIZZICATO, "..x..xx."), (TUBA, "1...v...")],
    drums: TAPS,
};
