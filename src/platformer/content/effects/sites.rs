//! The places of effects that never move, kept so that those near the view are found quickly.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::base::Rect;
use crate::game::effects::LineEffect;

/// Sites are sorted by their centres into squares that are 512 pixels wide.
const SQUARE_SHIFT: u32 = 9;
const SQUARE_SIDE: i32 = 1 << SQUARE_SHIFT;
/// A search for a crowd looks around this many large sites, since each look goes through them all.
const LARGE_SAMPLES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Its place in the level's list of effects.
    pub effect: usize,
    /// The point or the box that the effect was placed on.
    pub bearer: Rect,
    /// Where this part of the effect is, which for a light or an emitter may be far from there.
    pub area: Rect,
    /// A wall is above it, so it has no surface to mirror anything in.
    pub is_covered: bool,
}

impl Site {
    pub fn new(effect: usize, bearer: Rect) -> Self {
        Self { effect, bearer, area: bearer, is_covered: false }
    }

    /// Differs between neighbours, and is the same after a reload.
    pub fn seed(&self) -> u32 {
        (self.bearer.left ^ (self.bearer.top << 16)) as u32
    }

    pub fn reflects(&self, lines: &LineEffect) -> bool {
        lines.reflection.get() > 0 && !self.is_covered
    }
}

#[derive(Default)]
pub struct Sites {
    /// By row and column.
    squares: BTreeMap<(i32, i32), Vec<Site>>,
    /// Those that are larger than a square.
    large: Vec<Site>,
}

impl Sites {
    pub fn add(&mut self, site: Site) {
        if site.area.size().max_element() > SQUARE_SIDE {
            self.large.push(site);
        } else {
            let square = site.area.centre() >> SQUARE_SHIFT;
            self.squares.entry((square.y, square.x)).or_default().push(site);
        }
    }

    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = &Site> {
        let centres = area.grown(SQUARE_SIDE / 2);
        let first = centres.min() >> SQUARE_SHIFT;
        let last = centres.max() >> SQUARE_SHIFT;
        let squares = (first.y..=last.y).flat_map(move |y| self.squares.range((y, first.x)..=(y, last.x)));
        let small = squares.flat_map(|(_, sites)| sites);
        self.large.iter().chain(small).filter(move |site| site.area.overlaps(area))
    }

    /// The centre of a view that reaches so far from it and is crowded, among a sample of views.
    pub fn crowd(&self, reach: IVec2, is_crowded: impl Fn(Rect) -> bool) -> Option<IVec2> {
        let small = self.squares.values().map(|sites| &sites[sites.len() / 2]);
        let large = self.large.iter().step_by(self.large.len() / LARGE_SAMPLES + 1);
        small
            .chain(large)
            .map(|site| site.area.centre())
            .find(|&point| is_crowded(Rect::around(point, reach)))
    }
}
