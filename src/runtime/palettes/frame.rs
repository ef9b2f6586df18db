//! The colours of one frame, and the fade from one palette to the next.

use std::time::Duration;

use crate::base::{Palette, Rgb};
use crate::draw::{DrawList, Fitting, PaletteRow};

pub const FADE_TIME: Duration = Duration::from_millis(250);
/// Pink, since the colour that is lit up may itself be a dark grey.
const HIGHLIGHT: Rgb = Rgb(255, 64, 208);

#[derive(Clone, Default)]
pub struct FrameColors {
    /// What the game draws in.
    pub all: Palette,
    /// If the hero has colours of their own.
    pub hero: Option<Palette>,
    /// What the frame is then put into.
    pub fitting: Option<Fitting>,
    /// During a fade, the fitting before that, and how much of it is left out of 255.
    old_fitting: Option<Fitting>,
    old_share: u8,
}

impl FrameColors {
    pub(super) fn new(all: Palette, hero: Option<Palette>, fitting: Option<Fitting>) -> Self {
        Self { all, hero, fitting, old_fitting: None, old_share: 0 }
    }

    /// Gives them to a frame that has been begun. Returns the hero's row.
    pub fn set_in(&self, list: &mut DrawList) -> Option<PaletteRow> {
        list.palette_mut().clone_from(&self.all);
        list.set_fitting(self.fitting.as_ref());
        list.fade_from_fitting(self.old_fitting.as_ref(), self.old_share);
        self.hero.as_ref().map(|hero| list.add_palette(hero))
    }

    /// `elapsed` is the time since the fade began.
    pub(super) fn fade_from(&mut self, old: &Self, elapsed: Duration) {
        self.old_share = u8::MAX - (elapsed.div_duration_f32(FADE_TIME) * 255.0) as u8;
        self.old_fitting.clone_from(&old.fitting);
        self.all = mixed(&self.all, &old.all, self.old_share);
        if let Some(hero) = &mut self.hero {
            *hero = mixed(hero, old.hero.as_ref().unwrap_or(&old.all), self.old_share);
        }
    }

    /// It has no fitting, which would lose the highlight's colour.
    pub(super) fn highlighted(&self, index: u8) -> Self {
        Self::new(
            highlighted(&self.all, index),
            self.hero.as_ref().map(|hero| highlighted(hero, index)),
            None,
        )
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
