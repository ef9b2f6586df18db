//! Deals a song's notes out to its players, with their phrasing.

use super::band::Instrument;
use super::error::ScoreError;
use super::notation::{self, EIGHTH, Note};
use super::score::{Drums, Player, Section, Song};

/// How far below the melody the other lines play, in velocity.
const COUNTER_LINE: i8 = -16;
const BACKING: i8 = -22;
/// The swell of each bar in a four-bar phrase.
const PHRASE: [i8; 4] = [-3, 0, 4, -1];

/// Notes and their velocities.
pub type Part = Vec<(Note, u8)>;

#[derive(Default)]
pub struct Arrangement {
    pub parts: Vec<(Instrument, Part)>,
    pub drums: Part,
    /// In ticks, always a whole number of bars.
    pub length: u32,
    /// A bar's length in ticks.
    bar: u32,
}

impl Arrangement {
    pub fn of(song: &Song) -> Result<Self, ScoreError> {
        let mut arrangement = Self { bar: song.metre.eighths() * EIGHTH, ..Self::default() };
        for section in song.form {
            arrangement.add_section(section, song.key_signature)?;
        }
        Ok(arrangement)
    }

    fn add_section(&mut self, section: &Section, sharps: i8) -> Result<(), ScoreError> {
        let Section { ref strain, ref scoring, velocity } = *section;
        let chords = notation::chords(strain.chords)?;
        let bars = chords.len() as u32;

        let melody = notation::tune(strain.melody, sharps, self.bar, bars)?;
        for &player in scoring.melody {
            self.play_tune(player, &melody, velocity)?;
        }

        let countermelody = notation::tune(strain.countermelody, sharps, self.bar, bars)?;
        self.play_tune(scoring.countermelody, &countermelody, velocity.saturating_add_signed(COUNTER_LINE))?;

        for &(instrument, figure) in scoring.backing {
            for (index, chords) in (0..).zip(&chords) {
                for note in notation::figure(figure, chords, instrument.register, self.bar)? {
                    let note = Note { start: note.start + index * self.bar, ..note };
                    self.play(instrument, note, velocity.saturating_add_signed(BACKING))?;
                }
            }
        }

        self.add_drums(&scoring.drums, bars, velocity)?;
        self.length += bars * self.bar;
        Ok(())
    }

    fn play_tune(&mut self, player: Player, tune: &[Note], velocity: u8) -> Result<(), ScoreError> {
        for &note in tune {
            let key = note.key.saturating_add_signed(12 * player.octaves);
            self.play(player.instrument, Note { key, ..note }, velocity)?;
        }
        Ok(())
    }

    /// Adds a note whose start is counted from the beginning of the section.
    fn play(&mut self, instrument: Instrument, note: Note, velocity: u8) -> Result<(), ScoreError> {
        let start = self.length + note.start;
        if !(instrument.lowest..=instrument.highest).contains(&note.key) {
            let bar = start / self.bar + 1;
            return Err(ScoreError::OutOfRange { bar, program: instrument.program, key: note.key });
        }
        let stress = match note.start % self.bar {
            0 => 6,
            offset if offset == self.bar / 2 => 3,
            _ => -4,
        };
        let swell = PHRASE[(note.start / self.bar) as usize % PHRASE.len()];
        // The breath before the next note lets a repeated key speak again.
        let length = note.length - (note.length / 8).min(EIGHTH / 4);
        let played = (Note { start, length, ..note }, velocity.saturating_add_signed(stress + swell));
        match self.parts.iter_mut().find(|(player, _)| *player == instrument) {
            Some((_, part)) => part.push(played),
            None => self.parts.push((instrument, vec![played])),
        }
        Ok(())
    }

    fn add_drums(&mut self, drums: &Drums, bars: u32, velocity: u8) -> Result<(), ScoreError> {
        let opening = Note { start: self.length, length: EIGHTH, key: drums.opening };
        self.drums.push((opening, velocity.saturating_add_signed(BACKING)));
        for index in 0..bars {
            let lines = if index + 1 == bars { drums.fill } else { drums.groove };
            for &(key, strokes) in lines {
                for (note, accent) in notation::strokes(strokes, key, self.bar)? {
                    let start = self.length + index * self.bar + note.start;
                    self.drums.push((Note { start, ..note }, velocity.saturating_add_signed(accent)));
                }
            }
        }
        Ok(())
    }
}
