//! What an enemy can sense.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::EnemyAction;
use crate::platformer::content::rules::EnemyRules;
use crate::platformer::content::{Attribute, Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, Millis};
use crate::platformer::world::{Context, Object, Tally};

/// Its beat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patrol {
    min_x: i32,
    max_x: i32,
    pub(super) stays_put: bool,
    /// Ticks spent resting, or `None` while it paces.
    pub(super) rested: Option<u32>,
    /// Where this leg of its pacing began.
    pub(super) set_out_from: i32,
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

    pub fn contains(&self, x: i32) -> bool {
        (self.min_x..=self.max_x).contains(&x)
    }

    /// Gives limits to one that no wall or ledge would stop.
    pub fn bound(&mut self, half: i32) {
        self.min_x = if self.min_x == 0 { self.home.x - half } else { self.min_x };
        self.max_x = if self.max_x == i32::MAX { self.home.x + half } else { self.max_x };
    }

    /// Its old beat means nothing where it has been thrown to.
    pub fn roam_freely(&mut self) {
        (self.min_x, self.max_x) = (0, i32::MAX);
    }
}

/// What it remembers of the fight. Times are readings of the level clock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CombatMemory {
    pub rested_at: u32,
    pub recovers_at: u32,
    pub dodges_at: u32,
    pub dodges: u32,
    pub last_threat: u32,
    pub has_spoken: bool,
}

/// One enemy's view of one tick.
pub struct AiContext<'a, 'cx> {
    pub me: &'a mut Object,
    pub hero: &'a mut Hero,
    pub rules: &'a EnemyRules,
    pub patrol: &'a mut Patrol,
    pub memory: &'a mut CombatMemory,
    pub health: Tally,
    /// What it is in the middle of.
    pub current: EnemyAction,
    pub cx: &'a mut Context<'cx>,
}

impl AiContext<'_, '_> {
    /// Where the hero is from here, if he can be seen and is within a box of this half size.
    pub fn hero_within(&self, half: IVec2) -> Option<IVec2> {
        self.hero.seen_from(self.me.px()).filter(|offset| offset.abs().cmplt(half).all())
    }

    /// How far across he is, if it has noticed him.
    pub fn range(&self) -> Option<i32> {
        self.hero_within(self.rules.notice).map(|offset| offset.x.abs())
    }

    pub fn can_reach(&self) -> bool {
        self.hero_within(self.rules.reach).is_some()
    }

    /// Whether he is on this level, on the original's screen, and not behind a wall.
    pub fn has_sight(&self) -> bool {
        self.hero_within(self.cx.rules.world.enemy.sight).is_some_and(|offset| {
            let mut between =
                (0..offset.x.abs()).step_by(8).map(|x| self.me.px() + IVec2::X * x * offset.x.signum());
            !between.any(|point| self.cx.terrain.is(point, Attribute::Solid))
        })
    }

    /// Enemy art faces left, so a mirrored one faces right.
    pub fn heading(&self) -> i32 {
        if self.me.sprite.mirrored { 1 } else { -1 }
    }

    /// It keeps to its beat, never walks off a ledge, and stands still on a platform.
    pub(super) fn can_step(&self, body: &Object, side: i32) -> bool {
        self.patrol.allows(body.px().x, side)
            && body.riding.is_none()
            && body.has_floor_at(side, self.cx.terrain)
            && !body.is_against_wall(side, self.cx.terrain)
    }

    /// How far it could walk to one side, up to `most` pixels.
    pub fn room(&self, side: i32, most: i32) -> i32 {
        const STEP_PX: i32 = 4;
        let mut scout = self.me.clone();
        let mut step = |_: &i32| {
            scout.position.0.x += side * STEP_PX * FINE;
            self.can_step(&scout, side)
        };
        if self.can_step(self.me, side) {
            (0..most / STEP_PX).take_while(&mut step).count() as i32 * STEP_PX
        } else {
            0
        }
    }

    /// Where it would stand, if it came down near this place.
    pub fn landing_at(&self, place: IVec2) -> IVec2 {
        let mut landed = self.me.clone();
        landed.place(place);
        landed.settle(self.cx.terrain);
        landed.px()
    }

    pub fn is_rested(&self) -> bool {
        self.cx.shared.clock >= self.memory.rested_at
    }

    /// Starts a rest of any length between these milliseconds.
    pub fn tire(&mut self, least: i32, most: i32) {
        self.memory.rested_at = self.cx.shared.clock + Millis(self.roll(least, most)).ticks();
    }

    pub fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.cx.shared.rng.within(least..=most)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.cx.shared.rng.percent(chance)
    }

    /// Tries the odds that its table gives under this name.
    pub fn chances(&mut self, name: Key) -> bool {
        self.percent(self.rules.odds.get(&name).map_or(0, |odds| odds.get(self.cx.level.number)))
    }

    /// Makes the sound that its table gives under this name.
    pub fn cry(&mut self, name: Key) {
        if let Some(&sound) = self.rules.cries.get(&name) {
            self.cx.sound_at(sound, self.me.px());
        }
    }

    /// Says one of its lines, once in its life, unless another enemy is speaking.
    pub fn call_out(&mut self) {
        let shared = &mut *self.cx.shared;
        if !self.memory.has_spoken
            && shared.clock >= shared.enemy_speaks_until
            && let Some(&line) = shared.rng.pick(&self.rules.calls)
        {
            (self.memory.has_spoken, shared.enemy_speaks_until) =
                (true, shared.clock + self.cx.level.assets.sound_ticks(line));
            self.cx.sound_at(line, self.me.px());
        }
    }

    /// One of the places that its table lists, in the level.
    pub fn station(&self, number: usize) -> IVec2 {
        self.patrol.home + self.rules.stations.get(number).copied().unwrap_or_default()
    }
}
