//! Isometric role-playing games with turn-based battles. Outside `view`, everything is whole numbers.

mod adventure;
mod asset_cache;
pub mod audit;
mod auto_battle;
pub mod battle;
pub mod content;
mod dice;
pub mod dos;
mod flood_fill;
mod iso;
mod saved;
mod scenes;
pub mod script;
mod source;
mod standoff;
mod view;
pub mod world;

pub use adventure::Adventure;
pub use auto_battle::AutoBattle;
pub use dice::Dice;
pub use iso::Iso;
pub use source::{Cutout, Source};
pub use standoff::standoffs;
