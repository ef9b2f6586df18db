//! The colours that the player has chosen in place of the game's own.

mod export;
mod source;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use export::{export_file, export_mod};
use source::{LOOKS, PaletteFile, Source};

use super::home::children;
use crate::base::{Palette, Rgb, TICKS_PER_SECOND};
use crate::formats::map::Cycle;
use crate::vfs::FileError;

const FADE: Duration = Duration::from_millis(250);

/// How a file's colours meet the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// A full palette by index, and a smaller one by nearest colour.
    #[default]
    BySize,
    ByIndex,
    Nearest,
}

/// Everything that can be undone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    source: usize,
    pub fit: Fit,
    pub eight_bit: bool,
    pub hero_only: bool,
    pub edits: Vec<Edit>,
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Color(u8, Rgb),
    /// In degrees.
    Hue(RangeInclusive<u8>, i32),
}

/// The palettes of one frame.
#[derive(Clone, Default)]
pub struct Colors {
    pub all: Palette,
    pub hero: Option<Palette>,
}

#[derive(Default)]
pub struct Palettes {
    /// Files that were named, then the game's own colours, the looks, and files that were found or opened.
    sources: Vec<Source>,
    style: Style,
    /// Earlier styles, each with the name of the change that ended it.
    history: Vec<(Style, String)>,
    /// The style as it was last written to a file.
    exported: Style,
    /// The game's palette, and what it became. Fitting is too slow to do on every frame.
    cache: Option<(Palette, Palette)>,
    /// An index to light up, while the rest are dimmed.
    pub spotlight: Option<u8>,
    /// It stands still off screen, where changes therefore show at once.
    clock: Duration,
    shown: Colors,
    fading_from: Option<(Colors, Duration)>,
}

impl Palettes {
    /// Starts on the first file, or with none on the game's own colours.
    pub fn open(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut palettes = Self::default();
        for path in paths {
            palettes.sources.push(Source::File(PaletteFile::open(path)?));
        }
        palettes.sources.extend(LOOKS.iter().map(Source::Look));
        Ok(palettes)
    }

    /// Offers every palette in a folder.
    pub fn discover(&mut self, folder: &Path) {
        for path in children(folder).iter().filter(|path| path.is_file()) {
            _ = self.find_or_add(path).inspect_err(|error| log::warn!("{error}"));
        }
    }

    fn find_or_add(&mut self, path: &Path) -> Result<usize, FileError> {
        let file = Source::File(PaletteFile::open(path)?);
        Ok(self.position(&file.key()).unwrap_or_else(|| {
            self.sources.push(file);
            self.sources.len() - 1
        }))
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.key() == key)
    }

    /// Chooses a look by its name, or a file.
    pub fn choose(&mut self, key: &Path) -> Result<(), FileError> {
        let source = self.position(&key.to_string_lossy()).map_or_else(|| self.find_or_add(key), Ok)?;
        self.change_source(source);
        Ok(())
    }

    /// Chooses the next source, or with -1 the one before.
    pub fn step(&mut self, by: i32) {
        self.change_source((self.style.source as i32 + by).rem_euclid(self.sources.len() as i32) as usize);
    }

    fn change_source(&mut self, source: usize) {
        self.fading_from = (!self.clock.is_zero()).then(|| (self.shown.clone(), self.clock));
        self.change("source", |style| style.source = source);
    }

    pub fn source(&self) -> &Source {
        &self.sources[self.style.source]
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    /// The file's, but for any that the player has set others over.
    pub fn cycles(&self) -> impl Iterator<Item = Cycle> {
        let is_kept = |cycle: &&Cycle| self.style.cycles.iter().all(|own| !own.overlaps(cycle));
        self.source().cycles().iter().filter(is_kept).chain(&self.style.cycles).copied()
    }

    /// A run of changes with one name, such as a slider's, is undone as one.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut Style)) {
        let before = self.style.clone();
        change(&mut self.style);
        if self.style != before && self.history.last().is_none_or(|last| last.1 != name) {
            self.history.push((before, name.into()));
        }
        self.cache = None;
    }

    pub fn undo_count(&self) -> usize {
        self.history.len()
    }

    pub fn undo(&mut self) {
        if let Some((style, _)) = self.history.pop() {
            (self.style, self.cache) = (style, None);
        }
    }

    /// Whether the player has changed colours or cycles that no file has.
    pub fn has_unexported_edits(&self) -> bool {
        let Style { edits, cycles, .. } = &self.style;
        let is_exported = *edits == self.exported.edits && *cycles == self.exported.cycles;
        !(is_exported || edits.is_empty() && cycles.is_empty())
    }

    pub fn note_export(&mut self) {
        self.exported = self.style.clone();
    }

    /// Keeps only the source, since the indices of one game mean nothing in another.
    pub fn forget_edits(&mut self) {
        (self.style, self.cache) = (Style { source: self.style.source, ..Style::default() }, None);
        self.history.clear();
        self.exported = Style::default();
    }

    /// Reads the chosen file if it has changed, and returns a line for the player.
    pub fn reload(&mut self) -> Option<String> {
        let Source::File(file) = &mut self.sources[self.style.source] else { return None };
        let outcome = file.reload()?;
        self.cache = None;
        Some(
            outcome
                .map_or_else(|error| error.to_string(), |()| format!("Reloaded {}", self.source().title())),
        )
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.fading_from.take_if(|(_, since)| self.clock - *since >= FADE);
    }

    /// What the style makes of a palette, standing still.
    pub fn styled(&self, own: &Palette) -> Palette {
        let mut palette = self.source().restyle(own, self.style.fit, self.style.eight_bit);
        for edit in &self.style.edits {
            match edit {
                Edit::Color(index, color) => palette[*index] = *color,
                Edit::Hue(ramp, degrees) => {
                    ramp.clone().for_each(|at| palette[at] = palette[at].turned(*degrees))
                }
            }
        }
        palette
    }

    /// This moment's colours, but for the spotlight.
    pub fn shown(&self) -> &Colors {
        &self.shown
    }

    pub fn apply(&mut self, own: Palette) -> Colors {
        let cache = self.cache.take().filter(|cache| cache.0 == own);
        let cache = cache.unwrap_or_else(|| (own.clone(), self.styled(&own)));
        let mut styled = self.cache.insert(cache).1.clone();
        let tick = (self.clock * TICKS_PER_SECOND).as_secs() as u32;
        self.cycles().for_each(|cycle| cycle.turn(&mut styled, tick));
        self.shown = match self.style.hero_only {
            true => Colors { all: own, hero: Some(styled) },
            false => Colors { all: styled, hero: None },
        };
        if let Some((from, since)) = &self.fading_from {
            let amount = ((self.clock - *since).div_duration_f32(FADE) * 255.0) as u8;
            let fade = |from: &Palette, to: &Palette| Palette::from_fn(|at| from[at].towards(to[at], amount));
            self.shown.all = fade(&from.all, &self.shown.all);
            self.shown.hero =
                self.shown.hero.take().map(|to| fade(from.hero.as_ref().unwrap_or(&from.all), &to));
        }
        let Some(lit) = self.spotlight else { return self.shown.clone() };
        Colors {
            all: spotlit(&self.shown.all, lit),
            hero: self.shown.hero.as_ref().map(|hero| spotlit(hero, lit)),
        }
    }
}

/// Pink on dark greys, since the colour itself may be a dark grey.
fn spotlit(palette: &Palette, lit: u8) -> Palette {
    let grey = |Rgb(red, green, blue): Rgb| red / 10 + green / 5 + blue / 24;
    let dimmed = |color| Rgb(grey(color), grey(color), grey(color));
    Palette::from_fn(|index| if index == lit { Rgb(255, 64, 208) } else { dimmed(palette[index]) })
}

/// The run of neighbours that are shades of one colour with this index.
pub fn ramp_around(palette: &Palette, index: u8) -> RangeInclusive<u8> {
    let goes_on = |from: &u8| palette[*from].oklab().distance(palette[from + 1].oklab()) < 0.2;
    let first = (0..index).rev().take_while(goes_on).take(15).last().unwrap_or(index);
    first..=(index..u8::MAX).take_while(goes_on).take(15).last().map_or(index, |before| before + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Rgb = Rgb(200, 30, 20);

    fn own() -> Palette {
        Palette::new(&[Rgb::WHITE, Rgb(140, 20, 15), RED, Rgb(240, 70, 50), Rgb(20, 40, 190)])
    }

    #[test]
    fn a_ramp_turns_its_hue_and_a_run_of_turns_is_undone_at_once() {
        let (mut palettes, ramp) = (Palettes::open(&[]).unwrap(), ramp_around(&own(), 2));
        assert_eq!(ramp, 1..=3);
        palettes.change("colour", |style| style.edits.push(Edit::Color(0, RED)));
        (0..2).for_each(|_| palettes.change("hue", |style| style.edits.push(Edit::Hue(ramp.clone(), 60))));
        let turned = palettes.apply(own()).all;
        assert!(turned[2].1 > turned[2].0 && (turned[0], turned[4]) == (RED, own()[4]), "{}", turned[2]);
        palettes.undo();
        assert_eq!(palettes.apply(own()).all.colors()[..3], [RED, own()[1], RED]);
    }

    #[test]
    fn a_new_palette_fades_in_and_may_be_the_hero_s_alone() {
        let mut palettes = Palettes::open(&[]).unwrap();
        palettes.pass(FADE);
        palettes.apply(own());
        palettes.choose("four-greens".as_ref()).unwrap();
        let reds = [(); 3].map(|()| (palettes.apply(own()).all[2].0, palettes.pass(FADE / 2)).0);
        assert_eq!(reds, [200, 167, 134]);
        palettes.change("hero", |style| style.hero_only = true);
        let colors = palettes.apply(own());
        assert_eq!((colors.all, colors.hero.unwrap()[2].0), (own(), 134));
    }

    #[test]
    fn a_file_can_be_taken_the_other_way_and_a_dark_table_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["two.hex", "dark.pal"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], "ff0000\nffffff").unwrap();
        std::fs::write(&paths[1], [63; 768]).unwrap();
        let mut palettes = Palettes::open(&paths).unwrap();
        assert_eq!(palettes.styled(&own()).colors()[..3], [Rgb::WHITE, Rgb(255, 0, 0), Rgb(255, 0, 0)]);
        palettes.change("fit", |style| style.fit = Fit::ByIndex);
        assert_eq!(palettes.styled(&own()).colors()[..3], [Rgb(255, 0, 0), Rgb::WHITE, RED]);
        palettes.step(1);
        assert_eq!(palettes.styled(&own())[9], Rgb::WHITE);
        palettes.change("depth", |style| style.eight_bit = true);
        assert_eq!(palettes.styled(&own())[9], Rgb(63, 63, 63));
    }
}
