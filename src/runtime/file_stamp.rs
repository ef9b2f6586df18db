//! Tells whether one file has been saved again.

use std::path::Path;

use crate::base::time::SystemTime;
use crate::vfs::storage;

/// Asking by path sees a file that an editor replaces, and works on network drives, where a watch does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileStamp {
    modified: SystemTime,
    size_bytes: u64,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let info = storage::info(path).ok()?;
        Some(Self { modified: info.modified?, size_bytes: info.size_bytes })
    }
}
