use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroRules {
    /// His image set, and the prefix of his animations.
    pub images: Key,
    pub z: i32,
    pub body: Rect,
    pub ducked_body: Rect,
    pub hit_box: Rect,
    pub ducked_hit_box: Rect,
    pub edge_margin: i32,

    pub walk: Gait,
    pub run: Gait,
    pub catnip: Gait,
    pub run_after: Millis,
    pub air_speed: i32,
    pub gravity: i32,
    pub max_fall_speed: i32,
    pub tap_jump: i32,
    pub jump_hold: Millis,
    pub flail_after_px: i32,
    pub hard_landing_px: i32,

    pub look_up_after: Millis,
    pub look_down_after: Millis,
    pub idle_after: Millis,
    pub idle_lines: Vec<Key>,

    pub health: i32,
    pub lives: i32,
    pub max_lives: i32,
    pub extra_life_every: u32,
    pub ammo: [i32; 3],
    pub max_ammo: i32,
    pub max_power: Millis,

    pub recovery: Millis,
    pub knockback_speed: i32,
    pub hit_sounds: Vec<Key>,
    pub hurt_lines: Vec<Key>,
    pub death_drop_px: i32,

    pub sword: Stances<AttackRules>,
    pub power_sword: Stances<AttackRules>,
    pub brawl: Vec<AttackRules>,
    pub brawl_reach: i32,
    pub pistol: Stances<AttackRules>,
    pub magic: Stances<AttackRules>,
    pub dynamite: Stances<AttackRules>,

    pub lift_reach: IVec2,
    pub carry_speed: i32,
    pub carry_headroom: i32,
    pub max_carry: Millis,
    pub throw_charge: Millis,
    pub weakest_throw: IVec2,
    pub strongest_throw: IVec2,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub speed: i32,
    pub climb_speed: i32,
    pub jump: i32,
    pub frame_percent: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stances<T> {
    pub standing: T,
    pub airborne: T,
    pub ducking: T,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackRules {
    pub animation: Key,
    /// Played first, for as long as the button is held.
    pub wind_up: Option<Key>,
    /// Played instead when there is no ammunition.
    pub empty: Key,
    pub area: Rect,
    pub damage: i32,
    pub high: bool,
    pub muzzle: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Pistol,
    Magic,
    Dynamite,
}
