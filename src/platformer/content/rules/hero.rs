//! The hero's table: his boxes, speeds, supplies and attacks.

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
    /// He is kept this far inside the level's sides.
    pub edge_margin: i32,

    pub walk: Gait,
    pub run: Gait,
    pub catnip: Gait,
    pub run_after: Millis,
    pub air_speed: i32,
    pub gravity: i32,
    pub max_fall_speed: i32,
    /// The height of the lowest jump, and how long Jump is held for the highest.
    pub tap_jump: i32,
    pub jump_hold: Millis,
    /// A jump that is pressed this long before he can, or after he has left a ledge, still counts.
    #[serde(default)]
    pub jump_buffer: Millis,
    #[serde(default)]
    pub ledge_grace: Millis,
    /// Without it he cannot swim, and water is like air.
    pub swim: Option<SwimRules>,
    /// From his position to the end of a rope that he holds.
    #[serde(default)]
    pub rope_grip: IVec2,
    #[serde(default)]
    pub flail_after_px: i32,
    pub flailing_frame: Option<i32>,
    /// The first and last frame of hauling himself over a ladder's top.
    pub ladder_top_frames: Option<[i32; 2]>,
    /// The first and last frame of being held.
    pub held_frames: Option<[i32; 2]>,
    pub hard_landing_px: i32,

    pub look_up_after: Millis,
    pub look_down_after: Millis,
    pub idle_after: Millis,
    #[serde(default)]
    pub idle_lines: Vec<Key>,

    pub health: i32,
    pub lives: i32,
    pub max_lives: i32,
    pub extra_life_every: u32,
    pub weapons: Vec<Weapon>,
    pub ammo: [i32; 3],
    pub max_ammo: i32,
    pub max_power: Millis,

    /// After a hit, only shots can hurt him for this long.
    pub recovery: Millis,
    pub knockback_speed: i32,
    pub hit_sounds: Vec<Key>,
    pub hurt_lines: Vec<Key>,
    pub death_drop_px: i32,

    pub sword: Stances<AttackRules>,
    #[serde(default)]
    pub power_sword: Stances<AttackRules>,
    #[serde(default)]
    pub brawl: Vec<AttackRules>,
    #[serde(default)]
    pub brawl_reach: i32,
    #[serde(default)]
    pub pistol: Stances<AttackRules>,
    #[serde(default)]
    pub magic: Stances<AttackRules>,
    #[serde(default)]
    pub dynamite: Stances<AttackRules>,

    pub lift_reach: IVec2,
    pub carry_speed: i32,
    pub carry_headroom: i32,
    pub max_carry: Millis,
    pub throw_charge: Millis,
    pub weakest_throw: IVec2,
    pub strongest_throw: IVec2,
}

/// How he moves when walking, when running, or with catnip.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub speed: i32,
    pub climb_speed: i32,
    /// The height of the highest jump.
    pub jump: i32,
    /// Scales the times of his walk's frames.
    pub frame_percent: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwimRules {
    pub speed: i32,
    /// In px/s, gained or lost on each tick.
    pub acceleration: i32,
    /// How fast he floats up when he does nothing.
    pub buoyancy: i32,
}

#[derive(Debug, Default, Deserialize)]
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
