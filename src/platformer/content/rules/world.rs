//! The table of what all objects share: gravity, the camera, and the figures of platforms, crates and loot.

use glam::IVec2;
use serde::Deserialize;

use super::{ByLevel, Surface};
use crate::base::Rect;
use crate::platformer::content::{Key, KeyMap};
use crate::platformer::units::Millis;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldRules {
    pub gravity: i32,
    pub max_fall_speed: i32,
    /// Half the size of the near, normal and far windows.
    pub wake: [IVec2; 3],
    /// Half the widest view that those windows are made to cover.
    pub half_wide_view: IVec2,
    pub camera: CameraRules,
    pub iris: IrisRules,
    pub platforms: PlatformRules,
    pub crates: CrateRules,
    pub loot: LootRules,
    #[serde(default)]
    pub dynamite: DynamiteRules,
    pub enemy: SharedEnemyRules,
    pub keg_carried_at: IVec2,
    /// Whether death tiles are a liquid, which he goes under with a splash.
    #[serde(default)]
    pub drowns: ByLevel<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraRules {
    pub ground_speed: i32,
    pub air_speed: i32,
    /// From further than this it jumps to the hero.
    pub snap_px: i32,
    pub look_px: i32,
    pub look_speed: i32,
    pub shake_px: i32,
    /// Where it rests, from the hero.
    #[serde(default)]
    pub offset: IVec2,
    /// He can jump this high or drop this far before it follows.
    #[serde(default)]
    pub slack_px: i32,
}

/// The circle that closes on the view after a death, and opens again.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IrisRules {
    pub close: Millis,
    pub hold: Millis,
    pub open: Millis,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlatformRules {
    pub z: i32,
    pub elevator_speed: i32,
    pub peg_period: Millis,
    pub peg_frame: Millis,
    pub crumble_delay: Millis,
    pub elevator: ByLevel<Surface>,
    pub toggle_peg: ByLevel<Surface>,
    pub crumbling_peg: ByLevel<Surface>,
    #[serde(default)]
    pub stone: ByLevel<Surface>,
    /// For elevators with these image sets.
    #[serde(default)]
    pub other_elevators: KeyMap<Surface>,
    /// Where a drawn rope's end is, on each frame of the first half of its swing.
    #[serde(default)]
    pub rope_ends: Vec<IVec2>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrateRules {
    pub stack_step: i32,
    pub stacked_box: Rect,
    pub drop_height: i32,
    pub between_hits: Millis,
    pub unbreakable_health: i32,
    pub sounds: Vec<Key>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootRules {
    pub z: i32,
    pub takeable_after: Millis,
    pub bounces: u8,
    pub sideways_speed: i32,
    pub upward_speed: [i32; 2],
    pub flight: Millis,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DynamiteRules {
    pub charge: Millis,
    pub airborne_charge: Millis,
    pub weakest: IVec2,
    pub strongest: IVec2,
    pub bounces: u8,
    pub fuse: Millis,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedEnemyRules {
    pub sight: IVec2,
    #[serde(default)]
    pub bombing_reach: IVec2,
    pub knockback_speed: i32,
    pub knockback_drag: i32,
    pub death_leap: IVec2,
    pub carried_at: IVec2,
    pub thrown_damage: i32,
}
