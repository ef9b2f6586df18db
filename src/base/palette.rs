//! Colours, palettes of 256 of them, and the search for the colour that looks nearest.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Oklab, Srgb};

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
        let [_, red, green, blue] = packed.to_be_bytes();
        Self(red, green, blue)
    }

    /// As `0xRRGGBB`.
    pub const fn to_u32(self) -> u32 {
        u32::from_be_bytes([0, self.0, self.1, self.2])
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

    /// How light it is, from 0 to 255. `luma` in `fit.wgsl` is the same.
    #[inline]
    pub(crate) fn luma(self) -> u8 {
        ((77 * u32::from(self.0) + 150 * u32::from(self.1) + 29 * u32::from(self.2) + 128) >> 8) as u8
    }

    /// Each byte as a share of 255, still encoded.
    pub(crate) fn channels(self) -> Vec3 {
        Vec3::new(self.0.into(), self.1.into(), self.2.into()) / 255.0
    }

    /// The light that this colour encodes, 0 to 1 in each channel.
    pub(crate) fn linear(self) -> Vec3 {
        let light: LinSrgb = Srgb::new(self.0, self.1, self.2).into_format::<f32>().into_linear();
        Vec3::from_array(light.into())
    }

    /// Light outside 0 to 1 is clipped.
    #[cfg(feature = "window")]
    pub(crate) fn from_linear(light: Vec3) -> Self {
        let encoded = Srgb::<f32>::from_linear(LinSrgb::from(light.to_array()));
        let Srgb { red, green, blue, .. } = encoded.into_format();
        Self(red, green, blue)
    }

    /// In Oklab, where distance follows perceived difference. Lightness comes first.
    pub(crate) fn oklab(self) -> Vec3 {
        let light = LinSrgb::from(self.linear().to_array());
        Vec3::from_array(Oklab::from_color_unclamped(light).into())
    }

    #[cfg(feature = "window")]
    pub(crate) fn from_oklab(oklab: Vec3) -> Self {
        let light = LinSrgb::from_color_unclamped(Oklab::from(oklab.to_array()));
        Self::from_linear(Vec3::from_array(light.into()))
    }

    /// As light and as vivid, but further round the colour wheel.
    #[cfg(feature = "window")]
    pub(crate) fn turned(self, degrees: i32) -> Self {
        // The hue is the angle round the axis of lightness.
        Self::from_oklab(glam::Mat3::from_rotation_x((degrees as f32).to_radians()) * self.oklab())
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:06x}", self.to_u32())
    }
}

/// The 256 colours that indices stand for.
///
/// ```
/// use palcade::{Palette, Rgb};
///
/// let palette = Palette::new(&[Rgb::BLACK, Rgb(200, 0, 0), Rgb(0, 0, 200)]);
/// let flash = palette.towards(Rgb::WHITE, 51);
/// assert_eq!(flash[1], Rgb(211, 51, 51));
/// assert_eq!(flash.color_count(), 3);
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Palette {
    colors: [Rgb; 256],
    /// How many come before the padding. It is stored because a real colour may be black, and a flash makes the
    /// padding another colour.
    count: u16,
}

impl Palette {
    /// Takes the first 256 colours, and pads fewer with black.
    pub fn new(colors: &[Rgb]) -> Self {
        let padded = Self::from_fn(|index| colors.get(usize::from(index)).copied().unwrap_or_default());
        Self { count: colors.len().min(256) as u16, ..padded }
    }

    /// Asks for the colour of each index. Any black at the end is taken for padding.
    pub fn from_fn(mut color_of: impl FnMut(u8) -> Rgb) -> Self {
        let mut palette = Self { colors: std::array::from_fn(|index| color_of(index as u8)), count: 0 };
        palette.count = palette.unpadded().len() as u16;
        palette
    }

    /// All colours, by index.
    pub fn colors(&self) -> &[Rgb; 256] {
        &self.colors
    }

    /// How many colours it has before any padding. A black that was listed or set counts.
    /// [`Self::towards`], [`Self::tinted`] and [`Self::rotate`] keep it.
    pub fn color_count(&self) -> usize {
        self.count.into()
    }

    /// The index of the colour that looks nearest. It searches them all, so ask once and keep the answer.
    ///
    /// ```
    /// use palcade::{Palette, Rgb};
    ///
    /// let palette = Palette::new(&[Rgb(40, 30, 60), Rgb(250, 240, 220)]);
    /// assert_eq!([Rgb::BLACK, Rgb::WHITE].map(|color| palette.nearest(color)), [0, 1]);
    /// ```
    pub fn nearest(&self, color: Rgb) -> u8 {
        let choices = self.colors.into_iter().zip(0..=u8::MAX).take(self.color_count());
        Matcher::new(choices).nearest(color).unwrap_or(0)
    }

    /// Every colour moved `amount`/255 of the way to `target`: a flash or a fade.
    pub fn towards(&self, target: Rgb, amount: u8) -> Self {
        Self { colors: self.colors.map(|color| color.towards(target, amount)), ..*self }
    }

    /// Every colour as seen through a glass of the colour `tint`.
    pub fn tinted(&self, tint: Rgb) -> Self {
        Self { colors: self.colors.map(|color| color.tinted(tint)), ..*self }
    }

    /// Of all its colours as numbers. Cycling leaves it as it is.
    #[cfg(feature = "window")]
    pub(crate) fn sum(&self) -> u64 {
        self.colors.iter().map(|color| u64::from(color.to_u32())).sum()
    }

    /// All but the black at its end.
    pub(crate) fn unpadded(&self) -> &[Rgb] {
        &self.colors[..self.colors.iter().rposition(|&color| color != Rgb::BLACK).map_or(0, |last| last + 1)]
    }

    /// Moves the colours of a range of indices up by `steps`, going round: palette cycling.
    pub fn rotate(&mut self, range: RangeInclusive<u8>, steps: u32) {
        let colors =
            self.colors.get_mut(usize::from(*range.start())..=usize::from(*range.end())).unwrap_or_default();
        colors.rotate_right(steps as usize % colors.len().max(1));
    }
}

/// Finds which of some colours looks nearest to another.
pub struct Matcher<T> {
    /// Each colour in Oklab, and what it stands for.
    choices: Vec<(Vec3, T)>,
}

impl<T: Copy> Matcher<T> {
    /// Takes each colour with what it stands for.
    pub fn new(choices: impl IntoIterator<Item = (Rgb, T)>) -> Self {
        Self { choices: choices.into_iter().map(|(color, choice)| (color.oklab(), choice)).collect() }
    }

    /// Of equals, the first. `None` if there is nothing to choose from.
    pub fn nearest(&self, color: Rgb) -> Option<T> {
        let wanted = color.oklab();
        let errors = self.choices.iter().map(|&(oklab, choice)| (oklab.distance_squared(wanted), choice));
        errors.min_by(|(first, _), (second, _)| first.total_cmp(second)).map(|(_, choice)| choice)
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::new(&[])
    }
}

/// Palettes are equal if every index looks the same.
impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    fn index(&self, index: u8) -> &Rgb {
        &self.colors[usize::from(index)]
    }
}

impl IndexMut<u8> for Palette {
    fn index_mut(&mut self, index: u8) -> &mut Rgb {
        self.count = self.count.max(u16::from(index) + 1);
        &mut self.colors[usize::from(index)]
    }
}
