//! How a renderer learns what has changed in an atlas or a particle pool since it last looked.

use std::sync::atomic::{AtomicU64, Ordering};

/// One state of one atlas or pool. The default is that of none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    /// No two share this, so a renderer notices when it is handed another.
    owner: u64,
    /// Grows with each change.
    revision: u64,
}

impl Version {
    /// The version of a new atlas or pool.
    pub(super) fn first() -> Self {
        static NEXT_OWNER: AtomicU64 = AtomicU64::new(1);
        Self { owner: NEXT_OWNER.fetch_add(1, Ordering::Relaxed), revision: 0 }
    }

    /// Counts a change, and returns the new revision.
    pub(super) fn advance(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    pub fn has_same_owner(self, other: Self) -> bool {
        self.owner == other.owner
    }

    /// The revision up to which a copy that was made at this version agrees with `current`.
    pub fn revision_shared_with(self, current: Self) -> u64 {
        if self.has_same_owner(current) { self.revision } else { 0 }
    }
}
