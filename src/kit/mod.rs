//! For programs of one's own: a game loop, and role-playing games under one's own formula.
//!
//! `examples/` has a short program for each part.

mod app;
#[cfg(feature = "cli")]
mod play;
mod rpg;
#[cfg(feature = "cli")]
mod window;

pub use app::{App, Button, Sound, Tick};
pub use rpg::{Rpg, Verdict};
#[cfg(feature = "cli")]
pub use window::run;

pub use crate::rpg::Dice;
pub use crate::rpg::battle::{Combatant, Formula};

/// Whatever stops a game. Its message names the file or device, and the cause.
pub type Error = crate::base::BoxError;
