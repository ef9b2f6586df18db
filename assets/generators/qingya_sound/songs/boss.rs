//! A duel: the lament's notes, driven hard, in the yu mode on D.

use crate::band::{DAGU, DAHU, ERHU, PIPA, SUONA, WAR_DRUMS, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Section, Song, Strain};

pub const SONG: Song = Song {
    name: "boss",
    quarter_notes_per_minute: 160,
    metre: Metre::FOUR_FOUR,
    key_signature: -1,
    form: &[
        Section { strain: AMBUSH, scoring: CIRCLING, velocity: 100 },
        Section { strain: TORRENT, scoring: ONSLAUGHT, velocity: 108 },
        Section { strain: AMBUSH, scoring: ONSLAUGHT, velocity: 106 },
        Section { strain: TORRENT, scoring: CIRCLING, velocity: 102 },
        Section { strain: TORRENT, scoring: ONSLAUGHT, velocity: 112 },
    ],
};

const AMBUSH: Strain = Strain {
    chords: "Dm Dm C Dm Dm F Gm,C Dm",
    melody: "dd zd cd fd | a2gf d2cA | cc zc Ac gc | d2AG A2z2 |
             dd zd fg ag | a2c'a f2cf | gf df gc Ac | d2d2 d2z2",
    countermelody: "D3D z2A,2 | D3D z2F2 | C3C z2G,2 | D3D z2A,C |
                    D3D z2A,2 | F3F z2C2 | G4 C4 | DFDC A,2z2",
};

const TORRENT: Strain = Strain {
    chords: "Dm F Gm Dm Bb C Gm,C Dm",
    melody: "a6 gf | c3d f4 | g4 f2dc | A6 Ac |
             d4 f3g | g4 c'3a | g2fd c2Ac | d6 z2",
    countermelody: "D2F2 A2F2 | F2C2 A,2C2 | G2D2 G,2D2 | DFGA GFDC |
                    D2F2 D2F2 | C2G2 C2G2 | D4 G4 | AGFD A,2z2",
};

const CIRCLING: Scoring = Scoring {
    melody: &[PIPA.as_written(), YANGQIN.as_written()],
    countermelody: ERHU.as_written(),
    backing: &[(DAHU, "11.11.15"), (BASS, "1..1..1."), (DAGU, "1.11.1.1")],
    drums: WAR_DRUMS,
};

const ONSLAUGHT: Scoring = Scoring {
    melody: &[SUONA.as_written(), STRINGS.as_written()],
    countermelody: ERHU.as_written(),
    backing: &[(ZHENG, "18518518"), (BASS, "11.11.1v"), (DAGU, "1.11.111")],
    drums: WAR_DRUMS,
};
