//! What a song is made of. The strings are in the notations that `notation` describes.

use super::band::Instrument;

pub struct Song {
    pub name: &'static str,
    pub quarters_a_minute: u32,
    pub metre: Metre,
    /// The number of sharps, or of flats if negative.
    pub key: i8,
    /// Each section: what is played, by whom, and at what velocity.
    pub form: &'static [(Strain, Scoring, u8)],
}

#[derive(Clone, Copy)]
pub enum Metre {
    FourFour,
    SixEight,
}

impl Metre {
    pub fn eighths(self) -> u32 {
        match self {
            Self::FourFour => 8,
            Self::SixEight => 6,
        }
    }
}

/// A passage of music, whoever plays it.
pub struct Strain {
    pub chords: &'static str,
    pub melody: &'static str,
    pub counter: &'static str,
}

pub struct Scoring {
    /// Who plays the melody, and how many octaves above the written pitch.
    pub melody: &'static [(Instrument, i8)],
    pub counter: (Instrument, i8),
    /// Who accompanies, and with what figure.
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
