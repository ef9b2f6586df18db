//! The colours that the player has chosen in place of the game's own.
//!
//! A *source* is a look or a file. The *style* is the chosen source and all that the studio has done on top.

mod aid;
mod changes;
mod frame;
mod looks;
mod provenance;
mod recoloring;
mod reskin;
mod source;
mod stored;
mod style;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use aid::ColorAid;
use changes::ColorChange;
use frame::FADE_TIME;
pub use frame::FrameColors;
use looks::LOOKS;
use provenance::{Base, Provenance};
use recoloring::Recoloring;
pub use source::PaletteSource;
use stored::{SourceOptions, StoredStyle};
pub use style::{ColorEdit, Fit, PaletteStyle};

use crate::base::Palette;
use crate::draw::Fitting;
use crate::formats::cycle::Cycle;
use crate::formats::palette;
use crate::text::Message;
use crate::vfs::{FileError, storage};

/// A style that undoing can go back to.
struct UndoStep {
    style: PaletteStyle,
    absent_changes: Vec<ColorChange>,
    /// The name of the change that ended it.
    change: String,
}

/// A frame's colours before any cycle or fade, and what they were made from.
struct StillColors {
    own: Palette,
    aid: ColorAid,
    colors: FrameColors,
}

struct Fade {
    from: FrameColors,
    start: Duration,
}

pub struct Palettes {
    /// Files that were named, the game's own colours, the looks, and then files that were found or opened.
    sources: Vec<PaletteSource>,
    /// By a source's key, for those that the player has set any for.
    options: BTreeMap<String, SourceOptions>,
    style: PaletteStyle,
    history: Vec<UndoStep>,
    /// The game's id.
    game: String,
    /// The game's palette that the style's indices are of.
    steady: Palette,
    /// Changes to colours that only its other palettes have.
    absent_changes: Vec<ColorChange>,
    /// Where the style is kept, if it is.
    file: Option<PathBuf>,
    is_stored: bool,

    /// These three follow from the fields above, and are too slow to work out in every frame.
    recoloring: Recoloring,
    fitting: Option<Fitting>,
    still: Option<StillColors>,

    /// An index to light up, while the rest are dimmed.
    pub highlight: Option<u8>,
    /// It stands still off screen. There a change shows at once, and cycles go by the game's ticks.
    clock: Duration,
    shown: FrameColors,
    fade: Option<Fade>,
}

/// It starts on the game's own colours.
impl Default for Palettes {
    fn default() -> Self {
        let looks = LOOKS.iter().map(PaletteSource::of_look);
        let sources = Vec::from_iter([PaletteSource::own()].into_iter().chain(looks));
        Self {
            recoloring: Recoloring::new(&sources[0], SourceOptions::default(), "", &Palette::default()),
            sources,
            options: BTreeMap::new(),
            style: PaletteStyle::default(),
            history: Vec::new(),
            game: String::new(),
            steady: Palette::default(),
            absent_changes: Vec::new(),
            file: None,
            is_stored: true,
            fitting: None,
            still: None,
            highlight: None,
            clock: Duration::ZERO,
            shown: FrameColors::default(),
            fade: None,
        }
    }
}

/// Choosing a source.
impl Palettes {
    /// Starts on the first file, or with none on the game's own colours.
    pub fn open(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut palettes = Self::default();
        for (at, path) in paths.iter().enumerate() {
            palettes.sources.insert(at, PaletteSource::open(path)?);
        }
        palettes.recolor();
        Ok(palettes)
    }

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
        let source = match self.position_of(&key.to_string_lossy()) {
            Some(source) => source,
            None => self.find_or_add(key)?,
        };
        self.select(source);
        Ok(())
    }

    /// Chooses the next source, or with -1 the one before.
    pub fn step(&mut self, by: i32) {
        self.select((self.style.source as i32 + by).rem_euclid(self.sources.len() as i32) as usize);
    }

    /// Chooses one of [`Self::sources`].
    pub fn select(&mut self, position: usize) {
        if !self.clock.is_zero() {
            self.fade = Some(Fade { from: self.shown.clone(), start: self.clock });
        }
        let SourceOptions { fit, eight_bit } = self.options_of(position);
        self.change("source", |style| {
            *style = PaletteStyle { source: position, fit, eight_bit, ..style.clone() }
        });
    }

    /// Sets how the chosen source is taken, and the first `count` too.
    pub fn set_fit(&mut self, count: usize, fit: Fit) {
        for position in (0..count).chain([self.style.source]) {
            self.set_options(position, SourceOptions { fit, ..self.options_of(position) });
        }
        self.style.fit = fit;
        self.recolor();
    }

    pub fn sources(&self) -> &[PaletteSource] {
        &self.sources
    }

    /// That of the chosen one.
    pub fn position(&self) -> usize {
        self.style.source
    }

    pub fn source(&self) -> &PaletteSource {
        &self.sources[self.style.source]
    }

    /// Reads the chosen file again if it has changed, and returns a notice of that.
    pub fn reload_if_changed(&mut self) -> Option<Message> {
        match self.sources[self.style.source].reload_if_changed() {
            Ok(false) => None,
            Ok(true) => {
                self.recolor();
                Some(Message::from("Reloaded {}").with(self.source().title()))
            }
            Err(error) => Some(Message::verbatim(error)),
        }
    }

    fn find_or_add(&mut self, path: &Path) -> Result<usize, FileError> {
        let file = PaletteSource::open(path)?;
        if let Some(known) = self.position_of(&file.key()) {
            return Ok(known);
        }
        self.sources.push(file);
        Ok(self.sources.len() - 1)
    }

    fn position_of(&self, key: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.key() == key)
    }

    fn options_of(&self, position: usize) -> SourceOptions {
        self.options.get(&self.sources[position].key()).copied().unwrap_or_default()
    }

    fn set_options(&mut self, position: usize, options: SourceOptions) {
        if options != self.options_of(position) {
            self.options.insert(self.sources[position].key(), options);
            self.options.retain(|_, options| *options != SourceOptions::default());
            self.is_stored = false;
        }
    }
}

/// Editing.
impl Palettes {
    pub fn style(&self) -> &PaletteStyle {
        &self.style
    }

    /// A run of changes with one name, such as a slider's, is undone as one. A run that ends where it
    /// began leaves nothing to undo.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut PaletteStyle)) {
        let mut changed = self.style.clone();
        change(&mut changed);
        let continues_run = self.history.last().is_some_and(|last| last.change == name);
        if changed != self.style && !continues_run {
            self.begin_undo_step(name);
        }
        self.history.pop_if(|last| last.change == name && last.style == changed);
        self.set_style(changed);
    }

    fn begin_undo_step(&mut self, name: &str) {
        let absent_changes = self.absent_changes.clone();
        self.history.push(UndoStep { style: self.style.clone(), absent_changes, change: name.into() });
    }

    pub fn undo_count(&self) -> usize {
        self.history.len()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.history.pop() {
            self.is_stored = false;
            self.absent_changes = step.absent_changes;
            self.set_style(step.style);
        }
    }

    /// Whether the player has changed a colour or a cycle in any of the game's palettes, or what they apply to.
    pub fn has_edits(&self) -> bool {
        let PaletteStyle { edits, cycles, hero_only, .. } = &self.style;
        *hero_only || !edits.is_empty() || !cycles.is_empty() || !self.absent_changes.is_empty()
    }

    /// Takes all of those back, as one change.
    pub fn clear_edits(&mut self) {
        if !self.has_edits() {
            return;
        }
        self.begin_undo_step("clear");
        self.is_stored = false;
        self.absent_changes.clear();
        self.set_style(PaletteStyle {
            edits: Vec::new(),
            cycles: Vec::new(),
            hero_only: false,
            ..self.style
        });
    }

    /// Makes the present style the one that cannot be undone.
    pub fn forget_history(&mut self) {
        self.history.clear();
    }

    fn set_style(&mut self, style: PaletteStyle) {
        let old = std::mem::replace(&mut self.style, style);
        let PaletteStyle { source, fit, eight_bit, hero_only, ref edits, ref cycles } = self.style;
        self.is_stored &= hero_only == old.hero_only && *edits == old.edits && *cycles == old.cycles;
        self.set_options(source, SourceOptions { fit, eight_bit });
        self.recolor();
    }

    /// All of the player's, in any of the game's palettes.
    fn changes(&self) -> Vec<ColorChange> {
        let present = ColorChange::list(&self.style.edits, &self.style.cycles, &self.steady);
        [present, self.absent_changes.clone()].concat()
    }

    /// Undoing ends here, since earlier styles have indices of another palette.
    fn set_changes(&mut self, changes: &[ColorChange]) {
        let placed = ColorChange::place(changes, &self.steady);
        self.style.edits = placed.edits;
        self.style.cycles = placed.cycles;
        self.absent_changes = placed.absent;
        self.forget_history();
        self.recolor();
    }
}

/// Keeping a game's style from run to run.
impl Palettes {
    /// Takes the style that a file has, in place of all but the choice of source, and keeps it there from
    /// now on. If that fails, it starts afresh.
    pub fn keep_in(&mut self, file: PathBuf) -> Result<(), FileError> {
        let loaded = StoredStyle::load(&file);
        let default = StoredStyle::default();
        let stored = loaded.as_ref().unwrap_or(&default);
        self.options.clone_from(&stored.sources);
        let SourceOptions { fit, eight_bit } = self.options_of(self.style.source);
        self.style = PaletteStyle { fit, eight_bit, hero_only: stored.hero_only, ..self.style.clone() };
        self.set_changes(&stored.changes);
        self.file = Some(file);
        self.is_stored = true;
        loaded.map(drop)
    }

    /// A failure is reported once.
    pub fn store_if_changed(&mut self) -> Result<(), FileError> {
        let was_stored = std::mem::replace(&mut self.is_stored, true);
        let Some(file) = self.file.as_ref().filter(|_| !was_stored) else { return Ok(()) };
        let stored = StoredStyle {
            hero_only: self.style.hero_only,
            sources: self.options.clone(),
            changes: self.changes(),
            ..StoredStyle::default()
        };
        stored.store(file)
    }
}

/// What the style makes of a game's palettes.
impl Palettes {
    /// The fit that is in use, which is never [`Fit::Auto`].
    pub fn chosen_fit(&self) -> Fit {
        self.recoloring.fit()
    }

    /// Those of the source that are of the game's indices.
    pub fn source_cycles(&self) -> &[Cycle] {
        self.recoloring.game_cycles()
    }

    /// The player's own cycles, and those of the source that are of the game's indices too.
    pub fn cycles(&self) -> impl Iterator<Item = Cycle> {
        cycles_of(&self.recoloring, &self.style.cycles)
    }

    /// The colours that the game draws in, before any cycle, fade or fitting.
    pub fn styled(&self, own: &Palette) -> Palette {
        self.recoloring.drawn(own, &self.style.edits)
    }

    /// What each index would come to in one of [`Self::sources`], seen from a distance.
    pub fn preview(&self, position: usize, own: &Palette) -> Palette {
        let recoloring = self.recoloring_of(position, &self.steady);
        recoloring.averaged(&recoloring.drawn(own, &self.style.edits))
    }

    /// Any of the game's palettes as near to how it is shown as 256 colours can be, with its cycles.
    pub fn flattened(&self, own: &Palette) -> (Palette, Vec<Cycle>) {
        let recoloring = self.recoloring_of(self.style.source, own);
        let placed = ColorChange::place(&self.changes(), own);
        let drawn = recoloring.drawn(own, &placed.edits);
        let colors =
            if self.style.hero_only { recoloring.nearest(&drawn) } else { recoloring.averaged(&drawn) };
        (colors, cycles_of(&recoloring, &placed.cycles).collect())
    }

    /// The palette in use as a GIMP file. Edits to the game's own colours are listed too, so that the file
    /// serves in its other levels.
    pub fn export(&self) -> String {
        let (colors, cycles) = self.flattened(&self.steady);
        let mut text = palette::encode(colors.colors(), &cycles);
        let source = self.source();
        let earlier_changes = match &source.provenance {
            Some(provenance) if provenance.base.game == self.game && self.style.fit == Fit::Auto => {
                &provenance.changes
            }
            None if source.is_own() => &Vec::new(),
            _ => return text,
        };
        let changes = [earlier_changes.clone(), self.changes()].concat();
        text += &Provenance { base: Base::new(&self.game, &self.steady), changes }.to_comments();
        text
    }

    fn recoloring_of(&self, position: usize, own: &Palette) -> Recoloring {
        Recoloring::new(&self.sources[position], self.options_of(position), &self.game, own)
    }

    fn recolor(&mut self) {
        let recoloring = self.recoloring_of(self.style.source, &self.steady);
        if recoloring.method != self.recoloring.method {
            self.fitting = None;
        }
        self.recoloring = recoloring;
        self.still = None;
    }
}

/// Recolouring a frame.
impl Palettes {
    /// Moves cycles and fades on.
    pub fn advance(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.fade.take_if(|fade| self.clock - fade.start >= FADE_TIME);
    }

    /// Carries the style over when a game goes on to another of its palettes.
    pub fn follow(&mut self, game: &str, steady: Palette) {
        if steady != self.steady || game != self.game {
            let changes = self.changes();
            game.clone_into(&mut self.game);
            self.steady = steady;
            self.set_changes(&changes);
        }
    }

    /// The colours of a frame before any cycle or fade.
    pub fn still(&mut self, own: &Palette, aid: ColorAid) -> &FrameColors {
        let still = match self.still.take() {
            Some(still) if still.own == *own && still.aid == aid => still,
            _ => StillColors { own: own.clone(), aid, colors: self.work_out_still(own, aid) },
        };
        &self.still.insert(still).colors
    }

    fn work_out_still(&mut self, own: &Palette, aid: ColorAid) -> FrameColors {
        let styled = self.styled(own);
        if self.style.hero_only {
            return FrameColors::new(
                aid.apply(own),
                Some(aid.apply(&self.recoloring.nearest(&styled))),
                None,
            );
        }
        self.fitting = self.fitting.take().or_else(|| self.recoloring.fitting(&self.steady));
        let Some(mut fitting) = self.fitting.clone() else {
            return FrameColors::new(aid.apply(&styled), None, None);
        };
        *fitting.colors_mut() = aid.apply(fitting.colors_mut());
        FrameColors::new(styled, None, Some(fitting))
    }

    /// The colours to draw a frame in, given the game's own and how many ticks it has run.
    pub fn apply(&mut self, own: &Palette, aid: ColorAid, ticks: u64) -> FrameColors {
        let mut colors = self.still(own, aid).clone();
        let turn = |cycle: Cycle, palette: &mut Palette| match self.clock {
            Duration::ZERO => cycle.turn(palette, ticks as u32),
            clock => cycle.turn_at(palette, clock),
        };
        for cycle in self.cycles() {
            turn(cycle, colors.hero.as_mut().unwrap_or(&mut colors.all));
        }
        if let Some(fitting) = &mut colors.fitting {
            self.recoloring.cycles.iter().for_each(|&cycle| turn(cycle, fitting.colors_mut()));
        }
        if let Some(Fade { from, start }) = &self.fade {
            colors.fade_from(from, self.clock - *start);
        }
        self.shown = colors;
        self.highlight.map_or_else(|| self.shown.clone(), |index| self.shown.highlighted(index))
    }

    /// The last frame's colours, without the highlight.
    pub fn shown(&self) -> &FrameColors {
        &self.shown
    }
}

/// The player's cycles, and those of the source that are of the game's indices and overlap none of them.
fn cycles_of<'a>(recoloring: &'a Recoloring, own: &'a [Cycle]) -> impl Iterator<Item = Cycle> {
    let is_kept = |cycle: &&Cycle| own.iter().all(|own| !own.overlaps(cycle));
    recoloring.game_cycles().iter().filter(is_kept).chain(own).copied()
}
