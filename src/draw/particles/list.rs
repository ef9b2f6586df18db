//! A list of blocks that knows which of them a renderer's copy lacks.

use crate::draw::Version;

/// Blocks of one type, oldest first.
pub struct BlockList<T> {
    version: Version,
    blocks: Vec<T>,
    /// The revision at which each block was put in its place. These never fall along the list, so what a
    /// renderer lacks is always the list's tail.
    revisions: Vec<u64>,
}

impl<T: Copy> BlockList<T> {
    pub(super) fn with_capacity(blocks: usize) -> Self {
        Self {
            version: Version::first(),
            blocks: Vec::with_capacity(blocks),
            revisions: Vec::with_capacity(blocks),
        }
    }

    pub fn blocks(&self) -> &[T] {
        &self.blocks
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// How many leading blocks are as they were at an earlier version.
    pub fn unchanged_since(&self, earlier: Version) -> usize {
        let known = earlier.revision_shared_with(self.version);
        self.revisions.partition_point(|&revision| revision <= known)
    }

    /// Returns the block's place.
    pub(super) fn push(&mut self, block: T) -> usize {
        self.blocks.push(block);
        self.revisions.push(self.version.advance());
        self.blocks.len() - 1
    }

    /// A block to change. The next [`Self::keep`] counts all that follow it as changed too.
    pub(super) fn edit(&mut self, place: usize) -> &mut T {
        self.revisions[place] = self.version.advance();
        &mut self.blocks[place]
    }

    /// Keeps the blocks at these places, which must rise.
    pub(super) fn keep(&mut self, places: impl Iterator<Item = usize>) {
        let revision = self.version.advance();
        let mut kept = 0;
        let mut latest = 0;
        for place in places {
            if place != kept || self.revisions[kept] < latest {
                self.blocks[kept] = self.blocks[place];
                self.revisions[kept] = revision;
            }
            latest = self.revisions[kept];
            kept += 1;
        }
        self.blocks.truncate(kept);
        self.revisions.truncate(kept);
    }
}
