use serde::{Deserialize, Serialize};

use super::{Object, ObjectId};
use crate::base::Rect;
use crate::platformer::Key;

/// What kind of thing a strike is, which decides whom it can hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Blow,
    Bullet,
    Magic,
    Thrown,
    Blast,
    EnemyBlow,
    EnemyShot,
    /// A crate has gone from under whatever is in the area.
    Collapse,
}

impl Source {
    pub fn hurts_hero(self) -> bool {
        matches!(self, Self::Blast | Self::EnemyBlow | Self::EnemyShot)
    }

    pub fn hurts_enemies(self) -> bool {
        matches!(self, Self::Blow | Self::Bullet | Self::Magic | Self::Thrown | Self::Blast)
    }
}

/// An attack that is live on this tick. Objects affect each other only through these.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub owner: ObjectId,
    pub source: Source,
    pub area: Rect,
    pub damage: i32,
    /// Each target takes one hit for each number. 0 has no such limit.
    pub serial: u32,
    /// Where it pushes away from.
    pub from_x: i32,
    pub high: bool,
    /// It ends with its first hit.
    pub single: bool,
    /// The animation that its victims die with, if not their own.
    pub death: Option<Key>,
}

impl Strike {
    /// `area` is from the owner's position.
    pub fn by(owner: &Object, source: Source, area: Rect, damage: i32, serial: u32) -> Self {
        let (area, from_x) = (owner.area(area), owner.px().x);
        Self {
            owner: owner.id,
            source,
            area,
            damage,
            serial,
            from_x,
            high: false,
            single: false,
            death: None,
        }
    }

    pub fn reaches(&self, target: &Object) -> bool {
        target.hit_box.is_some_and(|hit_box| target.area(hit_box).overlaps(self.area))
            && target.id != self.owner
            && (self.serial == 0 || !target.last_hits.contains(&self.serial))
    }

    /// Notes that it has hit, so that it cannot again.
    pub fn mark(&self, target: &mut Object) {
        if self.serial != 0 {
            target.last_hits = [self.serial, target.last_hits[0]];
        }
    }

    /// -1 or 1: the way that it pushes a target.
    pub fn push(&self, target: &Object) -> i32 {
        if target.px().x < self.from_x { -1 } else { 1 }
    }
}
