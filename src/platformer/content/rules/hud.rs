//! The table of what is shown over the level.

use glam::IVec2;
use serde::Deserialize;

use super::Weapon;
use crate::platformer::Key;

/// An icon, and a number beside it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gauge {
    pub shows: GaugeValue,
    /// A negative x counts from the view's right edge.
    pub at: IVec2,
    pub icon: Key,
    pub animation: Key,
    /// An image set whose first frame is 0.
    pub digits: Key,
    /// From the icon to the centre of the last digit.
    pub last_digit: IVec2,
    pub spacing: i32,
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GaugeValue {
    Score,
    /// Seconds left, while a power runs.
    Power,
    Health,
    /// While this weapon is chosen.
    Ammo(Weapon),
    SpareLives,
}
