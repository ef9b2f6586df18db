//! Enemies and bosses.
//!
//! [`Enemy`] has what all of them share: gravity, wounds, being thrown, and death. An [`EnemyAi`] adds what one
//! kind decides, by returning an [`EnemyAction`] that an [`AiContext`] has started. Health, boxes, attacks and
//! animations are in the game's tables, as [`EnemyRules`](crate::platformer::content::rules::EnemyRules).
//!
//! `docs/architecture.md` has the steps for adding a kind.

mod action;
mod attacks;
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
mod lifecycle;
mod mercat;
mod movement;
mod officer;
mod patrol;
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
use attacks::{AttackHeight, velocity_towards};
pub use bear::Bear;
pub use boss::Boss;
pub use bosses::{Aquatis, Gabriel, Katherine, Marrow, Omar, Parrot, Raux, RedTail, Tentacle, Wolvington};
pub use chameleon::Chameleon;
use context::{AiContext, CombatMemory};
pub use crab::Crab;
use defence::{Defence, NearThreat};
pub use diver::Diver;
pub use fish::Fish;
pub use hook::Hook;
pub use lifecycle::Enemy;
pub use mercat::Mercat;
pub use officer::Officer;
use patrol::Patrol;
pub use peg_leg::PegLeg;
pub use pirate::Pirate;
pub use punk_rat::PunkRat;
pub use rat::Rat;
pub use seagull::Seagull;
pub use siren::Siren;
pub use soldier::Soldier;
pub use tiger::Tiger;
pub use town_guard::TownGuard;

use glam::IVec2;

use super::{Loot, Objective};
use crate::platformer::content::rules::{AiKind, LogicConfig};
use crate::platformer::content::{Key, Placement};
use crate::platformer::world::{Context, Object, Strike, Tally};

/// What one kind of enemy does. Only `decide` has to be written.
pub trait EnemyAi: Default {
    /// A boss has a health bar, is whole again after the hero's death, and must be beaten to finish the level.
    const IS_BOSS: bool = false;

    /// Reads any further fields of its placement, once, as it enters the level.
    fn configure(&mut self, _placed: &Placement, _me: &mut Object, _patrol: &mut Patrol, _cx: &mut Context) {}

    /// Chooses the next action. It is called when the last one has ended and the enemy is on the ground.
    /// Patrolling, approaching and idling last one tick, so meanwhile it is called on every tick.
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction;

    /// Runs on every tick in which it is alive and not held or thrown, whatever its action.
    fn every_tick(&mut self, _ai: &mut AiContext) {}

    /// The hero has begun an attack nearby. An action that is returned replaces the current one.
    fn evade(&mut self, threat: NearThreat, ai: &mut AiContext) -> Option<EnemyAction> {
        ai.dodge(threat)
    }

    /// A strike has met its hit box.
    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        ai.guard(strike)
    }

    /// It has lost health, and lives.
    fn on_wound(&mut self, _strike: &Strike) {}

    /// Whether strikes glance off it just now.
    fn is_parrying(&self) -> bool {
        false
    }

    /// Whether strikes pass through it just now, and touching it is harmless.
    fn is_untouchable(&self) -> bool {
        false
    }

    /// Asked only if its table says that it can be lifted at all.
    fn is_liftable(&self, _clock: u32) -> bool {
        true
    }

    /// What the route solver has left to do about it.
    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        Self::IS_BOSS.then(|| Objective::at(me, health.percent()))
    }
}

/// What the table of logics says of an enemy.
pub struct EnemyConfig {
    pub ai: AiKind,
    /// The entry of `enemies` that it uses, if not the one of its own name.
    pub like: Option<Key>,
    pub tint: Option<Key>,
    pub extra_health: i32,
}

/// How an enemy enters the level.
enum Entrance {
    /// The level has placed it, and it is stood on the floor.
    Placed,
    Thrown {
        velocity: IVec2,
        loot: Option<Loot>,
    },
}

pub fn place(placed: &Placement, config: EnemyConfig, cx: &mut Context) {
    spawn(placed, config, Entrance::Placed, cx);
}

/// An enemy that another object throws into play.
pub struct Reinforcement {
    pub logic: Key,
    pub images: Key,
    pub from: IVec2,
    pub velocity: IVec2,
    pub loot: Option<Loot>,
}

impl Reinforcement {
    /// Does nothing if the tables have no such enemy.
    pub fn spawn(self, cx: &mut Context) {
        let logic = cx.rules.logics.iter().find(|(name, _)| Key::of(name) == self.logic);
        let Some((name, &LogicConfig::Enemy { mind, like, tint, extra_health })) = logic else { return };
        let placed = Placement { logic: name.clone(), position: self.from, ..Placement::default() };
        let config = EnemyConfig { ai: mind, like, tint, extra_health };

        let first_new = cx.scratch.spawned.len();
        spawn(&placed, config, Entrance::Thrown { velocity: self.velocity, loot: self.loot }, cx);
        for actor in &mut cx.scratch.spawned[first_new..] {
            actor.object.sprite.images = self.images;
            actor.object.sprite.frame = 1;
        }
    }
}

fn spawn(placed: &Placement, config: EnemyConfig, entrance: Entrance, cx: &mut Context) {
    macro_rules! spawn_one_of {
        ($($ai:ident)*) => {
            match config.ai {
                $(AiKind::$ai => Enemy::<$ai>::spawn(placed, config, entrance, cx),)*
            }
        };
    }
    spawn_one_of!(
        Aquatis Bear Boss Chameleon Crab Diver Fish Gabriel Hook Katherine Marrow Mercat Officer Omar
        Parrot PegLeg Pirate PunkRat Rat Raux RedTail Seagull Siren Soldier Tentacle Tiger TownGuard Wolvington
    );
}

/// Draws an enemy with the second image set that its table gives, if there is one.
fn use_other_images(me: &mut Object, cx: &Context) {
    if let Some(images) = cx.rules.enemies.get(&me.name).and_then(|rules| rules.other_images) {
        me.sprite.images = images;
    }
}
