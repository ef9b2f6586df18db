pub use crate::audio::{Deck, SoundBank};
pub use crate::base::{Pcm, mix};
#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::formats::{Pixels, ani, bmp, grp, midi, palette, pcx, pid, png, recording, rez, wwd, xmi};
pub use crate::game::{Action, Actions, Cue, Gain, Game, Input, Look, Start};
pub use crate::games::{Location, open, start};
pub use crate::platformer::{Campaign, Setup};
pub use crate::replay::Replay;
pub use crate::rpg::content::Id;
