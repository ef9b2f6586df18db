//! What an enemy can sense, and the moves that minds choose from.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::rules::{EnemyRules, Melee, Shot};
use crate::platformer::content::{Attribute, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Projectile;
use crate::platformer::units::count_down;
use crate::platformer::world::{Context, Object, Source, Strike, Tally};

const IS_LIVE: i16 = 1;
/// A beat shorter than this is not worth pacing; the enemy would only spin on the spot.
const SHORTEST_BEAT_PX: i32 = 24;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Move {
    /// Lasts one tick, so the mind is asked again on the next.
    Patrol,
    Melee {
        low: bool,
        serial: u32,
    },
    Shoot {
        low: bool,
    },
    Wait(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patrol {
    min_x: i32,
    max_x: i32,
    stays_put: bool,
    /// Ticks spent resting, or `None` while it paces.
    rested: Option<u32>,
    /// Where this leg of its pacing began.
    set_out_from: i32,
    pub home: IVec2,
}

impl Patrol {
    pub fn new(placed: &Placement, home: IVec2) -> Self {
        let (min_x, max_x) =
            (placed.limits.left, if placed.limits.right == 0 { i32::MAX } else { placed.limits.right });
        Self { min_x, max_x, stays_put: placed.user[0] > 0, rested: Some(0), set_out_from: home.x, home }
    }

    pub fn allows(&self, x: i32, heading: i32) -> bool {
        !self.stays_put && if heading < 0 { x > self.min_x } else { x < self.max_x }
    }

    /// Its old beat means nothing where it has been thrown to.
    pub fn roam_freely(&mut self) {
        (self.min_x, self.max_x) = (0, i32::MAX);
    }
}

/// One enemy's view of one tick.
pub struct Turn<'a, 'cx> {
    pub me: &'a mut Object,
    pub hero: &'a Hero,
    pub rules: &'a EnemyRules,
    pub patrol: &'a mut Patrol,
    pub health: Tally,
    pub cx: &'a mut Context<'cx>,
}

impl<'a> Turn<'a, '_> {
    /// Where the hero is from here, if he can be seen and is within a box of this half size.
    pub fn hero_within(&self, half: IVec2) -> Option<IVec2> {
        self.hero.seen_from(self.me.px()).filter(|offset| offset.abs().cmplt(half).all())
    }

    /// Whether he is on this level, on the original's screen, and not behind a wall.
    pub fn has_sight(&self) -> bool {
        self.hero_within(self.cx.rules.world.enemy.sight).is_some_and(|offset| {
            let mut between =
                (0..offset.x.abs()).step_by(8).map(|x| self.me.px() + IVec2::X * x * offset.x.signum());
            !between.any(|point| self.cx.terrain.is(point, Attribute::Solid))
        })
    }

    /// Says one of its lines, unless another enemy is speaking. Returns whether it did.
    pub fn call_out(&mut self) -> bool {
        let shared = &mut *self.cx.shared;
        let line = shared.rng.pick(&self.rules.calls).filter(|_| shared.clock >= shared.enemy_speaks_until);
        if let Some(&line) = line {
            shared.enemy_speaks_until = shared.clock + self.cx.level.library.sound_ticks(line);
            self.cx.sound_at(line, self.me.px());
        }
        line.is_some()
    }

    /// Strikes, low if the hero ducks and it can. Only one enemy in the level strikes at a time.
    pub fn melee(&mut self) -> Move {
        self.face_hero();
        let (id, clock) = (self.me.id, self.cx.shared.clock);
        let must_wait =
            self.cx.shared.striker.is_some_and(|(striker, last)| striker != id && last + 1 >= clock);
        let low = self.hero.is_ducking() && self.rules.low_melee.is_some();
        match self.melee_rules(low).filter(|_| !must_wait) {
            Some(melee) => {
                self.cx.shared.striker = Some((id, clock));
                self.me.play(self.me.figure.images.join(&melee.animation));
                Move::Melee { low, serial: self.cx.serial() }
            }
            None => self.stand(0),
        }
    }

    /// Takes its low shot if asked to and it has one on this level.
    pub fn shoot(&mut self, low: bool) -> Move {
        self.face_hero();
        let low =
            low && self.rules.low_shot.as_ref().is_some_and(|shot| self.cx.level.number >= shot.from_level);
        let Some(shot) = self.shot_rules(low) else { return self.stand(0) };
        self.me.play(self.me.figure.images.join(&shot.animation));
        Move::Shoot { low }
    }

    pub fn approach(&mut self) -> Move {
        self.face_hero();
        if self.step() { Move::Patrol } else { self.stand(0) }
    }

    /// Rests, then paces its beat, with even odds of resting again at each end.
    pub fn patrol(&mut self) -> Move {
        let x = self.me.px().x;
        if let Some(ticks) = &mut self.patrol.rested {
            *ticks += 1;
            let (seconds, is_rested) = (*ticks / TICKS_PER_SECOND, *ticks >= self.rules.rest.ticks());
            if !is_rested || !self.can_step() && !self.turn_round() {
                return self.stand(seconds);
            }
            (self.patrol.rested, self.patrol.set_out_from) = (None, x);
        }
        if !self.step() {
            let was_short =
                (x - std::mem::replace(&mut self.patrol.set_out_from, x)).abs() < SHORTEST_BEAT_PX;
            if was_short || self.cx.shared.rng.percent(50) || !self.turn_round() {
                self.patrol.rested = Some(0);
            }
        }
        Move::Patrol
    }

    /// Goes on with a move, or returns `None` if it is over.
    pub(super) fn carry_on(&mut self, current: Move) -> Option<Move> {
        let animator = self.me.animator.clone();
        match current {
            Move::Patrol => None,
            Move::Wait(mut ticks) => (!count_down(&mut ticks)).then_some(Move::Wait(ticks)),
            Move::Melee { low, serial } => {
                let melee = self.melee_rules(low).filter(|_| !animator.finished())?;
                self.cx.shared.striker = Some((self.me.id, self.cx.shared.clock));
                if animator.reached(IS_LIVE) {
                    self.cx.sound_at(melee.sound, self.me.px());
                }
                if animator.at(IS_LIVE) {
                    self.cx.strike(Strike::by(self.me, Source::EnemyBlow, melee.area, melee.damage, serial));
                }
                Some(current)
            }
            Move::Shoot { low } => {
                let shot = self.shot_rules(low)?;
                if animator.reached(IS_LIVE) {
                    Projectile::launch(
                        shot.projectile,
                        self.me,
                        shot.muzzle,
                        Some(self.hero.object.px()),
                        self.cx,
                    );
                    self.cx.sound_at(shot.sound, self.me.px());
                    self.cx.effect(key!("muzzle"), self.me.px() + self.me.oriented(shot.muzzle));
                }
                Some(if animator.finished() { Move::Wait(shot.wait.ticks()) } else { current })
            }
        }
    }

    /// Starts one of its own animations, unless that is playing.
    pub fn pose(&mut self, animation: &str) {
        self.me.keep_playing(self.me.figure.images.join(animation));
    }

    fn melee_rules(&self, low: bool) -> Option<&'a Melee> {
        if low { self.rules.low_melee.as_ref() } else { self.rules.melee.as_ref() }
    }

    fn shot_rules(&self, low: bool) -> Option<&'a Shot> {
        if low { self.rules.low_shot.as_ref() } else { self.rules.shot.as_ref() }
    }

    /// Enemy art faces left, so a mirrored one faces right.
    pub fn heading(&self) -> i32 {
        if self.me.figure.mirrored { 1 } else { -1 }
    }

    pub fn face_hero(&mut self) {
        self.me.figure.mirrored = self.hero.object.px().x > self.me.px().x;
        self.patrol.rested = Some(0);
    }

    pub fn stand(&mut self, pose: u32) -> Move {
        if let Some(animation) = self.rules.idle.get(pose as usize % self.rules.idle.len().max(1)) {
            self.pose(animation);
        }
        Move::Patrol
    }

    /// Turns only if it can then walk, and returns whether it did.
    fn turn_round(&mut self) -> bool {
        self.me.figure.mirrored ^= true;
        let can_step = self.can_step();
        self.me.figure.mirrored ^= !can_step;
        can_step
    }

    /// It keeps to its beat, never walks off a ledge, and stands still on a platform.
    fn can_step(&self) -> bool {
        let (x, heading) = (self.me.px().x, self.heading());
        let is_free = self.patrol.allows(x, heading) && self.me.riding.is_none();
        is_free
            && self.me.has_floor_at(heading, self.cx.terrain)
            && !self.me.is_against_wall(heading, self.cx.terrain)
    }

    fn step(&mut self) -> bool {
        let moved =
            self.can_step() && !self.me.slide(self.heading() * self.rules.pace_speed, self.cx.terrain);
        if moved {
            self.pose(&self.rules.pace);
        }
        moved
    }
}
