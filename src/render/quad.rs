//! Reads a quad's packed fields on the CPU, as `sprite.wgsl` does on the GPU.

use glam::{BVec2, IVec2, ivec2};

use crate::draw::{Atlas, PAGE_SIDE, Quad, Region};

/// Where a quad's pixels come from.
#[derive(Clone, Copy)]
pub enum QuadSource {
    Fill { index: u8 },
    Image(QuadImage),
}

#[derive(Clone, Copy)]
pub struct QuadImage {
    pub region: Region,
    /// Scene pixels along one texel.
    pub zoom: usize,
    pub flip: BVec2,
}

impl Quad {
    #[inline]
    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// In scene pixels.
    #[inline]
    pub(super) fn corner(&self) -> IVec2 {
        ivec2(self.position[0].into(), self.position[1].into())
    }

    /// In scene pixels.
    #[inline]
    pub(super) fn size(&self, atlas: &Atlas) -> IVec2 {
        match self.source(atlas) {
            QuadSource::Fill { .. } => ivec2((self.source & 0xFFFF) as i32, (self.source >> 16) as i32),
            QuadSource::Image(QuadImage { region, zoom, .. }) => {
                ivec2(region.width.into(), region.height.into()) * zoom as i32
            }
        }
    }

    /// An image that the atlas lacks has an empty region.
    #[inline]
    pub(super) fn source(&self, atlas: &Atlas) -> QuadSource {
        if self.has(Self::FILL) {
            return QuadSource::Fill { index: self.detail };
        }
        QuadSource::Image(QuadImage {
            region: atlas.regions().get(self.source as usize).copied().unwrap_or_default(),
            zoom: self.detail.into(),
            flip: BVec2::new(self.has(Self::FLIP_X), self.has(Self::FLIP_Y)),
        })
    }
}

impl QuadImage {
    /// The index that is not drawn.
    #[inline]
    pub fn key(&self) -> Option<u8> {
        self.region.key.try_into().ok()
    }

    /// The texels of its page, which has none if it was freed.
    #[inline]
    pub fn page<'a>(&self, atlas: &'a Atlas) -> &'a [u8] {
        match &atlas.pages()[usize::from(self.region.page)] {
            Some(page) => &page.texels,
            None => &[],
        }
    }

    /// Where in its page the row starts that is drawn `y` texels from the top.
    #[inline]
    pub fn row_start(&self, y: usize) -> usize {
        let y = if self.flip.y { usize::from(self.region.height) - 1 - y } else { y };
        (usize::from(self.region.y) + y) * PAGE_SIDE as usize + usize::from(self.region.x)
    }
}
