//! What shows through an artwork's transparent pixels.

use glam::{IVec2, ivec2};

use crate::base::{Rect, Rgb};
use crate::draw::DrawList;

/// A square of the chequer is at least this many of the window's pixels.
const LEAST_SQUARE_PX: u32 = 16;
/// Smaller ones would look like a part of the art.
const LEAST_SQUARE_GAME_PX: u32 = 4;
/// Both dark outlines and highlights stand out against them.
const CHEQUER: [Rgb; 2] = [Rgb::from_u32(0x5C_5E6A), Rgb::from_u32(0x72_7480)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backdrop {
    Chequer,
    /// With its name.
    Plain(&'static str, Rgb),
}

impl Backdrop {
    /// An artwork opens on the first. `own` is the colour that its file asks for.
    pub fn choices(own: Option<Rgb>) -> Vec<Self> {
        let usual = [
            Self::Chequer,
            Self::Plain("Black", Rgb::BLACK),
            Self::Plain("Grey", Rgb(128, 128, 128)),
            Self::Plain("White", Rgb::WHITE),
            Self::Plain("Magenta", Rgb(255, 0, 255)),
        ];
        own.map(|color| Self::Plain("The file's", color)).into_iter().chain(usual).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Chequer => "Chequer",
            Self::Plain(name, _) => name,
        }
    }

    /// `area` is in game pixels from the artwork's corner, and within it.
    pub fn draw(self, area: Rect, out: &mut DrawList) {
        let side = LEAST_SQUARE_PX.div_ceil(out.layout().zoom()).max(LEAST_SQUARE_GAME_PX).next_power_of_two()
            as i32;
        // In a small palette the two greys may become colours that clash, so one is left out.
        let is_fitted = out.is_fitted();
        let mut fill =
            |part: Rect, color| out.fill_rgb(part.min().as_vec2(), part.size().as_vec2(), color, u8::MAX);
        if let Self::Plain(_, color) = self {
            return fill(area, color);
        }
        fill(area, CHEQUER[0]);
        if is_fitted {
            return;
        }
        for y in area.top / side..=area.bottom / side {
            for x in (area.left / side..=area.right / side).filter(|x| (x + y) % 2 == 0) {
                fill(Rect::with_size(ivec2(x, y) * side, IVec2::splat(side)).intersection(area), CHEQUER[1]);
            }
        }
    }
}
