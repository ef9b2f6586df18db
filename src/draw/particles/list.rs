//! A list of blocks that knows which of them a renderer's copy lacks.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::draw::Version;

/// Blocks of one type, oldest first. One that ends leaves a blank in its place, so that the rest stay put.
pub struct BlockList<T> {
    version: Version,
    blocks: Vec<T>,
    /// The revision at which each place last changed.
    revisions: Vec<u64>,
    blanks: usize,
}

impl<T: Copy + Zeroable> BlockList<T> {
    /// It never has more blanks than blocks for long, so it needs room for twice as many.
    pub(super) fn with_capacity(blocks: usize) -> Self {
        Self {
            version: Version::first(),
            blocks: Vec::with_capacity(2 * blocks),
            revisions: Vec::with_capacity(2 * blocks),
            blanks: 0,
        }
    }

    /// A blank has no slots.
    pub fn blocks(&self) -> &[T] {
        &self.blocks
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// The places that differ from an earlier version.
    pub fn changed_since(&self, earlier: Version) -> impl Iterator<Item = Range<usize>> {
        let known = earlier.revision_shared_with(self.version);
        let revisions = if earlier == self.version { &[][..] } else { &self.revisions };
        let mut end = 0;
        revisions.chunk_by(move |&a, &b| (a > known) == (b > known)).filter_map(move |alike| {
            let start = end;
            end += alike.len();
            (alike[0] > known).then_some(start..end)
        })
    }

    /// Returns the block's place.
    pub(super) fn push(&mut self, block: T) -> usize {
        self.blocks.push(block);
        self.revisions.push(self.version.advance());
        self.blocks.len() - 1
    }

    pub(super) fn edit(&mut self, place: usize) -> &mut T {
        self.revisions[place] = self.version.advance();
        &mut self.blocks[place]
    }

    pub(super) fn remove(&mut self, place: usize) {
        *self.edit(place) = T::zeroed();
        self.blanks += 1;
    }

    /// Drops the blanks once they outnumber the blocks, and corrects `places`, which are those of all the
    /// blocks in order. So on average each block that ends moves less than one other.
    pub(super) fn compact<'a>(&mut self, places: impl Iterator<Item = &'a mut usize>) {
        let len = self.blocks.len() - self.blanks;
        if self.blanks <= len {
            return;
        }
        for (new_place, place) in places.enumerate() {
            if new_place != *place {
                *self.edit(new_place) = self.blocks[*place];
                *place = new_place;
            }
        }
        self.blocks.truncate(len);
        self.revisions.truncate(len);
        self.blanks = 0;
    }
}
