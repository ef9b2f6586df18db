//! Three sound effects and the theme.

use crate::audio::effects::clip::{Clip, mix};
use crate::audio::effects::materials::{bell, blast, burst, thump};
use crate::audio::effects::sources::saw;
use crate::audio::music::band::{Instrument, STRINGS, VIBRAPHONE, drum};
use crate::audio::music::score::{Drums, Metre, Scoring, Section, Song, Strain};

pub fn effects() -> impl Iterator<Item = (&'static str, Clip)> {
    let zap = saw(0.09, &[1300.0, 520.0, 260.0]).low_pass(&[3600.0, 900.0]).decay(4.0);
    let shot = mix([zap.with_peak(1.0), burst(0.03, 3000.0).with_peak(0.3)]);
    let explosion = mix([blast(0.5, 2200.0).with_peak(1.0), thump(0.25, 110.0).with_peak(0.8)]);
    let clips = [("shot", shot, -29.0), ("blast", explosion, -15.0), ("chime", bell(0.12, 1175.0), -30.0)];
    clips.into_iter().map(|(name, clip, loudness_db)| (name, clip.into_one_shot(loudness_db)))
}

/// In A minor. Its 40 bars last as long as a lap of the map.
pub const THEME: Song = Song {
    name: "theme",
    quarter_notes_per_minute: 150,
    metre: Metre::FOUR_FOUR,
    key_signature: 0,
    form: &[
        Section { strain: CRUISE, scoring: QUIET, velocity: 88 },
        Section { strain: CRUISE, scoring: LOUD, velocity: 96 },
        Section { strain: CLIMB, scoring: QUIET, velocity: 94 },
        Section { strain: CRUISE, scoring: LOUD, velocity: 100 },
        Section { strain: CLIMB, scoring: LOUD, velocity: 106 },
    ],
};

const CRUISE: Strain = Strain {
    chords: "Am F C G Am F Dm E",
    melody: "A3e e2dc | c3A F2A2 | G3c e2ge | d6 Bd |
             e3a a2ge | f3c A2c2 | d2f2 a2fd | e4 ^G2B2",
    countermelody: "C4 E4 | A,4 C4 | E4 G,4 | B,4 D4 | C4 E4 | A,4 C4 | F4 D4 | B,4 ^G,4",
};

const CLIMB: Strain = Strain {
    chords: "F G Am Am Dm Em F E",
    melody: "FAc f2cAc | GBd g2dBd | e2a2 c'2ba | e6 z2 |
             dfa d'2afa | g3e B2e2 | f2a2 c'2af | ^g4 b2e2",
    countermelody: "A,4 C4 | B,4 D4 | C4 E4 | A,2B,2 C2E2 | F4 D4 | E4 B,4 | C4 A,4 | B,4 E4",
};

const LEAD: Instrument =
    Instrument { program: 80, lowest: 55, highest: 96, register: 60, volume: 70, pan: 70 };
const SYNTH_BASS: Instrument =
    Instrument { program: 38, lowest: 28, highest: 60, register: 33, volume: 84, pan: 64 };

const KICK: u8 = 36;
const SNARE: u8 = 38;
const HAT: u8 = 42;
const CRASH: u8 = 49;

const BEAT: Drums = Drums {
    groove: &[(KICK, "X...x...x...x..."), (SNARE, "....x.......x..."), (HAT, "o.x.o.x.o.x.o.xo")],
    fill: &[(KICK, "X...x...x...x..."), (SNARE, "....x..ox.xo...."), (drum::LOW_TOM, "............xxXX")],
    opening: CRASH,
};

const QUIET: Scoring = Scoring {
    melody: &[VIBRAPHONE.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(SYNTH_BASS, "1.11.1.8")],
    drums: BEAT,
};

const LOUD: Scoring = Scoring {
    melody: &[LEAD.as_written()],
    countermelody: STRINGS.as_written(),
    backing: &[(SYNTH_BASS, "18181858"), (VIBRAPHONE, "13583585")],
    drums: BEAT,
};
