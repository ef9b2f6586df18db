//! How the indices of a sprite, a fill or a tile map become colours.

use bytemuck::{Pod, Zeroable};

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
    /// Adds light to it. A frame's lighting does not shade this.
    Add,
    /// Darkens it, as coloured glass does. A frame's lighting does not shade this.
    Multiply,
}

/// The last four bytes of an instance. `scene.wgsl` has the same flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Style {
    /// The palette row.
    pub row: u8,
    pub opacity: u8,
    pub flags: u8,
    /// The colour of a fill or a silhouette.
    pub index: u8,
}

impl Style {
    pub const FLIP_X: u8 = 1;
    pub const FLIP_Y: u8 = 2;
    pub const ADD: u8 = 4;
    /// There is no image: every pixel has the style's index.
    pub const FILL: u8 = 8;
    pub const MULTIPLY: u8 = 16;
    pub const DITHER: u8 = 32;
    pub const SILHOUETTE: u8 = 64;
    /// A fill is the circle inside its box.
    pub const ROUND: u8 = 128;

    /// `scene.wgsl` has the same.
    pub const MOSTLY_OPAQUE: u8 = 192;
    pub const PLAIN: Self = Self { row: 0, opacity: u8::MAX, flags: 0, index: 0 };

    /// Whether it has any of these flags.
    #[inline]
    pub fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Whether the frame's lighting shades it, where that is on.
    #[inline]
    pub fn takes_light(self) -> bool {
        !self.has(Self::ADD | Self::MULTIPLY) && self.row != PaletteRow::UI.0
    }

    /// Whether it hides enough of what is behind it for a fitting's pattern to move with it.
    #[inline]
    pub fn carries_pattern(self) -> bool {
        !self.has(Self::ADD | Self::MULTIPLY) && self.opacity >= Self::MOSTLY_OPAQUE
    }

    #[inline]
    pub(super) fn with_flags(self, flags: u8) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    #[inline]
    pub(super) fn with_flip(self, axes: glam::BVec2) -> Self {
        // The bits of the mask are those of the two flags.
        Self { flags: self.flags & !(Self::FLIP_X | Self::FLIP_Y) | axes.bitmask() as u8, ..self }
    }

    #[inline]
    pub(super) fn with_blend(self, blend: Blend) -> Self {
        let flag = match blend {
            Blend::Over => 0,
            Blend::Add => Self::ADD,
            Blend::Multiply => Self::MULTIPLY,
        };
        Self { flags: self.flags & !(Self::ADD | Self::MULTIPLY) | flag, ..self }
    }
}

/// The builder methods that all types with a `style` field share.
macro_rules! style_methods {
    () => {
        /// Looks colours up in another palette.
        #[inline]
        pub fn palette(mut self, row: $crate::draw::style::PaletteRow) -> Self {
            self.style.row = row.0;
            self
        }

        /// From 0, invisible, to 255.
        #[inline]
        pub fn opacity(mut self, opacity: u8) -> Self {
            self.style.opacity = opacity;
            self
        }

        /// Sets how it meets what is behind it.
        #[inline]
        pub fn blend(mut self, blend: $crate::draw::style::Blend) -> Self {
            self.style = self.style.with_blend(blend);
            self
        }

        /// Makes the opacity the share of game pixels that are drawn, in an ordered pattern, so that no
        /// colour is mixed. The pattern scrolls with the camera.
        #[inline]
        pub fn dithered(mut self) -> Self {
            self.style = self.style.with_flags($crate::draw::style::Style::DITHER);
            self
        }
    };
}
pub(super) use style_methods;
