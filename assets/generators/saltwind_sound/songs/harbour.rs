//! A bright jig in D major. Its third strain is the theme in jig time.

use crate::tools::music::band::{
    ACCORDION, BASS, CELLO, CLARINET, FIDDLE, FLUTE, GUITAR, HARP, PIZZICATO, drum,
};
use crate::tools::music::score::{Drums, Metre, Scoring, Song, Strain};

pub const SONG: Song = Song {
    name: "harbour",
    quarters_a_minute: 168,
    metre: Metre::SixEight,
    key: 2,
    form: &[
        (JIG, WHISTLER, 92),
        (JIG, FIDDLER, 98),
        (TURN, WHISTLER, 96),
        (TURN, FIDDLER, 102),
        (THEME, SQUEEZEBOX, 90),
        (QUAYSIDE, STROLLERS, 82),
        (JIG, SQUEEZEBOX, 94),
        (TURN, WHISTLER, 100),
        (THEME, FIDDLER, 104),
    ],
};

const JIG: Strain = Strain {
    chords: "D G D A D G Em,A D",
    melody: "FAd f2d | BdB G2B | AFA dAF | E2A cBA |
             FAd fga | gdB GBd | eBG Ace | d3 D2E",
    counter: "D3 A,3 | B,3 D3 | F3 D3 | C3 E3 |
             D3 F3 | D3 B,3 | G,2B, C3 | D2A, F,3",
};

const TURN: Strain = Strain {
    chords: "Bm F#m G D Em Bm G,A D",
    melody: "f2B dcB | c2F AFA | B2g gfg | afd A3 |
             geB e2g | fdB F2B | GBd eac | d2A F2z",
    counter: "B,3 D3 | C3 A,3 | G,2B, D3 | F3 FED |
             E3 B,3 | D3 B,3 | B,3 C3 | D3 A,B,C",
};

const THEME: Strain = Strain {
    chords: "D F#m A D D Bm G,A D",
    melody: "D2A AGA | c2A F2A | A2E CEG | AFE D2A, |
             D2A AGA | B2d fed | dBG ACE | D3 z2A",
    counter: "F,3 D3 | A,3 C3 | C3 A,3 | F,3 F,G,A, |
             F,3 D3 | D3 B,3 | G,3 E,2A, | F,2A, DCA,",
};

const QUAYSIDE: Strain = Strain {
    chords: "G D Em Bm G D Em A",
    melody: "B3 d2B | A3 F3 | G2A B2e | d3 B3 |
             d3 g2e | f3 d2A | B2e g2f | e3 cBA",
    counter: "G,3 B,3 | D2E DCA, | B,3 G,3 | F,2B, D2C |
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
    melody: &[(FLUTE, 1)],
    counter: (CLARINET, 0),
    backing: &[(GUITAR, "x-xx-x"), (BASS, "1-.v-.")],
    drums: BODHRAN,
};

const FIDDLER: Scoring = Scoring {
    melody: &[(FIDDLE, 0)],
    counter: (CELLO, 0),
    backing: &[(ACCORDION, "..x..x"), (BASS, "1-.5-1")],
    drums: BODHRAN,
};

const SQUEEZEBOX: Scoring = Scoring {
    melody: &[(ACCORDION, 0)],
    counter: (CELLO, 0),
    backing: &[(PIZZICATO, "158358"), (BASS, "1--v--")],
    drums: BODHRAN,
};

const STROLLERS: Scoring = Scoring {
    melody: &[(FLUTE, 0)],
    counter: (CLARINET, 0),
    backing: &[(HARP, "135853"), (BASS, "1-----")],
    drums: SPOONS,
};
