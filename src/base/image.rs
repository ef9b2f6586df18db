//! Pictures in memory: indexed ones, and finished frames in true colour.

use glam::{UVec2, uvec2};

use super::palette::Rgb;

/// Which pixels of an image are not drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transparency {
    /// Every pixel is drawn.
    #[default]
    Opaque,
    /// Pixels of this index are not drawn.
    Key(u8),
    /// One flag a pixel, true where it is drawn, which leaves all 256 colours usable.
    Mask(Vec<bool>),
}

/// A bitmap of palette indices, top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IndexedImage {
    size: UVec2,
    indices: Vec<u8>,
    transparency: Transparency,
}

impl IndexedImage {
    /// Wraps `indices`, which run row by row.
    ///
    /// # Panics
    /// If the indices or the mask do not have one entry a pixel.
    pub fn new(size: UVec2, indices: Vec<u8>, transparency: Transparency) -> Self {
        assert_eq!(indices.len(), size.x as usize * size.y as usize, "one index a pixel");
        if let Transparency::Mask(mask) = &transparency {
            assert_eq!(mask.len(), indices.len(), "one mask flag a pixel");
        }
        Self { size, indices, transparency }
    }

    /// Asks `index_at(x, y)` for each pixel.
    pub fn from_fn(
        size: UVec2,
        transparency: Transparency,
        mut index_at: impl FnMut(u32, u32) -> u8,
    ) -> Self {
        let indices = (0..size.x * size.y).map(|at| index_at(at % size.x, at / size.x)).collect();
        Self::new(size, indices, transparency)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Every pixel's index, whether it is drawn or not.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// Which pixels are not drawn.
    pub fn transparency(&self) -> &Transparency {
        &self.transparency
    }

    /// The index at a pixel, or `None` where the image is transparent, and outside it.
    pub fn pixel(&self, x: u32, y: u32) -> Option<u8> {
        let at = place_of(uvec2(x, y), self.size)?;
        let index = self.indices[at];
        match &self.transparency {
            Transparency::Opaque => Some(index),
            Transparency::Key(key) => (index != *key).then_some(index),
            Transparency::Mask(mask) => mask[at].then_some(index),
        }
    }
}

/// A finished frame in true colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    /// Width and height in pixels.
    pub size: UVec2,
    /// Row by row from the top.
    pub pixels: Vec<Rgb>,
}

impl Screenshot {
    /// The colour of a pixel, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Rgb> {
        self.pixels.get(place_of(uvec2(x, y), self.size)?).copied()
    }
}

/// Where a pixel is among rows of this size.
fn place_of(pixel: UVec2, size: UVec2) -> Option<usize> {
    pixel.cmplt(size).all().then(|| pixel.y as usize * size.x as usize + pixel.x as usize)
}

#[test]
fn there_is_no_pixel_past_any_edge() {
    let image = IndexedImage::new(uvec2(2, 2), vec![1, 2, 3, 4], Transparency::Opaque);
    let shot = Screenshot { size: image.size(), pixels: [1, 2, 3, 4].map(Rgb::from_u32).into() };
    assert_eq!((image.pixel(0, 1), shot.pixel(0, 1)), (Some(3), Some(Rgb(0, 0, 3))));
    for (x, y) in [(2, 0), (0, 2), (u32::MAX, 1), (0, 1 << 31)] {
        assert_eq!((image.pixel(x, y), shot.pixel(x, y)), (None, None));
    }
}
