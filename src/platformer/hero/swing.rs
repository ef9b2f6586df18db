//! Hanging from a rope.

use serde::{Deserialize, Serialize};

use super::{Hero, HeroState, Intent};
use crate::platformer::content::key;
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, ObjectId};

/// He closes a third of the way to the rope's end on each of his first ticks, so that the catch is no jolt.
const CATCH_TICKS: u32 = 8;

/// A rope's end, on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handhold {
    pub rope: ObjectId,
    pub at: Fine,
    /// The side that it swings towards.
    pub heading: i32,
}

impl Hero {
    pub fn catch(&mut self, end: Handhold, cx: &mut Context) {
        self.attack = None;
        self.wants_jump_until = 0;
        self.enter(HeroState::Swing(end));
        cx.sound(key!("rope"));
    }

    /// Takes him along, if he hangs from this rope. Returns whether he does.
    pub fn swing_with(&mut self, end: Handhold) -> bool {
        let hangs = matches!(self.state, HeroState::Swing(held) if held.rope == end.rope);
        if hangs {
            self.state = HeroState::Swing(end);
        }
        hangs
    }

    /// He leaves with an ordinary jump, and none of the rope's speed.
    pub(super) fn swing(&mut self, end: Handhold, intent: Intent, cx: &mut Context) {
        self.face(if intent.x == 0 { end.heading } else { intent.x });
        let gap = end.at - Fine::from_px(cx.rules.hero.rope_grip) - self.object.position;
        self.object.position += if self.ticks < CATCH_TICKS { Fine(gap.0 / 3) } else { gap };
        self.pose("SWING");
        if intent.jump.pressed {
            self.jump(cx);
        }
    }
}
