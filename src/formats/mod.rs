//! File formats: bytes in, plain data or a typed error out. The caller adds the file's name.

#[cfg(feature = "games")]
pub mod ani;
#[cfg(feature = "games")]
pub mod ani_text;
#[cfg(any(feature = "window", feature = "games"))]
mod bitmap;
#[cfg(any(feature = "window", feature = "games"))]
pub mod bmp;
#[cfg(feature = "games")]
pub mod clt;
#[cfg(feature = "games")]
pub mod codepage;
#[cfg(any(feature = "window", feature = "games"))]
pub mod cycle;
mod error;
pub mod font;
#[cfg(any(feature = "window", feature = "games"))]
pub mod gif_encoder;
pub mod glossary;
#[cfg(feature = "games")]
pub mod grp;
mod key_naming;
#[cfg(feature = "games")]
pub mod level_text;
#[cfg(any(feature = "window", feature = "games"))]
pub mod map;
pub mod midi;
#[cfg(any(feature = "window", feature = "games"))]
pub mod palette;
#[cfg(feature = "games")]
mod patch;
#[cfg(any(feature = "window", feature = "games"))]
pub mod pcx;
#[cfg(any(feature = "window", feature = "games"))]
pub mod picture;
#[cfg(feature = "games")]
pub mod pid;
#[cfg(any(feature = "window", feature = "games"))]
pub mod png;
mod png_encoder;
#[cfg(any(feature = "window", feature = "games"))]
mod quantise;
mod reader;
pub mod recording;
#[cfg(any(feature = "window", feature = "games"))]
pub mod rez;
mod riff;
pub mod song;
pub mod spelling;
pub mod text;
#[cfg(any(feature = "window", feature = "games"))]
pub mod tiled;
#[cfg(any(feature = "window", feature = "games"))]
pub mod toml_text;
#[cfg(feature = "games")]
pub mod wwd;
pub mod xmi;

#[cfg(any(feature = "window", feature = "games"))]
pub use bitmap::{Bitmap, Pixels, distinct_colors};
use error::Result;
pub use error::{FormatError, check_limit};
pub use key_naming::KeyNaming;
#[cfg(feature = "games")]
pub use patch::Patch;
#[cfg(any(feature = "window", feature = "games"))]
pub use quantise::{Quantiser, quantise};
pub use reader::Reader;
