//! Chooses which of an artist's colours stand for each colour of a game.
//!
//! The game's range of light is laid over the artist's, so a dark level keeps its detail in a palette that
//! has no black. A colour then gets the artist's nearest, and a partner that makes up the difference in
//! light when the two are mixed.

use glam::{Vec3, Vec4};

use super::palette::{Palette, Rgb};

/// A game's range of light is taken to span at least these lumas, so that a fade is not stretched back.
const LIGHTEST_BLACK: f32 = 48.0;
const DARKEST_WHITE: f32 = 192.0;
/// A colour that is made lighter gains at most this much chroma, since the hue of a near black is chance.
const MAX_CHROMA_GAIN: f32 = 1.5;
/// A difference in light counts this much more than one in colour, since it is what shows shapes.
const NEAREST_LIGHT_WEIGHT: f32 = 3.0;
/// What a mix costs for missing the wanted light, and for the contrast between its two colours, beside
/// what it costs for missing the wanted hue and chroma.
const LIGHT_WEIGHT: f32 = 25.0;
const GRAIN_WEIGHT: f32 = 0.35;

/// Searches take this many colours at a time, one in each lane of a vector.
pub const FIT_LANES: usize = 4;

/// How the lumas of some colours are spread: the darkest, the three quartiles and the lightest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightRange([f32; 5]);

impl LightRange {
    pub fn of_game(palette: &Palette) -> Self {
        let Self([darkest, low, middle, high, lightest]) = Self::of(palette.unpadded());
        Self([darkest.min(LIGHTEST_BLACK), low, middle, high, lightest.max(DARKEST_WHITE)])
    }

    fn of(colors: &[Rgb]) -> Self {
        let mut lumas = Vec::from_iter(distinct(colors).map(|(_, color)| f32::from(color.luma())));
        lumas.sort_by(f32::total_cmp);
        Self([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| value_at(&lumas, share)))
    }

    /// The luma that lies in `other` where `luma` does in this. It is half way between matching the ends and
    /// matching the quartiles. The first leaves a dark level a sparse palette's few dark colours, and the
    /// second turns night into day.
    fn map(self, luma: u8, other: Self) -> u8 {
        let ends = |Self([darkest, .., lightest])| [darkest, lightest];
        let by_ends = value_at(&ends(other), share_at(&ends(self), luma.into()));
        let by_quartiles = value_at(&other.0, share_at(&self.0, luma.into()));
        by_ends.midpoint(by_quartiles).round() as u8
    }
}

/// The value that lies a share of the way along a sorted list, from 0 to 1. It is 0 if that is empty.
fn value_at(sorted: &[f32], share: f32) -> f32 {
    let place = share * sorted.len().saturating_sub(1) as f32;
    let [below, above] =
        [place.floor(), place.ceil()].map(|place| sorted.get(place as usize).copied().unwrap_or(0.0));
    below + (above - below) * place.fract()
}

/// The inverse of [`value_at`].
fn share_at(sorted: &[f32], value: f32) -> f32 {
    let steps =
        sorted.windows(2).map(|step| ((value - step[0]) / (step[1] - step[0]).max(0.01)).clamp(0.0, 1.0));
    steps.sum::<f32>() / (sorted.len() - 1) as f32
}

/// Each colour once, with its first place.
pub fn distinct(colors: &[Rgb]) -> impl Iterator<Item = (usize, Rgb)> {
    colors.iter().copied().enumerate().filter(|(place, color)| !colors[..*place].contains(color))
}

/// One of the artist's colours.
#[derive(Clone, Copy)]
pub struct Choice {
    /// Its place among them.
    pub index: u8,
    /// The luma of the game's that it stands for.
    pub level: u8,
    /// That level from 0 to 1, and then its two axes of colour in Oklab.
    pub point: Vec3,
}

pub struct ColorFit {
    /// The artist's different colours. There is at least one.
    pub choices: Vec<Choice>,
    /// For each luma of the game's, the Oklab lightness that it is shown at.
    lightness: [f32; 256],
}

impl ColorFit {
    /// It takes the first 256 of `colors`, and with none it takes black.
    pub fn new(game: LightRange, colors: &[Rgb]) -> Self {
        let colors = if colors.is_empty() { &[Rgb::BLACK] } else { &colors[..colors.len().min(256)] };
        let artist = LightRange::of(colors);
        let choices = Vec::from_iter(distinct(colors).map(|(index, color)| {
            let level = artist.map(color.luma(), game);
            Choice { index: index as u8, level, point: color.oklab().with_x(f32::from(level) / 255.0) }
        }));
        let lightness = std::array::from_fn(|luma| {
            let grey = game.map(luma as u8, artist);
            Rgb(grey, grey, grey).oklab().x
        });
        Self { choices, lightness }
    }

    /// Where a colour of the game's lies among the choices' points.
    pub fn point_of(&self, luma: u8, oklab: Vec3) -> Vec3 {
        let gain = (self.lightness[usize::from(luma)] / oklab.x.max(f32::EPSILON)).min(MAX_CHROMA_GAIN);
        (oklab * gain).with_x(f32::from(luma) / 255.0)
    }

    /// The mix of each of a palette's colours.
    pub fn mixes(&self, palette: &Palette) -> impl Iterator<Item = Mix> {
        palette.colors().as_chunks::<FIT_LANES>().0.iter().flat_map(|colors| {
            best_mixes(colors.map(|color| self.point_of(color.luma(), color.oklab())), &self.choices)
        })
    }
}

/// Two choices that stand for a colour together. They may be the same.
#[derive(Clone, Copy)]
pub struct Mix {
    pub nearest: Choice,
    pub partner: Choice,
}

#[cfg(feature = "window")]
impl Mix {
    /// How much of the partner gives this luma, out of 255.
    pub fn share_for(self, luma: u8) -> u8 {
        let from_nearest = |luma: u8| f32::from(luma) - f32::from(self.nearest.level);
        let gap = from_nearest(self.partner.level);
        if gap == 0.0 { 0 } else { (255.0 * from_nearest(luma) / gap).round() as u8 }
    }
}

/// The best mix of `choices` for each point. There must be at least one.
pub fn best_mixes(points: [Vec3; FIT_LANES], choices: &[Choice]) -> [Mix; FIT_LANES] {
    let wanted = Lanes::of(points);
    let nearest = cheapest(choices, |choice| {
        let error = wanted.to(choice.point);
        NEAREST_LIGHT_WEIGHT * error.level * error.level + error.chroma_squared()
    });

    let start = Lanes::of(nearest.map(|choice| choice.point));
    let missing = Lanes { level: wanted.level - start.level, a: wanted.a - start.a, b: wanted.b - start.b };
    let partner = cheapest(choices, |choice| {
        let step = start.to(choice.point);
        let has_gap = step.level.cmpne(Vec4::ZERO);
        let share =
            Vec4::select(has_gap, missing.level / step.level, Vec4::ZERO).clamp(Vec4::ZERO, Vec4::ONE);
        let error = Lanes {
            level: missing.level - share * step.level,
            a: missing.a - share * step.a,
            b: missing.b - share * step.b,
        };
        // The variance of the pattern. A partner that is not needed at the point itself is still used by
        // colours close to it, so its contrast always counts for a little.
        let grain = (share * (1.0 - share) + 0.001) * (step.level * step.level + step.chroma_squared());
        LIGHT_WEIGHT * error.level * error.level + error.chroma_squared() + GRAIN_WEIGHT * grain
    });
    std::array::from_fn(|lane| Mix { nearest: nearest[lane], partner: partner[lane] })
}

/// In each lane, the first of the choices that cost least.
#[inline]
fn cheapest(choices: &[Choice], cost_of: impl Fn(&Choice) -> Vec4) -> [Choice; FIT_LANES] {
    let mut least_cost = Vec4::INFINITY;
    let mut places = Vec4::ZERO;
    for (place, choice) in (0u16..).zip(choices) {
        let cost = cost_of(choice);
        places = Vec4::select(cost.cmplt(least_cost), Vec4::splat(place.into()), places);
        least_cost = least_cost.min(cost);
    }
    places.to_array().map(|place| choices[place as usize])
}

/// Several points, axis by axis.
#[derive(Clone, Copy)]
struct Lanes {
    level: Vec4,
    a: Vec4,
    b: Vec4,
}

impl Lanes {
    #[inline]
    fn of(points: [Vec3; FIT_LANES]) -> Self {
        let axis = |axis: usize| Vec4::from_array(points.map(|point| point[axis]));
        Self { level: axis(0), a: axis(1), b: axis(2) }
    }

    /// The step from each to one point.
    #[inline]
    fn to(self, point: Vec3) -> Self {
        Self { level: point.x - self.level, a: point.y - self.a, b: point.z - self.b }
    }

    #[inline]
    fn chroma_squared(self) -> Vec4 {
        self.a * self.a + self.b * self.b
    }
}

impl Palette {
    /// This palette in an artist's colours. A full set is taken index for index. From fewer, each index
    /// gets the one that looks nearest, once this palette's range of light is laid over theirs.
    pub fn restyled(&self, colors: &[Rgb]) -> Self {
        match colors.len() {
            0 => self.clone(),
            1..256 => self
                .fitted(LightRange::of_game(self), colors, |mix, _| colors[usize::from(mix.nearest.index)]),
            _ => Self::new(colors),
        }
    }

    /// Asks `color_of` for each index, with its mix of `colors` and its present colour.
    pub(crate) fn fitted(
        &self,
        game: LightRange,
        colors: &[Rgb],
        color_of: impl Fn(Mix, Rgb) -> Rgb,
    ) -> Self {
        let fit = ColorFit::new(game, colors);
        Self::new(&Vec::from_iter(fit.mixes(self).zip(self.colors()).map(|(mix, &own)| color_of(mix, own))))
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
        let red = Rgb(255, 0, 0);
        let blue = Rgb(0, 0, 255);
        let fitted = own.restyled(&[Rgb::WHITE, blue, red, Rgb::BLACK]);
        assert_eq!(fitted.colors()[..4], [Rgb::BLACK, red, Rgb::WHITE, blue]);
    }

    #[test]
    fn dark_shades_stay_apart_in_a_palette_that_has_no_dark_ones() {
        let greys = |lumas: [u8; 4]| lumas.map(|luma| Rgb(luma, luma, luma));
        let pale = greys([120, 135, 150, 240]);
        assert_eq!(Palette::new(&greys([0, 30, 60, 255])).restyled(&pale).colors()[..4], pale);
    }
}
