//! What can go wrong with a file.

use std::path::Path;

use crate::base::BoxError;

/// A file that cannot be used, and why. The cause may come from any layer that reads or writes files.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct FileError {
    file: String,
    cause: BoxError,
}

impl FileError {
    pub fn new(file: impl AsRef<Path>, cause: impl Into<BoxError>) -> Self {
        Self { file: file.as_ref().display().to_string(), cause: cause.into() }
    }
}
