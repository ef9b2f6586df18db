//! Ladders.

use glam::{IVec2, ivec2};

use super::{Hero, HeroState, Intent};
use crate::base::Rect;
use crate::platformer::content::{Attribute, Terrain};
use crate::platformer::units::{DOWN, FINE, Millis, UP};
use crate::platformer::world::Context;

const PX_PER_TOP_FRAME: i32 = 17;
/// So that Up, held to the top of a ladder, does not pan the camera.
const NO_LOOKING_AFTER: Millis = Millis(1000);

impl Hero {
    /// Takes hold of a ladder over his head or under his feet, as `direction` says, if there is one.
    pub(super) fn grab_ladder(&mut self, direction: i32, cx: &Context) -> bool {
        let body = cx.rules.hero.body;
        let rung =
            self.object.px() + IVec2::Y * if direction == UP { over_head(body) } else { under_feet(body) };
        if direction == 0 || !cx.terrain.is(rung, Attribute::Climb) {
            return false;
        }
        self.enter(HeroState::Climb);
        self.fit_boxes(&cx.rules.hero);
        self.object
            .move_sideways(ladder_centre(rung, cx.terrain) * FINE - self.object.position.0.x, cx.terrain);
        self.object.velocity = IVec2::ZERO;
        self.object.riding = None;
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
            (UP, Some(px)) if px * FINE <= step => {
                self.object.position.0.y = (self.object.px().y - px) * FINE;
                self.enter(HeroState::Stand);
            }
            (UP, _) => {
                self.object.move_up(step, cx.terrain);
            }
            (DOWN, _) if self.object.move_down_past_platforms(step, cx.terrain) => {
                self.enter(HeroState::Stand)
            }
            _ => {}
        }
        if self.state != HeroState::Climb {
            self.pose("STAND");
        } else if !self.is_on_ladder(cx.terrain) {
            self.fall();
        } else if let Some((px, [first, last])) = to_top.zip(cx.rules.hero.ladder_top_frames) {
            self.object.hold_frame((last - px / PX_PER_TOP_FRAME).max(first));
        } else {
            self.pose(match intent.y {
                UP => "CLIMB",
                DOWN => "CLIMBDOWN",
                _ => "CLIMBIDLE",
            });
        }
    }

    /// The middle counts too, since some ladders are shorter than he is.
    fn is_on_ladder(&self, terrain: Terrain) -> bool {
        let body = self.object.body;
        [over_head(body), 0, under_feet(body)]
            .iter()
            .any(|&y| terrain.is(self.object.px() + ivec2(0, y), Attribute::Climb))
    }

    /// How far he must rise to stand on the ladder's top, once his head is past it.
    fn px_to_ladder_top(&self, terrain: Terrain) -> Option<i32> {
        let body = self.object.body_area();
        let is_ladder = |y| terrain.is(ivec2(self.object.px().x, y), Attribute::Climb);
        if is_ladder(over_head(body)) {
            return None;
        }
        (body.top..=body.bottom + 1).find(|&y| is_ladder(y)).map(|top| body.bottom + 1 - top)
    }
}

/// The rows at which the original looks for a ladder.
fn over_head(body: Rect) -> i32 {
    body.top - 1
}

fn under_feet(body: Rect) -> i32 {
    body.bottom + 2
}

/// The middle of the ladder within this tile, so that ladders side by side stay apart.
fn ladder_centre(rung: IVec2, terrain: Terrain) -> i32 {
    let tile_left = rung.x - rung.x % terrain.tile_size().x;
    let is_ladder = |x: &i32| terrain.is(rung.with_x(*x), Attribute::Climb);
    let left = (tile_left..=rung.x).rev().take_while(is_ladder).last();
    let right = (rung.x..tile_left + terrain.tile_size().x).take_while(is_ladder).last();
    (left.unwrap_or(rung.x) + right.unwrap_or(rung.x) + 1) / 2
}
