//! What can go wrong with a folder or an archive that is mounted.

use std::io;

use crate::formats::FormatError;

/// The most files in a folder or zip, at all depths.
pub const MAX_ENTRIES: usize = 200_000;

/// Why a folder or an archive cannot be listed, or one of its files be read.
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
