//! Adds up what is drawn in each part of a map, since a heap of large tiles could stall every frame.

use glam::IVec2;

use crate::base::Rect;
use crate::formats::{Result, check_limit};

pub struct Overdraw {
    /// The pixels drawn over each square of the map, row by row.
    blocks: Vec<u32>,
    /// In squares.
    size: IVec2,
    /// Over the busiest square.
    most: u32,
    /// By pictures that repeat.
    everywhere: u32,
}

impl Overdraw {
    const BLOCK_SIDE: i32 = 1024;
    const MAX_PIXELS: u64 = 512 << 20;
    /// A sprite costs about as much as this many pixels.
    const LEAST_PIXELS: u32 = 256;

    pub fn new(size_px: IVec2) -> Self {
        let size = size_px / Self::BLOCK_SIDE + 1;
        Self { blocks: vec![0; size.element_product() as usize], size, most: 0, everywhere: 0 }
    }

    #[inline]
    pub fn add(&mut self, place: IVec2, bounds: Rect) {
        let block = ((place + bounds.min()) / Self::BLOCK_SIDE).clamp(IVec2::ZERO, self.size - 1);
        let pixels = &mut self.blocks[(block.y * self.size.x + block.x) as usize];
        *pixels = pixels.saturating_add(Self::cost(bounds));
        self.most = self.most.max(*pixels);
    }

    /// `period` is 0 along an axis where it does not repeat.
    #[cfg(feature = "games")]
    pub fn add_repeating(&mut self, bounds: Rect, period: IVec2) {
        let copies = period.map(|side| if side == 0 { 1 } else { (Self::BLOCK_SIDE / side).max(1) });
        let pixels = Self::cost(bounds).saturating_mul(copies.element_product() as u32);
        self.everywhere = self.everywhere.saturating_add(pixels);
    }

    fn cost(bounds: Rect) -> u32 {
        let size = (bounds.max() + 1 - bounds.min()).as_uvec2();
        size.x.saturating_mul(size.y).max(Self::LEAST_PIXELS)
    }

    pub fn check(&self) -> Result<()> {
        let pixels = u64::from(self.most) + u64::from(self.everywhere);
        check_limit("the number of pixels drawn over one square of 1024", pixels, Self::MAX_PIXELS)?;
        Ok(())
    }
}
