//! The table of logics, which gives each name that a level can use its meaning.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{AiKind, ByLevel, CannonRules};
use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

/// Which type a logic's name stands for, and how that type is set up.
///
/// Lengths are in pixels, and areas are from the object's position. A `phase` shifts a cycle against the clock.
#[derive(Debug, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case", deny_unknown_fields)]
pub enum LogicConfig {
    /// Scenery, which is only looked at.
    Decoration {
        z: i32,
        #[serde(default)]
        animated: bool,
    },
    /// Its picture holds amounts of light, and not colours.
    Light,
    /// A platform that shuttles along a track.
    Elevator,
    /// A platform that follows up to eight straight legs.
    PathElevator { speed: i32 },
    /// A platform that moves according to whether the hero rides it.
    DrivenElevator {
        drive: Drive,
        #[serde(default)]
        one_way: bool,
    },
    /// A foothold that slides out of the wall and back, by the clock.
    TogglePeg { phase: Millis },
    /// A foothold that falls apart once the hero has stood on it.
    CrumblingPeg {
        /// It is back after the hero's death.
        returns: bool,
        /// It also comes back this long after it has gone.
        regrows_after: Option<Millis>,
    },
    /// A bridge that breaks under the hero, a plank at a time.
    Planks,
    /// A foothold that sinks and rises by the clock.
    Stone { phase: Millis },
    /// A foothold that sinks once the hero has stood on it.
    TroddenStone {
        delay: Millis,
        /// How long it stays under. With none, it stays until the next life.
        under: Option<Millis>,
    },
    /// Launches a hero who has stood on it for `delay`.
    Spring { delay: Millis, height: i32, model: ByLevel<SpringModel> },
    /// A vent that launches a hero in its area at the start of each puff.
    Blower { area: Rect, height: i32, animation: Key },
    /// A piece of a belt, or an unseen current.
    Conveyor {
        max_speed: i32,
        /// The image set of the pieces that push only with their left half.
        half_pieces: Key,
    },
    /// A crate or a statue, which holds loot.
    Crate {
        z: i32,
        #[serde(default)]
        packing: Packing,
    },
    /// A powder keg.
    Keg,
    /// Something to collect. Its image set says which item it is.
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
    /// A flag that the hero returns to after a death.
    Checkpoint { touch: Rect, save_slot: Option<u8> },
    /// An unseen area that plays a sound when the hero enters it.
    SoundTrigger {
        /// Half the size of its area, unless the level gives it one.
        half: IVec2,
        #[serde(default)]
        spoken: bool,
    },
    /// A looping background sound.
    Ambience {
        #[serde(default)]
        global: bool,
        #[serde(default)]
        spot: bool,
    },
    /// An enemy or a boss.
    Enemy {
        mind: AiKind,
        /// The entry of `enemies` that it uses, if not the one of its own name.
        like: Option<Key>,
        tint: Option<Key>,
        #[serde(default)]
        extra_health: i32,
    },
    /// Spikes that rise from the floor by the clock.
    FloorSpike {
        damage: i32,
        #[serde(default)]
        phase: Millis,
        /// Its tips do not show first.
        #[serde(default)]
        sudden: bool,
    },
    /// A blade that comes out of the floor by the clock.
    Saw { damage: i32, phase: Millis, area: Rect, animations: Key },
    /// Its figures are the entry of `eruptions` with the same name.
    Eruption,
    /// Fires at steady intervals.
    Cannon(CannonRules),
    /// A shot that flies when the hero comes near.
    Shot { projectile: Key },
    /// Shoots out of a wall when the hero is in its area.
    DartTrap { speed: i32, reload: Millis },
    /// Falls when the hero passes under it or, with `on_cue`, when a boss's cave is shaken.
    Stalactite {
        area: Rect,
        damage: i32,
        #[serde(default)]
        on_cue: bool,
    },
    /// Rises from the lava and lobs balls.
    LavaHand { animation: Key, frame: i32, projectile: Key },
    /// Spikes that are always out.
    Stakes { damage: i32 },
    /// An unseen area that shakes the view when the hero enters it.
    Tremor { time: Millis, sounds: Vec<Key> },
    /// Throws out enemies when the hero comes near.
    Nest { enemy: Key, images: Key, animation: Key },
    /// An unseen area that makes enemies leap.
    JumpSwitch,
    /// Plays the cutscene that begins a boss fight.
    Stager,
    /// A part of a boss's arena.
    Fixture { kind: FixtureKind },
    /// A rope with a picture for each moment of its swing.
    DrawnRope { half_swing: Millis },
    /// A rope drawn as a chain of one picture, so it can have any length.
    Rope { half_swing: Millis, length: i32 },
    /// Shows its text while the hero stands by it.
    Sign,
    /// An unseen place that the tally counts once the hero has been there.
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
