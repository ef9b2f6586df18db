//! The actions with which an enemy stands, walks and jumps.

use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};

use super::{AiContext, EnemyAction};
use crate::base::TICKS_PER_SECOND;
use crate::platformer::units::{FINE, Fine, LEFT, RIGHT};

/// A patrol shorter than this is not worth pacing; the enemy would only spin on the spot.
const SHORTEST_PATROL_PX: i32 = 24;
/// It comes no closer to the hero than this.
const LEAST_GAP_PX: i32 = 8;
const STEP_BACK_PX: RangeInclusive<i32> = 75..=125;
const STEP_BACK_SPEED: i32 = 150;
const POUNCES_WITHIN: IVec2 = ivec2(250, 50);
const POUNCE_HEIGHT_PX: i32 = 70;
const HOP_BACK_PX: i32 = 100;
const HOP_BACK_HEIGHT_PX: i32 = 36;
/// A greater difference in height makes a leap no higher.
const MAX_LEAP_DROP_PX: i32 = 1000;

impl AiContext<'_, '_> {
    /// This also ends a leg of its patrol, so it will rest before it paces again.
    pub fn face_hero(&mut self) {
        self.face_towards(self.hero.object.px().x);
        self.patrol.rested = Some(0);
    }

    pub fn face_towards(&mut self, x: i32) {
        self.me.sprite.mirrored = x > self.me.px().x;
    }

    pub fn turn_round(&mut self) {
        self.me.sprite.mirrored = !self.me.sprite.mirrored;
    }

    pub fn idle(&mut self) -> EnemyAction {
        self.idle_in_pose(0)
    }

    /// The number goes round its list of idle animations.
    fn idle_in_pose(&mut self, number: usize) -> EnemyAction {
        let poses = &self.rules.idle;
        if !poses.is_empty() {
            self.keep_playing(&poses[number % poses.len()]);
        }
        EnemyAction::OneTick
    }

    /// Faces the hero, ready to fight.
    pub fn stand_ready(&mut self) -> EnemyAction {
        self.face_hero();
        let Some(stance) = &self.rules.stance else { return self.idle() };
        self.keep_playing(stance);
        EnemyAction::OneTick
    }

    /// Stands ready for a random time.
    pub fn pause(&mut self, millis: RangeInclusive<i32>) -> EnemyAction {
        self.stand_ready();
        EnemyAction::Wait(self.roll_ticks(millis))
    }

    /// Takes one step towards the hero.
    pub fn approach(&mut self) -> EnemyAction {
        self.face_hero();
        let gap = (self.hero.object.px().x - self.me.px().x).abs();
        let has_moved = match &self.rules.advance {
            _ if gap <= LEAST_GAP_PX => false,
            Some(advance) if gap <= advance.within => self.walk(&advance.animation, advance.speed),
            _ => self.walk(&self.rules.pace, self.rules.pace_speed),
        };
        if has_moved { EnemyAction::OneTick } else { self.stand_ready() }
    }

    /// Comes for the hero if it has noticed him, and otherwise patrols.
    pub fn chase_or_patrol(&mut self) -> EnemyAction {
        if !self.notices_hero() {
            return self.patrol();
        }
        self.call_out();
        self.pounce().unwrap_or_else(|| self.approach())
    }

    /// From a ledge too narrow to walk on, it leaps to the hero's side.
    fn pounce(&mut self) -> Option<EnemyAction> {
        let offset = self.hero_within(POUNCES_WITHIN)?;
        let is_perched = !self.me.has_floor_at(LEFT, self.cx.terrain)
            && !self.me.has_floor_at(RIGHT, self.cx.terrain)
            && self.me.riding.is_none();
        if !is_perched || self.patrol.stays_put || self.rules.advance.is_none() || !self.has_clear_shot() {
            return None;
        }
        let beside_hero = self.hero.object.px() - IVec2::X * offset.x.signum() * self.hero.object.body.right;
        let landing = self.landing_near(beside_hero);
        self.face_hero();
        self.patrol.remove_limits();
        Some(self.leap("JUMP", landing, POUNCE_HEIGHT_PX))
    }

    /// Rests, and then paces to and fro, with even odds of resting again at each end.
    pub fn patrol(&mut self) -> EnemyAction {
        let x = self.me.px().x;
        if let Some(ticks) = self.patrol.rested {
            let ticks = ticks + 1;
            self.patrol.rested = Some(ticks);
            let sets_out = ticks >= self.rules.rest.ticks()
                && (self.can_step(self.me, self.heading()) || self.turn_round_if_free());
            if !sets_out {
                // It changes its pose once a second.
                return self.idle_in_pose((ticks / TICKS_PER_SECOND) as usize);
            }
            self.patrol.rested = None;
            self.patrol.set_out_from = x;
        }

        if !self.walk(&self.rules.pace, self.rules.pace_speed) {
            let was_short = (x - self.patrol.set_out_from).abs() < SHORTEST_PATROL_PX;
            self.patrol.set_out_from = x;
            if was_short || self.coin_flip() || !self.turn_round_if_free() {
                self.patrol.rested = Some(0);
            }
        }
        EnemyAction::OneTick
    }

    /// Flies or swims one step of its patrol, through whatever is there. Returns whether it is at an end.
    pub fn cruise(&mut self) -> bool {
        let is_at_end = !self.patrol.allows(self.me.px().x, self.heading());
        if !is_at_end {
            self.me.position.0.x += self.heading() * self.rules.pace_speed;
        } else if !self.patrol.stays_put {
            self.turn_round();
        }
        self.keep_playing(&self.rules.pace);
        is_at_end
    }

    /// Goes this many pixels the way that it faces, or backwards if they are negative.
    pub fn run(&mut self, animation: &str, px: i32, speed: i32) -> EnemyAction {
        self.keep_playing(animation);
        EnemyAction::Run {
            speed: speed * px.signum() * self.heading(),
            ticks: ticks_to_go(px, speed),
            tumbles: false,
        }
    }

    /// As [`Self::run`], but nothing can hit it on the way.
    pub fn tumble(&mut self, animation: &str, px: i32, speed: i32) -> EnemyAction {
        self.keep_playing(animation);
        EnemyAction::Run {
            speed: speed * px.signum() * self.heading(),
            ticks: ticks_to_go(px, speed),
            tumbles: true,
        }
    }

    /// Faces the hero and goes this many pixels his way, with the animation that it paces with.
    pub fn run_at_hero(&mut self, px: i32, speed: i32) -> EnemyAction {
        self.face_hero();
        self.run(&self.rules.pace, px, speed)
    }

    pub fn step_back(&mut self) -> EnemyAction {
        self.face_hero();
        let px = self.roll(STEP_BACK_PX);
        let animation = match &self.rules.advance {
            Some(advance) => &advance.animation,
            None => &self.rules.pace,
        };
        self.run(animation, -px, STEP_BACK_SPEED)
    }

    /// Leaps to a place, in the time that a jump of that height would take.
    pub fn leap(&mut self, animation: &str, to: IVec2, height_px: i32) -> EnemyAction {
        let gravity = self.cx.rules.world.gravity.max(1);
        let height = height_px + (to.y - self.me.px().y).abs().min(MAX_LEAP_DROP_PX) / 2;
        // Up and down again takes sqrt(8 h / g) seconds.
        let ticks = (8 * height * FINE * FINE / gravity).max(1).isqrt() as u32;
        self.play(animation);
        self.me.velocity = IVec2::ZERO;
        self.me.riding = None;
        EnemyAction::Leap { from: self.me.position, to: Fine::from_px(to), height, tick: 0, ticks }
    }

    /// Leaps up to this many pixels forwards, or backwards if they are negative. `None` unless there is floor
    /// for half of them.
    pub fn hop(&mut self, animation: &str, px: i32, height_px: i32) -> Option<EnemyAction> {
        let side = px.signum() * self.heading();
        let room = self.room(side, px.abs());
        if 2 * room < px.abs() {
            return None;
        }
        Some(self.leap(animation, self.me.px() + IVec2::X * side * room, height_px))
    }

    pub fn hop_back(&mut self, animation: &str) -> Option<EnemyAction> {
        self.hop(animation, -HOP_BACK_PX, HOP_BACK_HEIGHT_PX)
    }

    /// Turns only if it can then walk, and returns whether it did.
    fn turn_round_if_free(&mut self) -> bool {
        self.turn_round();
        let is_free = self.can_step(self.me, self.heading());
        if !is_free {
            self.turn_round();
        }
        is_free
    }

    /// Takes one step forwards, and returns whether it could.
    fn walk(&mut self, animation: &str, speed: i32) -> bool {
        let has_moved = self.try_step(self.heading(), self.heading() * speed);
        if has_moved {
            self.keep_playing(animation);
        }
        has_moved
    }

    /// Moves `step` fine units to a side if that is safe, and returns whether it went all the way.
    pub(super) fn try_step(&mut self, side: i32, step: i32) -> bool {
        self.can_step(self.me, side) && !self.me.move_sideways(step, self.cx.terrain)
    }
}

fn ticks_to_go(px: i32, speed: i32) -> u32 {
    (px.abs() * FINE / speed.max(1)) as u32
}
