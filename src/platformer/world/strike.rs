//! Attacks, as the boxes that are live on one tick.

use super::{Object, ObjectId};
use crate::base::Rect;
use crate::platformer::content::Key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::units::{LEFT, RIGHT};

/// The serial number of a strike that may hit the same target on every tick.
const REPEATS: u32 = 0;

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
    pub kind: StrikeKind,
    pub area: Rect,
    pub damage: i32,
    /// Each target takes one hit for each number.
    pub serial: u32,
    /// Where it pushes away from.
    pub from_x: i32,
    /// It causes the high flinch.
    pub high: bool,
    pub style: BlowStyle,
    /// It ends with its first hit.
    pub single: bool,
    /// The entry of the tables for the shot that it is.
    pub projectile: Option<Key>,
}

impl Strike {
    /// `own_box` is from the owner's position, as its art faces.
    pub fn by(owner: &Object, kind: StrikeKind, own_box: Rect, damage: i32) -> Self {
        Self {
            owner: owner.id,
            kind,
            area: owner.area(own_box),
            damage,
            serial: REPEATS,
            from_x: owner.px().x,
            high: false,
            single: false,
            style: BlowStyle::Plain,
            projectile: None,
        }
    }

    /// Makes it part of an attack that hits each target once, over however many ticks it lasts.
    pub fn once(self, serial: u32) -> Self {
        Self { serial, ..self }
    }

    pub fn reaches(&self, target: &Object) -> bool {
        target.hit_box.is_some_and(|hit_box| target.area(hit_box).overlaps(self.area))
            && target.id != self.owner
            && !target.is_safe
            && (self.serial == REPEATS || !target.last_hits.contains(&self.serial))
    }

    /// Notes that it has hit, so that it cannot again.
    pub fn mark(&self, target: &mut Object) {
        if self.serial != REPEATS {
            target.last_hits = [self.serial, target.last_hits[0]];
        }
    }

    /// The side that it pushes a target towards.
    pub fn push_side(&self, target: &Object) -> i32 {
        if target.px().x < self.from_x { LEFT } else { RIGHT }
    }
}
