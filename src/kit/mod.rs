//! For games of one's own. `docs/library.md` goes from a first program to a small game.
//!
//! A game is an [`App`]. In each [`Tick`] it reads its players and asks for sounds and particles, and in each
//! frame it fills a [`DrawList`](crate::draw::DrawList). A `Setup` runs it, in a window or for a test.
//!
//! `Rpg` is for role-playing games under one's own formula.

mod actions;
mod app;
#[cfg(feature = "window")]
mod app_game;
#[cfg(feature = "window")]
mod app_run;
#[cfg(feature = "window")]
mod assets;
mod audio;
mod controls;
#[cfg(feature = "window")]
mod headless;
#[cfg(feature = "window")]
mod host;
#[cfg(feature = "window")]
mod id;
#[cfg(feature = "cli")]
mod play;
mod random;
#[cfg(feature = "games")]
mod rpg;
#[cfg(feature = "window")]
mod run_files;
#[cfg(feature = "window")]
mod setup;
mod sound;
#[cfg(feature = "window")]
mod steady_palette;
mod store;
#[cfg(all(test, feature = "window"))]
mod tests;
mod tick;
#[cfg(feature = "window")]
mod window;

pub use actions::{Action, Direction};
pub use app::App;
#[cfg(feature = "window")]
pub use assets::{
    Asset, AssetError, AssetNotice, AssetSource, Assets, Image, Map, MapLayer, MapObject, MapTile,
    ObjectShape, Properties, Sheet, SpriteAnimation,
};
pub use audio::Audio;
pub use controls::{Button, Control, Player, PlayerControl};
#[cfg(feature = "window")]
pub use headless::{Headless, Rumble, VirtualPlayer};
pub use random::{Random, RandomRange};
#[cfg(feature = "games")]
pub use rpg::{Rpg, Verdict};
#[cfg(feature = "window")]
pub use setup::Setup;
pub use sound::{Music, Sound, SoundParams};
pub use store::Store;
pub use tick::Tick;
#[cfg(feature = "window")]
pub use window::run;

pub use crate::base::Language;
pub use crate::input::{Key, MouseButton, PadButton};
#[cfg(feature = "games")]
pub use crate::rpg::Dice;
#[cfg(feature = "games")]
pub use crate::rpg::battle::{Combatant, Formula};

/// Whatever stops a game. Its message names the file or device, and the cause.
pub type Error = crate::base::BoxError;
