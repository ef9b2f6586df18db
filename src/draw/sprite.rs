use bytemuck::{Pod, Zeroable};
use glam::{BVec2, Vec2, Vec4};

use super::ImageId;

/// One of a frame's palettes. The default is the one that the frame began with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PaletteRow(pub(super) u8);

/// How a colour meets what is already drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the opacity goes.
    #[default]
    Over,
    /// Adds light to it.
    Add,
}

/// An image to draw.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite {
    image: ImageId,
    position: Vec2,
    row: PaletteRow,
    opacity: u8,
    flags: u8,
}

impl Sprite {
    /// `position` is the top left corner, in game pixels from that of the view.
    #[inline]
    pub fn new(image: ImageId, position: Vec2) -> Self {
        Self { image, position, row: PaletteRow::default(), opacity: u8::MAX, flags: 0 }
    }

    /// Mirrors the image within its own box, left to right (x) and top to bottom (y).
    #[inline]
    pub fn flip(self, axes: BVec2) -> Self {
        Self { flags: self.flags & !(Quad::FLIP_X | Quad::FLIP_Y) | axes.bitmask() as u8, ..self }
    }

    /// Looks colours up in another palette.
    #[inline]
    pub fn palette(self, row: PaletteRow) -> Self {
        Self { row, ..self }
    }

    /// From 0, invisible, to 255.
    #[inline]
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Sets how it meets what is behind it.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        Self { flags: self.flags & !Quad::ADD | if blend == Blend::Add { Quad::ADD } else { 0 }, ..self }
    }

    /// It may be a [pair](Quad::is_pair).
    #[inline]
    pub(super) fn to_quad(self, zoom: u32) -> Quad {
        Quad {
            position: snap(self.position, zoom),
            source: self.image.0,
            row: self.row.0,
            opacity: self.opacity,
            flags: self.flags,
            detail: zoom as u8,
        }
    }
}

/// A box of one colour to draw.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fill {
    position: Vec2,
    size: Vec2,
    index: u8,
    row: PaletteRow,
    opacity: u8,
}

impl Fill {
    /// In game pixels, as for a [`Sprite`].
    pub fn new(position: Vec2, size: Vec2, index: u8) -> Self {
        Self { position, size, index, row: PaletteRow::default(), opacity: u8::MAX }
    }

    /// Looks the colour up in another palette.
    pub fn palette(self, row: PaletteRow) -> Self {
        Self { row, ..self }
    }

    /// From 0, invisible, to 255.
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    pub(super) fn to_quad(self, zoom: u32) -> Quad {
        // Both corners are snapped, so that boxes which touch in the view touch in the scene.
        let (position, end) = (snap(self.position, zoom), snap(self.position + self.size, zoom));
        let [width, height] =
            [0, 1].map(|axis| (i32::from(end[axis]) - i32::from(position[axis])).max(0) as u32);
        let source = width | height << 16;
        Quad {
            position,
            source,
            row: self.row.0,
            opacity: self.opacity,
            flags: Quad::FILL,
            detail: self.index,
        }
    }
}

/// The nearest scene pixel, saturating far off screen.
#[inline]
fn snap(position: Vec2, zoom: u32) -> [i16; 2] {
    // From 65536 to twice that, a float has its whole part in bits 7 to 22. Reading it there rounds down and
    // stays in one vector register, which a cast does neither of on baseline x86-64.
    const FIRST: f32 = 65536.0;
    let biased = Vec4::new(position.x, position.y, 0.0, 0.0) * zoom as f32 + (FIRST + 32768.5);
    let biased = biased.max(Vec4::splat(FIRST)).min(Vec4::splat(2.0 * FIRST - 1.0));
    let both = (u64::from(biased.x.to_bits()) | u64::from(biased.y.to_bits()) << 32) >> 7;
    [both, both >> 32].map(|whole| (whole as u16 ^ 0x8000) as i16)
}

/// A sprite or a fill in scene pixels: the instance that `sprite.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    pub position: [i16; 2],
    /// A sprite's atlas region, or a fill's width and height.
    pub source: u32,
    pub row: u8,
    pub opacity: u8,
    pub flags: u8,
    /// A sprite's zoom, or a fill's palette index.
    pub detail: u8,
}

impl Quad {
    pub const FLIP_X: u8 = 1;
    pub const FLIP_Y: u8 = 2;
    pub const ADD: u8 = 4;
    pub const FILL: u8 = 8;

    #[inline]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Whether a sprite's quad stands for two, because the next region holds the rest of its image.
    #[inline]
    pub(super) fn is_pair(&self) -> bool {
        self.source & ImageId::TWO_PARTS != 0
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let first = self.source & !ImageId::TWO_PARTS;
        (first..=first + u32::from(self.is_pair())).map(|source| Self { source, ..*self })
    }

    #[inline]
    pub fn blends(&self) -> bool {
        (self.opacity != u8::MAX) | self.has(Self::ADD)
    }
}

#[test]
fn a_position_goes_to_the_nearest_pixel_and_no_further_than_the_ends() {
    let cases = [(0.24, 0), (0.25, 1), (-0.25, 0), (-0.26, -1), (16_383.5, i16::MAX), (1e9, i16::MAX)];
    for (position, pixel) in cases.into_iter().chain([(f32::NEG_INFINITY, i16::MIN)]) {
        assert_eq!(snap(Vec2::new(position, 3.0), 2), [pixel, 6], "{position}");
        assert_eq!(snap(Vec2::new(-3.0, position), 2), [-6, pixel], "{position}");
    }
}
