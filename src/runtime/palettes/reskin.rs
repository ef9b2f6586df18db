//! Tells a recoloured copy of a game's palette from one that has nothing to do with it.

use glam::Vec3;

use crate::base::color_fit::distinct;
use crate::base::{Palette, Rgb};

/// Copies of real games' palettes that were inverted, hue-turned or posterised keep over 0.8 of their
/// neighbours. Another game's palette, or another level's of Claw, keeps under 0.7.
const LEAST_SHARE_KEPT: f32 = 0.73;
/// Two neighbours are kept if their lumas differ by no more than this many times their old distance,
/// and a little more. Distances are from 0 to 1.
const MAX_STRETCH: f32 = 2.0;
const SLACK: f32 = 0.03;
/// Any two colours of a palette that is nearly flat are neighbours, so that proves nothing.
const LEAST_SHARE_OF_CONTRAST: f32 = 0.25;

/// Whether pictures that were painted in `own` keep their shading in `colors`, index for index. They do if
/// each shade is still about as light as the one that was most like it.
pub fn is_reskin(own: &Palette, colors: &[Rgb]) -> bool {
    let new = Palette::new(colors);
    let painted = own.unpadded();
    // Tools pad a small palette with black.
    let is_padded = 4 * new.unpadded().len() < 3 * painted.len();
    // A screen that has faded to black has no shading to keep.
    if colors.len() < 256 || is_padded || painted.is_empty() {
        return false;
    }

    let shades = Vec::from_iter(distinct(painted).map(|(index, color)| Shade {
        color: color.channels(),
        luma: f32::from(color.luma()) / 255.0,
        new_luma: f32::from(colors[index].luma()) / 255.0,
    }));
    let kept = shades.iter().filter(|shade| shade.keeps_neighbour(&shades)).count();
    let contrast = spread(shades.iter().map(|shade| shade.luma));
    let new_contrast = spread(shades.iter().map(|shade| shade.new_luma));
    kept as f32 >= LEAST_SHARE_KEPT * shades.len() as f32
        && new_contrast >= LEAST_SHARE_OF_CONTRAST * contrast
}

#[derive(PartialEq)]
struct Shade {
    color: Vec3,
    luma: f32,
    new_luma: f32,
}

impl Shade {
    fn keeps_neighbour(&self, all: &[Self]) -> bool {
        let distance = |other: &Self| other.color.distance(self.color) / Vec3::ONE.length();
        let others = all.iter().filter(|&other| other != self);
        let neighbour = others.min_by(|first, second| distance(first).total_cmp(&distance(second)));
        neighbour.is_none_or(|other| {
            (other.new_luma - self.new_luma).abs() <= MAX_STRETCH * distance(other) + SLACK
        })
    }
}

/// How far the values lie from their mean, added up.
fn spread(values: impl ExactSizeIterator<Item = f32> + Clone) -> f32 {
    let mean = values.clone().sum::<f32>() / values.len() as f32;
    values.map(|value| (value - mean).abs()).sum()
}
