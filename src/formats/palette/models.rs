//! The colour models of swatch files, each turned into sRGB. Channels run from 0 to 1 unless it says otherwise.

use glam::{Mat3, Vec3, vec3};
use palette::convert::FromColorUnclamped;
use palette::white_point::D50;
use palette::{Hsv, Lab, LinSrgb, Srgb, Xyz};

use crate::base::Rgb;

/// From XYZ under the D50 white of colour profiles, with Bradford's adaptation to sRGB's own white.
const XYZ_TO_LINEAR: Mat3 = Mat3::from_cols(
    vec3(3.133_856, -0.978_768, 0.071_945),
    vec3(-1.616_867, 1.916_141, -0.228_991),
    vec3(-0.490_615, 0.033_454, 1.405_243),
);

/// A channel outside the range is clipped.
pub fn rgb(channels: Vec3) -> Rgb {
    let [red, green, blue] = (channels * 255.0).round().to_array().map(|channel| channel as u8);
    Rgb(red, green, blue)
}

/// In units of light.
pub fn linear_rgb(light: Vec3) -> Rgb {
    let light = light.max(Vec3::ZERO).min(Vec3::ONE);
    rgb(Vec3::from_array(Srgb::<f32>::from_linear(LinSrgb::from(light.to_array())).into()))
}

pub fn grey(lightness: f32) -> Rgb {
    rgb(Vec3::splat(lightness))
}

pub fn hsb([turns, saturation, brightness]: [f32; 3]) -> Rgb {
    let color = Srgb::from_color_unclamped(Hsv::new(360.0 * turns, saturation, brightness));
    rgb(Vec3::from_array(color.into()))
}

/// Amounts of ink. With no printer's profile to go by, each ink takes away only its own light.
pub fn cmyk([cyan, magenta, yellow, black]: [f32; 4]) -> Rgb {
    rgb((1.0 - vec3(cyan, magenta, yellow)) * (1.0 - black))
}

/// Lightness runs to 100, and the other two from -128 to 127.
pub fn lab([lightness, a, b]: [f32; 3]) -> Rgb {
    xyz(Xyz::<D50, f32>::from_color_unclamped(Lab::new(lightness, a, b)).into())
}

pub fn xyz(channels: [f32; 3]) -> Rgb {
    linear_rgb(XYZ_TO_LINEAR * Vec3::from_array(channels))
}
