//! Jumping and falling.

use glam::IVec2;

use super::{Hero, Intent, State};
use crate::platformer::content::key;
use crate::platformer::content::rules::{CheatToggle, HeroRules};
use crate::platformer::units::{FINE, to_px};
use crate::platformer::world::{Actor, Context};

/// A drop shorter than this raises no dust.
const DUSTY_DROP_PX: i32 = 40;

impl Hero {
    pub(super) fn jump(&mut self, cx: &mut Context) {
        let rules = &cx.rules.hero;
        cx.sound(key!("jump"));
        self.take_off(
            rules.tap_jump * FINE,
            self.stats.boosted(self.gait(rules).jump, CheatToggle::HighJump) * FINE,
            rules,
        );
    }

    pub(super) fn take_off(&mut self, height: i32, full: i32, rules: &HeroRules) {
        (self.object.riding, self.wants_jump_until, self.may_jump_until, self.attack) = (None, 0, 0, None);
        self.enter(State::Jump { from: self.object.position.0.y, height, full });
        self.fit_boxes(rules);
        self.object.play(self.object.sprite.images.join("JUMP"));
    }

    pub(super) fn fall(&mut self) {
        if !self.is_airborne() {
            self.attack = None;
        }
        self.object.velocity.y = 0;
        self.enter(State::Fall { from: self.object.position.0.y });
    }

    pub(super) fn in_air(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        // The tick of take-off is exempt, or a jump off a ladder with Up held would catch it again.
        if self.ticks > 0 && intent.y < 0 && self.attack.is_none() && self.grab_ladder(intent.y, cx) {
            return;
        }
        if intent.jump.pressed && cx.shared.clock <= self.may_jump_until {
            self.jump(cx);
        }
        self.face(intent.x);
        self.start_attack(intent, others, cx);
        self.object.slide(intent.x * cx.rules.hero.air_speed, cx.terrain);
        match self.state {
            State::Jump { from, height, full } => {
                self.rise(from, height, if intent.jump.held { full } else { 0 }, cx)
            }
            State::Fall { from } => self.drop(from, cx),
            _ => {}
        }
    }

    /// The jump aims at a height, and always has the speed that would just reach it.
    fn rise(&mut self, from: i32, height: i32, full: i32, cx: &Context) {
        let rules = &cx.rules.hero;
        let hold = rules.jump_hold.ticks().max(1);
        let height =
            height.max((i64::from(full) * i64::from((self.ticks + 1).min(hold)) / i64::from(hold)) as i32);
        self.state = State::Jump { from, height, full };

        let remaining = (self.object.position.0.y - (from - height)).max(0);
        let step = ((2 * i64::from(rules.gravity) * i64::from(remaining) / i64::from(FINE)).isqrt() as i32)
            .min(remaining);
        if self.object.rise(step, cx.terrain) || step == remaining {
            self.fall();
        }
        self.pose("JUMP");
    }

    fn drop(&mut self, from: i32, cx: &mut Context) {
        let rules = &cx.rules.hero;
        self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
        let landed = self.object.sink(self.object.velocity.y, cx);
        let fallen = to_px(self.object.position.0.y - from);
        if landed {
            self.land(fallen, cx);
        } else if let Some(frame) =
            rules.flailing_frame.filter(|_| fallen > rules.flail_after_px && self.attack.is_none())
        {
            self.object.hold_frame(frame);
        } else if self.object.animator.key() != rules.images.join("JUMP") || self.object.animator.finished() {
            self.pose("FALL");
        }
    }

    fn land(&mut self, fallen_px: i32, cx: &mut Context) {
        let hard = fallen_px > cx.rules.hero.hard_landing_px;
        (self.object.velocity, self.attack) = (IVec2::ZERO, self.attack.take().filter(|_| !hard));
        self.enter(if hard { State::Land } else { State::Stand });
        self.pose(if hard { "LAND" } else { "STAND" });
        cx.sound(key!("land"));
        if fallen_px >= DUSTY_DROP_PX {
            cx.effect(key!("dust"), self.object.feet());
        }
        if hard {
            cx.rumble(50, 8);
        }
    }
}
