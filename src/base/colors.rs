//! The indices of the sixteen named colours in [`Palette::standard`].
//!
//! ```
//! use palcade::{Palette, Rgb, colors};
//!
//! assert_eq!(Palette::standard()[colors::WHITE], Rgb::WHITE);
//! ```

use super::palette::{Palette, Rgb};

/// Declares each index, and the table of their colours.
macro_rules! named_colors {
    ($($index:literal $name:ident $packed:literal,)+) => {
        $(
            #[doc = concat!("`", stringify!($packed), "`.")]
            pub const $name: u8 = $index;
        )+
        const NAMED: &[Rgb] = &[$(Rgb::from_u32($packed)),+];
    };
}

named_colors! {
    0 BLACK 0x000000,
    1 WHITE 0xffffff,
    2 RED 0xe23b45,
    3 ORANGE 0xf58a2e,
    4 YELLOW 0xfcdc4d,
    5 LIME 0x9ade4b,
    6 GREEN 0x2c9a55,
    7 CYAN 0x56d8e4,
    8 BLUE 0x3579e0,
    9 NAVY 0x1c2552,
    10 PURPLE 0x7c43b0,
    11 PINK 0xf47fb4,
    12 BROWN 0x8a5236,
    13 TAN 0xebbf94,
    14 GRAY 0x9aa3b5,
    15 DARK_GRAY 0x494e63,
}

const CUBE_SIDE: u8 = 6;
const CUBE_STEP: u8 = 51;
const GREYS: u8 = 24;

impl Palette {
    /// The palette of a game that has chosen none.
    ///
    /// | Indices | Colours |
    /// |---|---|
    /// | 0 to 15 | Those that [`colors`](crate::colors) names |
    /// | 16 to 231 | A cube: `16 + 36 * red + 6 * green + blue`, each from 0 to 5 |
    /// | 232 to 255 | Greys, from dark to light |
    pub fn standard() -> Self {
        let level = |place: u8| place % CUBE_SIDE * CUBE_STEP;
        let cube = (0..CUBE_SIDE.pow(3))
            .map(|place| Rgb(level(place / CUBE_SIDE.pow(2)), level(place / CUBE_SIDE), level(place)));
        let greys = (1..=GREYS).map(|step| 10 * step + 3).map(|grey| Rgb(grey, grey, grey));
        Self::new(&Vec::from_iter(NAMED.iter().copied().chain(cube).chain(greys)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_palette_is_laid_out_as_its_table_says() {
        let palette = Palette::standard();
        assert_eq!(palette.color_count(), 256);
        assert_eq!(palette[BLACK], Rgb::BLACK);
        assert_eq!(palette[DARK_GRAY], Rgb::from_u32(0x494e63));
        assert_eq!(palette[16 + 36 * 5 + 6 * 2 + 1], Rgb(255, 102, 51));
        assert_eq!(palette[232], Rgb(13, 13, 13));
        assert_eq!(palette[255], Rgb(243, 243, 243));
    }
}
