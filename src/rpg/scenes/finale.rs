//! An ending's slides.

use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::transition::{Destination, Transition};
use crate::rpg::content::{Id, Slide};
use crate::rpg::world::World;

/// Keys are ignored for this long, so that the one which ended the story does not skip its first slide.
const TICKS_BEFORE_SKIP: u32 = 30;
/// A slide that is shown for no longer than this is a frame of an animation, and no fade follows it.
const LONGEST_FRAME_TICKS: u32 = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Finale {
    pub ending: Id,
    slide: usize,
    /// Since the slide came up.
    pub ticks: u32,
}

impl Finale {
    pub(super) fn new(ending: Id, world: &mut World) -> Self {
        world.state.music = world.content.endings.get(&ending).and_then(|ending| ending.music);
        Self { ending, slide: 0, ticks: 0 }
    }

    pub fn slide<'a>(&self, world: &'a World) -> Option<&'a Slide> {
        world.content.endings.get(&self.ending)?.slides.get(self.slide)
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        world.fade_in();
        self.ticks += 1;
        let Some(slide) = self.slide(world) else { return Transition::Reset(Destination::Title) };

        let is_over = slide.ticks.is_some_and(|ticks| self.ticks >= ticks);
        let is_skipped = keys.confirms_or_clicks() && self.ticks > TICKS_BEFORE_SKIP;
        if is_over || is_skipped {
            let fades = slide.ticks.is_some_and(|ticks| ticks > LONGEST_FRAME_TICKS);
            world.state.shade = if fades { World::BLACK } else { 0 };
            self.slide += 1;
            self.ticks = 0;
        }
        Transition::Stay
    }
}
