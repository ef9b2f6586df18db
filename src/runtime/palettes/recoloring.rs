//! What one source does to one of a game's palettes.

use super::changes::ColorChange;
use super::provenance::Base;
use super::reskin::is_reskin;
use super::source::PaletteSource;
use super::style::{ColorEdit, Fit, SourceOptions};
use crate::base::color_fit::{LightRange, Mix};
use crate::base::{Palette, Rgb};
use crate::draw::Fitting;
use crate::formats::cycle::Cycle;

#[derive(Clone, PartialEq)]
pub struct Recoloring {
    pub method: Method,
    /// Their indices are the source's if it is fitted, and otherwise the game's.
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, PartialEq)]
pub enum Method {
    /// The first indices take these colours.
    ByIndex(Vec<Rgb>),
    /// These are made to the game's own colours. A source that the studio exported lists them.
    Edited(Vec<ColorEdit>),
    /// The game draws in its own colours, and the frame is put into these.
    Fitted { colors: Vec<Rgb>, dithers: bool, range: LightRange },
}

/// It leaves the game in its own colours.
impl Default for Recoloring {
    fn default() -> Self {
        Self { method: Method::Edited(Vec::new()), cycles: Vec::new() }
    }
}

impl Recoloring {
    /// `own` is one of the palettes of `game`, and `own_changes` are the player's.
    pub fn new(
        source: &PaletteSource,
        options: SourceOptions,
        game: &str,
        own: &Palette,
        own_changes: &[ColorChange],
    ) -> Self {
        if source.is_own() {
            return Self::default();
        }
        let colors = source.colors(options.eight_bit).to_vec();
        if let Some(provenance) = source.provenance_in(game, options.fit) {
            let mut placed = ColorChange::place(&provenance.changes_beside(own_changes), own);
            if provenance.base == Base::new(game, own) {
                placed.edits.extend(edits_by_hand(&colors, &provenance.changes, own));
                placed.cycles.clone_from(&source.cycles);
            }
            return Self { method: Method::Edited(placed.edits), cycles: placed.cycles };
        }

        let method = match options.fit {
            Fit::Auto if is_reskin(own, &colors) => Method::ByIndex(colors),
            Fit::Index => Method::ByIndex(colors),
            fit => Method::Fitted { colors, dithers: fit != Fit::Nearest, range: LightRange::of_game(own) },
        };
        // A fitted cycle that reached past the last colour would bring in black.
        let len = if let Method::Fitted { colors, .. } = &method { colors.len() } else { 256 };
        let cycles = source.cycles.iter().copied().filter(|cycle| usize::from(cycle.last) < len).collect();
        Self { method, cycles }
    }

    /// The fit that it amounts to, which is never [`Fit::Auto`].
    pub fn fit(&self) -> Fit {
        match self.method {
            Method::ByIndex(_) | Method::Edited(_) => Fit::Index,
            Method::Fitted { dithers: true, .. } => Fit::Dither,
            Method::Fitted { dithers: false, .. } => Fit::Nearest,
        }
    }

    /// Those that are of the game's indices.
    pub fn game_cycles(&self) -> &[Cycle] {
        if matches!(self.method, Method::Fitted { .. }) { &[] } else { &self.cycles }
    }

    /// The player's cycles, and those of [`Self::game_cycles`] that overlap none of them.
    pub fn game_cycles_with<'a>(&'a self, own: &'a [Cycle]) -> impl Iterator<Item = Cycle> {
        let is_kept = |cycle: &&Cycle| own.iter().all(|own| !own.overlaps(cycle));
        self.game_cycles().iter().filter(is_kept).chain(own).copied()
    }

    /// The colours that the game draws in, with the player's edits.
    pub fn drawn(&self, own: &Palette, edits: &[ColorEdit]) -> Palette {
        let mut palette = own.clone();
        match &self.method {
            Method::ByIndex(colors) => {
                for (index, &color) in (0..=u8::MAX).zip(colors) {
                    palette[index] = color;
                }
            }
            Method::Edited(edits) => palette = edited(palette, edits),
            Method::Fitted { .. } => {}
        }
        edited(palette, edits)
    }

    /// What puts a frame into the source's colours, if it is fitted.
    pub fn fitting(&self, own: &Palette) -> Option<Fitting> {
        let Method::Fitted { colors, dithers, .. } = &self.method else { return None };
        Some(if *dithers { Fitting::dithered(own, colors) } else { Fitting::nearest(own, colors) })
    }

    /// What each of the colours that are drawn in comes to from a distance, where a pattern blurs.
    pub fn averaged(&self, drawn: &Palette) -> Palette {
        self.flattened(drawn, |mix, color| mix.share_for(color.luma()))
    }

    /// The one of the source's colours that each comes nearest to.
    pub fn nearest(&self, drawn: &Palette) -> Palette {
        self.flattened(drawn, |_, _| 0)
    }

    fn flattened(&self, drawn: &Palette, share_of_partner: impl Fn(Mix, Rgb) -> u8) -> Palette {
        let Method::Fitted { colors, dithers, range } = &self.method else { return drawn.clone() };
        drawn.fitted(*range, colors, |mix, color| {
            let [nearest, partner] =
                [mix.nearest, mix.partner].map(|choice| colors[usize::from(choice.index)]);
            if *dithers { nearest.towards(partner, share_of_partner(mix, color)) } else { nearest }
        })
    }
}

fn edited(mut palette: Palette, edits: &[ColorEdit]) -> Palette {
    for edit in edits {
        edit.apply(&mut palette);
    }
    palette
}

/// The colours of an exported file that are not what its changes make of `base`.
fn edits_by_hand(colors: &[Rgb], changes: &[ColorChange], base: &Palette) -> impl Iterator<Item = ColorEdit> {
    let exported = edited(base.clone(), &ColorChange::place(changes, base).edits);
    let differing = (0..=u8::MAX).zip(colors).filter(move |&(index, &color)| color != exported[index]);
    differing.map(|(index, &color)| ColorEdit::Set { index, color })
}
