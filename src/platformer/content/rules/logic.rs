//! The table of logics, which gives each name that a level can use its meaning.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{AiKind, ByLevel, CannonRules};
use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

/// Which type a logic's name stands for, and how that type is set up.
#[derive(Debug, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case", deny_unknown_fields)]
pub enum LogicConfig {
    Decoration {
        z: i32,
        #[serde(default)]
        animated: bool,
    },
    /// Its picture holds amounts of light, and not colours.
    Light,
    Elevator,
    PathElevator {
        speed: i32,
    },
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
    Planks,
    Stone {
        phase: Millis,
    },
    TroddenStone {
        delay: Millis,
        under: Option<Millis>,
    },
    Spring {
        delay: Millis,
        height: i32,
        model: ByLevel<SpringModel>,
    },
    Blower {
        area: Rect,
        height: i32,
        animation: Key,
    },
    Conveyor {
        max_speed: i32,
        half_pieces: Key,
    },
    Crate {
        z: i32,
        #[serde(default)]
        packing: Packing,
    },
    Keg,
    Pickup {
        glitters: bool,
        /// It falls and bounces, as loot does.
        #[serde(default)]
        loose: bool,
        /// It can be taken again and again.
        #[serde(default)]
        stays: bool,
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
        mind: AiKind,
        /// The entry of `enemies` that it uses, if not the one of its own name.
        like: Option<Key>,
        tint: Option<Key>,
        #[serde(default)]
        extra_health: i32,
    },
    FloorSpike {
        damage: i32,
        #[serde(default)]
        phase: Millis,
        /// Its tips do not show first.
        #[serde(default)]
        sudden: bool,
    },
    Saw {
        damage: i32,
        phase: Millis,
        area: Rect,
        animations: Key,
    },
    /// Its figures are the entry of `eruptions` with the same name.
    Eruption,
    Cannon(CannonRules),
    /// A shot that is in flight from the start.
    Shot {
        projectile: Key,
    },
    DartTrap {
        speed: i32,
        reload: Millis,
    },
    Stalactite {
        area: Rect,
        damage: i32,
        #[serde(default)]
        on_cue: bool,
    },
    LavaHand {
        animation: Key,
        frame: i32,
        projectile: Key,
    },
    Stakes {
        damage: i32,
    },
    Tremor {
        time: Millis,
        sounds: Vec<Key>,
    },
    Nest {
        enemy: Key,
        images: Key,
        animation: Key,
    },
    JumpSwitch,
    Stager,
    Fixture {
        kind: FixtureKind,
    },
    DrawnRope {
        half_swing: Millis,
    },
    Rope {
        half_swing: Millis,
        length: i32,
    },
    Sign,
    Secret,
}

impl LogicConfig {
    /// If not, its image set is only what an editor shows for it.
    pub fn is_drawn(&self) -> bool {
        !matches!(
            self,
            Self::SoundTrigger { .. }
                | Self::Ambience { .. }
                | Self::Secret
                | Self::Stager
                | Self::JumpSwitch
                | Self::Tremor { .. }
        )
    }
}

/// How a container holds its loot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Packing {
    #[default]
    Single,
    /// A crate for each item, one on another.
    Stacked,
    /// All of it in one, whose remains stay.
    Statue,
}

/// Parts of a boss's arena.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FixtureKind {
    DeckGun,
    Lever,
    Button,
    Slab,
    Crack,
    Resupply,
    Wind,
    GroundCannon,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpringModel {
    pub surface: Surface,
    /// The prefix of its IDLE and SPRING.
    pub animations: Key,
}

/// What makes an elevator move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drive {
    #[serde(rename = "while_ridden")]
    Carrying,
    #[serde(rename = "once_ridden")]
    Triggered,
    #[serde(rename = "unless_ridden")]
    Empty,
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
