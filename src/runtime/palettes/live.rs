//! Works out each frame's colours from the style: its recolouring, then its cycles, and then any fade.

use std::time::Duration;

use super::aid::ColorAid;
use super::editor::StyleEditor;
use super::frame::{FADE_TIME, FrameColors};
use super::recoloring::Recoloring;
use crate::base::Palette;
use crate::draw::Fitting;
use crate::formats::cycle::Cycle;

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

#[derive(Default)]
pub struct LiveColors {
    recoloring: Recoloring,
    /// These two are too slow to work out in every frame.
    fitting: Option<Fitting>,
    still: Option<StillColors>,
    /// It stands still off screen. There a change shows at once, and cycles go by the game's ticks.
    clock: Duration,
    shown: FrameColors,
    fade: Option<Fade>,
}

impl LiveColors {
    pub fn recoloring(&self) -> &Recoloring {
        &self.recoloring
    }

    /// Call it after any change to the style.
    pub fn set_recoloring(&mut self, recoloring: Recoloring) {
        if recoloring.method != self.recoloring.method {
            self.fitting = None;
        }
        self.recoloring = recoloring;
        self.still = None;
    }

    /// The next frames fade from the last one's colours.
    pub fn start_fade(&mut self) {
        if !self.clock.is_zero() {
            self.fade = Some(Fade { from: self.shown.clone(), start: self.clock });
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.fade.take_if(|fade| self.clock - fade.start >= FADE_TIME);
    }

    pub fn still(&mut self, editor: &StyleEditor, own: &Palette, aid: ColorAid) -> &FrameColors {
        let still = match self.still.take() {
            Some(still) if still.own == *own && still.aid == aid => still,
            _ => StillColors { own: own.clone(), aid, colors: self.work_out_still(editor, own, aid) },
        };
        &self.still.insert(still).colors
    }

    /// Works out the colours that are [`Self::shown`].
    pub fn update(&mut self, editor: &StyleEditor, own: &Palette, aid: ColorAid, ticks: u64) {
        let mut colors = self.still(editor, own, aid).clone();
        let turn = |cycle: Cycle, palette: &mut Palette| match self.clock {
            Duration::ZERO => cycle.turn(palette, ticks as u32),
            clock => cycle.turn_at(palette, clock),
        };
        for cycle in self.recoloring.game_cycles_with(&editor.style().cycles) {
            turn(cycle, colors.hero.as_mut().unwrap_or(&mut colors.all));
        }
        if let Some(fitting) = &mut colors.fitting {
            for &cycle in &self.recoloring.cycles {
                turn(cycle, fitting.colors_mut());
            }
        }
        if let Some(Fade { from, start }) = &self.fade {
            colors.fade_from(from, self.clock - *start);
        }
        self.shown = colors;
    }

    pub fn shown(&self) -> &FrameColors {
        &self.shown
    }

    fn work_out_still(&mut self, editor: &StyleEditor, own: &Palette, aid: ColorAid) -> FrameColors {
        let styled = self.recoloring.drawn(own, &editor.style().edits);
        if editor.style().hero_only {
            let hero = aid.apply(&self.recoloring.nearest(&styled));
            return FrameColors::new(aid.apply(own), Some(hero), None);
        }
        if self.fitting.is_none() {
            self.fitting = self.recoloring.fitting(editor.steady());
        }
        let Some(mut fitting) = self.fitting.clone() else {
            return FrameColors::new(aid.apply(&styled), None, None);
        };
        *fitting.colors_mut() = aid.apply(fitting.colors_mut());
        FrameColors::new(styled, None, Some(fitting))
    }
}
