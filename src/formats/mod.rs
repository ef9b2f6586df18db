//! File formats: bytes in, plain data or a [`FormatError`] out. The caller adds the file's name.

pub mod ani;
pub mod ani_text;
pub mod bmp;
pub mod clt;
pub mod codepage;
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
pub mod spelling;
pub mod text;
pub mod tiled;
pub mod toml_text;
pub mod wav;
pub mod wwd;
pub mod xmi;

use glam::UVec2;
pub use picture::{Bitmap, Pixels};
pub use reader::Reader;

use crate::base::Rgb;

/// The longest side of a picture that is decoded, in pixels.
const MAX_PICTURE_SIDE: u32 = 8192;

/// Why some bytes are not a usable file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error("not {0}")]
    NotA(&'static str),
    #[error("{what} at byte {offset} runs past the end of the file")]
    Truncated { what: &'static str, offset: usize },
    #[error("{what} is {value}, which is not valid")]
    Invalid { what: &'static str, value: i64 },
    #[error("{what} is {value}, and the limit is {limit}")]
    TooLarge { what: &'static str, value: u64, limit: u64 },
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("damaged {what}: {cause}")]
    Damaged { what: &'static str, cause: String },
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    /// The fault is in a file that this one refers to, and the text names it.
    #[error("{0}")]
    Elsewhere(String),
}

/// A mistake in a text file, and the line that it is on.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct AtLine<E> {
    /// The first is 1.
    pub line: usize,
    pub cause: E,
}

impl<E> AtLine<E> {
    pub fn new(line: usize, cause: E) -> Self {
        Self { line, cause }
    }
}

impl FormatError {
    fn invalid(what: &'static str, value: impl Into<i64>) -> Self {
        Self::Invalid { what, value: value.into() }
    }

    /// For `map_err` on another crate's decoder.
    fn damaged<E: ToString>(what: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::Damaged { what, cause: cause.to_string() }
    }
}

type Result<T> = std::result::Result<T, FormatError>;

fn within_limit(what: &'static str, value: u64, limit: u64) -> Result<usize> {
    if value > limit { Err(FormatError::TooLarge { what, value, limit }) } else { Ok(value as usize) }
}

/// The number of pixels, once the size is known to be within the limit.
fn checked_area(size: UVec2) -> Result<usize> {
    let width = within_limit("the picture's width", size.x.into(), MAX_PICTURE_SIDE.into())?;
    Ok(width * within_limit("the picture's height", size.y.into(), MAX_PICTURE_SIDE.into())?)
}

fn rgb_triples(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.iter().map(|&[red, green, blue]| Rgb(red, green, blue)).collect()
}
