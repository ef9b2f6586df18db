pub use crate::audio::{MixerHandle, SoundBank};
pub use crate::base::{Pcm, mix};
#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::formats::{Pixels, ani, bmp, grp, midi, palette, pcx, pid, png, recording, rez, wwd, xmi};
pub use crate::game::replay::Replay;
pub use crate::game::{Cue, DrawOptions, Gain, Game, Start};
pub use crate::import::{Location, open_platformer as open, start};
pub use crate::input::{Action, Actions, Input};
pub use crate::platformer::{Campaign, Setup};
pub use crate::rpg::content::Id;
pub use crate::vfs::Bundle;
