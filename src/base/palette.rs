use std::fmt;
use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};

const CONES: Mat3 = Mat3::from_cols_array(&[
    0.412_221, 0.211_903, 0.088_302, 0.536_333, 0.680_700, 0.281_719, 0.051_446, 0.107_397, 0.629_979,
]);
const OPPONENTS: Mat3 = Mat3::from_cols_array(&[
    0.210_454, 1.977_998, 0.025_904, 0.793_618, -2.428_592, 0.782_772, -0.004_072, 0.450_594, -0.808_676,
]);

/// An sRGB colour: red, green, blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// `000000`.
    pub const BLACK: Self = Self(0, 0, 0);
    /// `ffffff`.
    pub const WHITE: Self = Self(255, 255, 255);

    /// From `0xRRGGBB`. The top byte is ignored.
    pub const fn from_u32(packed: u32) -> Self {
        Self((packed >> 16) as u8, (packed >> 8) as u8, packed as u8)
    }

    /// As `0xRRGGBB`.
    pub const fn to_u32(self) -> u32 {
        (self.0 as u32) << 16 | (self.1 as u32) << 8 | self.2 as u32
    }

    /// This colour moved `amount`/255 of the way to `target`.
    pub fn towards(self, target: Self, amount: u8) -> Self {
        let amount = u32::from(amount);
        let channel = |from: u8, to: u8| {
            ((u32::from(to) * amount + u32::from(from) * (255 - amount) + 127) / 255) as u8
        };
        Self(channel(self.0, target.0), channel(self.1, target.1), channel(self.2, target.2))
    }

    /// As seen through a glass of another colour.
    pub(crate) fn tinted(self, tint: Self) -> Self {
        let channel = |own: u8, tint: u8| ((u32::from(own) * u32::from(tint) + 127) / 255) as u8;
        Self(channel(self.0, tint.0), channel(self.1, tint.1), channel(self.2, tint.2))
    }

    /// The light that this colour encodes, 0 to 1 in each channel.
    pub(crate) fn linear(self) -> Vec3 {
        let decode =
            |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        (Vec3::new(self.0.into(), self.1.into(), self.2.into()) / 255.0).map(decode)
    }

    /// Light outside 0 to 1 is clipped.
    pub(crate) fn from_linear(light: Vec3) -> Self {
        let encode = |value: f32| {
            if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
        };
        let [red, green, blue] = light.to_array().map(|value| (encode(value) * 255.0).round() as u8);
        Self(red, green, blue)
    }

    /// Björn Ottosson's Oklab, in which distance follows perceived difference. Lightness comes first.
    pub(crate) fn oklab(self) -> Vec3 {
        OPPONENTS * (CONES * self.linear()).map(f32::cbrt)
    }

    pub(crate) fn from_oklab(oklab: Vec3) -> Self {
        Self::from_linear(CONES.inverse() * (OPPONENTS.inverse() * oklab).map(|value| value.powi(3)))
    }

    /// As light and as vivid, but further round the colour wheel.
    pub(crate) fn turned(self, degrees: i32) -> Self {
        Self::from_oklab(Mat3::from_rotation_x((degrees as f32).to_radians()) * self.oklab())
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:06x}", self.to_u32())
    }
}

/// The 256 colours that indices stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([Rgb; 256]);

impl Palette {
    /// Takes the first 256 colours, and pads fewer with black.
    pub fn new(colors: &[Rgb]) -> Self {
        Self::from_fn(|index| colors.get(usize::from(index)).copied().unwrap_or_default())
    }

    /// Asks for the colour of each index.
    pub fn from_fn(mut color_of: impl FnMut(u8) -> Rgb) -> Self {
        Self(std::array::from_fn(|index| color_of(index as u8)))
    }

    /// All colours, by index.
    pub fn colors(&self) -> &[Rgb; 256] {
        &self.0
    }

    /// Every colour moved `amount`/255 of the way to `target`: a flash or a fade.
    pub fn towards(&self, target: Rgb, amount: u8) -> Self {
        Self(self.0.map(|color| color.towards(target, amount)))
    }

    pub(crate) fn tinted(&self, tint: Rgb) -> Self {
        Self(self.0.map(|color| color.tinted(tint)))
    }

    /// This palette in an artist's colours. A full set is taken index for index; from fewer, each
    /// index gets the one that looks nearest to its present colour.
    pub fn restyled(&self, colors: &[Rgb]) -> Self {
        if colors.len() >= 256 { Self::new(colors) } else { self.fitted(colors) }
    }

    /// Each index gets the one of `colors` that looks nearest to its present colour.
    pub(crate) fn fitted(&self, colors: &[Rgb]) -> Self {
        let matcher = Matcher::new(colors.iter().map(|&color| (color, color)));
        Self(self.0.map(|own| matcher.nearest(own).unwrap_or(own)))
    }

    /// Moves the colours of a range of indices up by `steps`, going round: palette cycling.
    pub fn rotate(&mut self, range: std::ops::RangeInclusive<u8>, steps: u32) {
        let colors =
            self.0.get_mut(usize::from(*range.start())..=usize::from(*range.end())).unwrap_or_default();
        colors.rotate_right(steps as usize % colors.len().max(1));
    }
}

/// Finds which of some colours looks nearest to another.
pub struct Matcher<T>(Vec<(Vec3, T)>);

impl<T: Copy> Matcher<T> {
    pub fn new(choices: impl IntoIterator<Item = (Rgb, T)>) -> Self {
        Self(choices.into_iter().map(|(color, choice)| (color.oklab(), choice)).collect())
    }

    pub fn nearest(&self, color: Rgb) -> Option<T> {
        let wanted = color.oklab();
        let error = |choice: &(Vec3, T)| choice.0.distance_squared(wanted);
        self.0.iter().min_by(|a, b| error(a).total_cmp(&error(b))).map(|choice| choice.1)
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self([Rgb::BLACK; 256])
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    fn index(&self, index: u8) -> &Rgb {
        &self.0[usize::from(index)]
    }
}

impl IndexMut<u8> for Palette {
    fn index_mut(&mut self, index: u8) -> &mut Rgb {
        &mut self.0[usize::from(index)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_set_of_colours_is_taken_index_for_index() {
        let colors: Vec<_> = (0..=255).map(|index| Rgb(255 - index, 7, index)).collect();
        assert_eq!(Palette::default().restyled(&colors).colors()[..], colors);
    }

    #[test]
    fn fewer_colours_are_fitted_by_their_look() {
        let own = Palette::new(&[Rgb(10, 10, 10), Rgb(200, 30, 20), Rgb(240, 240, 230), Rgb(20, 40, 190)]);
        let (red, blue) = (Rgb(255, 0, 0), Rgb(0, 0, 255));
        let fitted = own.restyled(&[Rgb::WHITE, blue, red, Rgb::BLACK]);
        assert_eq!(fitted.colors()[..4], [Rgb::BLACK, red, Rgb::WHITE, blue]);
    }
}
