//! Fast, in C minor with a threatening flat second. The theme fights back.

use crate::band::{CELLO, CLARINET, FIDDLE, TIMPANI, TROMBONE, TRUMPET, TUBA, drum};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "boss",
    quarter_notes_per_minute: 176,
    metre: Metre::FOUR_FOUR,
    key_signature: -3,
    form: &[
        Section { strain: ONSLAUGHT, scoring: DUEL, velocity: 98 },
        Section { strain: ONSLAUGHT, scoring: FURY, velocity: 104 },
        Section { strain: LOOMING, scoring: CIRCLING, velocity: 96 },
        Section { strain: THEME, scoring: FURY, velocity: 108 },
        Section { strain: ONSLAUGHT, scoring: DUEL, velocity: 102 },
        Section { strain: LOOMING, scoring: FURY, velocity: 108 },
    ],
};

const ONSLAUGHT: Strain = Strain {
    chords: "Cm Cm Db Cm Cm Ab Db,G Cm,G",
    melody: "cGc e2dcG | ^FG2c G2EG | _dA_d f2e_dA | c3G E2z2 |
             cGc e2fge | a3g e2c2 | f_dAF G=Bdf | e2c2 =B2G2",
    countermelody: "C3G,3C2 | E3C3G,2 | F,3A,3_D2 | E,3G, CB,G,E, |
                    G,3C3E2 | C3E3A,2 | A,4 =B,4 | C2G,2 D2=B,2",
};

const LOOMING: Strain = Strain {
    chords: "Fm Cm Db Ab Fm Db G G",
    melody: "F4 A3c | G6 EG | A4 _d3f | e6 ce |
             f4 a3g | f4 _d2A2 | G2=B2 d2f2 | gfd=B GA=Bd",
    countermelody: "CA,F,A, C2A,2 | CG,E,G, C2G,2 | _DA,F,A, F,2A,2 | CA,E,A, C2A,2 |
                    A,CFC A,2C2 | A,_DF_D A,2F,2 | =B,2G,2 =B,2D2 | D4 =B,2G,2",
};

const THEME: Strain = Strain {
    chords: "Cm Eb Bb Cm Cm Eb Fm,G Cm",
    melody: "C3G G2FG | B3G E2G2 | F3D B,2DF | G2ED C2G,2 |
             c3g g2fg | b3g e2dc | c2AF G2=Bd | c6 z2",
    countermelody: "E,3G,3C2 | G,3B,3E2 | B,3F,3B,2 | E,4 E,F,E,G, |
                    E3C3G,2 | G,3B,3G,2 | A,4 D2=B,2 | CG,E,G, CDE=B,",
};

const CHARGE: Drums = Drums {
    groove: &[
        (drum::KICK, "X.....x...x....."),
        (drum::SNARE, "....X.......X..."),
        (drum::HAT, "x.o.x.o.x.o.x.o."),
    ],
    fill: &[
        (drum::SNARE, "X.xoX.xo........"),
        (drum::HIGH_TOM, "........Xxxo...."),
        (drum::LOW_TOM, "............XxxX"),
    ],
    opening: drum::CRASH,
};

const WAR_DRUMS: Drums = Drums {
    groove: &[(drum::LOW_TOM, "X...o.x.X...o.o."), (drum::HIGH_TOM, "..o.........x...")],
    fill: &[(drum::SNARE, "x.o.x.o.ooxxxxXX")],
    opening: drum::CRASH,
};

const DUEL: Scoring = Scoring {
    melody: &[FIDDLE.as_written(), CLARINET.as_written()],
    countermelody: TROMBONE.as_written(),
    backing: &[(STRINGS, "x..x..x."), (BASS, "11811811")],
    drums: CHARGE,
};

const FURY: Scoring = Scoring {
    melody: &[TRUMPET.as_written(), FIDDLE.as_written()],
    countermelody: TROMBONE.as_written(),
    backing: &[(STRINGS, "x-.x-.xx"), (BASS, "18151815"), (TIMPANI, "1.....1.")],
    drums: CHARGE,
};

const CIRCLING: Scoring = Scoring {
    melody: &[TRUMPET.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(STRINGS, "x-------"), (TUBA, "1-.1-.1.")],
    drums: WAR_DRUMS,
};
