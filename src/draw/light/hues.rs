//! Turns the hues of lights as a player's palette has turned those of the game's.

use glam::{Mat3, Vec3};

use crate::base::Palette;

/// How much each channel counts for in a colour's brightness.
const LUMA: Vec3 = Vec3::new(0.3, 0.59, 0.11);

/// The linear map that best takes one palette's colours to another's.
#[derive(Clone, Copy)]
pub struct HueMap(Mat3);

impl HueMap {
    /// By least squares.
    pub fn between(painted: &Palette, shown: &Palette) -> Self {
        /// Keeps it unchanged along any direction in which the painted colours do not vary.
        const INERTIA: Mat3 = Mat3::from_diagonal(Vec3::splat(0.01));

        let mut variance = INERTIA;
        let mut covariance = INERTIA;
        for (from, to) in about_mean(painted).zip(about_mean(shown)) {
            variance += Mat3::from_cols(from * from.x, from * from.y, from * from.z);
            covariance += Mat3::from_cols(to * from.x, to * from.y, to * from.z);
        }
        Self(covariance * variance.inverse())
    }

    /// The result is as bright as `color`, so white stays white. Channels are from 0 to 1.
    pub fn apply(self, color: Vec3) -> Vec3 {
        let brightness = color.dot(LUMA);
        let turned = self.0 * (color - brightness);
        (turned - turned.dot(LUMA) + brightness).max(Vec3::ZERO)
    }
}

fn about_mean(palette: &Palette) -> impl Iterator<Item = Vec3> {
    let colors = palette.colors().iter().map(|color| color.channels());
    let mean = colors.clone().sum::<Vec3>() / 256.0;
    colors.map(move |color| color - mean)
}

#[test]
fn an_orange_light_turns_blue_with_its_flames_and_white_in_a_grey_palette() {
    use crate::base::{Rgb, mix};

    let painted = Palette::from_fn(|index| Rgb::from_u32(mix(index.into())));
    let orange = Vec3::new(1.0, 0.6, 0.2);
    let shown_in = |recolor: fn(Rgb) -> Rgb, light| {
        HueMap::between(&painted, &Palette::from_fn(|index| recolor(painted[index]))).apply(light)
    };
    let swap_channels = |Rgb(red, green, blue)| Rgb(blue, green, red);
    assert!(shown_in(|color| color, orange).abs_diff_eq(orange, 0.001));
    assert!(shown_in(swap_channels, orange).abs_diff_eq(Vec3::new(0.2, 0.6, 1.0) + 0.152, 0.01));
    assert!(shown_in(swap_channels, Vec3::ONE).abs_diff_eq(Vec3::ONE, 0.001));
    assert!(
        shown_in(|Rgb(_, green, _)| Rgb(green, green, green), orange).abs_diff_eq(Vec3::splat(0.676), 0.01)
    );
}
