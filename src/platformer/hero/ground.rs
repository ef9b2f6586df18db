//! Standing, walking, ducking and looking about.

use super::{Hero, HeroState, Intent};
use crate::platformer::content::key;
use crate::platformer::content::rules::CheatToggle;
use crate::platformer::units::{DOWN, UP};
use crate::platformer::world::{Actor, Context};

/// In his idle animation.
const SPEAKS_EVENT: i16 = 99;
const TEETER_LINE_PERCENT: u32 = 45;

impl Hero {
    pub(super) fn on_ground(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        let is_landing = self.state == HeroState::Land && !self.object.animator.finished();
        if !is_landing && self.attack.is_none() {
            if self.grab_ladder(intent.y, cx) {
                return;
            }
            let wants_lift = intent.lift.pressed || (intent.attack.pressed && intent.y < 0);
            if wants_lift && self.lift(others, cx) {
                return;
            }
            if intent.jump.pressed {
                self.jump(cx);
                return self.in_air(intent, others, cx);
            }
            self.choose_stance(intent, cx);
            self.start_attack(intent, others, cx);
        }
        if self.state == HeroState::Walk {
            let speed = self.stats.boosted(self.gait(&cx.rules.hero).speed, CheatToggle::Turbo);
            self.object.move_sideways(intent.x * speed, cx.terrain);
        }
        if self.object.check_support(cx) {
            self.pose_on_ground(cx);
        } else {
            self.may_jump_until = cx.shared.clock + cx.rules.hero.ledge_grace.ticks();
            self.fall();
        }
    }

    fn choose_stance(&mut self, intent: Intent, cx: &Context) {
        let turns = intent.x == -self.heading();
        self.face(intent.x);
        self.enter(match (intent.x, intent.y) {
            (_, DOWN) => HeroState::Duck,
            (0, UP) if cx.shared.clock >= self.may_look_at => HeroState::LookUp,
            (0, _) => HeroState::Stand,
            _ => HeroState::Walk,
        });
        // Turning ends a run-up.
        if turns {
            self.ticks = 0;
        }
    }

    fn pose_on_ground(&mut self, cx: &mut Context) {
        let rules = &cx.rules.hero;
        match self.state {
            HeroState::Walk => {
                self.pose("WALK");
                self.object.animator.frame_percent = self.gait(rules).frame_percent;
            }
            HeroState::Duck => self.pose("DUCK"),
            HeroState::Land => self.pose("LAND"),
            HeroState::LookUp if self.ticks >= rules.look_up_after.ticks() => self.pose("LOOKUP"),
            HeroState::Stand if self.attack.is_none() && self.is_on_a_brink(cx) => self.teeter(cx),
            HeroState::Stand if self.ticks >= rules.idle_after.ticks() => self.fidget(cx),
            _ => self.pose("STAND"),
        }
    }

    fn is_on_a_brink(&self, cx: &Context) -> bool {
        let ahead = self.heading();
        self.object.riding.is_none()
            && !self.object.has_floor_at(ahead, cx.terrain)
            && self.object.has_floor_at(-ahead, cx.terrain)
    }

    fn teeter(&mut self, cx: &mut Context) {
        let before = self.object.animator.key();
        self.pose("TEETER");
        if self.object.animator.key() != before && cx.shared.rng.percent(TEETER_LINE_PERCENT) {
            self.say(key!("teeter_line"), cx);
        }
    }

    fn fidget(&mut self, cx: &mut Context) {
        self.pose("IDLE");
        if self.object.animator.reached(SPEAKS_EVENT)
            && let Some(&line) = cx.shared.rng.pick(&cx.rules.hero.idle_lines)
        {
            self.say(line, cx);
        }
        if self.object.animator.finished() {
            self.ticks = 0;
        }
    }
}
