//! File formats: bytes in, plain data or a typed error out. The caller adds the file's name.

pub mod ani;
pub mod ani_text;
mod bitmap;
pub mod bmp;
pub mod clt;
pub mod codepage;
mod error;
pub mod glossary;
pub mod grp;
pub mod level_text;
pub mod map;
pub mod midi;
pub mod palette;
pub mod pcx;
pub mod picture;
pub mod pid;
pub mod png;
mod reader;
pub mod recording;
pub mod rez;
mod riff;
pub mod spelling;
pub mod text;
pub mod tiled;
pub mod toml_text;
pub mod wwd;
pub mod xmi;

pub use bitmap::{Bitmap, Pixels};
pub use error::FormatError;
use error::{Result, within_limit};
pub use reader::Reader;
