//! Heroes of Jin Yong (金庸群侠传, 1996), from the player's own DOS files.
//!
//! The game calls each place but the world map a scene, and the picture of a person a head.

mod art;
mod battles;
mod database;
mod game_data;
mod install;
mod maps;
mod old_saves;
mod presentation;
mod program;
mod routines;
mod source;
mod talk;
#[cfg(test)]
mod tests;

pub use game_data::ID;
pub use source::open;
