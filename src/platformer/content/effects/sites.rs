//! The places of effects that never move, kept so that those near the view are found quickly.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::base::Rect;

/// Sites are sorted by their centres into squares that are 512 pixels wide.
const SQUARE_SHIFT: u32 = 9;
const SQUARE_SIDE: i32 = 1 << SQUARE_SHIFT;

#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Its place in the level's list of effects.
    pub effect: usize,
    pub area: Rect,
    /// A wall is above it, so it has no surface to mirror anything in.
    pub is_covered: bool,
}

impl Site {
    /// Differs between neighbours, and is the same after a reload.
    pub fn seed(&self) -> u32 {
        (self.area.left ^ (self.area.top << 16)) as u32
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
        let (first, last) = (centres.min() >> SQUARE_SHIFT, centres.max() >> SQUARE_SHIFT);
        let squares = (first.y..=last.y).flat_map(move |y| self.squares.range((y, first.x)..=(y, last.x)));
        let small = squares.flat_map(|(_, sites)| sites);
        self.large.iter().chain(small).filter(move |site| site.area.overlaps(area))
    }

    /// A point near which a view that reaches so far from its centre has more than `limit` of them.
    pub fn crowd(&self, reach: IVec2, limit: usize) -> Option<IVec2> {
        let samples = self.squares.values().map(|sites| &sites[sites.len() / 2]).chain(self.large.first());
        let mut points = samples.map(|site| site.area.centre());
        points.find(|&point| self.overlapping(Rect::around(point, reach)).nth(limit).is_some())
    }
}
