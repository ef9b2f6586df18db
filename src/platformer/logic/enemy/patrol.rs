//! The stretch of the level that an enemy keeps to.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::units::or_default;

const NO_LEFT_LIMIT: i32 = 0;
const NO_RIGHT_LIMIT: i32 = i32::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patrol {
    min_x: i32,
    max_x: i32,
    pub(super) stays_put: bool,
    /// Ticks spent resting, or `None` while it paces.
    pub(super) rested: Option<u32>,
    /// The x at which this leg of its pacing began.
    pub(super) set_out_from: i32,
    /// Where it entered the level.
    pub home: IVec2,
}

impl Patrol {
    /// XMin and XMax are its limits, where 0 is none. A User1 above 0 keeps it from walking at all.
    pub fn new(placed: &Placement, home: IVec2) -> Self {
        Self {
            min_x: placed.limits.left,
            max_x: or_default(placed.limits.right, NO_RIGHT_LIMIT),
            stays_put: placed.user[0] > 0,
            rested: Some(0),
            set_out_from: home.x,
            home,
        }
    }

    /// Whether it may go on from `x` towards that side.
    pub fn allows(&self, x: i32, side: i32) -> bool {
        let has_room = if side < 0 { x > self.min_x } else { x < self.max_x };
        has_room && !self.stays_put
    }

    pub fn contains(&self, x: i32) -> bool {
        (self.min_x..=self.max_x).contains(&x)
    }

    /// Fills in any missing limit, this far from home. No wall or ledge would stop a bird or a fish.
    pub fn limit_to(&mut self, px: i32) {
        if self.min_x == NO_LEFT_LIMIT {
            self.min_x = self.home.x - px;
        }
        if self.max_x == NO_RIGHT_LIMIT {
            self.max_x = self.home.x + px;
        }
    }

    /// For one who has leapt or been thrown to where its limits mean nothing.
    pub fn remove_limits(&mut self) {
        self.min_x = NO_LEFT_LIMIT;
        self.max_x = NO_RIGHT_LIMIT;
    }
}
