//! The table of enemies: all that an enemy's AI does not decide for itself.

use glam::IVec2;
use serde::Deserialize;

use super::ByLevel;
use crate::base::Rect;
use crate::platformer::content::{Key, KeyMap, key};
use crate::platformer::units::Millis;

/// Animations are named by what follows `animations` and `_`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyRules {
    /// The prefix of its animations' names. By default it is the name of its image set.
    pub animations: Option<Key>,
    /// The image set of its variant that a level can ask for, such as the white tiger.
    pub other_images: Option<Key>,
    pub health: ByLevel<i32>,
    pub body: Rect,
    /// Where strikes can meet it. By default it is its whole picture.
    pub hit_box: Option<Rect>,
    /// Where touching it hurts the hero. By default it is its whole picture.
    pub touch_box: Option<Rect>,
    pub touch_damage: i32,
    #[serde(default)]
    pub liftable: bool,
    #[serde(default)]
    pub drops_loot: bool,
    /// Its first animation on being lifted, if not LIFTED.
    pub lifted: Option<String>,
    /// What it loses on landing from a throw, if not the usual.
    pub thrown_damage: Option<i32>,
    /// A wound neither pushes nor turns it.
    #[serde(default)]
    pub rooted: bool,
    /// After a wound, it cannot be hurt for this long.
    #[serde(default)]
    pub recovery: Millis,

    /// The animations that it rests in, one a second.
    pub idle: Vec<String>,
    /// How long it rests between two legs of its patrol.
    pub rest: Millis,
    /// The animation that it walks, flies or swims with.
    pub pace: String,
    pub pace_speed: i32,
    /// How it stands in a fight, if not as it idles.
    pub stance: Option<String>,
    pub advance: Option<Advance>,
    /// It obeys jump switches.
    #[serde(default)]
    pub takes_jumps: bool,
    /// From a low blow, and from a high one. Without these it never flinches.
    pub flinch: Option<[String; 2]>,
    pub dying: String,
    /// Played after that. With these it dies where it stands, and otherwise it flies off the screen.
    pub last_acts: Option<Vec<String>>,
    pub death_sounds: Vec<Key>,
    /// It says one of these as it first meets the hero.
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
    /// Further attacks, and chances in percent, by the names that its AI asks for.
    #[serde(default)]
    pub blows: KeyMap<Melee>,
    #[serde(default)]
    pub shots: KeyMap<Shot>,
    #[serde(default)]
    pub odds: KeyMap<ByLevel<u32>>,
    /// Sounds, likewise.
    #[serde(default)]
    pub cries: KeyMap<Key>,
    pub guard: Option<Guard>,
    pub hug: Option<Hug>,
    /// The places that a boss moves between, from where he is placed.
    #[serde(default)]
    pub stations: Vec<IVec2>,
    /// A boss whose fight a stager begins, and who leaves a gem.
    #[serde(default)]
    pub staged: bool,
    #[serde(default)]
    pub element: Element,
    pub dash: Option<Dash>,
    /// The phases of a boss whose `mind` is `boss`, in order.
    #[serde(default)]
    pub phases: Vec<BossPhase>,
}

impl EnemyRules {
    pub fn animation(&self, images: Key, name: &str) -> Key {
        self.animations.unwrap_or(images).join(name)
    }

    pub fn blow(&self, name: Key) -> Option<&Melee> {
        if name == key!("melee") {
            self.melee.as_ref()
        } else if name == key!("low_melee") {
            self.low_melee.as_ref()
        } else {
            self.blows.get(&name)
        }
    }

    pub fn shot_named(&self, name: Key) -> Option<&Shot> {
        if name == key!("shot") {
            self.shot.as_ref()
        } else if name == key!("low_shot") {
            self.low_shot.as_ref()
        } else {
            self.shots.get(&name)
        }
    }
}

/// Which AI an enemy has: the `mind` of its entry in the table of logics.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AiKind {
    Officer,
    Soldier,
    Rat,
    Diver,
    Boss,
    Aquatis,
    Bear,
    Chameleon,
    Crab,
    Fish,
    Gabriel,
    Hook,
    Katherine,
    Marrow,
    Mercat,
    Omar,
    Parrot,
    PegLeg,
    Pirate,
    PunkRat,
    Raux,
    RedTail,
    Seagull,
    Siren,
    Tentacle,
    Tiger,
    TownGuard,
    Wolvington,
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
    #[serde(default)]
    pub sound: Key,
    /// The first and last frame on which it is live, if the animation has no event for that.
    pub frames: Option<[i32; 2]>,
    /// It moves forward at this speed as it strikes.
    #[serde(default)]
    pub lunge: i32,
    /// The cooldown that follows.
    #[serde(default)]
    pub rest: Millis,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub animation: String,
    pub projectile: Key,
    pub muzzle: IVec2,
    pub wait: ByLevel<Millis>,
    /// The frame on which it leaves, if the animation has no event for that.
    pub frame: Option<i32>,
    #[serde(default)]
    pub sound: Key,
    #[serde(default)]
    pub from_level: u32,
}

/// A more careful gait, for the last of the way to the hero.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    pub animation: String,
    pub speed: i32,
    pub within: i32,
}

/// What it blocks, in percent.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub animation: String,
    pub sounds: Vec<Key>,
    pub time: Millis,
    pub blows: ByLevel<u32>,
    /// As for other blows, if not given.
    pub low_blows: Option<ByLevel<u32>>,
    pub fists: Option<ByLevel<u32>>,
    pub bullets: ByLevel<u32>,
    pub magic: ByLevel<u32>,
    pub thrown: ByLevel<u32>,
    pub blasts: ByLevel<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hug {
    /// It plays `grab`, and has him if he is then in the area.
    pub grab: String,
    pub area: Rect,
    pub animation: String,
    #[serde(default)]
    pub sound: Key,
    /// Where the hero is held.
    pub grip: IVec2,
    /// He loses one health this often.
    pub squeeze: Millis,
    pub longest: Millis,
}
