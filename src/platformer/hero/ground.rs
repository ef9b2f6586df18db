//! Standing, walking, ducking and looking about.

use super::{Hero, Intent, State};
use crate::platformer::content::key;
use crate::platformer::content::rules::CheatToggle;
use crate::platformer::world::{Actor, Context};

/// The frame of the idle animation on which he speaks.
const SPEAKS: i16 = 99;
const TEETER_LINE_PERCENT: u32 = 45;

impl Hero {
    pub(super) fn on_ground(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        let winded = self.state == State::Land && !self.object.animator.finished();
        if !winded && self.attack.is_none() {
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
        if self.state == State::Walk {
            self.object.slide(
                intent.x * self.stats.boosted(self.gait(&cx.rules.hero).speed, CheatToggle::Turbo),
                cx.terrain,
            );
        }
        if self.object.sink(0, cx) {
            self.pose_on_ground(cx);
        } else {
            self.may_jump_until = cx.shared.clock + cx.rules.hero.ledge_grace.ticks();
            self.fall();
        }
    }

    fn choose_stance(&mut self, intent: Intent, cx: &Context) {
        let turns = intent.x != 0 && (intent.x < 0) != self.object.sprite.mirrored;
        self.face(intent.x);
        self.enter(match (intent.x, intent.y) {
            (_, 1) => State::Duck,
            (0, -1) if cx.shared.clock >= self.may_look_at => State::LookUp,
            (0, _) => State::Stand,
            _ => State::Walk,
        });
        if turns {
            self.ticks = 0;
        }
    }

    fn pose_on_ground(&mut self, cx: &mut Context) {
        let rules = &cx.rules.hero;
        match self.state {
            State::Walk => {
                self.pose("WALK");
                self.object.animator.frame_percent = self.gait(rules).frame_percent;
            }
            State::Duck => self.pose("DUCK"),
            State::Land => self.pose("LAND"),
            State::LookUp if self.ticks >= rules.look_up_after.ticks() => self.pose("LOOKUP"),
            State::Stand if self.attack.is_none() && self.is_on_a_brink(cx) => self.teeter(cx),
            State::Stand if self.ticks >= rules.idle_after.ticks() => self.fidget(cx),
            _ => self.pose("STAND"),
        }
    }

    fn is_on_a_brink(&self, cx: &Context) -> bool {
        let ahead = if self.object.sprite.mirrored { -1 } else { 1 };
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
        if self.object.animator.reached(SPEAKS)
            && let Some(&line) = cx.shared.rng.pick(&cx.rules.hero.idle_lines)
        {
            self.say(line, cx);
        }
        if self.object.animator.finished() {
            self.ticks = 0;
        }
    }
}
