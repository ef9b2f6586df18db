//! What objects do. A logic, the level editor's word, is a small type that gives one kind of [`Object`] its
//! [`Behaviour`].
//!
//! To add one, write its type, list it in `logics!`, give it a [`LogicConfig`] and an arm in [`place`], and name
//! it in the game's table of logics. `docs/architecture.md` has the steps for an enemy.

mod ambience;
mod arena;
mod blast;
mod boss_gem;
mod checkpoint;
mod crates;
mod decoration;
mod enemy;
mod flash;
mod hazard;
mod jump_switch;
mod keg;
mod landmarks;
mod loot;
mod pickup;
mod platform;
mod projectile;
mod sign;
mod timer;
mod trigger;

use std::ops::{Deref, DerefMut};

use ambience::Ambience;
#[cfg(test)]
pub use arena::ShieldKind;
use blast::Blast;
pub use blast::Dynamite;
use boss_gem::BossGem;
use checkpoint::Checkpoint;
use crates::Crate;
use decoration::Decoration;
use enemy::Enemy;
pub use flash::Flash;
use jump_switch::JumpSwitch;
use keg::Keg;
pub use landmarks::{Carrier, Landmarks, Need, Objective, Service, Warp};
use loot::Loot;
use pickup::Pickup;
pub use projectile::Projectile;
use serde::{Deserialize, Serialize};
use sign::{Secret, Sign};
use trigger::SoundTrigger;

use super::content::Placement;
use super::content::rules::{LogicConfig, StrikeKind};
use super::hero::{Grip, Hero};
use super::world::{Context, Object, Strike};

/// In each method `me` is the logic's own object. Only `update` has to be written.
pub trait Behaviour {
    /// Runs once a tick while the object is awake, before the hero moves.
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context);

    /// Whether strikes of this kind can ever mean anything to it.
    fn reacts_to(&self, _kind: StrikeKind) -> bool {
        false
    }

    /// A strike that it reacts to has met its hit box. Returns whether that counts as a hit.
    fn on_strike(&mut self, _me: &mut Object, _strike: &Strike, _hero: &mut Hero, _cx: &mut Context) -> bool {
        false
    }

    /// One of its own strikes has hit something.
    fn on_hit_landed(&mut self, _me: &mut Object, _cx: &mut Context) {}

    /// The hero is lifting it, holding it or letting it go.
    fn on_grip(&mut self, _me: &mut Object, _grip: Grip, _cx: &Context) {}

    /// Whether it sleeps when it is out of range. If not, it ends then, or when the hero dies, as a shot does.
    fn persists(&self) -> bool {
        true
    }

    /// Words to show over it now.
    fn caption(&self) -> Option<&str> {
        None
    }

    /// Tells the route solver where it can take the hero.
    fn add_landmarks(&self, _me: &Object, _marks: &mut Landmarks) {}

    /// What the route solver has left to do about it, in a boss fight.
    fn objective(&self, _me: &Object) -> Option<Objective> {
        None
    }

    /// Whether the hero and every other object would move just the same without it.
    fn is_incidental(&self) -> bool {
        false
    }
}

/// Makes [`Logic`], an enum rather than boxes so that a world clones and serialises with no help.
/// Saves hold the names of its variants.
macro_rules! logics {
    ($($variant:ident($logic:ty),)*) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Logic {
            $($variant($logic),)*
        }

        $(impl From<$logic> for Logic {
            fn from(logic: $logic) -> Self {
                Self::$variant(logic)
            }
        })*

        impl Deref for Logic {
            type Target = dyn Behaviour;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$variant(logic) => logic,)*
                }
            }
        }

        impl DerefMut for Logic {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    $(Self::$variant(logic) => logic,)*
                }
            }
        }

        impl Logic {
            pub fn type_name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => stringify!($variant),)*
                }
            }
        }
    };
}

logics! {
    Ambience(Ambience),
    Blast(Blast),
    Checkpoint(Checkpoint),
    Crate(Crate),
    Decoration(Decoration),
    Dynamite(Dynamite),
    Flash(Flash),
    Keg(Keg),
    Pickup(Pickup),
    Primed(projectile::PlacedShot),
    Projectile(Projectile),
    Secret(Secret),
    Sign(Sign),
    SoundTrigger(SoundTrigger),

    Blower(platform::Blower),
    Conveyor(platform::Conveyor),
    CrumblingPeg(platform::CrumblingPeg),
    DrawnRope(platform::DrawnRope),
    DrivenElevator(platform::DrivenElevator),
    Elevator(platform::Elevator),
    PathElevator(platform::PathElevator),
    Plank(platform::Plank),
    Rope(platform::Rope),
    Spring(platform::Spring),
    Stone(platform::Stone),
    TogglePeg(platform::TogglePeg),
    TroddenStone(platform::TroddenStone),

    Cannon(hazard::Cannon),
    DartTrap(hazard::DartTrap),
    Eruption(hazard::Eruption),
    FloorSpike(hazard::FloorSpike),
    GroundCannon(hazard::GroundCannon),
    JumpSwitch(JumpSwitch),
    LavaHand(hazard::LavaHand),
    Nest(hazard::Nest),
    Saw(hazard::Saw),
    Stakes(hazard::Stakes),
    Stalactite(hazard::Stalactite),
    Tremor(hazard::Tremor),

    Button(arena::GunButton),
    Crack(arena::Crack),
    DeckGun(arena::DeckGun),
    Lever(arena::Lever),
    Prize(BossGem),
    Resupply(arena::Resupply),
    Shield(arena::Shield),
    Slab(arena::Slab),
    Stager(arena::Stager),
    Wind(arena::Wind),

    Aquatis(Enemy<enemy::Aquatis>),
    Bear(Enemy<enemy::Bear>),
    Boss(Enemy<enemy::Boss>),
    Chameleon(Enemy<enemy::Chameleon>),
    Crab(Enemy<enemy::Crab>),
    Diver(Enemy<enemy::Diver>),
    Fish(Enemy<enemy::Fish>),
    Gabriel(Enemy<enemy::Gabriel>),
    Hook(Enemy<enemy::Hook>),
    Katherine(Enemy<enemy::Katherine>),
    Marrow(Enemy<enemy::Marrow>),
    Mercat(Enemy<enemy::Mercat>),
    Officer(Enemy<enemy::Officer>),
    Omar(Enemy<enemy::Omar>),
    Parrot(Enemy<enemy::Parrot>),
    PegLeg(Enemy<enemy::PegLeg>),
    Pirate(Enemy<enemy::Pirate>),
    PunkRat(Enemy<enemy::PunkRat>),
    Rat(Enemy<enemy::Rat>),
    Raux(Enemy<enemy::Raux>),
    RedTail(Enemy<enemy::RedTail>),
    Seagull(Enemy<enemy::Seagull>),
    Siren(Enemy<enemy::Siren>),
    Soldier(Enemy<enemy::Soldier>),
    Tentacle(Enemy<enemy::Tentacle>),
    Tiger(Enemy<enemy::Tiger>),
    TownGuard(Enemy<enemy::TownGuard>),
    Wolvington(Enemy<enemy::Wolvington>),
}

/// Creates what a level has placed. An unknown logic is skipped, and reported as missing content.
pub fn place(placed: &Placement, cx: &mut Context) {
    use hazard::{Cannon, DartTrap, Eruption, FloorSpike, LavaHand, Nest, Saw, Stakes, Stalactite, Tremor};
    use platform::{
        Blower, Conveyor, CrumblingPeg, DrawnRope, DrivenElevator, Elevator, PathElevator, Plank, Rope,
        Spring, Stone, TogglePeg, TroddenStone,
    };

    let Some(config) = cx.rules.logics.get(placed.logic.trim()) else { return };
    match *config {
        LogicConfig::Decoration { z, animated } => Decoration::place(placed, z, animated, cx),
        LogicConfig::Light => Decoration::place_light(placed, cx),
        LogicConfig::Crate { z, packing } => Crate::place(placed, z, packing, cx),
        LogicConfig::Keg => Keg::place(placed, cx),
        LogicConfig::Pickup { glitters, loose, stays } => Pickup::place(placed, glitters, loose, stays, cx),
        LogicConfig::Multiplayer => {}
        LogicConfig::Checkpoint { touch, save_slot } => Checkpoint::place(placed, touch, save_slot, cx),
        LogicConfig::SoundTrigger { half, spoken } => SoundTrigger::place(placed, half, spoken, cx),
        LogicConfig::Ambience { global, spot } => Ambience::place(placed, global, spot, cx),
        LogicConfig::Sign => Sign::place(placed, cx),
        LogicConfig::Secret => Secret::place(placed, cx),

        LogicConfig::Elevator => Elevator::place(placed, cx),
        LogicConfig::DrivenElevator { drive, one_way } => DrivenElevator::place(placed, drive, one_way, cx),
        LogicConfig::PathElevator { speed } => PathElevator::place(placed, speed, cx),
        LogicConfig::TogglePeg { phase } => TogglePeg::place(placed, phase, cx),
        LogicConfig::CrumblingPeg { returns, regrows_after } => {
            CrumblingPeg::place(placed, returns, regrows_after, cx)
        }
        LogicConfig::Planks => Plank::place_row(placed, cx),
        LogicConfig::Stone { phase } => Stone::place(placed, phase, cx),
        LogicConfig::TroddenStone { delay, under } => TroddenStone::place(placed, delay, under, cx),
        LogicConfig::Spring { delay, height, ref model } => {
            Spring::place(placed, model.get(cx.level.number), delay, height, cx)
        }
        LogicConfig::Blower { area, height, animation } => Blower::place(placed, area, height, animation, cx),
        LogicConfig::Conveyor { max_speed, half_pieces } => {
            Conveyor::place(placed, max_speed, half_pieces, cx)
        }
        LogicConfig::Rope { half_swing, length } => Rope::place(placed, half_swing, length, cx),
        LogicConfig::DrawnRope { half_swing } => DrawnRope::place(placed, half_swing, cx),

        LogicConfig::FloorSpike { damage, phase, sudden } => {
            FloorSpike::place(placed, damage, phase, !sudden, cx)
        }
        LogicConfig::Stakes { damage } => Stakes::place(placed, damage, cx),
        LogicConfig::Saw { damage, phase, area, animations } => {
            Saw::place(placed, damage, phase, area, animations, cx)
        }
        LogicConfig::Eruption => Eruption::place(placed, cx),
        LogicConfig::Cannon(rules) => Cannon::place(placed, rules, cx),
        LogicConfig::Shot { projectile } => Projectile::place(placed, projectile, cx),
        LogicConfig::DartTrap { speed, reload } => DartTrap::place(placed, speed, reload, cx),
        LogicConfig::Stalactite { area, damage, on_cue } => {
            Stalactite::place(placed, area, damage, on_cue, cx)
        }
        LogicConfig::LavaHand { animation, frame, projectile } => {
            LavaHand::place(placed, animation, frame, projectile, cx)
        }
        LogicConfig::Tremor { time, ref sounds } => Tremor::place(placed, time, sounds, cx),
        LogicConfig::Nest { enemy, images, animation } => Nest::place(placed, enemy, images, animation, cx),
        LogicConfig::JumpSwitch => JumpSwitch::place(placed, cx),

        LogicConfig::Stager => arena::Stager::place(placed, cx),
        LogicConfig::Fixture { kind } => arena::place(placed, kind, cx),
        LogicConfig::Enemy { mind, like, tint, extra_health } => {
            enemy::place(placed, enemy::EnemyConfig { ai: mind, like, tint, extra_health }, cx)
        }
    }
}
