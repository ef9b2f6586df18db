//! The tables of shots and blasts, and the kinds of strike that there are.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectileRules {
    pub images: Key,
    #[serde(default)]
    pub animation: Key,
    pub source: StrikeKind,
    /// For a shooter who faces right.
    pub velocity: IVec2,
    #[serde(default)]
    pub gravity: i32,
    pub damage: i32,
    /// It is lobbed to land on the hero, at no more than its velocity.
    #[serde(default)]
    pub aimed: bool,
    #[serde(default)]
    pub pierces: bool,
    #[serde(default)]
    pub sound: Key,
    #[serde(default)]
    pub trail: Key,
    /// What it ends in.
    pub blast: Option<Key>,
    /// The animation that its victims die with.
    pub death: Option<Key>,
    /// It does no harm, but takes the hero's controls away for this long.
    pub stuns: Option<Millis>,
    /// Its art faces the other way from its shooter's.
    #[serde(default)]
    pub reversed: bool,
    /// One-way floors stop it too.
    #[serde(default)]
    pub lands: bool,
    #[serde(default)]
    pub passes_walls: bool,
    /// An image set that is added around it as light.
    pub glow: Option<Key>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlastRules {
    pub images: Key,
    pub animation: Key,
    pub sound: Key,
    pub area: Rect,
    pub damage: i32,
    pub source: StrikeKind,
    #[serde(default)]
    pub shake: Millis,
    /// It hurts as it begins, since its animation has no event for that.
    #[serde(default)]
    pub at_once: bool,
}

/// What kind of thing a strike is, which decides whom it can hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrikeKind {
    Blow,
    Bullet,
    Magic,
    Thrown,
    Blast,
    EnemyBlow,
    EnemyShot,
    /// It hurts both sides, and sets off kegs.
    Hazard,
    /// It lights the fuse of a cannon in the area.
    Spark,
    /// A crate has gone from under whatever is in the area.
    Collapse,
}

impl StrikeKind {
    pub fn hurts_hero(self) -> bool {
        matches!(self, Self::Blast | Self::EnemyBlow | Self::EnemyShot | Self::Hazard)
    }

    pub fn hurts_enemies(self) -> bool {
        matches!(self, Self::Blow | Self::Bullet | Self::Magic | Self::Thrown | Self::Blast | Self::Hazard)
    }
}
