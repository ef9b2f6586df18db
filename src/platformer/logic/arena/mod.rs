//! The staging of boss fights, and the parts of each arena. They talk to their boss by
//! [`ArenaSignal`](crate::platformer::world::ArenaSignal).

mod deck;
mod grotto;
mod shield;
mod slab;
mod stager;
mod wind;

pub use deck::{DeckGun, GunButton, Lever};
pub use grotto::{Crack, Resupply};
pub use shield::{Shield, ShieldKind};
pub use slab::Slab;
pub use stager::Stager;
pub use wind::Wind;

use super::hazard::GroundCannon;
use crate::platformer::content::Placement;
use crate::platformer::content::rules::{FixtureKind, Wake};
use crate::platformer::world::{Context, Object};

pub fn place(placed: &Placement, kind: FixtureKind, cx: &mut Context) {
    let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Far, &cx.level.assets);
    match kind {
        FixtureKind::DeckGun => cx.spawn(me, DeckGun::default()),
        FixtureKind::Lever => cx.spawn(me, Lever),
        FixtureKind::Button => cx.spawn(me, GunButton::default()),
        FixtureKind::Slab => cx.spawn(me, Slab::new(placed, cx)),
        FixtureKind::Crack => cx.spawn(me, Crack::default()),
        FixtureKind::Resupply => cx.spawn(me, Resupply),
        FixtureKind::Wind => cx.spawn(me, Wind::default()),
        FixtureKind::GroundCannon => {
            GroundCannon::spawn(me, cx);
        }
    }
}
