//! Isometric role-playing games with turn-based battles. Outside `view`, everything is whole numbers.
//!
//! Each of these uses only those before it:
//! - `content`: the records that a game is made of, and the instructions of its scripts;
//! - `battle`: a fight, and the two rule sets;
//! - `world`: a game in progress, and all the data that it is played with;
//! - `dos`: the instructions and records of Heroes of Jin Yong, as its scripts see them;
//! - `script`: the machine that runs scripts;
//! - `scenes`: the stack of screens, which takes the player's input;
//! - `scenery`: the light, fixtures and weather of the map that is on screen;
//! - `view`: draws those screens;
//! - `adventure`: all of that as a game.

mod adventure;
mod asset_cache;
pub mod audit;
mod auto_battle;
pub mod battle;
pub mod content;
mod crowding;
mod dice;
pub mod dos;
mod flood_fill;
mod iso;
mod saved;
mod scenery;
mod scenes;
pub mod script;
mod source;
mod standoff;
mod view;
pub mod world;

pub use adventure::Adventure;
pub use asset_cache::AssetCache;
pub use auto_battle::{AutoBattle, BattleReport};
pub use crowding::crowded_places;
pub use dice::Dice;
pub use iso::Iso;
pub use source::{AnchoredImage, RpgSource};
pub use standoff::standoffs;
