//! The moves that minds choose from, and how each goes on from tick to tick.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::AiContext;
use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::{Key, key};
use crate::platformer::logic::Projectile;
use crate::platformer::units::{FINE, Fine, Millis, count_down};
use crate::platformer::world::{Strike, StrikeKind};

const IS_LIVE: i16 = 1;
/// A beat shorter than this is not worth pacing; the enemy would only spin on the spot.
const SHORTEST_BEAT_PX: i32 = 24;
const STEP_BACK_SPEED: i32 = 150;
const POUNCES_WITHIN: IVec2 = IVec2::new(250, 50);
const POUNCE_PX: i32 = 70;
const HOP_PX: i32 = 100;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum EnemyAction {
    /// Lasts one tick, so the mind is asked again on the next.
    Patrol,
    Wait(u32),
    /// A wait that ends early if the hero comes within reach.
    Reload(u32),
    /// Lasts until the animation ends.
    Perform,
    Melee {
        blow: Key,
        serial: u32,
        has_begun: bool,
    },
    Shoot {
        shot: Key,
        has_fired: bool,
    },
    Block(u32),
    /// Along the floor, whichever way it faces. Nothing can hit one who tumbles.
    Stride {
        speed: i32,
        ticks: u32,
        tumbles: bool,
    },
    /// On an arc that the terrain has no say in. Nothing can hit it.
    Leap {
        from: Fine,
        to: Fine,
        height: i32,
        tick: u32,
        ticks: u32,
    },
    Grab,
    Hug(u32),
}

impl EnemyAction {
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Melee { .. } | Self::Shoot { .. } | Self::Grab | Self::Hug(_))
    }

    pub fn is_elusive(self) -> bool {
        matches!(self, Self::Leap { .. } | Self::Stride { tumbles: true, .. })
    }
}

impl AiContext<'_, '_> {
    /// Starts one of its own animations, unless that is playing.
    pub fn pose(&mut self, animation: &str) {
        self.me.keep_playing(self.rules.animation(self.me.sprite.images, animation));
    }

    pub fn perform(&mut self, animation: &str) -> EnemyAction {
        self.me.play(self.rules.animation(self.me.sprite.images, animation));
        EnemyAction::Perform
    }

    pub fn face_hero(&mut self) {
        self.me.sprite.mirrored = self.hero.object.px().x > self.me.px().x;
        self.patrol.rested = Some(0);
    }

    pub fn stand(&mut self, pose: u32) -> EnemyAction {
        if let Some(animation) = self.rules.idle.get(pose as usize % self.rules.idle.len().max(1)) {
            self.pose(animation);
        }
        EnemyAction::Patrol
    }

    /// Faces him, ready to fight.
    pub fn square_up(&mut self) -> EnemyAction {
        self.face_hero();
        match &self.rules.stance {
            Some(stance) => self.pose(stance),
            None => _ = self.stand(0),
        }
        EnemyAction::Patrol
    }

    /// Squares up for any time between these milliseconds.
    pub fn pause(&mut self, least: i32, most: i32) -> EnemyAction {
        self.square_up();
        EnemyAction::Wait(Millis(self.roll(least, most)).ticks())
    }

    /// Strikes, low if the hero ducks and it can.
    pub fn melee(&mut self) -> EnemyAction {
        let low = self.hero.is_ducking() && self.rules.low_melee.is_some();
        self.strike(if low { key!("low_melee") } else { key!("melee") })
    }

    /// Only one enemy in the level strikes at a time.
    pub fn strike(&mut self, blow: Key) -> EnemyAction {
        let (id, clock) = (self.me.id, self.cx.shared.clock);
        let must_wait =
            self.cx.shared.striker.is_some_and(|(striker, last)| striker != id && last + 1 >= clock);
        let Some(melee) = self.rules.blow(blow).filter(|_| !must_wait) else { return self.square_up() };
        self.face_hero();
        self.perform(&melee.animation);
        self.cx.shared.striker = Some((id, clock));
        EnemyAction::Melee { blow, serial: self.cx.serial(), has_begun: false }
    }

    /// Takes its low shot if asked to and it has one on this level.
    pub fn shoot(&mut self, low: bool) -> EnemyAction {
        let low =
            low && self.rules.low_shot.as_ref().is_some_and(|shot| self.cx.level.number >= shot.from_level);
        self.fire(if low { key!("low_shot") } else { key!("shot") })
    }

    pub fn fire(&mut self, shot: Key) -> EnemyAction {
        let Some(rules) = self.rules.shot_named(shot) else { return self.square_up() };
        self.face_hero();
        self.perform(&rules.animation);
        EnemyAction::Shoot { shot, has_fired: false }
    }

    pub fn grab(&mut self) -> EnemyAction {
        let Some(hug) = &self.rules.hug else { return self.square_up() };
        self.perform(&hug.grab);
        EnemyAction::Grab
    }

    pub fn approach(&mut self) -> EnemyAction {
        const LEAST_GAP_PX: i32 = 8;
        self.face_hero();
        let gap = (self.hero.object.px().x - self.me.px().x).abs();
        let (animation, speed) = match &self.rules.advance {
            Some(advance) if gap <= advance.within => (&advance.animation, advance.speed),
            _ => (&self.rules.pace, self.rules.pace_speed),
        };
        if gap > LEAST_GAP_PX && self.step(animation, speed) { EnemyAction::Patrol } else { self.square_up() }
    }

    /// Comes for him if it has noticed him, and otherwise minds its beat.
    pub fn roam(&mut self) -> EnemyAction {
        if self.range().is_none() {
            return self.patrol();
        }
        self.call_out();
        self.pounce().unwrap_or_else(|| self.approach())
    }

    /// From a ledge too narrow to walk on, it leaps to his side.
    fn pounce(&mut self) -> Option<EnemyAction> {
        let (offset, terrain) = (self.hero_within(POUNCES_WITHIN)?, self.cx.terrain);
        let is_perched = !self.me.has_floor_at(-1, terrain)
            && !self.me.has_floor_at(1, terrain)
            && self.me.riding.is_none();
        if !is_perched || self.patrol.stays_put || self.rules.advance.is_none() || !self.has_sight() {
            return None;
        }
        let landed = self
            .landing_at(self.me.px() + offset - IVec2::X * offset.x.signum() * self.hero.object.body.right);
        self.face_hero();
        self.patrol.roam_freely();
        Some(self.leap("JUMP", landed, POUNCE_PX))
    }

    /// Rests, then paces its beat, with even odds of resting again at each end.
    pub fn patrol(&mut self) -> EnemyAction {
        let x = self.me.px().x;
        if let Some(ticks) = &mut self.patrol.rested {
            *ticks += 1;
            let (seconds, is_rested) = (*ticks / TICKS_PER_SECOND, *ticks >= self.rules.rest.ticks());
            if !is_rested || !self.can_step(self.me, self.heading()) && !self.turn_round() {
                return self.stand(seconds);
            }
            (self.patrol.rested, self.patrol.set_out_from) = (None, x);
        }
        if !self.step(&self.rules.pace, self.rules.pace_speed) {
            let was_short =
                (x - std::mem::replace(&mut self.patrol.set_out_from, x)).abs() < SHORTEST_BEAT_PX;
            if was_short || self.percent(50) || !self.turn_round() {
                self.patrol.rested = Some(0);
            }
        }
        EnemyAction::Patrol
    }

    /// Flies or swims its beat, through whatever is there. Returns whether it turned at an end.
    pub fn cruise(&mut self) -> bool {
        let turns = !self.patrol.allows(self.me.px().x, self.heading());
        self.me.sprite.mirrored ^= turns && !self.patrol.stays_put;
        self.me.position.0.x += if turns { 0 } else { self.heading() * self.rules.pace_speed };
        self.pose(&self.rules.pace);
        turns
    }

    /// Goes this many pixels the way that it faces, or backwards if they are negative.
    pub fn stride(&mut self, animation: &str, px: i32, speed: i32, tumbles: bool) -> EnemyAction {
        self.pose(animation);
        let ticks = (px.abs() * FINE / speed.max(1)) as u32;
        EnemyAction::Stride { speed: speed * px.signum() * self.heading(), ticks, tumbles }
    }

    pub fn step_back(&mut self) -> EnemyAction {
        self.face_hero();
        let (px, rules) = (self.roll(75, 125), self.rules);
        self.stride(
            rules.advance.as_ref().map_or(&rules.pace, |advance| &advance.animation),
            -px,
            STEP_BACK_SPEED,
            false,
        )
    }

    /// It takes as long as a jump of that height would.
    pub fn leap(&mut self, animation: &str, to: IVec2, height: i32) -> EnemyAction {
        let gravity = self.cx.rules.world.gravity.max(1);
        let rise = height + (to.y - self.me.px().y).abs().min(1000) / 2;
        let ticks = (8 * rise * FINE * FINE / gravity).max(1).isqrt() as u32;
        self.perform(animation);
        (self.me.velocity, self.me.riding) = (IVec2::ZERO, None);
        EnemyAction::Leap { from: self.me.position, to: Fine::from_px(to), height: rise, tick: 0, ticks }
    }

    /// Leaps up to this many pixels forwards, or backwards if they are negative, if there is room for half of them.
    pub fn hop(&mut self, animation: &str, px: i32, height: i32) -> Option<EnemyAction> {
        let side = px.signum() * self.heading();
        let room = self.room(side, px.abs());
        (2 * room >= px.abs()).then(|| self.leap(animation, self.me.px() + IVec2::X * side * room, height))
    }

    pub fn hop_back(&mut self, animation: &str) -> Option<EnemyAction> {
        self.hop(animation, -HOP_PX, 36)
    }

    /// Goes on with its move, or returns `None` if that is over.
    pub(super) fn carry_on(&mut self) -> Option<EnemyAction> {
        let (finished, mut current) = (self.me.animator.finished(), self.current);
        let goes_on = match &mut current {
            EnemyAction::Patrol => false,
            EnemyAction::Wait(ticks) | EnemyAction::Block(ticks) => !count_down(ticks),
            EnemyAction::Reload(ticks) => !count_down(ticks) && !self.can_reach(),
            EnemyAction::Perform => !finished,
            EnemyAction::Melee { blow, serial, has_begun } => self.swing(*blow, *serial, has_begun),
            EnemyAction::Shoot { shot, has_fired } => return self.take_aim(*shot, *has_fired),
            EnemyAction::Stride { speed, ticks, .. } => {
                !count_down(ticks)
                    && self.can_step(self.me, speed.signum())
                    && !self.me.slide(*speed, self.cx.terrain)
            }
            EnemyAction::Leap { from, to, height, tick, ticks } => {
                *tick += 1;
                self.me.position = from.along_arc(*to, *height, *tick, *ticks);
                tick < ticks
            }
            EnemyAction::Grab if finished => return self.close_arms(),
            EnemyAction::Grab => true,
            EnemyAction::Hug(ticks) => self.squeeze(ticks),
        };
        goes_on.then_some(current)
    }

    fn swing(&mut self, blow: Key, serial: u32, has_begun: &mut bool) -> bool {
        let Some(melee) = self.rules.blow(blow) else { return false };
        let clock = self.cx.shared.clock;
        if self.me.animator.finished() {
            self.memory.rested_at = self.memory.rested_at.max(clock + melee.rest.ticks());
            return false;
        }
        self.cx.shared.striker = Some((self.me.id, clock));
        if melee.lunge > 0 && self.can_step(self.me, self.heading()) {
            self.me.slide(melee.lunge * self.heading(), self.cx.terrain);
        }
        let frame = self.me.sprite.frame;
        if melee.frames.map_or(self.me.animator.at(IS_LIVE), |[first, last]| (first..=last).contains(&frame))
        {
            if !std::mem::replace(has_begun, true) {
                self.cx.sound_at(melee.sound, self.me.px());
            }
            self.cx.strike(Strike::by(self.me, StrikeKind::EnemyBlow, melee.area, melee.damage, serial));
        }
        true
    }

    fn take_aim(&mut self, name: Key, has_fired: bool) -> Option<EnemyAction> {
        let shot = self.rules.shot_named(name)?;
        let fires = !has_fired
            && shot.frame.map_or(self.me.animator.at(IS_LIVE), |frame| frame == self.me.sprite.frame);
        if fires {
            Projectile::launch(shot.projectile, self.me, shot.muzzle, Some(self.hero.object.px()), self.cx);
            self.cx.sound_at(shot.sound, self.me.px());
            self.cx.effect(key!("muzzle"), self.me.px() + self.me.oriented(shot.muzzle));
        }
        Some(if self.me.animator.finished() {
            EnemyAction::Reload(shot.wait.get(self.cx.level.number).ticks())
        } else {
            EnemyAction::Shoot { shot: name, has_fired: has_fired || fires }
        })
    }

    fn close_arms(&mut self) -> Option<EnemyAction> {
        let hug = self.rules.hug.as_ref()?;
        self.tire(1000, 1000);
        (self.hero.touches(self.me.area(hug.area)) && self.hero.seize(self.cx)).then(|| {
            self.hero.object.sprite.mirrored = self.me.sprite.mirrored;
            self.cx.sound_at(hug.sound, self.me.px());
            self.pose(&hug.animation);
            EnemyAction::Hug(0)
        })
    }

    fn squeeze(&mut self, ticks: &mut u32) -> bool {
        *ticks += 1;
        self.tire(1500, 1500);
        let Some(hug) =
            self.rules.hug.as_ref().filter(|hug| self.hero.is_held() && *ticks <= hug.longest.ticks())
        else {
            return false;
        };
        self.hero.hold_at(self.me.px() + self.me.oriented(hug.grip), self.cx);
        if ticks.is_multiple_of(hug.squeeze.ticks()) {
            self.cx.rumble(40, 4);
            self.hero.lose_health(1);
        }
        true
    }

    /// Turns only if it can then walk, and returns whether it did.
    fn turn_round(&mut self) -> bool {
        self.me.sprite.mirrored ^= true;
        let can_step = self.can_step(self.me, self.heading());
        self.me.sprite.mirrored ^= !can_step;
        can_step
    }

    fn step(&mut self, animation: &str, speed: i32) -> bool {
        let moved =
            self.can_step(self.me, self.heading()) && !self.me.slide(self.heading() * speed, self.cx.terrain);
        if moved {
            self.pose(animation);
        }
        moved
    }
}
