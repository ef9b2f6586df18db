//! Being hugged, pushed, launched and stunned: what objects do to him short of hurting him.

use glam::IVec2;

use super::{Hero, HeroState, Intent};
use crate::platformer::content::rules::HeroRules;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::Context;

const PRESSES_TO_BREAK_FREE: u8 = 10;
const TICKS_PER_HELD_FRAME: u32 = 8;
/// On each tick he is drawn one part in this many of the way to where he is held.
const PULL_DIVISOR: i32 = 3;
const MAX_LAUNCH_PX: i32 = 30_000;

impl Hero {
    /// Returns whether he could be taken hold of. He drops as soon as a tick passes without [`Self::hold_at`].
    pub fn seize(&mut self, cx: &Context) -> bool {
        let is_free =
            !self.is_immune(cx) && !self.is_dying() && !self.is_held() && cx.shared.clock >= self.recovers_at;
        if is_free {
            self.drop_everything();
            self.enter(HeroState::Held { presses: 0, renewed: true });
        }
        is_free
    }

    pub fn is_held(&self) -> bool {
        matches!(self.state, HeroState::Held { .. })
    }

    /// Draws him towards a place, as far as the terrain allows.
    pub fn hold_at(&mut self, place: IVec2, cx: &Context) {
        if let HeroState::Held { renewed, .. } = &mut self.state {
            *renewed = true;
            let gap = (Fine::from_px(place) - self.object.position).0 / PULL_DIVISOR;
            self.object.move_sideways(gap.x, cx.terrain);
            self.object.move_up((-gap.y).max(0), cx.terrain);
        }
    }

    pub(super) fn struggle(&mut self, presses: u8, renewed: bool, intent: Intent, cx: &Context) {
        let presses = if intent.struggles { presses + 1 } else { presses };
        if !renewed || presses >= PRESSES_TO_BREAK_FREE {
            self.recovers_at = cx.shared.clock + cx.rules.hero.recovery.ticks();
            return self.fall();
        }
        self.state = HeroState::Held { presses, renewed: false };
        if let Some([first, last]) = cx.rules.hero.held_frames {
            let frames = (last - first + 1).max(1);
            self.object.hold_frame(first + (self.ticks / TICKS_PER_HELD_FRAME) as i32 % frames);
        }
    }

    /// Sends him up by this many pixels, whatever he holds down.
    pub fn launch(&mut self, height: i32, rules: &HeroRules) {
        if self.is_dying() || self.is_held() {
            return;
        }
        self.drop_everything();
        self.take_off(height.clamp(1, MAX_LAUNCH_PX) * FINE, 0, rules);
    }

    /// Moves him sideways on this tick, unless he is falling or holds on to something.
    pub fn push(&mut self, speed: i32) {
        self.pushed = speed;
    }

    pub(super) fn yield_to_push(&mut self, cx: &Context) {
        let speed = std::mem::take(&mut self.pushed);
        if (self.is_on_his_feet() && !self.is_dying()) || matches!(self.state, HeroState::Jump { .. }) {
            self.object.move_sideways(speed, cx.terrain);
        }
    }
}
