//! Isometric role-playing games with turn-based battles. Outside `view`, everything is whole numbers.

mod adventure;
pub mod audit;
pub mod battle;
pub mod content;
mod dice;
pub mod dos;
mod flood;
mod gallery;
mod iso;
mod saved;
mod scenes;
pub mod script;
mod source;
mod trial;
mod view;
pub mod world;

pub use adventure::Adventure;
pub use dice::Dice;
pub use iso::Iso;
pub use source::{Cutout, Source};
pub use trial::Trial;
