use super::{Object, ObjectId};
use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::content::rules::StrikeKind;

/// Enemies guard against each of the hero's blows differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlowStyle {
    #[default]
    Plain,
    Low,
    Fist,
}

/// An attack that is live on this tick.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub owner: ObjectId,
    pub source: StrikeKind,
    pub area: Rect,
    pub damage: i32,
    /// Each target takes one hit for each number. 0 has no such limit.
    pub serial: u32,
    /// Where it pushes away from.
    pub from_x: i32,
    pub high: bool,
    pub style: BlowStyle,
    /// It ends with its first hit.
    pub single: bool,
    /// The entry of the tables for the shot that it is.
    pub projectile: Option<Key>,
}

impl Strike {
    /// `area` is from the owner's position.
    pub fn by(owner: &Object, source: StrikeKind, area: Rect, damage: i32, serial: u32) -> Self {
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
            style: BlowStyle::Plain,
            projectile: None,
        }
    }

    pub fn reaches(&self, target: &Object) -> bool {
        target.hit_box.is_some_and(|hit_box| target.area(hit_box).overlaps(self.area))
            && target.id != self.owner
            && !target.is_safe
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
