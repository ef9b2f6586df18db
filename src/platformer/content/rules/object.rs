use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{ByLevel, MindKind};
use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;
use crate::platformer::world::Source;

/// Which type a logic's name stands for, and how that type is set up.
#[derive(Debug, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case", deny_unknown_fields)]
pub enum Recipe {
    Decoration {
        z: i32,
        #[serde(default)]
        animated: bool,
    },
    Elevator,
    DrivenElevator {
        drive: Drive,
        #[serde(default)]
        one_way: bool,
    },
    TogglePeg {
        phase: Millis,
    },
    CrumblingPeg {
        returns: bool,
        /// It also comes back this long after it has gone.
        regrows_after: Option<Millis>,
    },
    Crate {
        z: i32,
        #[serde(default)]
        stacked: bool,
    },
    Keg,
    Pickup {
        glitters: bool,
    },
    /// Belongs to multiplayer, and has no part in a game for one.
    Multiplayer,
    Checkpoint {
        touch: Rect,
        save_slot: Option<u8>,
    },
    SoundTrigger {
        half: IVec2,
        #[serde(default)]
        spoken: bool,
    },
    Ambience {
        #[serde(default)]
        global: bool,
        #[serde(default)]
        spot: bool,
    },
    Enemy {
        mind: MindKind,
        /// The entry of `enemies` that it uses, if not the one of its own name.
        like: Option<Key>,
        tint: Option<Key>,
        #[serde(default)]
        extra_health: i32,
    },
    FloorSpike {
        damage: i32,
    },
    Rope {
        half_swing: Millis,
        length: i32,
    },
    Sign,
    Secret,
}

/// What makes an elevator move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drive {
    WhileRidden,
    OnceRidden,
    UnlessRidden,
}

/// How near the camera an object must be to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wake {
    Near,
    Normal,
    Far,
    Always,
}

/// A one-way floor, from its object's position.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Surface {
    pub left: i32,
    pub right: i32,
    pub top: i32,
}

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
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraRules {
    pub ground_speed: i32,
    pub air_speed: i32,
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectileRules {
    pub images: Key,
    #[serde(default)]
    pub animation: Key,
    pub source: Source,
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
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlastRules {
    pub images: Key,
    pub animation: Key,
    pub sound: Key,
    pub area: Rect,
    pub damage: i32,
    pub source: Source,
    #[serde(default)]
    pub shake: Millis,
}
