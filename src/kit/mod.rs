//! For programs of one's own: a game loop, and role-playing games under one's own formula.
//!
//! `examples/` has a short program for each part.

mod app;
#[cfg(feature = "window")]
mod assets;
mod audio;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "games")]
mod rpg;
mod sound;
#[cfg(feature = "window")]
mod steady_palette;
#[cfg(feature = "window")]
mod window;

pub use app::{App, Button, Tick};
#[cfg(feature = "window")]
pub use assets::{
    Asset, AssetError, AssetNotice, AssetSource, Assets, Image, Map, MapLayer, MapObject, MapTile,
    ObjectShape, Properties, Sheet, SpriteAnimation,
};
pub use audio::Audio;
#[cfg(feature = "games")]
pub use rpg::{Rpg, Verdict};
pub use sound::{Music, Sound, SoundParams};
#[cfg(feature = "window")]
pub use window::run;

#[cfg(feature = "games")]
pub use crate::rpg::Dice;
#[cfg(feature = "games")]
pub use crate::rpg::battle::{Combatant, Formula};

/// Whatever stops a game. Its message names the file or device, and the cause.
pub type Error = crate::base::BoxError;
