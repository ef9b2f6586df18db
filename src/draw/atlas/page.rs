//! One square of the atlas, and the room that is left on it.

use std::collections::BTreeMap;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::base::Rect;

/// The texture size that every device supports.
pub const PAGE_SIDE: u32 = 2048;
/// Lets a renderer read a whole vector at the end of the last row.
const PAGE_SLACK: usize = 32;
/// The packer numbers its images, and the gaps between them, in 16 bits.
const MOST_IMAGES: usize = 32_000;

/// A square of [`PAGE_SIDE`] texels, with images of any groups.
pub struct Page {
    packer: AtlasAllocator,
    /// Palette indices, row by row.
    pub texels: Vec<u8>,
    /// By the atlas's revision when each was added.
    images: BTreeMap<u64, PageImage>,
}

struct PageImage {
    allocation: AllocId,
    area: Rect,
}

impl Page {
    pub(super) fn new() -> Self {
        Self {
            packer: AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
            texels: vec![0; (PAGE_SIDE * PAGE_SIDE) as usize + PAGE_SLACK],
            images: BTreeMap::new(),
        }
    }

    /// Copies an image in, if there is room, and returns its top left corner.
    pub(super) fn insert(&mut self, size: UVec2, texels: &[u8], revision: u64) -> Option<UVec2> {
        if self.images.len() == MOST_IMAGES || (self.packer.free_space() as u32) < size.element_product() {
            return None;
        }
        let allocation = self.packer.allocate(size2(size.x as i32, size.y as i32))?;
        let corner = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        let rows = self.texels[(corner.y * PAGE_SIDE + corner.x) as usize..].chunks_mut(PAGE_SIDE as usize);
        for (row, source) in rows.zip(texels.chunks_exact(size.x as usize)) {
            row[..source.len()].copy_from_slice(source);
        }
        let area = Rect::with_size(corner.as_ivec2(), size.as_ivec2());
        self.images.insert(revision, PageImage { allocation: allocation.id, area });
        Some(corner)
    }

    /// Gives back the room of the image that was inserted at this revision.
    pub(super) fn remove(&mut self, revision: u64) {
        if let Some(image) = self.images.remove(&revision) {
            self.packer.deallocate(image.allocation);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.images.is_empty()
    }

    /// The places of the images that have been added since this revision of the atlas.
    pub fn areas_changed_since(&self, revision: u64) -> impl Iterator<Item = Rect> + Clone {
        self.images.range(revision + 1..).map(|(_, image)| image.area)
    }
}
