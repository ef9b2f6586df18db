//! The errors that all formats share.

use crate::base::BoxError;

pub type Result<T, E = FormatError> = std::result::Result<T, E>;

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
    Inconsistent { what: &'static str, problem: &'static str },
    /// The cause is the error of the format's own decoder, which may be another crate's.
    #[error("damaged {what}: {cause}")]
    Undecodable { what: &'static str, cause: BoxError },
    /// A mistake in a text file, whose lines count from 1. Each text format has its own type of cause.
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: BoxError },
}

impl FormatError {
    pub fn at_line(line: usize, cause: impl Into<BoxError>) -> Self {
        Self::Line { line, cause: cause.into() }
    }

    pub(super) fn invalid_value(what: &'static str, value: impl Into<i64>) -> Self {
        Self::Invalid { what, value: value.into() }
    }

    /// Wraps a decoder's own error. It returns a function, to be given to `map_err`.
    pub(super) fn undecodable<E: Into<BoxError>>(what: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::Undecodable { what, cause: cause.into() }
    }
}

/// Returns the value, or an error if it is over the limit.
pub fn check_limit(what: &'static str, value: u64, limit: u64) -> Result<usize> {
    if value > limit { Err(FormatError::TooLarge { what, value, limit }) } else { Ok(value as usize) }
}
