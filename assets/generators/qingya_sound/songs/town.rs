//! The ferry town at market: quick and plucked, in the gong mode on D.

use crate::band::{CLAPPERS, DIZI, ERHU, PIPA, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, PIZZICATO};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "town",
    quarter_notes_per_minute: 116,
    metre: Metre::FOUR_FOUR,
    key_signature: 2,
    form: &[
        Section { strain: MARKET, scoring: TEAHOUSE, velocity: 90 },
        Section { strain: FERRY, scoring: STREET, velocity: 94 },
        Section { strain: MARKET, scoring: STREET, velocity: 98 },
        Section { strain: FERRY, scoring: TEAHOUSE, velocity: 88 },
    ],
};

const MARKET: Strain = Strain {
    chords: "D D Bm A D Bm Em,A D",
    melody: "dd/e/ fa f2ed | AA/B/ dB A2FA | Bd BA FA Bd | e2ef/e/ A2z2 |
             ff/a/ ba f2ed | Bd fe d2BA | Be dB AB/A/ FE | D2d2 D2z2",
    countermelody: "D2F2 A2F2 | D2A,2 D2F2 | F2D2 B,2D2 | E2A,2 EFED |
                    D2F2 A2F2 | F2D2 B,2D2 | E2B,2 A,2E2 | F2A,B, D2z2",
};

const FERRY: Strain = Strain {
    chords: "Bm D Em A Bm D Em,A D",
    melody: "b3a f2ab | a3f d2fa | e2ef ed Bd | e6 z2 |
             f2b2 af ef | d2a2 fe dB | eB ef ae fe | d6 z2",
    countermelody: "D4 F4 | F4 D4 | B,4 E4 | A,2B,D EDB,A, |
                    B,4 D4 | F4 A,4 | B,4 E4 | FEDB, A,2D2",
};

const TEAHOUSE: Scoring = Scoring {
    melody: &[YANGQIN.as_written(), PIPA.octaves_up(-1)],
    countermelody: ZHENG.as_written(),
    backing: &[(PIZZICATO, ".5.8.5.8"), (BASS, "1.v.1.v.")],
    drums: CLAPPERS,
};

const STREET: Scoring = Scoring {
    melody: &[DIZI.as_written(), YANGQIN.as_written()],
    countermelody: ERHU.as_written(),
    backing: &[(PIPA, "1.581.58"), (BASS, "1.v.1.v.")],
    drums: CLAPPERS,
};
