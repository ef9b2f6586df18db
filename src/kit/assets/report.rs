//! What loading tells the game's developer.

use std::fmt;

use crate::vfs::FileError;

/// Why something was not loaded. Its message names the file and the cause.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct AssetError(pub(super) FileError);

/// `main` and `unwrap` print this form, so it is the message too.
impl fmt::Debug for AssetError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// News from [`Assets::take_notices`](super::Assets::take_notices).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssetNotice {
    /// The file of this path was saved, and its new version is in use.
    Reloaded(String),
    /// A file could not be loaded again, so its old version stays. It holds the message.
    Failed(String),
    /// Something is not shown as its file has it, such as colours that the palette lacks. It holds the message.
    Remark(String),
}

impl fmt::Display for AssetNotice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reloaded(path) => write!(out, "Reloaded {path}"),
            Self::Failed(message) | Self::Remark(message) => out.write_str(message),
        }
    }
}
