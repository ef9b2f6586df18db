//! The colours that the player has chosen in place of the game's own.

mod looks;
mod source;
mod style;

use std::path::{Path, PathBuf};
use std::time::Duration;

use looks::LOOKS;
use source::{PaletteFile, PaletteSource};
pub use style::{ColorEdit, Fit, PaletteStyle};

use crate::base::{Palette, Rgb, TICKS_PER_SECOND};
use crate::formats::cycle::Cycle;
use crate::text::Message;
use crate::vfs::{FileError, storage};

const FADE_TIME: Duration = Duration::from_millis(250);
/// Pink, since the colour that is lit up may itself be a dark grey.
const HIGHLIGHT: Rgb = Rgb(255, 64, 208);

/// The palettes of one frame.
#[derive(Clone, Default)]
pub struct FrameColors {
    pub all: Palette,
    /// If the hero has colours of their own.
    pub hero: Option<Palette>,
}

/// A style that undoing can go back to.
struct UndoStep {
    style: PaletteStyle,
    /// The name of the change that ended it.
    change: String,
}

struct Recolored {
    own: Palette,
    styled: Palette,
}

struct Fade {
    from: FrameColors,
    start: Duration,
}

pub struct Palettes {
    /// Files that were named, then the built-in looks, and then files that were found or opened.
    sources: Vec<PaletteSource>,
    style: PaletteStyle,
    history: Vec<UndoStep>,
    /// The style as it was last written to a file.
    exported: PaletteStyle,
    /// Fitting is too slow to do in every frame.
    cache: Option<Recolored>,
    /// An index to light up, while the rest are dimmed.
    pub highlight: Option<u8>,
    /// It stands still off screen, where a change therefore shows at once.
    clock: Duration,
    shown: FrameColors,
    fade: Option<Fade>,
}

/// It starts on the game's own colours.
impl Default for Palettes {
    fn default() -> Self {
        Self {
            sources: LOOKS.iter().map(PaletteSource::Look).collect(),
            style: PaletteStyle::default(),
            history: Vec::new(),
            exported: PaletteStyle::default(),
            cache: None,
            highlight: None,
            clock: Duration::ZERO,
            shown: FrameColors::default(),
            fade: None,
        }
    }
}

/// Choosing a source.
impl Palettes {
    /// Offers every palette in a folder.
    pub fn discover(&mut self, folder: &Path) {
        for path in storage::children(folder) {
            if storage::is_file(&path)
                && let Err(error) = self.find_or_add(&path)
            {
                log::warn!("{error}");
            }
        }
    }

    /// Chooses a look by its name, or a file by its path.
    pub fn choose(&mut self, key: &Path) -> Result<(), FileError> {
        let source = match self.position(&key.to_string_lossy()) {
            Some(source) => source,
            None => self.find_or_add(key)?,
        };
        self.set_source(source);
        Ok(())
    }

    /// Chooses the next source, or with -1 the one before.
    pub fn step(&mut self, by: i32) {
        let source = (self.style.source as i32 + by).rem_euclid(self.sources.len() as i32);
        self.set_source(source as usize);
    }

    pub fn source(&self) -> &PaletteSource {
        &self.sources[self.style.source]
    }

    /// Reads the chosen file again if it has changed, and returns a notice of that.
    pub fn reload_if_changed(&mut self) -> Option<Message> {
        let PaletteSource::File(file) = &mut self.sources[self.style.source] else { return None };
        match file.reload_if_changed() {
            Ok(false) => None,
            Ok(true) => {
                self.cache = None;
                Some(Message::from("Reloaded {}").with(self.source().title()))
            }
            Err(error) => Some(Message::verbatim(error)),
        }
    }

    fn find_or_add(&mut self, path: &Path) -> Result<usize, FileError> {
        let file = PaletteSource::File(PaletteFile::open(path)?);
        if let Some(known) = self.position(&file.key()) {
            return Ok(known);
        }
        self.sources.push(file);
        Ok(self.sources.len() - 1)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.key() == key)
    }

    fn set_source(&mut self, source: usize) {
        if !self.clock.is_zero() {
            self.fade = Some(Fade { from: self.shown.clone(), start: self.clock });
        }
        self.change("source", |style| style.source = source);
    }

    /// A run of changes with one name, such as a slider's, is undone as one.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut PaletteStyle)) {
        let before = self.style.clone();
        change(&mut self.style);
        let continues_run = self.history.last().is_some_and(|last| last.change == name);
        if self.style != before && !continues_run {
            self.history.push(UndoStep { style: before, change: name.into() });
        }
        self.cache = None;
    }

    /// Keeps only the source, since the indices of one game mean nothing in another.
    pub fn forget_edits(&mut self) {
        self.style = PaletteStyle { source: self.style.source, ..PaletteStyle::default() };
        self.exported = PaletteStyle::default();
        self.history.clear();
        self.cache = None;
    }
}

/// What the command line and the studio need.
impl Palettes {
    /// Starts on the first file, or with none on the game's own colours.
    pub fn open(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut palettes = Self::default();
        for (at, path) in paths.iter().enumerate() {
            palettes.sources.insert(at, PaletteSource::File(PaletteFile::open(path)?));
        }
        Ok(palettes)
    }

    pub fn style(&self) -> &PaletteStyle {
        &self.style
    }

    /// The last frame's colours, without the highlight.
    pub fn shown(&self) -> &FrameColors {
        &self.shown
    }

    pub fn undo_count(&self) -> usize {
        self.history.len()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.history.pop() {
            self.style = step.style;
            self.cache = None;
        }
    }

    /// Whether the player has changed colours or cycles that no file has.
    pub fn has_unexported_edits(&self) -> bool {
        let PaletteStyle { edits, cycles, .. } = &self.style;
        let has_edits = !edits.is_empty() || !cycles.is_empty();
        let is_exported = *edits == self.exported.edits && *cycles == self.exported.cycles;
        has_edits && !is_exported
    }

    pub fn mark_exported(&mut self) {
        self.exported = self.style.clone();
    }
}

/// Recolouring a frame.
impl Palettes {
    /// Moves cycles and fades on.
    pub fn advance(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.fade.take_if(|fade| self.clock - fade.start >= FADE_TIME);
    }

    /// The player's own cycles, and those of the file that none of them overlaps.
    pub fn cycles(&self) -> impl Iterator<Item = Cycle> {
        let is_kept = |cycle: &&Cycle| self.style.cycles.iter().all(|own| !own.overlaps(cycle));
        self.source().cycles().iter().filter(is_kept).chain(&self.style.cycles).copied()
    }

    /// What the style makes of a game's own palette, before any cycle or fade.
    pub fn styled(&self, own: &Palette) -> Palette {
        let mut palette = self.source().recolor(own, self.style.fit, self.style.eight_bit);
        for edit in &self.style.edits {
            edit.apply(&mut palette);
        }
        palette
    }

    /// What all but the hero is drawn in, before any cycle or fade.
    pub fn uncycled(&mut self, own: &Palette) -> Palette {
        if self.style.hero_only { own.clone() } else { self.styled_from_cache(own) }
    }

    /// The colours to draw this frame in, given the game's own.
    pub fn apply(&mut self, own: Palette) -> FrameColors {
        let mut styled = self.styled_from_cache(&own);
        let tick = (self.clock * TICKS_PER_SECOND).as_secs() as u32;
        for cycle in self.cycles() {
            cycle.turn(&mut styled, tick);
        }
        self.shown = if self.style.hero_only {
            FrameColors { all: own, hero: Some(styled) }
        } else {
            FrameColors { all: styled, hero: None }
        };

        if let Some(Fade { from, start }) = &self.fade {
            let amount = ((self.clock - *start).div_duration_f32(FADE_TIME) * 255.0) as u8;
            self.shown.all = mixed(&from.all, &self.shown.all, amount);
            if let Some(hero) = &mut self.shown.hero {
                *hero = mixed(from.hero.as_ref().unwrap_or(&from.all), hero, amount);
            }
        }
        match self.highlight {
            None => self.shown.clone(),
            Some(index) => FrameColors {
                all: highlighted(&self.shown.all, index),
                hero: self.shown.hero.as_ref().map(|hero| highlighted(hero, index)),
            },
        }
    }

    fn styled_from_cache(&mut self, own: &Palette) -> Palette {
        if let Some(cached) = &self.cache
            && cached.own == *own
        {
            return cached.styled.clone();
        }
        let styled = self.styled(own);
        self.cache = Some(Recolored { own: own.clone(), styled: styled.clone() });
        styled
    }
}

fn mixed(from: &Palette, to: &Palette, amount: u8) -> Palette {
    Palette::from_fn(|index| from[index].towards(to[index], amount))
}

/// Dark greys, but for one index.
fn highlighted(palette: &Palette, lit: u8) -> Palette {
    Palette::from_fn(|index| {
        if index == lit {
            return HIGHLIGHT;
        }
        let Rgb(red, green, blue) = palette[index];
        // A third of the colour's luma.
        let grey = red / 10 + green / 5 + blue / 24;
        Rgb(grey, grey, grey)
    })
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
        let mut palettes = Palettes::default();
        palettes.change("colour", |style| style.edits.push(ColorEdit::Set { index: 0, color: RED }));
        for _ in 0..2 {
            palettes.change("hue", |style| style.edits.push(ColorEdit::TurnHue { ramp: 1..=3, degrees: 60 }));
        }
        let turned = palettes.apply(own()).all;
        assert!(turned[2].1 > turned[2].0 && (turned[0], turned[4]) == (RED, own()[4]), "{}", turned[2]);
        palettes.undo();
        assert_eq!(palettes.apply(own()).all.colors()[..3], [RED, own()[1], RED]);
    }

    #[test]
    fn a_new_palette_fades_in_and_may_be_the_hero_s_alone() {
        let mut palettes = Palettes::default();
        palettes.advance(FADE_TIME);
        palettes.apply(own());
        palettes.choose("four-greens".as_ref()).unwrap();
        for red in [200, 167, 134] {
            assert_eq!(palettes.apply(own()).all[2].0, red);
            palettes.advance(FADE_TIME / 2);
        }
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
