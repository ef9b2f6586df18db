//! What can go wrong with a file.

use std::io;
use std::path::Path;

use crate::base::BoxError;
use crate::formats::FormatError;

/// The most files in a folder or zip, at all depths.
pub const MAX_ENTRIES: usize = 200_000;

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

/// Why a folder or an archive cannot be listed, or one of its files be read.
#[cfg(feature = "games")]
#[derive(Debug, thiserror::Error)]
pub(super) enum SourceError {
    #[error("no such file")]
    NoSuchFile,
    #[error("not a folder, a REZ archive or a zip")]
    UnknownKind,
    #[error("it holds more than the limit of {MAX_ENTRIES} files")]
    TooManyFiles,
    #[error("its links lead to the same folders again, for over {limit} files")]
    TooManyLinks { limit: usize },
    #[error("it would unpack to {unpacked_mib} MiB, and the limit is {limit_mib} MiB more than its own size")]
    UnpacksTooLarge { unpacked_mib: u64, limit_mib: u64 },
    #[error("it is larger than the zip says")]
    LargerThanStated,
    #[error("this path leads out of the archive")]
    LeadsOutside,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Rez(#[from] FormatError),
}
