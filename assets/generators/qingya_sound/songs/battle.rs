//! Crossed swords, in the yu mode on E.

use crate::band::{DAGU, DIZI, ERHU, PIPA, WAR_DRUMS, ZHENG};
use crate::tools::music::band::{BASS, PIZZICATO, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "battle",
    quarter_notes_per_minute: 148,
    metre: Metre::FOUR_FOUR,
    key_signature: 1,
    form: &[
        Section { strain: CLASH, scoring: SKIRMISH, velocity: 98 },
        Section { strain: CLASH, scoring: MELEE, velocity: 102 },
        Section { strain: PURSUIT, scoring: MELEE, velocity: 106 },
        Section { strain: PURSUIT, scoring: SKIRMISH, velocity: 100 },
    ],
};

const CLASH: Strain = Strain {
    chords: "Em Em G D Em Am G,D Em",
    melody: "e2eg e2dB | e2ga b2ag | d2de g2dB | A2AB d2BA |
             e2eg a2ba | a2ge a3g | g2ed A2Bd | e4 e2z2",
    countermelody: "E2z2 E2D2 | E2z2 G2E2 | D2z2 B,2D2 | D2z2 A,2D2 |
                    E2z2 G2B2 | A2z2 E2A2 | G4 D4 | EGED B,2E2",
};

const PURSUIT: Strain = Strain {
    chords: "G D Am Em G D Am,D Em",
    melody: "b6 ab | a4 d4 | e3g a2ba | b4 e4 |
             g3a b2d'2 | a3b a2d2 | eg ab ag ed | e6 z2",
    countermelody: "G2D2 G2B2 | A2D2 A2D2 | A2E2 A2E2 | G2E2 B,2E2 |
                    G2D2 B,2D2 | A,2D2 A2D2 | E4 D4 | EDB,D E2z2",
};

const SKIRMISH: Scoring = Scoring {
    melody: &[PIPA.octaves_up(-1), DIZI.as_written()],
    countermelody: ZHENG.as_written(),
    backing: &[(PIZZICATO, "11511815"), (BASS, "1.11.1v."), (DAGU, "1..1..1.")],
    drums: WAR_DRUMS,
};

const MELEE: Scoring = Scoring {
    melody: &[ERHU.as_written(), DIZI.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(PIPA, "11511815"), (BASS, "1.11.1v."), (DAGU, "1..1..11")],
    drums: WAR_DRUMS,
};
