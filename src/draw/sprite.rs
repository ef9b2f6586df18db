//! Sprites and fills, and the 12-byte instance that each is packed into.

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, Vec2, Vec4};

use super::atlas::ImageId;

/// One of a frame's palettes. The default is the one that the frame began with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PaletteRow(pub(crate) u8);

impl PaletteRow {
    /// The row after the last that a game can add. It holds the colours of text and menus, so that no
    /// game's palette can make them unreadable.
    pub(crate) const UI: Self = Self(u8::MAX);
}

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
        // The bits of the mask are those of the two flags.
        let other_flags = self.flags & !(Quad::FLIP_X | Quad::FLIP_Y);
        Self { flags: other_flags | axes.bitmask() as u8, ..self }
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
        let flags = match blend {
            Blend::Over => self.flags & !Quad::ADD,
            Blend::Add => self.flags | Quad::ADD,
        };
        Self { flags, ..self }
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }

    /// Whether what is behind it shows through.
    #[inline]
    pub(super) fn blends(&self) -> bool {
        // A `||` would put a branch in the loop that packs a crowd.
        (self.opacity != u8::MAX) | (self.flags & Quad::ADD != 0)
    }

    #[inline]
    pub(super) fn has_two_parts(&self) -> bool {
        self.image.0 & ImageId::TWO_PARTS != 0
    }

    /// If the image has two parts, the quad is still to be [split](Quad::split).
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

    /// Whether what is behind it shows through.
    pub(super) fn blends(&self) -> bool {
        self.opacity != u8::MAX
    }

    pub(super) fn to_quad(self, zoom: u32) -> Quad {
        // Both corners are snapped, so that boxes which touch in the view touch in the scene.
        let [left, top] = snap(self.position, zoom);
        let [right, bottom] = snap(self.position + self.size, zoom);
        let width = (i32::from(right) - i32::from(left)).max(0) as u32;
        let height = (i32::from(bottom) - i32::from(top)).max(0) as u32;
        Quad {
            position: [left, top],
            source: width | height << 16,
            row: self.row.0,
            opacity: self.opacity,
            flags: Quad::FILL,
            detail: self.index,
        }
    }
}

/// The scene pixel nearest to a position in the view. Far off screen, it stops at the ends of an `i16`.
#[inline]
pub(super) fn snap(position: Vec2, zoom: u32) -> [i16; 2] {
    // From 65536 to twice that, a float has its whole part in bits 7 to 22. Reading it there rounds down and
    // stays in one vector register, which a cast does neither of on baseline x86-64.
    const RANGE_START: f32 = 65536.0;
    const FRACTION_BITS: u32 = 7;
    // Adding this puts every `i16` in that range, and flipping the same bit takes it away again.
    const SIGN_BIT: u16 = 0x8000;
    const BIAS: f32 = RANGE_START + SIGN_BIT as f32 + 0.5;

    let biased = Vec4::new(position.x, position.y, 0.0, 0.0) * zoom as f32 + BIAS;
    let clamped = biased.max(Vec4::splat(RANGE_START)).min(Vec4::splat(2.0 * RANGE_START - 1.0));
    let both = (u64::from(clamped.x.to_bits()) | u64::from(clamped.y.to_bits()) << 32) >> FRACTION_BITS;
    [both, both >> 32].map(|whole| (whole as u16 ^ SIGN_BIT) as i16)
}

/// A sprite or a fill: the instance that `sprite.wgsl` reads. Only renderers read it back.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The top left corner, in scene pixels.
    pub position: [i16; 2],
    /// A sprite's atlas region, or a fill's width in the low half and its height in the high one.
    pub source: u32,
    /// The palette row.
    pub row: u8,
    pub opacity: u8,
    pub flags: u8,
    /// A sprite's zoom, or a fill's palette index.
    pub detail: u8,
}

const _: () = assert!(size_of::<Quad>() == 12);

impl Quad {
    pub const FLIP_X: u8 = 1;
    pub const FLIP_Y: u8 = 2;
    pub const ADD: u8 = 4;
    pub const FILL: u8 = 8;

    /// A quad for each part of a sprite's image. A second part is in the next region.
    pub(super) fn split(self) -> impl Iterator<Item = Self> {
        let first = self.source & !ImageId::TWO_PARTS;
        let last = if self.source == first { first } else { first + 1 };
        (first..=last).map(move |source| Self { source, ..self })
    }
}

#[test]
fn a_position_goes_to_the_nearest_pixel_and_no_further_than_the_ends() {
    for (position, pixel) in [
        (0.24, 0),
        (0.25, 1),
        (-0.25, 0),
        (-0.26, -1),
        (16_383.5, i16::MAX),
        (1e9, i16::MAX),
        (f32::NEG_INFINITY, i16::MIN),
    ] {
        assert_eq!(snap(Vec2::new(position, 3.0), 2), [pixel, 6], "{position}");
        assert_eq!(snap(Vec2::new(-3.0, position), 2), [-6, pixel], "{position}");
    }
}
