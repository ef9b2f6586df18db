use glam::IVec2;
use serde::Deserialize;

use super::ByLevel;
use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

/// Animations are named by what follows the enemy's image set and `_`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyRules {
    pub health: ByLevel<i32>,
    pub body: Rect,
    /// Its whole picture, if not given.
    pub hit_box: Option<Rect>,
    /// Its whole picture, if not given.
    pub touch_box: Option<Rect>,
    pub touch_damage: i32,
    #[serde(default)]
    pub liftable: bool,
    #[serde(default)]
    pub drops_loot: bool,

    pub idle: Vec<String>,
    pub rest: Millis,
    pub pace: String,
    pub pace_speed: i32,
    pub dying: String,
    pub death_sounds: Vec<Key>,
    #[serde(default)]
    pub calls: Vec<Key>,

    /// Half the size of the box within which it fights hand to hand.
    #[serde(default)]
    pub reach: IVec2,
    /// Half the size of the box within which it comes for the hero.
    #[serde(default)]
    pub notice: IVec2,
    pub melee: Option<Melee>,
    pub low_melee: Option<Melee>,
    pub shot: Option<Shot>,
    pub low_shot: Option<Shot>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Melee {
    pub animation: String,
    pub area: Rect,
    pub damage: i32,
    pub sound: Key,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub animation: String,
    pub projectile: Key,
    pub muzzle: IVec2,
    pub wait: Millis,
    #[serde(default)]
    pub sound: Key,
    #[serde(default)]
    pub from_level: u32,
}
