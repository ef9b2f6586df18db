//! The errors that all formats share.

use crate::base::BoxError;

pub type Result<T> = std::result::Result<T, FormatError>;

/// Why some bytes are not a usable file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error("not {0}")]
    NotA(&'static str),
    #[error("it is empty")]
    Empty,
    #[error("{what} at byte {offset} runs past the end of the file")]
    Truncated { what: &'static str, offset: usize },
    #[error("{what} is {value}, which is not valid")]
    Invalid { what: &'static str, value: i64 },
    #[error("{what} is {value}, and the limit is {limit}")]
    TooLarge { what: &'static str, value: u64, limit: u64 },
    /// It holds the name of the feature, codec or format.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// Its parts do not fit together.
    #[error("damaged {what}: {problem}")]
    Malformed { what: &'static str, problem: &'static str },
    /// The cause is the error of the format's own decoder, which may be another crate's.
    #[error("damaged {what}: {cause}")]
    Damaged { what: &'static str, cause: BoxError },
    /// A mistake in a text file, whose lines count from 1. Each text format has its own type of cause.
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: BoxError },
}

impl FormatError {
    pub fn at_line(line: usize, cause: impl Into<BoxError>) -> Self {
        Self::Line { line, cause: cause.into() }
    }

    pub(super) fn invalid(what: &'static str, value: impl Into<i64>) -> Self {
        Self::Invalid { what, value: value.into() }
    }

    /// For `map_err` on a decoder.
    pub(super) fn damaged<E: Into<BoxError>>(what: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::Damaged { what, cause: cause.into() }
    }
}

/// The value, once it is known to be within the limit.
pub fn within_limit(what: &'static str, value: u64, limit: u64) -> Result<usize> {
    if value > limit { Err(FormatError::TooLarge { what, value, limit }) } else { Ok(value as usize) }
}
