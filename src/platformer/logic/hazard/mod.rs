//! Traps, which hurt and cannot be beaten.

mod cannon;
mod dart;
mod eruption;
mod lava_hand;
mod nest;
mod saw;
mod spike;
mod stalactite;
mod tremor;

pub use cannon::{Cannon, GroundCannon};
pub use dart::DartTrap;
pub use eruption::Eruption;
pub use lava_hand::LavaHand;
pub use nest::Nest;
pub use saw::Saw;
pub use spike::{FloorSpike, Stakes};
pub use stalactite::Stalactite;
pub use tremor::Tremor;
