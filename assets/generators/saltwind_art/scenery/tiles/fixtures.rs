//! Platforms, ladders, spikes and posts.

use super::SIZE;
use crate::palette::{CREAM, RED, STEEL};
use crate::scenery::theme::{CAP, TIMBER, Theme};
use crate::tools::canvas::Canvas;
use crate::tools::paint::sprite;
use crate::tools::shape::{disc, line, polygon, rect};

/// Which ends of a platform, ladder or post lie in a tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    Neither,
    /// The left or the top.
    First,
    /// The right or the bottom.
    Last,
    Both,
}

impl Ends {
    fn has_first(self) -> bool {
        matches!(self, Self::First | Self::Both)
    }

    fn has_last(self) -> bool {
        matches!(self, Self::Last | Self::Both)
    }

    /// Where the beam starts and how long it is: an end stops short to leave room for the outline.
    fn extent(self) -> (i32, i32) {
        let from = if self.has_first() { 1 } else { -8 };
        let to = if self.has_last() { SIZE - 1 } else { SIZE + 8 };
        (from, to - from)
    }
}

pub fn platform(theme: Theme, ends: Ends) -> Canvas {
    let (from, length) = ends.extent();
    sprite(SIZE, SIZE, |tile| {
        // The bracket.
        tile.bevel(polygon(&[10, 9, 22, 9, 22, 12, 19, 14, 18, 19, 14, 19, 13, 14, 10, 12]), TIMBER, 2);

        // The plank, its top and its grain.
        tile.bevel(rect(from, 1, length, 8), TIMBER, 4);
        tile.bevel(rect(from, 1, length, 3), if theme == Theme::Caves { CAP } else { TIMBER }, 6);
        tile.tint(rect(2, 6, 8, 1) + rect(21, 5, 7, 1) + rect(31, 1, 1, 8), -1);

        // An iron strap with two nails.
        tile.bevel(rect(14, 4, 4, 8), STEEL, 1);
        tile.flat(rect(15, 6, 1, 1) + rect(15, 9, 1, 1), STEEL, 5);
    })
}

pub fn ladder(ends: Ends) -> Canvas {
    let (from, length) = ends.extent();
    sprite(SIZE, SIZE, |tile| {
        // The rungs.
        for y in [3, 11, 19, 27] {
            tile.bevel(rect(6, y, 20, 3), TIMBER, 5);
            tile.tint(rect(8, y, 2, 3), -2);
        }

        // The rails, and their lashings.
        tile.bevel(rect(4, from, 4, length).with_mirror(16), TIMBER, 4);
        for y in [3, 19] {
            tile.flat(line(&[4, y, 7, y + 2], 1.5).with_mirror(16), CREAM, 5);
        }
    })
}

pub fn spikes() -> Canvas {
    sprite(SIZE, SIZE, |tile| {
        for x in [4, 12, 20, 28] {
            tile.flat(polygon(&[x - 3, 30, x, 14, x + 3, 30]), STEEL, 3);
            tile.flat(polygon(&[x - 3, 30, x, 14, x, 30]), STEEL, 6);
            tile.flat(rect(x - 1, 17, 1, 5), STEEL, 7);
        }
        tile.bevel(rect(-1, 29, SIZE + 2, 3), RED, 2);
    })
}

pub fn post(theme: Theme, ends: Ends) -> Canvas {
    let (from, length) = ends.extent();
    let half = if theme == Theme::Ship { 8 } else { 6 };
    sprite(SIZE, SIZE, |tile| {
        let shade = |x| [3, 4, 4, 3, 3, 2, 2, 1][((x - 16 + half) * 4 / half) as usize];
        tile.paint(rect(16 - half, from, half * 2, length + 1), |x, _| TIMBER.shade(shade(x)));

        // The grain.
        tile.tint(rect(14, 3, 1, 12) + rect(17, 18, 1, 11), -1);

        // Rope round an end, or an iron band round the middle.
        if ends != Ends::Neither {
            for y in [6, 9, 12].map(|y| if ends.has_first() { y } else { y + 14 }) {
                tile.bevel(rect(15 - half, y, half * 2 + 2, 3), CREAM, 2);
            }
        } else {
            tile.recolor(rect(0, 14, SIZE, 3), STEEL, -2);
            tile.flat(disc(13.5, 15.5, 0.6), STEEL, 4);
        }
    })
}
