//! What objects do. Each logic is a small type of its own that works on the shared [`Object`].
//!
//! To add one, write its type, list it in `logics!`, give it a [`LogicConfig`], and name it in the tables.

mod ambience;
pub(super) mod arena;
mod blast;
mod checkpoint;
mod crates;
mod decoration;
mod enemy;
mod hazard;
mod keg;
mod landmark;
mod pickup;
mod platform;
mod projectile;
mod sign;
mod timer;
mod trigger;

use std::ops::{Deref, DerefMut};

use ambience::Ambience;
use blast::Blast;
pub use blast::Dynamite;
use checkpoint::Checkpoint;
use crates::Crate;
use decoration::Decoration;
pub use decoration::Flash;
use enemy::Enemy;
use keg::Keg;
pub use landmark::{Carrier, Landmarks, Need, Objective, Service};
use pickup::{Loot, Pickup};
pub use projectile::Projectile;
use serde::{Deserialize, Serialize};
use sign::{Secret, Sign};
use trigger::SoundTrigger;

use super::content::Placement;
use super::content::rules::LogicConfig;
use super::hero::{Grip, Hero};
use super::world::{Context, Object, Strike, StrikeKind};

pub trait Behaviour {
    /// Runs once a tick while the object is awake, before the hero moves.
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context);

    /// Whether strikes of this kind can ever mean anything to it.
    fn feels(&self, _source: StrikeKind) -> bool {
        false
    }

    /// A strike that it feels has met its hit box. Returns whether that counts as a hit.
    fn struck(&mut self, _me: &mut Object, _strike: &Strike, _hero: &mut Hero, _cx: &mut Context) -> bool {
        false
    }

    /// One of its own strikes has hit something.
    fn landed_hit(&mut self, _me: &mut Object, _cx: &mut Context) {}

    /// The hero is lifting it, holding it or letting it go.
    fn gripped(&mut self, _me: &mut Object, _grip: Grip, _cx: &Context) {}

    /// If not, it ends when it is out of range or the hero dies, as a shot does.
    fn outlasts_sleep(&self) -> bool {
        true
    }

    /// Words to show over it now.
    fn caption(&self) -> Option<&str> {
        None
    }

    /// Adds what it means for someone who plans a route.
    fn survey(&self, _me: &Object, _marks: &mut Landmarks) {}

    fn objective(&self, _me: &Object) -> Option<Objective> {
        None
    }

    /// Whether the hero and every other object would move just the same without it.
    fn is_incidental(&self) -> bool {
        false
    }
}

/// An enum rather than boxes, so that a world clones and serialises with no help.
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
    Primed(projectile::Primed),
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
    JumpSwitch(hazard::JumpSwitch),
    LavaHand(hazard::LavaHand),
    Nest(hazard::Nest),
    Saw(hazard::Saw),
    Stakes(hazard::Stakes),
    Stalactite(hazard::Stalactite),
    Tremor(hazard::Tremor),

    Button(arena::Button),
    Crack(arena::Crack),
    DeckGun(arena::DeckGun),
    Lever(arena::Lever),
    Prize(arena::Prize),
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

/// Creates what a level has placed. An unknown logic is skipped; [`Level::missing_content`](super::Level::missing_content) reports it.
pub fn place(placed: &Placement, cx: &mut Context) {
    use hazard::{
        Cannon, DartTrap, Eruption, FloorSpike, JumpSwitch, LavaHand, Nest, Saw, Stakes, Stalactite, Tremor,
    };
    use platform::{
        Blower, Conveyor, CrumblingPeg, DrawnRope, DrivenElevator, Elevator, PathElevator, Plank, Rope,
        Spring, Stone, TogglePeg, TroddenStone,
    };

    let Some(recipe) = cx.rules.logics.get(placed.logic.trim()) else { return };
    match *recipe {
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
            enemy::place(placed, mind, enemy::Variant { like, tint, extra_health }, cx)
        }
    }
}
