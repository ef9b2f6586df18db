//! The style as the player changes it, with undoing, from one of a game's palettes to the next.

use super::changes::ColorChange;
use super::style::{PaletteStyle, SourceOptions};
use crate::base::Palette;

/// A style that undoing can go back to.
struct UndoStep {
    style: PaletteStyle,
    earlier_changes: Vec<ColorChange>,
    /// The name of the change that ended it.
    change: String,
}

#[derive(Default)]
pub struct StyleEditor {
    style: PaletteStyle,
    /// The game's palette that the style's indices are of.
    steady: Palette,
    /// All that the player had changed when that palette came into use, whether or not it has their colours.
    earlier_changes: Vec<ColorChange>,
    history: Vec<UndoStep>,
}

impl StyleEditor {
    pub fn style(&self) -> &PaletteStyle {
        &self.style
    }

    pub fn steady(&self) -> &Palette {
        &self.steady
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
        self.style = changed;
    }

    /// Takes back every change to a colour or a cycle, and what they apply to, as one change.
    pub fn clear(&mut self) {
        if self.has_edits() {
            self.begin_undo_step("clear");
            self.earlier_changes.clear();
            self.style.edits.clear();
            self.style.cycles.clear();
            self.style.hero_only = false;
        }
    }

    pub fn has_edits(&self) -> bool {
        self.style.hero_only || !self.changes().is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.history.pop() {
            self.style = step.style;
            self.earlier_changes = step.earlier_changes;
        }
    }

    pub fn undo_count(&self) -> usize {
        self.history.len()
    }

    pub fn forget_history(&mut self) {
        self.history.clear();
    }

    /// All of the player's, in any of the game's palettes.
    pub fn changes(&self) -> Vec<ColorChange> {
        ColorChange::updated(&self.earlier_changes, &self.style, &self.steady)
    }

    /// Carries the changes over to another of the game's palettes.
    pub fn move_to(&mut self, steady: Palette) {
        let changes = self.changes();
        self.steady = steady;
        self.place(changes);
    }

    /// Starts again from what was stored, on the same source.
    pub fn restore(&mut self, options: SourceOptions, hero_only: bool, changes: Vec<ColorChange>) {
        self.style.options = options;
        self.style.hero_only = hero_only;
        self.place(changes);
    }

    /// Undoing ends here, since earlier styles have other indices.
    fn place(&mut self, changes: Vec<ColorChange>) {
        let placed = ColorChange::place(&changes, &self.steady);
        self.style.edits = placed.edits;
        self.style.cycles = placed.cycles;
        self.earlier_changes = changes;
        self.forget_history();
    }

    fn begin_undo_step(&mut self, name: &str) {
        let earlier_changes = self.earlier_changes.clone();
        self.history.push(UndoStep { style: self.style.clone(), earlier_changes, change: name.into() });
    }
}
