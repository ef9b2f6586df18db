//! Slow and glassy, in A minor. The theme comes as an echo from deep inside.

use crate::band::{CELESTA, CELLO, CLARINET, FLUTE, HORN, drum};
use crate::tools::music::band::{BASS, HARP, STRINGS, VIBRAPHONE};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "caves",
    quarter_notes_per_minute: 84,
    metre: Metre::FOUR_FOUR,
    key_signature: 0,
    form: &[
        Section { strain: POOLS, scoring: GLASS, velocity: 78 },
        Section { strain: GLIMMER, scoring: SHAFT_OF_LIGHT, velocity: 84 },
        Section { strain: THEME, scoring: DEPTHS, velocity: 80 },
        Section { strain: GLIMMER, scoring: GLASS, velocity: 74 },
    ],
};

const POOLS: Strain = Strain {
    chords: "Am F Am Em Dm F Dm E",
    melody: "e3B c4 | z2Ac a3e | e3B c2A2 | G6 z2 |
             f3e d2A2 | c3e f4 | a3f d2e2 | B4 ^G2z2",
    countermelody: "A,6 C2 | C4 A,4 | C4 E4 | E2D2 B,4 |
                    A,4 F4 | F4 C2A,2 | D4 F2A,2 | ^G,4 B,2E2",
};

const GLIMMER: Strain = Strain {
    chords: "F G Em Am Bb F Dm E",
    melody: "c2f2 a3g | g4 d4 | B2e2 g3e | e6 c2 |
             d2f2 _b3a | a4 f2c2 | d3e f2A2 | ^G4 B2z2",
    countermelody: "A,4 C4 | B,2D2 G2F2 | E4 B,4 | C2B,2 A,4 |
                    _B,4 D4 | C2F2 A,4 | F4 D4 | E2B,2 ^G,4",
};

const THEME: Strain = Strain {
    chords: "Am C G Am Am C Dm,E Am",
    melody: "A3e e2de | g3e c2e2 | d3B G2Bd | e2cB A2E2 |
             A3e e2de | g3a c'2ba | a2fd e2^GB | A6 z2",
    countermelody: "C8 | E4 G4 | G4 D4 | C4 E2C2 |
                    A,4 C4 | E8 | F4 B,4 | C2E2 C2B,2",
};

const DROPLETS: Drums = Drums {
    groove: &[(drum::WOOD_BLOCK, "......o......o.."), (drum::LOW_TOM, "o...............")],
    fill: &[(drum::WOOD_BLOCK, "......o...o..o.o")],
    opening: drum::TRIANGLE,
};

const GLASS: Scoring = Scoring {
    melody: &[CELESTA.octaves_up(1)],
    countermelody: CLARINET.as_written(),
    backing: &[(HARP, "1.58.53."), (BASS, "1-------")],
    drums: DROPLETS,
};

const SHAFT_OF_LIGHT: Scoring = Scoring {
    melody: &[FLUTE.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(CELESTA, "1.5.8.5."), (STRINGS, "x-------"), (BASS, "1-------")],
    drums: DROPLETS,
};

const DEPTHS: Scoring = Scoring {
    melody: &[VIBRAPHONE.as_written()],
    countermelody: HORN.as_written(),
    backing: &[(HARP, "158.3.5."), (BASS, "1-----v-")],
    drums: DROPLETS,
};
