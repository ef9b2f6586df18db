//! The state that all of a world's objects share: what lasts, and what is for one tick only.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::flashes::Flashes;
use super::platforms::Platforms;
use super::{Actor, ArenaSignals, Camera, ObjectId, Strike};
use crate::base::{Rect, Rng};
use crate::platformer::content::rules::ItemEffect;

pub const BOOTY_KINDS: usize = 9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedState {
    /// Ticks of play since the level began. It stands still between lives.
    pub clock: u32,
    /// Lives lost here. Objects that reset after a death watch it.
    pub attempt: u32,
    pub rng: Rng,
    pub camera: Camera,
    pub respawn_at: IVec2,
    /// The clock at which the level ends, once its exit has been taken.
    pub exit_at: Option<u32>,
    /// The one enemy who may be striking, and the clock at which he last was.
    pub striker: Option<(ObjectId, u32)>,
    pub enemy_speaks_until: u32,
    #[serde(rename = "last_number")]
    pub last_serial: u32,
    /// A boss's health, from the start of his fight.
    pub boss: Option<Tally>,
    /// Where a boss last was.
    pub boss_at: Option<IVec2>,
    pub signals: ArenaSignals,
    pub treasure: Tally,
    /// The same by kind, from the least precious.
    pub booty: [Tally; BOOTY_KINDS],
    pub secrets: Tally,
    #[serde(skip)]
    pub flashes: Flashes,
}

impl SharedState {
    pub(super) fn new(seed: u64, camera: Camera, start: IVec2) -> Self {
        Self {
            clock: 0,
            attempt: 0,
            rng: Rng::new(seed),
            camera,
            respawn_at: start,
            exit_at: None,
            striker: None,
            enemy_speaks_until: 0,
            last_serial: 0,
            boss: None,
            boss_at: None,
            signals: ArenaSignals::default(),
            treasure: Tally::default(),
            booty: [Tally::default(); BOOTY_KINDS],
            secrets: Tally::default(),
            flashes: Flashes::default(),
        }
    }

    pub fn is_in_boss_fight(&self) -> bool {
        self.boss.is_some_and(|health| health.now > 0)
    }

    pub fn is_boss_beaten(&self) -> bool {
        self.boss.is_some_and(|health| health.now == 0)
    }

    /// Adds to the totals, if this is treasure that counts.
    pub fn count_treasure(&mut self, effect: ItemEffect, more: Tally) {
        let ItemEffect::Treasure { label, untallied: false, .. } = effect else { return };
        self.treasure.add(more);
        // The frames that show points are numbered from 1, in the order of the kinds.
        if let Some(of_its_kind) = self.booty.get_mut((label - 1) as usize) {
            of_its_kind.add(more);
        }
    }
}

/// So many, out of so many.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub now: i32,
    pub full: i32,
}

impl Tally {
    /// What a treasure adds as it is found, and as it is put in the level.
    pub const FOUND: Self = Self { now: 1, full: 0 };
    pub const HIDDEN: Self = Self { now: 0, full: 1 };

    fn add(&mut self, more: Self) {
        self.now += more.now;
        self.full += more.full;
    }

    pub fn is_perfect(self) -> bool {
        self.full > 0 && self.now >= self.full
    }

    pub fn percent(self) -> i32 {
        (100 * i64::from(self.now) / i64::from(self.full.max(1))).clamp(0, 100) as i32
    }
}

/// What objects tell each other within a tick. It is empty between ticks.
#[derive(Clone, Debug, Default)]
pub struct TickScratch {
    pub platforms: Platforms,
    pub strikes: Vec<Strike>,
    pub spawned: Vec<Actor>,
    pub jumps: Vec<JumpArea>,
    /// The platforms that throw an enemy who lands on them.
    pub springs: Vec<ObjectId>,
    /// Cells that are knocked out of the terrain from the next tick on.
    pub holes: Vec<IVec2>,
}

/// An area from which enemies leap.
#[derive(Clone, Copy, Debug)]
pub struct JumpArea {
    pub area: Rect,
    pub destination: IVec2,
}
