//! The style as plain palettes, for a thumbnail, a mod or a file.

use super::Palettes;
use super::changes::ColorChange;
use super::provenance::{Base, Provenance};
use crate::base::Palette;
use crate::formats::cycle::Cycle;
use crate::formats::palette;

impl Palettes {
    /// What each index would come to in one of [`Self::sources`], seen from a distance.
    pub fn preview(&self, position: usize, own: &Palette) -> Palette {
        let recoloring = self.recoloring_of(position, self.editor.steady());
        recoloring.averaged(&recoloring.drawn(own, &self.style().edits))
    }

    /// Any of the game's palettes as near to how it is shown as 256 colours can be, with its cycles.
    pub fn flattened(&self, own: &Palette) -> (Palette, Vec<Cycle>) {
        let recoloring = self.recoloring_of(self.position(), own);
        let placed = ColorChange::place(&self.editor.changes(), own);
        let drawn = recoloring.drawn(own, &placed.edits);
        let colors =
            if self.style().hero_only { recoloring.nearest(&drawn) } else { recoloring.averaged(&drawn) };
        (colors, recoloring.game_cycles_with(&placed.cycles).collect())
    }

    /// The palette in use as a GIMP file. Edits to the game's own colours are listed too, so that the file
    /// serves in its other levels.
    pub fn export(&self) -> String {
        let (colors, cycles) = self.flattened(self.editor.steady());
        let text = palette::encode(colors.colors(), &cycles);
        let own_changes = self.editor.changes();
        let mut changes = match self.source().provenance_in(&self.game, self.style().options.fit) {
            Some(provenance) => provenance.changes_beside(&own_changes),
            None if self.source().is_own() => Vec::new(),
            None => return text,
        };
        changes.extend(own_changes);
        text + &Provenance { base: Base::new(&self.game, self.editor.steady()), changes }.to_comments()
    }
}
