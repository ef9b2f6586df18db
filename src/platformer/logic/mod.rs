//! What objects do. Each logic is a small type of its own that works on the shared [`Object`].
//!
//! To add one, write its type, list it in `logics!`, give it a [`Recipe`], and name it in the tables.

mod ambience;
mod blast;
mod checkpoint;
mod crates;
mod decoration;
mod elevator;
mod enemy;
mod keg;
mod peg;
mod pickup;
mod projectile;
mod rope;
mod sign;
mod timer;
mod trap;
mod trigger;

use ambience::Ambience;
use blast::Blast;
pub use blast::Dynamite;
use checkpoint::Checkpoint;
use crates::Crate;
use decoration::Decoration;
pub use decoration::Flash;
use elevator::{DrivenElevator, Elevator};
use enemy::{Boss, Diver, Enemy, Officer, Rat, Soldier};
use glam::IVec2;
use keg::Keg;
use peg::{CrumblingPeg, TogglePeg};
use pickup::{Loot, Pickup};
pub use projectile::Projectile;
use rope::Rope;
use serde::{Deserialize, Serialize};
use sign::{Secret, Sign};
use trap::FloorSpike;
use trigger::SoundTrigger;

use super::content::Placement;
use super::content::rules::Recipe;
use super::hero::{Grip, Hero};
use super::world::{Context, Object, Strike};
use crate::base::Rect;

trait Behaviour {
    /// Runs once a tick while the object is awake, before the hero moves.
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context);

    /// A strike has met its hit box. Returns whether that counts as a hit.
    fn struck(&mut self, _me: &mut Object, _strike: &Strike, _cx: &mut Context) -> bool {
        false
    }

    /// One of its own strikes has hit something.
    fn landed_hit(&mut self, _me: &mut Object, _cx: &mut Context) {}

    /// The hero is lifting it, holding it or letting it go.
    fn gripped(&mut self, _me: &mut Object, _grip: Grip) {}

    /// If not, it ends when it is out of range or the hero dies, as a shot does.
    fn outlasts_sleep(&self) -> bool {
        true
    }

    /// Words to show over it now.
    fn caption(&self) -> Option<&str> {
        None
    }

    /// What it means for someone who plans a route.
    fn landmark(&self, _me: &Object, _picture: Rect) -> Option<Landmark> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    /// Everywhere that its surface can be.
    Footing(Rect),
    Warp(Rect, IVec2),
    /// The way out, or the boss who holds it.
    Exit(Rect),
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

        impl Logic {
            fn behaviour(&self) -> &dyn Behaviour {
                match self {
                    $(Self::$variant(logic) => logic,)*
                }
            }

            fn behaviour_mut(&mut self) -> &mut dyn Behaviour {
                match self {
                    $(Self::$variant(logic) => logic,)*
                }
            }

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
    Boss(Enemy<Boss>),
    Checkpoint(Checkpoint),
    Crate(Crate),
    CrumblingPeg(CrumblingPeg),
    Decoration(Decoration),
    Diver(Enemy<Diver>),
    DrivenElevator(DrivenElevator),
    Dynamite(Dynamite),
    Elevator(Elevator),
    Flash(Flash),
    FloorSpike(FloorSpike),
    Keg(Keg),
    Officer(Enemy<Officer>),
    Pickup(Pickup),
    Projectile(Projectile),
    Rat(Enemy<Rat>),
    Rope(Rope),
    Secret(Secret),
    Sign(Sign),
    Soldier(Enemy<Soldier>),
    SoundTrigger(SoundTrigger),
    TogglePeg(TogglePeg),
}

/// Creates what a level has placed. An unknown logic is skipped; [`Level::gaps`](super::Level::gaps) reports it.
pub fn place(placed: &Placement, cx: &mut Context) {
    let Some(recipe) = cx.rules.logics.get(placed.logic.trim()) else { return };
    match *recipe {
        Recipe::Decoration { z, animated } => Decoration::place(placed, z, animated, cx),
        Recipe::Elevator => Elevator::place(placed, cx),
        Recipe::DrivenElevator { drive, one_way } => DrivenElevator::place(placed, drive, one_way, cx),
        Recipe::TogglePeg { phase } => TogglePeg::place(placed, phase, cx),
        Recipe::CrumblingPeg { returns, regrows_after } => {
            CrumblingPeg::place(placed, returns, regrows_after, cx)
        }
        Recipe::Crate { z, stacked } => Crate::place(placed, z, stacked, cx),
        Recipe::Keg => Keg::place(placed, cx),
        Recipe::Pickup { glitters } => Pickup::place(placed, glitters, cx),
        Recipe::Multiplayer => {}
        Recipe::Checkpoint { touch, save_slot } => Checkpoint::place(placed, touch, save_slot, cx),
        Recipe::SoundTrigger { half, spoken } => SoundTrigger::place(placed, half, spoken, cx),
        Recipe::Ambience { global, spot } => Ambience::place(placed, global, spot, cx),
        Recipe::FloorSpike { damage } => FloorSpike::place(placed, damage, cx),
        Recipe::Rope { half_swing, length } => Rope::place(placed, half_swing, length, cx),
        Recipe::Sign => Sign::place(placed, cx),
        Recipe::Secret => Secret::place(placed, cx),
        Recipe::Enemy { mind, like, tint, extra_health } => {
            enemy::place(placed, mind, enemy::Variant { like, tint, extra_health }, cx)
        }
    }
}

impl Logic {
    pub fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        self.behaviour_mut().update(me, hero, cx);
    }

    pub fn struck(&mut self, me: &mut Object, strike: &Strike, cx: &mut Context) -> bool {
        !me.gone && self.behaviour_mut().struck(me, strike, cx)
    }

    pub fn landed_hit(&mut self, me: &mut Object, cx: &mut Context) {
        self.behaviour_mut().landed_hit(me, cx);
    }

    pub fn gripped(&mut self, me: &mut Object, grip: Grip) {
        self.behaviour_mut().gripped(me, grip);
    }

    pub fn outlasts_sleep(&self) -> bool {
        self.behaviour().outlasts_sleep()
    }

    pub fn caption(&self) -> Option<&str> {
        self.behaviour().caption()
    }

    /// `picture` is the box of the object's frame, in the level.
    pub fn landmark(&self, me: &Object, picture: Rect) -> Option<Landmark> {
        self.behaviour().landmark(me, picture)
    }
}
