//! What all enemies share: gravity, wounds, being thrown, and death. A [`EnemyAi`] adds the rest.

mod action;
mod bear;
mod boss;
mod bosses;
mod chameleon;
mod context;
mod crab;
mod defence;
mod diver;
mod fish;
mod hook;
mod life;
mod mercat;
mod officer;
mod peg_leg;
mod pirate;
mod punk_rat;
mod rat;
mod seagull;
mod siren;
mod soldier;
mod tiger;
mod town_guard;

use action::EnemyAction;
pub use bear::Bear;
pub use boss::Boss;
pub use bosses::{Aquatis, Gabriel, Katherine, Marrow, Omar, Parrot, Raux, RedTail, Tentacle, Wolvington};
pub use chameleon::Chameleon;
use context::{AiContext, Patrol};
pub use crab::Crab;
use defence::{Defence, Threat};
pub use diver::Diver;
pub use fish::Fish;
use glam::IVec2;
pub use hook::Hook;
pub use life::Enemy;
pub use mercat::Mercat;
pub use officer::Officer;
pub use peg_leg::PegLeg;
pub use pirate::Pirate;
pub use punk_rat::PunkRat;
pub use rat::Rat;
pub use seagull::Seagull;
pub use siren::Siren;
pub use soldier::Soldier;
pub use tiger::Tiger;
pub use town_guard::TownGuard;

use super::{Loot, Objective};
use crate::platformer::content::rules::{AiKind, LogicConfig};
use crate::platformer::content::{Key, Placement};
use crate::platformer::world::{Context, Object, Strike, Tally};

/// Decides what one kind of enemy does whenever it is on its feet and free.
pub trait EnemyAi: Default {
    /// A boss has a health bar, is whole again after the hero's death, and holds the way out.
    const IS_BOSS: bool = false;

    /// Reads whatever else the level says of it.
    fn place(&mut self, _placed: &Placement, _me: &mut Object, _patrol: &mut Patrol, _cx: &mut Context) {}

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction;

    /// Runs on every tick of its life, whatever it is doing.
    fn watch(&mut self, _turn: &mut AiContext) {}

    /// The hero has begun an attack, and it is free to get away.
    fn evade(&mut self, threat: Threat, turn: &mut AiContext) -> Option<EnemyAction> {
        turn.dodge(threat)
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        turn.guard(strike)
    }

    /// It has been hurt, and lives.
    fn wounded(&mut self, _strike: &Strike) {}

    /// Whether blows glance off just now.
    fn is_guarded(&self) -> bool {
        false
    }

    /// Whether nothing touches it just now.
    fn is_elusive(&self) -> bool {
        false
    }

    /// Asked only if its table says that it can be lifted at all.
    fn is_liftable(&self, _clock: u32) -> bool {
        true
    }

    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        Self::IS_BOSS.then(|| Objective::at(me, health.percent()))
    }
}

/// How a logic differs from the entry of the tables that it uses.
pub struct Variant {
    pub like: Option<Key>,
    pub tint: Option<Key>,
    pub extra_health: i32,
}

/// How an enemy enters the level, beyond what a placement says.
pub struct Entrance {
    /// It is already in the air, and is not stood on the floor.
    velocity: Option<IVec2>,
    loot: Option<Loot>,
}

pub fn place(placed: &Placement, mind: AiKind, variant: Variant, cx: &mut Context) {
    enter(placed, mind, variant, Entrance { velocity: None, loot: Some(Loot::of(placed)) }, cx);
}

/// An enemy that another object throws into play.
pub struct Recruit {
    /// Its logic.
    pub kind: Key,
    pub images: Key,
    pub from: IVec2,
    pub velocity: IVec2,
    pub loot: Option<Loot>,
}

impl Recruit {
    pub fn send(self, cx: &mut Context) {
        let logic = cx.rules.logics.iter().find(|(name, _)| Key::of(name) == self.kind);
        let Some((name, &LogicConfig::Enemy { mind, like, tint, extra_health })) = logic else { return };
        let placed = Placement { logic: name.clone(), position: self.from, ..Placement::default() };
        let entrance = Entrance { velocity: Some(self.velocity), loot: self.loot };
        let first = cx.scratch.spawned.len();
        enter(&placed, mind, Variant { like, tint, extra_health }, entrance, cx);
        cx.scratch.spawned[first..]
            .iter_mut()
            .for_each(|actor| (actor.object.sprite.images, actor.object.sprite.frame) = (self.images, 1));
    }
}

fn enter(placed: &Placement, mind: AiKind, variant: Variant, entrance: Entrance, cx: &mut Context) {
    macro_rules! by_mind {
        ($($mind:ident)*) => {
            match mind {
                $(AiKind::$mind => Enemy::<$mind>::enter(placed, variant, entrance, cx),)*
            }
        };
    }
    by_mind!(
        Aquatis Bear Boss Chameleon Crab Diver Fish Gabriel Hook Katherine Marrow Mercat Officer Omar
        Parrot PegLeg Pirate PunkRat Rat Raux RedTail Seagull Siren Soldier Tentacle Tiger TownGuard Wolvington
    );
}
