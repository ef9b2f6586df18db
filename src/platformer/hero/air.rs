//! Jumping and falling.

use glam::IVec2;

use super::{Hero, HeroState, Intent};
use crate::platformer::content::key;
use crate::platformer::content::rules::{CheatToggle, HeroRules};
use crate::platformer::units::{FINE, to_px};
use crate::platformer::world::{Actor, Context, Rumble};

/// A drop shorter than this raises no dust.
const DUSTY_DROP_PX: i32 = 40;
const HARD_LANDING_RUMBLE: Rumble = Rumble { percent: 50, ticks: 8 };

impl Hero {
    pub(super) fn jump(&mut self, cx: &mut Context) {
        let rules = &cx.rules.hero;
        cx.sound(key!("jump"));
        let full_px = self.stats.boosted(self.gait(rules).jump, CheatToggle::HighJump);
        self.take_off(rules.tap_jump * FINE, full_px * FINE, rules);
    }

    /// He rises by `height` in any case, and by up to `full` as Jump is held. Both are in fine units.
    pub(super) fn take_off(&mut self, height: i32, full: i32, rules: &HeroRules) {
        self.object.riding = None;
        self.wants_jump_until = 0;
        self.may_jump_until = 0;
        self.attack = None;
        self.enter(HeroState::Jump { from: self.object.position.0.y, height, full });
        self.fit_boxes(rules);
        self.object.play(self.object.sprite.images.join("JUMP"));
    }

    pub(super) fn fall(&mut self) {
        if !self.is_airborne() {
            self.attack = None;
        }
        self.object.velocity.y = 0;
        self.enter(HeroState::Fall { from: self.object.position.0.y });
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
        self.object.move_sideways(intent.x * cx.rules.hero.air_speed, cx.terrain);
        match self.state {
            HeroState::Jump { from, height, full } => {
                self.rise(from, height, if intent.jump.held { full } else { 0 }, cx)
            }
            HeroState::Fall { from } => self.descend_from(from, cx),
            _ => {}
        }
    }

    /// As in the original, a jump aims at a height, which grows while Jump is held. He always has the speed
    /// that would just reach it.
    fn rise(&mut self, from: i32, height: i32, full: i32, cx: &Context) {
        let rules = &cx.rules.hero;
        let full_hold_ticks = rules.jump_hold.ticks().max(1);
        let held_ticks = (self.ticks + 1).min(full_hold_ticks);
        let earned_height = i64::from(full) * i64::from(held_ticks) / i64::from(full_hold_ticks);
        let height = height.max(earned_height as i32);
        self.state = HeroState::Jump { from, height, full };

        // That speed is sqrt(2 g h).
        let apex = from - height;
        let remaining = (self.object.position.0.y - apex).max(0);
        let speed = (2 * i64::from(rules.gravity) * i64::from(remaining) / i64::from(FINE)).isqrt() as i32;
        let step = speed.min(remaining);
        if self.object.move_up(step, cx.terrain) || step == remaining {
            self.fall();
        }
        self.pose("JUMP");
    }

    fn descend_from(&mut self, from: i32, cx: &mut Context) {
        let rules = &cx.rules.hero;
        self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
        let landed = self.object.move_down(self.object.velocity.y, cx);
        let fallen = to_px(self.object.position.0.y - from);
        if landed {
            self.land(fallen, cx);
        } else if let Some(frame) = rules.flailing_frame
            && fallen > rules.flail_after_px
            && self.attack.is_none()
        {
            self.object.hold_frame(frame);
        } else if self.object.animator.key() != rules.images.join("JUMP") || self.object.animator.finished() {
            self.pose("FALL");
        }
    }

    fn land(&mut self, fallen_px: i32, cx: &mut Context) {
        self.object.velocity = IVec2::ZERO;
        cx.sound(key!("land"));
        if fallen_px >= DUSTY_DROP_PX {
            cx.effect(key!("dust"), self.object.feet());
        }
        if fallen_px > cx.rules.hero.hard_landing_px {
            self.attack = None;
            self.enter(HeroState::Land);
            self.pose("LAND");
            cx.rumble(HARD_LANDING_RUMBLE);
        } else {
            self.enter(HeroState::Stand);
            self.pose("STAND");
        }
    }
}
