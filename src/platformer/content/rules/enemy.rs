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
    /// From a low blow, and from a high one. Without these it never flinches.
    pub flinch: Option<[String; 2]>,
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
    #[serde(default)]
    pub element: Element,
    pub dash: Option<Dash>,
    /// A boss's, in order.
    #[serde(default)]
    pub phases: Vec<BossPhase>,
}

/// Which type decides what an enemy does.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MindKind {
    Officer,
    Soldier,
    Rat,
    Diver,
    Boss,
}

/// What an enemy moves through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    #[default]
    Land,
    Air,
    Water,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    pub speed: i32,
    /// The longest that it lasts.
    pub time: Millis,
    /// The pause that follows.
    pub rest: Millis,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossPhase {
    /// It begins when his health is down to this share.
    pub from_percent: i32,
    /// Used in turn.
    pub tactics: Vec<Tactic>,
    pub pause: Millis,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    Strike,
    Charge,
    Shoot,
    Slam,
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
