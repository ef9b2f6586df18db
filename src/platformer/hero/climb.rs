//! Ladders.

use glam::{IVec2, ivec2};

use super::{Hero, Intent, State};
use crate::platformer::content::{Attribute, Terrain};
use crate::platformer::units::{FINE, Millis};
use crate::platformer::world::Context;

const PX_PER_TOP_FRAME: i32 = 17;
const NO_LOOKING_AFTER: Millis = Millis(1000);

impl Hero {
    /// Takes hold of a ladder over his head (`direction` -1) or under his feet (1), if there is one.
    pub(super) fn grab_ladder(&mut self, direction: i32, cx: &Context) -> bool {
        let (body, at) = (cx.rules.hero.body, self.object.px());
        let rung = at + ivec2(0, if direction < 0 { body.top - 1 } else { body.bottom + 2 });
        if direction == 0 || !cx.terrain.is(rung, Attribute::Climb) {
            return false;
        }
        self.enter(State::Climb);
        self.fit_boxes(&cx.rules.hero);
        self.object.slide(ladder_centre(rung, cx.terrain) * FINE - self.object.position.0.x, cx.terrain);
        (self.object.velocity, self.object.riding) = (IVec2::ZERO, None);
        self.pose("CLIMBIDLE");
        true
    }

    pub(super) fn climb(&mut self, intent: Intent, cx: &mut Context) {
        self.may_look_at = cx.shared.clock + NO_LOOKING_AFTER.ticks();
        if intent.jump.pressed && intent.y >= 0 {
            self.face(intent.x);
            return self.jump(cx);
        }
        let step = self.gait(&cx.rules.hero).climb_speed;
        let to_top = self.px_to_ladder_top(cx.terrain);
        match (intent.y, to_top) {
            (-1, Some(px)) if px * FINE <= step => {
                self.object.position.0.y = (self.object.px().y - px) * FINE;
                self.enter(State::Stand);
            }
            (-1, _) => _ = self.object.rise(step, cx.terrain),
            (1, _) if self.object.descend(step, cx.terrain) => self.enter(State::Stand),
            _ => {}
        }
        if self.state != State::Climb {
            self.pose("STAND");
        } else if !self.is_on_ladder(cx.terrain) {
            self.fall();
        } else if let Some((px, [first, last])) = to_top.zip(cx.rules.hero.ladder_top_frames) {
            self.object.hold_frame((last - px / PX_PER_TOP_FRAME).max(first));
        } else {
            self.pose(["CLIMB", "CLIMBIDLE", "CLIMBDOWN"][(intent.y + 1) as usize]);
        }
    }

    /// The middle counts too, since some ladders are shorter than he is.
    fn is_on_ladder(&self, terrain: Terrain) -> bool {
        let body = self.object.body;
        [body.top - 1, 0, body.bottom + 2]
            .iter()
            .any(|&y| terrain.is(self.object.px() + ivec2(0, y), Attribute::Climb))
    }

    /// How far he must rise to stand on the ladder's top, once his head is past it.
    fn px_to_ladder_top(&self, terrain: Terrain) -> Option<i32> {
        let body = self.object.area(self.object.body);
        let is_ladder = |y| terrain.is(ivec2(self.object.px().x, y), Attribute::Climb);
        if is_ladder(body.top - 1) {
            return None;
        }
        (body.top..=body.bottom + 1).find(|&y| is_ladder(y)).map(|top| body.bottom + 1 - top)
    }
}

/// The middle of the ladder within this tile, so that ladders side by side stay apart.
fn ladder_centre(rung: IVec2, terrain: Terrain) -> i32 {
    let tile_left = rung.x - rung.x % terrain.tile_size().x;
    let is_ladder = |x: &i32| terrain.is(rung.with_x(*x), Attribute::Climb);
    let left = (tile_left..=rung.x).rev().take_while(is_ladder).last();
    let right = (rung.x..tile_left + terrain.tile_size().x).take_while(is_ladder).last();
    (left.unwrap_or(rung.x) + right.unwrap_or(rung.x) + 1) / 2
}
