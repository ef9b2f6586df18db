//! The one-way floors that objects offer in a tick.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::ObjectId;
use super::grid::{BoxGrid, FEW};
use crate::base::Rect;
use crate::platformer::units::{FINE, Fine, to_px};

/// A platform this far above the feet still catches them, so that a floor and a lift need not be level.
const SLACK: i32 = 4 * FINE;

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub id: ObjectId,
    pub left: i32,
    pub right: i32,
    /// In fine units, after this tick's step.
    pub top: i32,
    pub step: Fine,
}

impl Platform {
    /// The lowest sole that it catches.
    fn reach(&self) -> i32 {
        self.top.max(self.top - self.step.0.y) + SLACK
    }
}

#[derive(Clone, Debug, Default)]
pub struct Platforms {
    list: Vec<Platform>,
    /// These two index the platforms after the first [`FEW`], by their place in the list.
    by_place: BoxGrid,
    by_id: HashMap<ObjectId, usize>,
}

impl Platforms {
    pub fn add(&mut self, platform: Platform) {
        let number = self.list.len();
        if number >= FEW {
            let area = Rect::new(platform.left, to_px(platform.top), platform.right, to_px(platform.reach()));
            self.by_place.insert(number, area);
            self.by_id.entry(platform.id).or_insert(number);
        }
        self.list.push(platform);
    }

    pub fn clear(&mut self) {
        if self.list.len() > FEW {
            self.by_place = BoxGrid::default();
            self.by_id.clear();
        }
        self.list.clear();
    }

    pub fn of(&self, id: ObjectId) -> Option<&Platform> {
        let among_first = self.list.iter().take(FEW).find(|platform| platform.id == id);
        among_first.or_else(|| Some(&self.list[*self.by_id.get(&id)?]))
    }

    /// The highest that catches a body whose sole goes down through these heights, in fine units.
    pub fn under(&self, body: Rect, fall: RangeInclusive<i32>) -> Option<&Platform> {
        let (from, to) = fall.into_inner();
        let catches = |platform: &&Platform| {
            body.left <= platform.right
                && platform.left <= body.right
                && from <= platform.reach()
                && platform.top <= to
        };
        let height = |platform: &&Platform| (platform.top, platform.id);
        let among_first = self.list.iter().take(FEW).filter(catches).min_by_key(height);
        if self.list.len() <= FEW {
            return among_first;
        }
        let near = self.by_place.near(Rect::new(body.left, to_px(from), body.right, to_px(to)));
        near.map(|number| &self.list[number]).filter(catches).chain(among_first).min_by_key(height)
    }
}
