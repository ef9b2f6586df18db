//! What some instances need of the batch that draws them.

use super::atlas::ImageId;
use super::style::Style;

/// How a batch meets what is already drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blending {
    Opaque,
    /// Each instance covers or adds, as far as its opacity goes.
    Alpha,
    /// Every instance multiplies.
    Multiply,
}

/// It is kept as whole words, so that a loop which joins a crowd's can be vectorised.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    /// The bits that any of their styles has, and those that all have.
    in_any_style: u32,
    in_every_style: u32,
    /// The bits that the id of any of their images has.
    in_any_image: u32,
}

impl Needs {
    /// Those of no instances.
    pub const NONE: Self = Self { in_any_style: 0, in_every_style: u32::MAX, in_any_image: 0 };

    #[inline]
    pub fn of_image(style: Style, image: ImageId) -> Self {
        let style = bytemuck::cast(style);
        Self { in_any_style: style, in_every_style: style, in_any_image: image.0 }
    }

    /// For what covers all of its box.
    pub fn solid(style: Style) -> Self {
        Self::of_image(style, ImageId(0))
    }

    /// For what may leave some of its box as it was.
    #[inline]
    pub fn with_holes(style: Style) -> Self {
        Self::of_image(style, ImageId(ImageId::HAS_HOLES))
    }

    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            in_any_style: self.in_any_style | other.in_any_style,
            in_every_style: self.in_every_style & other.in_every_style,
            in_any_image: self.in_any_image | other.in_any_image,
        }
    }

    /// Whether any style has any of these flags.
    #[inline]
    pub fn has(self, flags: u8) -> bool {
        bytemuck::cast::<_, Style>(self.in_any_style).has(flags)
    }

    #[inline]
    pub fn has_holes(self) -> bool {
        self.in_any_image & ImageId::HAS_HOLES != 0
    }

    /// An image with two parts needs two instances, and what multiplies needs runs of its own.
    #[inline]
    pub fn must_go_one_by_one(self) -> bool {
        self.in_any_image & ImageId::TWO_PARTS != 0 || self.has(Style::MULTIPLY)
    }

    pub fn blending(self) -> Blending {
        let are_all_opaque = bytemuck::cast::<_, Style>(self.in_every_style).opacity == u8::MAX;
        if self.has(Style::MULTIPLY) {
            Blending::Multiply
        } else if self.has(Style::ADD) || !are_all_opaque {
            Blending::Alpha
        } else {
            Blending::Opaque
        }
    }
}
