//! What a song is made of. The strings are in the notations that `notation` describes.

use super::band::Instrument;

pub struct Song {
    pub name: &'static str,
    pub quarter_notes_per_minute: u32,
    pub metre: Metre,
    /// The number of sharps, or of flats if negative.
    pub key_signature: i8,
    pub form: &'static [Section],
}

pub struct Section {
    pub strain: Strain,
    pub scoring: Scoring,
    /// The melody's MIDI velocity, from which the other lines take theirs.
    pub velocity: u8,
}

/// A time signature, as MIDI writes it.
#[derive(Clone, Copy)]
pub struct Metre {
    pub numerator: u8,
    /// The denominator, as a power of two.
    pub denominator_log2: u8,
    /// A quarter note is 24 clocks.
    pub clocks_per_beat: u8,
}

impl Metre {
    pub const FOUR_FOUR: Self = Self { numerator: 4, denominator_log2: 2, clocks_per_beat: 24 };

    pub fn eighths(self) -> u32 {
        u32::from(self.numerator) * 8 / 2u32.pow(self.denominator_log2.into())
    }
}

/// A passage of music, whoever plays it.
pub struct Strain {
    pub chords: &'static str,
    pub melody: &'static str,
    pub countermelody: &'static str,
}

/// An instrument that plays a tune.
#[derive(Clone, Copy)]
pub struct Player {
    pub instrument: Instrument,
    /// Above the written pitch.
    pub octaves: i8,
}

impl Instrument {
    pub const fn as_written(self) -> Player {
        self.octaves_up(0)
    }

    pub const fn octaves_up(self, octaves: i8) -> Player {
        Player { instrument: self, octaves }
    }
}

/// Who plays each line of a strain.
pub struct Scoring {
    pub melody: &'static [Player],
    pub countermelody: Player,
    /// Who accompanies, and with what figure. The bass line is one of these.
    pub backing: &'static [(Instrument, &'static str)],
    pub drums: Drums,
}

/// Each line is a drum's key and its strokes.
pub struct Drums {
    pub groove: &'static [(u8, &'static str)],
    /// Takes the groove's place in the last bar of a section.
    pub fill: &'static [(u8, &'static str)],
    /// Struck once, as the section begins.
    pub opening: u8,
}
