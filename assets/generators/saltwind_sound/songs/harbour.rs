//! A bright jig in D major. Its third strain is the theme in jig time.

use crate::band::{ACCORDION, CELLO, CLARINET, FIDDLE, FLUTE, GUITAR, drum};
use crate::tools::music::band::{BASS, HARP, PIZZICATO};
use crate::tools::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

const SIX_EIGHT: Metre = Metre { numerator: 6, denominator_log2: 3, clocks_per_beat: 36 };

pub const SONG: Song = Song {
    name: "harbour",
    quarter_notes_per_minute: 168,
    metre: SIX_EIGHT,
    key_signature: 2,
    form: &[
        Section { strain: JIG, scoring: WHISTLER, velocity: 92 },
        Section { strain: JIG, scoring: FIDDLER, velocity: 98 },
        Section { strain: TURN, scoring: WHISTLER, velocity: 96 },
        Section { strain: TURN, scoring: FIDDLER, velocity: 102 },
        Section { strain: THEME, scoring: SQUEEZEBOX, velocity: 90 },
        Section { strain: QUAYSIDE, scoring: STROLLERS, velocity: 82 },
        Section { strain: JIG, scoring: SQUEEZEBOX, velocity: 94 },
        Section { strain: TURN, scoring: WHISTLER, velocity: 100 },
        Section { strain: THEME, scoring: FIDDLER, velocity: 104 },
    ],
};

const JIG: Strain = Strain {
    chords: "D G D A D G Em,A D",
    melody: "FAd f2d | BdB G2B | AFA dAF | E2A cBA |
             FAd fga | gdB GBd | eBG Ace | d3 D2E",
    countermelody: "D3 A,3 | B,3 D3 | F3 D3 | C3 E3 |
                    D3 F3 | D3 B,3 | G,2B, C3 | D2A, F,3",
};

const TURN: Strain = Strain {
    chords: "Bm F#m G D Em Bm G,A D",
    melody: "f2B dcB | c2F AFA | B2g gfg | afd A3 |
             geB e2g | fdB F2B | GBd eac | d2A F2z",
    countermelody: "B,3 D3 | C3 A,3 | G,2B, D3 | F3 FED |
                    E3 B,3 | D3 B,3 | B,3 C3 | D3 A,B,C",
};

const THEME: Strain = Strain {
    chords: "D F#m A D D Bm G,A D",
    melody: "D2A AGA | c2A F2A | A2E CEG | AFE D2A, |
             D2A AGA | B2d fed | dBG ACE | D3 z2A",
    countermelody: "F,3 D3 | A,3 C3 | C3 A,3 | F,3 F,G,A, |
                    F,3 D3 | D3 B,3 | G,3 E,2A, | F,2A, DCA,",
};

const QUAYSIDE: Strain = Strain {
    chords: "G D Em Bm G D Em A",
    melody: "B3 d2B | A3 F3 | G2A B2e | d3 B3 |
             d3 g2e | f3 d2A | B2e g2f | e3 cBA",
    countermelody: "G,3 B,3 | D2E DCA, | B,3 G,3 | F,2B, D2C |
                    B,6 | A,3 F,3 | G,3 B,3 | C3 E3",
};

const BODHRAN: Drums = Drums {
    groove: &[
        (drum::LOW_TOM, "X...o.x.o.o."),
        (drum::TAMBOURINE, "......x...o."),
        (drum::SHAKER, "x.o.o.x.o.o."),
    ],
    fill: &[(drum::LOW_TOM, "X.o.o.....X."), (drum::HIGH_TOM, "......xox...")],
    opening: drum::TRIANGLE,
};

const SPOONS: Drums = Drums {
    groove: &[(drum::RIM, "x...o.x....."), (drum::SHAKER, "o.o.o.o.o.o.")],
    fill: &[(drum::RIM, "x.o.o.xoo.x.")],
    opening: drum::TRIANGLE,
};

const WHISTLER: Scoring = Scoring {
    melody: &[FLUTE.octaves_up(1)],
    countermelody: CLARINET.as_written(),
    backing: &[(GUITAR, "x-xx-x"), (BASS, "1-.v-.")],
    drums: BODHRAN,
};

const FIDDLER: Scoring = Scoring {
    melody: &[FIDDLE.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(ACCORDION, "..x..x"), (BASS, "1-.5-1")],
    drums: BODHRAN,
};

const SQUEEZEBOX: Scoring = Scoring {
    melody: &[ACCORDION.as_written()],
    countermelody: CELLO.as_written(),
    backing: &[(PIZZICATO, "158358"), (BASS, "1--v--")],
    drums: BODHRAN,
};

const STROLLERS: Scoring = Scoring {
    melody: &[FLUTE.as_written()],
    countermelody: CLARINET.as_written(),
    backing: &[(HARP, "135853"), (BASS, "1-----")],
    drums: SPOONS,
};
