//! The table that puts a finished picture into another palette, whatever was blended or lit in it.
//!
//! Each cell of the colour cube has a darker and a lighter colour of that palette. A pixel takes the lighter
//! if its luma lies further between the two than its threshold. Thresholds form an ordered pattern that is
//! fixed to whatever was drawn there, so it does not crawl when that moves.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::cube::{BLOCK_CELLS, BLOCKS, Block, CUBE_CELLS, cell_of};
use crate::base::color_fit::{Choice, ColorFit, FIT_LANES, LightRange, Mix, best_mixes};
use crate::base::{Palette, Rgb};

/// Thresholds are out of this. `common.wgsl` has the same figures.
const THRESHOLD_STEPS: u32 = 36;

/// How much of the way between two colours is shown by a pattern.
#[derive(Clone, Copy)]
pub enum Grain {
    /// All but the ends, so that a colour which is close to one of the palette's has no stray dots.
    Picture,
    /// Only the middle, so that a panel is plain behind its words and a gauge still shows.
    Panel,
    /// None. It leans to the lighter colour, since lettering is mostly lighter than its ground.
    Lettering,
}

impl Grain {
    /// For a place in the pattern, from 0 to 15.
    #[inline]
    pub fn threshold(self, rank: u8) -> u8 {
        match self {
            Self::Picture => 3 + 2 * rank,
            Self::Panel => 9 + rank,
            Self::Lettering => 9,
        }
    }
}

/// A block of cells is searched among this many of the colours that are darker than it, and as many others.
const CHOICES_EACH_WAY: usize = 12;
/// In so few colours, a figure is lost against its ground unless it has an outline.
const MOST_COLORS_OUTLINED: usize = 8;

/// The two colours of one cell, the darker first: the texel that `fit.wgsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    indices: [u8; 2],
    /// The lumas that they stand for.
    levels: [u8; 2],
}

impl Pair {
    fn of(Mix { nearest, partner }: Mix) -> Self {
        let choices = if nearest.level <= partner.level { [nearest, partner] } else { [partner, nearest] };
        Self { indices: choices.map(|choice| choice.index), levels: choices.map(|choice| choice.level) }
    }
}

/// A palette that whole frames are put into, with [`DrawList::set_fitting`](super::DrawList::set_fitting).
///
/// Making one takes a few milliseconds, so keep it. Copies share its table.
#[derive(Clone)]
pub struct Fitting {
    pub(crate) pairs: Arc<[Pair; CUBE_CELLS]>,
    pub(crate) colors: Palette,
    pub(crate) outlines_figures: bool,
}

impl Fitting {
    /// Shows each pixel in one of two of `colors`, in an ordered pattern. The range of light of `painted`,
    /// which is the game's own palette, is laid over theirs. It takes the first 256 of `colors`.
    pub fn dithered(painted: &Palette, colors: &[Rgb]) -> Self {
        Self::new(painted, colors, Pair::of)
    }

    /// The same with no pattern: each pixel gets the colour that looks nearest.
    pub fn nearest(painted: &Palette, colors: &[Rgb]) -> Self {
        Self::new(painted, colors, |mix| Pair::of(Mix { partner: mix.nearest, ..mix }))
    }

    /// The colours in the order that they were given. Cycle or fade them at no cost.
    pub fn colors_mut(&mut self) -> &mut Palette {
        &mut self.colors
    }

    fn new(painted: &Palette, colors: &[Rgb], pair_of: impl Fn(Mix) -> Pair) -> Self {
        let fit = ColorFit::new(LightRange::of_game(painted), colors);
        let mut pairs = vec![Pair::zeroed(); CUBE_CELLS];
        let mut choices = fit.choices.clone();
        for block in BLOCKS.iter() {
            for (cell, mix) in block.cells.iter().zip(mixes_of(block, &fit, &mut choices)) {
                pairs[usize::from(cell.number)] = pair_of(mix);
            }
        }
        Self {
            pairs: Arc::<[Pair]>::from(pairs).try_into().ok().expect("the lengths match"),
            colors: Palette::new(colors),
            outlines_figures: choices.len() <= MOST_COLORS_OUTLINED,
        }
    }

    /// What a pixel becomes. `fitted` in `fit.wgsl` is the same.
    #[inline]
    pub(crate) fn fitted(&self, color: Rgb, threshold: u8) -> Rgb {
        let Pair { indices, levels } = self.pairs[cell_of(color)];
        let [darker, lighter] = levels.map(u32::from);
        let turning_point = darker * THRESHOLD_STEPS + (lighter - darker) * u32::from(threshold);
        self.colors[indices[usize::from(u32::from(color.luma()) * THRESHOLD_STEPS > turning_point)]]
    }
}

/// The mix for each of a block's cells. `choices` are the fit's, in any order.
fn mixes_of(block: &Block, fit: &ColorFit, choices: &mut [Choice]) -> impl Iterator<Item = Mix> {
    let points: [Vec3; BLOCK_CELLS] =
        std::array::from_fn(|place| fit.point_of(block.cells[place].luma, block.cells[place].oklab));
    let near = near_choices(points.iter().sum::<Vec3>() / BLOCK_CELLS as f32, choices);
    (0..BLOCK_CELLS / FIT_LANES).flat_map(move |group| best_mixes(points.as_chunks().0[group], near))
}

/// The nearest of those that are darker than a point, and the nearest of the others. Both are needed for a
/// mix to reach any luma in between.
fn near_choices(point: Vec3, choices: &mut [Choice]) -> &[Choice] {
    if choices.len() <= 2 * CHOICES_EACH_WAY {
        return choices;
    }
    // In this order the darker ones come first, and both kinds are nearest where they meet.
    let signed_distance =
        |choice: &Choice| choice.point.distance_squared(point).copysign(choice.point.x - point.x);
    let order = |first: &Choice, second: &Choice| signed_distance(first).total_cmp(&signed_distance(second));
    let darker = choices.iter().filter(|choice| choice.point.x < point.x).count();
    let start = darker.saturating_sub(CHOICES_EACH_WAY).min(choices.len() - 2 * CHOICES_EACH_WAY);
    choices.select_nth_unstable_by(start, order);
    choices[start..].select_nth_unstable_by(2 * CHOICES_EACH_WAY - 1, order);
    &choices[start..][..2 * CHOICES_EACH_WAY]
}

/// A frame's fitting, and the one that it is fading from. With `None`, colours are as they were drawn.
#[derive(Clone, Default)]
pub struct Fittings {
    pub new: Option<Fitting>,
    pub old: Option<Fitting>,
    /// How much of the picture is still the old one's, out of 255.
    pub old_share: u8,
}

impl Fittings {
    pub fn is_on(&self) -> bool {
        self.new.is_some() || self.old.is_some()
    }

    /// What a pixel becomes. `shade` in `fit.wgsl` is the same.
    #[inline]
    pub fn fitted(&self, color: Rgb, threshold: u8) -> Rgb {
        let by = |fitting: &Option<Fitting>| fitting.as_ref().map_or(color, |it| it.fitted(color, threshold));
        if self.old_share == 0 { by(&self.new) } else { by(&self.new).towards(by(&self.old), self.old_share) }
    }

    /// What a flat area becomes if it has no pattern.
    pub fn flat(&self, color: Rgb) -> Rgb {
        self.fitted(color, (THRESHOLD_STEPS / 2) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    fn noise(count: u32, seed: u32) -> Vec<Rgb> {
        Vec::from_iter((0..count).map(|number| Rgb::from_u32(mix(seed << 8 | number))))
    }

    fn mean_luma(fitting: &Fitting, color: Rgb) -> f32 {
        (0..16)
            .map(|rank| f32::from(fitting.fitted(color, Grain::Picture.threshold(rank)).luma()))
            .sum::<f32>()
            / 16.0
    }

    #[test]
    fn greys_keep_their_order_and_span_the_palette_whatever_its_size() {
        let greys = Palette::from_fn(|luma| Rgb(luma, luma, luma));
        for (seed, count) in (1..).zip([2, 3, 4, 8, 16, 36, 64, 256]) {
            let colors = noise(count, seed);
            let fitting = Fitting::dithered(&greys, &colors);
            let lumas = colors.iter().map(|color| f32::from(color.luma()));
            let darkest = lumas.clone().fold(255.0, f32::min);
            let lightest = lumas.fold(0.0, f32::max);
            let shown = greys.colors().map(|grey| mean_luma(&fitting, grey));
            let slack = (lightest - darkest) / 12.0;
            assert!(shown[0] <= darkest + slack && shown[255] >= lightest - slack, "{count} colours");
            for run in shown.windows(33) {
                assert!(run[32] > run[0] && (run[1] - run[0]).abs() <= slack, "{count} colours: {run:?}");
            }
        }
    }

    #[test]
    fn a_picture_that_is_in_the_palette_already_stays_as_it_is() {
        let colors = [&noise(14, 1)[..], &[Rgb(20, 24, 40), Rgb(244, 240, 230)]].concat();
        for make in [Fitting::dithered, Fitting::nearest] {
            let fitting = make(&Palette::new(&colors), &colors);
            for &color in &colors {
                assert!(
                    (0..16).all(|rank| fitting.fitted(color, Grain::Picture.threshold(rank)) == color),
                    "{color}"
                );
            }
        }
    }

    #[test]
    fn one_colour_or_none_is_no_trouble() {
        let painted = Palette::new(&noise(256, 1));
        for (colors, shown) in [(&[][..], Rgb::BLACK), (&[Rgb(9, 99, 9); 300], Rgb(9, 99, 9))] {
            let fitting = Fitting::dithered(&painted, colors);
            assert!(
                painted
                    .colors()
                    .iter()
                    .all(|&color| fitting.fitted(color, Grain::Lettering.threshold(0)) == shown)
            );
        }
    }
}
