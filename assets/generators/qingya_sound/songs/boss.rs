//! A duel: the lament's notes, driven hard, in the yu mode on D.

use crate::band::{DAGU, DAHU, ERHU, PIPA, SUONA, WAR_DRUMS, YANGQIN, ZHENG};
use crate::tools::music::band::{BASS, STRINGS};
use crate::tools::music::score::{Metre, Scoring, Song, Strain};

pub const SONG: Song = Song {
    name: "boss",
    quarters_a_minute: 160,
    metre: Metre::FourFour,
    key: -1,
    form: &[
        (AMBUSH, CIRCLING, 100),
        (TORRENT, ONSLAUGHT, 108),
        (AMBUSH, ONSLAUGHT, 106),
        (TORRENT, CIRCLING, 102),
        (TORRENT, ONSLAUGHT, 112),
    ],
};

const AMBUSH: Strain = Strain {
    chords: "Dm Dm C Dm Dm F Gm,C Dm",
    melody: "dd zd cd fd | a2gf d2cA | cc zc Ac gc | d2AG A2z2 |
             dd zd fg ag | a2c'a f2cf | gf df gc Ac | d2d2 d2z2",
    counter: "D3D z2A,2 | D3D z2F2 | C3C z2G,2 | D3D z2A,C |
             D3D z2A,2 | F3F z2C2 | G4 C4 | DFDC A,2z2",
};

const TORRENT: Strain = Strain {
    chords: "Dm F Gm Dm Bb C Gm,C Dm",
    melody: "a6 gf | c3d f4 | g4 f2dc | A6 Ac |
             d4 f3g | g4 c'3a | g2fd c2Ac | d6 z2",
    counter: "D2F2 A2F2 | F2C2 A,2C2 | G2D2 G,2D2 | DFGA GFDC |
             D2F2 D2F2 | C2G2 C2G2 | D4 G4 | AGFD A,2z2",
};

const CIRCLING: Scoring = Scoring {
    melody: &[(PIPA, 0), (YANGQIN, 0)],
    counter: (ERHU, 0),
    backing: &[(DAHU, "11.11.15"), (BASS, "1..1..1."), (DAGU, "1.11.1.1")],
    drums: WAR_DRUMS,
};

const ONSLAUGHT: Scoring = Scoring {
    melody: &[(SUONA, 0), (STRINGS, 0)],
    counter: (ERHU, 0),
    backing: &[(ZHENG, "18518518"), (BASS, "11.11.1v"), (DAGU, "1.11.111")],
    drums: WAR_DRUMS,
};
