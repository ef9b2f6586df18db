//! Deals a song's notes out to its players, with their phrasing.

use super::band::Instrument;
use super::notation::{self, EIGHTH, Note};
use super::score::{Drums, Scoring, Song, Strain};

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
    bar: u32,
}

impl Arrangement {
    pub fn of(song: &Song) -> Result<Self, String> {
        let mut arrangement = Self { bar: song.metre.eighths() * EIGHTH, ..Self::default() };
        for (strain, scoring, velocity) in song.form {
            arrangement.add_section(strain, scoring, song.key, *velocity)?;
        }
        Ok(arrangement)
    }

    fn add_section(
        &mut self,
        strain: &Strain,
        scoring: &Scoring,
        key: i8,
        velocity: u8,
    ) -> Result<(), String> {
        let chords = notation::chords(strain.chords)?;
        let bars = chords.len() as u32;
        let melody = scoring.melody.iter().map(|&player| (player, strain.melody, 0));
        for ((instrument, octaves), tune, balance) in
            melody.chain([(scoring.counter, strain.counter, COUNTER_LINE)])
        {
            for note in notation::tune(tune, key, self.bar, bars)? {
                let note = Note { key: note.key.saturating_add_signed(12 * octaves), ..note };
                self.play(instrument, note, velocity.saturating_add_signed(balance))?;
            }
        }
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

    /// Adds a note whose start is counted from the beginning of the section.
    fn play(&mut self, instrument: Instrument, note: Note, velocity: u8) -> Result<(), String> {
        let start = self.length + note.start;
        if !(instrument.lowest..=instrument.highest).contains(&note.key) {
            let bar = start / self.bar + 1;
            return Err(format!("bar {bar}: program {} cannot reach key {}", instrument.program, note.key));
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

    fn add_drums(&mut self, drums: &Drums, bars: u32, velocity: u8) -> Result<(), String> {
        let opening = Note { start: self.length, length: EIGHTH, key: drums.opening };
        self.drums.push((opening, velocity.saturating_add_signed(BACKING)));
        for index in 0..bars {
            for &(key, strokes) in if index + 1 == bars { drums.fill } else { drums.groove } {
                for (note, accent) in notation::strokes(strokes, key, self.bar)? {
                    let start = self.length + index * self.bar + note.start;
                    self.drums.push((Note { start, ..note }, velocity.saturating_add_signed(accent)));
                }
            }
        }
        Ok(())
    }
}
