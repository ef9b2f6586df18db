//! The colours that the player has chosen in place of the game's own.
//!
//! A *source* is a look or a file. The *style* is the chosen source and all that the studio has done on top.
//! [`Palettes`] keeps the sources, the style, its file and the frame's colours in step.

mod aid;
mod changes;
mod editor;
mod export;
mod frame;
mod live;
mod looks;
mod provenance;
mod recoloring;
mod reskin;
mod source;
mod source_list;
mod stored;
mod style;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use aid::ColorAid;
use editor::StyleEditor;
pub use frame::FrameColors;
use live::LiveColors;
use recoloring::Recoloring;
pub use source::PaletteSource;
use source_list::SourceList;
use stored::{StoredStyle, StyleFile};
pub use style::{ColorEdit, Fit, PaletteStyle, SourceOptions};

use crate::base::Palette;
use crate::formats::cycle::Cycle;
use crate::text::Message;
use crate::vfs::FileError;

/// It starts on the game's own colours.
#[derive(Default)]
pub struct Palettes {
    /// An index to light up, while the rest are dimmed.
    pub highlight: Option<u8>,
    /// The game's id.
    game: String,
    sources: SourceList,
    editor: StyleEditor,
    live: LiveColors,
    /// Where the style is kept, if it is.
    file: Option<StyleFile>,
    /// Since it was last stored.
    has_changed: bool,
}

/// Choosing a source.
impl Palettes {
    /// Starts on the first file, or with none on the game's own colours.
    pub fn open(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut palettes = Self { sources: SourceList::starting_with(paths)?, ..Self::default() };
        palettes.follow_style();
        Ok(palettes)
    }

    /// Offers every palette in a folder.
    pub fn discover(&mut self, folder: &Path) {
        self.sources.discover(folder);
    }

    /// Chooses a look by its name, or a file by its path.
    pub fn choose(&mut self, key: &Path) -> Result<(), FileError> {
        let position = self.sources.find_or_add(key)?;
        self.select(position);
        Ok(())
    }

    /// Chooses the next source, or with -1 the one before.
    pub fn step(&mut self, by: i32) {
        self.select((self.position() as i32 + by).rem_euclid(self.sources().len() as i32) as usize);
    }

    /// Chooses one of [`Self::sources`].
    pub fn select(&mut self, position: usize) {
        self.live.start_fade();
        let options = self.sources.options_of(position);
        self.change("source", |style| {
            style.source = position;
            style.options = options;
        });
    }

    /// Sets how the chosen source is taken, and the first `count` too. It cannot be undone.
    pub fn set_fit(&mut self, count: usize, fit: Fit) {
        for position in 0..count {
            self.sources.set_options(position, SourceOptions { fit, ..self.sources.options_of(position) });
        }
        self.change("fit", |style| style.options.fit = fit);
        self.forget_history();
    }

    pub fn sources(&self) -> &[PaletteSource] {
        self.sources.all()
    }

    /// That of the chosen one.
    pub fn position(&self) -> usize {
        self.style().source
    }

    pub fn source(&self) -> &PaletteSource {
        &self.sources[self.position()]
    }

    /// Reads the chosen file again if it has changed, and returns a notice of that.
    pub fn reload_if_changed(&mut self) -> Option<Message> {
        let position = self.position();
        match self.sources[position].reload_if_changed() {
            Ok(false) => None,
            Ok(true) => {
                self.follow_style();
                Some(Message::from("Reloaded {}").with(self.source().title()))
            }
            Err(error) => Some(Message::verbatim(error)),
        }
    }
}

/// Editing.
impl Palettes {
    pub fn style(&self) -> &PaletteStyle {
        self.editor.style()
    }

    /// A run of changes with one name is undone as one.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut PaletteStyle)) {
        self.editor.change(name, change);
        self.follow_style();
    }

    pub fn undo_count(&self) -> usize {
        self.editor.undo_count()
    }

    pub fn undo(&mut self) {
        self.editor.undo();
        self.follow_style();
    }

    /// Whether the player has changed a colour or a cycle in any of the game's palettes, or what they apply to.
    pub fn has_edits(&self) -> bool {
        self.editor.has_edits()
    }

    /// Takes all of those back, as one change.
    pub fn clear_edits(&mut self) {
        self.editor.clear();
        self.follow_style();
    }

    /// Makes the present style the one that cannot be undone.
    pub fn forget_history(&mut self) {
        self.editor.forget_history();
    }

    /// Carries the style over when a game goes on to another of its palettes.
    pub fn follow(&mut self, game: &str, steady: Palette) {
        if steady != *self.editor.steady() || game != self.game {
            game.clone_into(&mut self.game);
            self.editor.move_to(steady);
            self.follow_style();
        }
    }

    fn follow_style(&mut self) {
        self.sources.set_options(self.position(), self.style().options);
        self.live.set_recoloring(self.recoloring_of(self.position(), self.editor.steady()));
        self.has_changed = true;
    }

    fn recoloring_of(&self, position: usize, own: &Palette) -> Recoloring {
        let options = self.sources.options_of(position);
        Recoloring::new(&self.sources[position], options, &self.game, own, &self.editor.changes())
    }
}

/// Keeping a game's style from run to run.
impl Palettes {
    /// Takes the style that a file has, in place of all but the choice of source, and keeps it there from
    /// now on. If that fails, it starts afresh.
    pub fn keep_in(&mut self, path: PathBuf) -> Result<(), FileError> {
        let loaded = StoredStyle::load(&path);
        let stored = loaded.as_ref().cloned().unwrap_or_default();
        self.sources.options.clone_from(&stored.sources);
        let options = self.sources.options_of(self.position());
        self.editor.restore(options, stored.hero_only, stored.changes.clone());
        self.follow_style();
        self.file = Some(StyleFile::new(path, stored));
        loaded.map(drop)
    }

    /// A failure is reported once.
    pub fn store_if_changed(&mut self) -> Result<(), FileError> {
        let has_changed = std::mem::take(&mut self.has_changed);
        let Some(file) = self.file.as_mut().filter(|_| has_changed) else { return Ok(()) };
        file.store(StoredStyle {
            hero_only: self.editor.style().hero_only,
            sources: self.sources.options.clone(),
            changes: self.editor.changes(),
            ..StoredStyle::default()
        })
    }
}

/// What the style comes to in the palette in use.
impl Palettes {
    /// The fit that is in use, which is never [`Fit::Auto`].
    pub fn chosen_fit(&self) -> Fit {
        self.live.recoloring().fit()
    }

    /// Those of the source that are of the game's indices.
    pub fn source_cycles(&self) -> &[Cycle] {
        self.live.recoloring().game_cycles()
    }

    /// The player's own cycles, and those of the source that are of the game's indices too.
    pub fn cycles(&self) -> impl Iterator<Item = Cycle> {
        self.live.recoloring().game_cycles_with(&self.style().cycles)
    }

    /// Whether any colour moves by itself, of the game's indices or of a fitted source's.
    pub fn has_cycles(&self) -> bool {
        !self.style().cycles.is_empty() || !self.live.recoloring().cycles.is_empty()
    }

    /// The colours that the game draws in, before any cycle, fade or fitting.
    pub fn styled(&self, own: &Palette) -> Palette {
        self.live.recoloring().drawn(own, &self.style().edits)
    }

    /// Moves cycles and fades on.
    pub fn advance(&mut self, elapsed: Duration) {
        self.live.advance(elapsed);
    }

    /// The colours of a frame before any cycle or fade.
    pub fn still(&mut self, own: &Palette, aid: ColorAid) -> &FrameColors {
        self.live.still(&self.editor, own, aid)
    }

    /// The colours to draw a frame in, given the game's own and how many ticks it has run.
    pub fn apply(&mut self, own: &Palette, aid: ColorAid, ticks: u64) -> FrameColors {
        self.live.update(&self.editor, own, aid, ticks);
        self.highlight.map_or_else(|| self.shown().clone(), |index| self.shown().highlighted(index))
    }

    /// The last frame's colours, without the highlight.
    pub fn shown(&self) -> &FrameColors {
        self.live.shown()
    }
}
