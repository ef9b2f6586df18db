//! A bold shanty in D minor, whose verse is the Saltwind theme.

use crate::band::{ACCORDION, CELLO, FIDDLE, FLUTE, GUITAR, TIMPANI, TROMBONE, TRUMPET, drum};
use crate::tools::music::band::{BASS, HARP};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "title",
    quarter_notes_per_minute: 126,
    metre: Metre::FOUR_FOUR,
    key_signature: -1,
    form: &[
        Section { strain: THEME, scoring: SHANTYMAN, velocity: 92 },
        Section { strain: THEME, scoring: ALL_HANDS, velocity: 100 },
        Section { strain: CHORUS, scoring: ALL_HANDS, velocity: 106 },
        Section { strain: CALM, scoring: BELOW_DECK, velocity: 82 },
        Section { strain: CHORUS, scoring: SHANTYMAN, velocity: 98 },
    ],
};

const THEME: Strain = Strain {
    chords: "Dm F C Dm Dm F Gm,A Dm",
    melody: "D3A A2GA | c3A F2A2 | G3E C2EG | A2FE D2A,2 |
             D3A A2GA | c3d f2ed | d2BG A2^CE | D6 z2",
    countermelody: "F,4 D,2F,2 | A,4 C4 | C2G,2 E,2G,2 | F,4 F,G,F,E, |
                    F,4 D2C2 | A,4 A,2C2 | B,4 ^C2A,2 | F,2A,G, F,2E,2",
};

const CHORUS: Strain = Strain {
    chords: "Bb F Gm Dm Bb F,C Gm,A Dm,A",
    melody: "d2d2 f3d | c2A2 F3A | B2B2 d3B | A2F2 D2FA |
             d2d2 f2gf | f2cA G2ce | d3B A2^ce | d4 A2z2",
    countermelody: "B,4 D2B,2 | A,2C2 A,4 | G,4 B,2G,2 | F,2A,2 F,4 |
                    F,2B,2 D4 | C4 E2C2 | B,2G,2 E,2A,2 | F,2A,2 ^C2A,2",
};

const CALM: Strain = Strain {
    chords: "F C Dm Am Bb F Gm A",
    melody: "A4 c3A | G6 EG | F3G A2d2 | c2A2 E4 |
             D2F2 B3c | A4 F2A2 | G2B2 d2g2 | e4 ^c2A2",
    countermelody: "F,2A,2 C4 | C2G,2 E,4 | D,4 F,4 | A,4 C2A,2 |
                    B,4 D4 | C2F,2 A,2C2 | B,4 G,2B,2 | A,2^C2 E4",
};

const STAMP: Drums = Drums {
    groove: &[
        (drum::KICK, "X.......X.....o."),
        (drum::SNARE, "....x.......x..."),
        (drum::TAMBOURINE, "..o...o...o...o."),
    ],
    fill: &[(drum::KICK, "X.......X......."), (drum::SNARE, "....x...x.oox.xX")],
    opening: drum::CRASH,
};

const SWAY: Drums = Drums {
    groove: &[(drum::KICK, "x..............."), (drum::SHAKER, "o.o.x.o.o.o.x.o.")],
    fill: &[(drum::LOW_TOM, "x.......o.o.x.X.")],
    opening: drum::TRIANGLE,
};

const SHANTYMAN: Scoring = Scoring {
    melody: &[ACCORDION.as_written(), FIDDLE.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(GUITAR, "..x-..x-"), (BASS, "1-.1v-5.")],
    drums: STAMP,
};

const ALL_HANDS: Scoring = Scoring {
    melody: &[TRUMPET.as_written(), FLUTE.octaves_up(1)],
    countermelody: TROMBONE.as_written(),
    backing: &[(ACCORDION, "..x...xx"), (BASS, "1-v-1-5-"), (TIMPANI, "1.......")],
    drums: STAMP,
};

const BELOW_DECK: Scoring = Scoring {
    melody: &[FLUTE.octaves_up(1)],
    countermelody: CELLO.as_written(),
    backing: &[(HARP, "15853585"), (BASS, "1---5---")],
    drums: SWAY,
};
