//! Hanging from a rope.

use super::{Hero, Intent, State};
use crate::platformer::content::key;
use crate::platformer::units::Fine;
use crate::platformer::world::{Actor, Context, Object, ObjectId};

/// He closes a third of the way to the rope's end on each of his first ticks, so that the catch is no jolt.
const CATCH_TICKS: u32 = 8;

impl Hero {
    pub fn catch(&mut self, rope: &Object, cx: &mut Context) {
        (self.attack, self.wants_jump_until) = (None, 0);
        self.enter(State::Swing(rope.id));
        cx.sound(key!("rope"));
    }

    pub fn hangs_from(&self, rope: &Object) -> bool {
        self.state == State::Swing(rope.id)
    }

    /// He leaves with an ordinary jump, and none of the rope's speed.
    pub(super) fn swing(&mut self, rope: ObjectId, intent: Intent, others: &[Actor], cx: &mut Context) {
        let Some(Actor { object: rope, .. }) = others.iter().find(|actor| actor.object.id == rope) else {
            return self.fall();
        };
        self.face(if intent.x == 0 { (rope.position - rope.previous).0.x } else { intent.x });
        let gap = rope.position - Fine::from_px(cx.rules.hero.rope_grip) - self.object.position;
        self.object.position += Fine(gap.0 / if self.ticks < CATCH_TICKS { 3 } else { 1 });
        self.pose("SWING");
        if intent.jump.pressed {
            self.jump(cx);
        }
    }
}
