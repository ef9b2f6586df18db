//! The table from an image's id to its place on a page.
//!
//! An id holds the number of a slot in the table, and a generation. Freeing a slot moves it to its next
//! generation, so an old id never matches it again. A slot that has had every generation is retired.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, ivec2};

/// They fit one texture on any device.
pub(super) const MAX_SLOTS: usize = 2_000_000;
/// The most slots that one image takes.
pub(super) const MAX_PARTS: usize = 2;

/// An image in an [`Atlas`](super::Atlas). Once its group is freed it draws nothing, as the default does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageId(pub(in crate::draw) u32);

impl ImageId {
    /// Set if the rest of the image is in the next slot.
    pub(in crate::draw) const TWO_PARTS: u32 = 1 << 31;
    /// Set if any of its pixels is not drawn.
    pub(in crate::draw) const HAS_HOLES: u32 = 1 << 30;
    /// The bits of the slot and the generation together, and of the slot alone. `scene.wgsl` has the same.
    const REGION_BITS: u32 = Self::HAS_HOLES - 1;
    const SLOT_BITS: u32 = Self::ONE_GENERATION - 1;
    const ONE_GENERATION: u32 = MAX_SLOTS.next_power_of_two() as u32;

    /// Whether all of its pixels are drawn.
    #[cfg(feature = "games")]
    pub(crate) fn is_solid(self) -> bool {
        self.0 & Self::HAS_HOLES == 0
    }

    /// The id of each region that holds some of the image.
    pub(in crate::draw) fn parts(self) -> RangeInclusive<u32> {
        let first = self.0 & !Self::TWO_PARTS;
        first..=first + u32::from(self.0 != first)
    }
}

/// Where an image lies. `scene.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Region {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    pub page: u16,
    /// The index that is not drawn, or [`Self::NO_KEY`].
    pub key: u16,
    /// The slot and the generation of the one id that may draw it.
    pub id: u32,
}

impl Region {
    /// No index equals this.
    pub const NO_KEY: u16 = 256;

    pub fn size(&self) -> IVec2 {
        ivec2(self.width.into(), self.height.into())
    }
}

pub(super) struct Regions {
    pub slots: Vec<Region>,
    /// The next ids of the vacant slots, for images of one part and of two. A pair of slots stays a pair,
    /// so both are always in the same generation.
    vacant: [Vec<u32>; MAX_PARTS],
}

impl Default for Regions {
    fn default() -> Self {
        // Slot 0 stays empty: it is the default id, which draws nothing.
        Self { slots: vec![Region::default()], vacant: Default::default() }
    }
}

impl Regions {
    pub fn has_room(&self, parts: usize) -> bool {
        !self.vacant[parts - 1].is_empty() || self.slots.len() + parts - 1 <= MAX_SLOTS
    }

    /// Puts an image's parts in consecutive slots. There must be room.
    pub fn insert(&mut self, parts: &[Region]) -> ImageId {
        let first = self.vacant[parts.len() - 1].pop().unwrap_or_else(|| {
            let slot = self.slots.len();
            self.slots.resize(slot + parts.len(), Region::default());
            slot as u32
        });
        for (id, part) in (first..).zip(parts) {
            self.slots[slot_of(id)] = Region { id, ..*part };
        }
        let two_parts = if parts.len() > 1 { ImageId::TWO_PARTS } else { 0 };
        let has_holes = if parts[0].key == Region::NO_KEY { 0 } else { ImageId::HAS_HOLES };
        ImageId(first | two_parts | has_holes)
    }

    pub fn remove(&mut self, image: ImageId) {
        for part in image.parts() {
            self.slots[slot_of(part)] = Region::default();
        }
        let next = (image.0 & ImageId::REGION_BITS) + ImageId::ONE_GENERATION;
        if next <= ImageId::REGION_BITS {
            self.vacant[image.parts().count() - 1].push(next);
        }
    }

    /// An image that has been freed has an empty region.
    #[inline]
    pub fn get(&self, id: u32) -> Region {
        let region = self.slots.get(slot_of(id)).filter(|region| region.id == id & ImageId::REGION_BITS);
        region.copied().unwrap_or_default()
    }
}

#[inline]
fn slot_of(id: u32) -> usize {
    (id & ImageId::SLOT_BITS) as usize
}
