//! What one source does to one of a game's palettes.

use super::changes::ColorChange;
use super::provenance::Base;
use super::reskin::is_reskin;
use super::source::PaletteSource;
use super::stored::SourceOptions;
use super::style::{ColorEdit, Fit};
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
    /// The source was exported from the studio in another level. Its edits are made to this one.
    Edited(Vec<ColorEdit>),
    /// The game draws in its own colours, and the frame is put into these.
    Fitted { colors: Vec<Rgb>, dithers: bool, range: LightRange },
}

impl Recoloring {
    pub fn new(source: &PaletteSource, options: SourceOptions, game: &str, own: &Palette) -> Self {
        let colors = source.colors(options.eight_bit).to_vec();
        let exported_here =
            source.provenance.as_ref().filter(|it| it.base.game == game && options.fit == Fit::Auto);
        if let Some(provenance) = exported_here
            && provenance.base != Base::new(game, own)
        {
            let placed = ColorChange::place(&provenance.changes, own);
            return Self { method: Method::Edited(placed.edits), cycles: placed.cycles };
        }

        let method = match options.fit {
            _ if source.is_own() => Method::ByIndex(colors),
            Fit::Auto if exported_here.is_some() || is_reskin(own, &colors) => Method::ByIndex(colors),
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

    /// The colours that the game draws in, with the player's edits.
    pub fn drawn(&self, own: &Palette, edits: &[ColorEdit]) -> Palette {
        let mut palette = own.clone();
        match &self.method {
            Method::ByIndex(colors) => {
                (0..=u8::MAX).zip(colors).for_each(|(index, &color)| palette[index] = color)
            }
            Method::Edited(edits) => edits.iter().for_each(|edit| edit.apply(&mut palette)),
            Method::Fitted { .. } => {}
        }
        edits.iter().for_each(|edit| edit.apply(&mut palette));
        palette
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
