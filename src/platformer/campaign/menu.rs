//! The game's own menu. It only yields commands.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::input::{Action, Input};
use crate::platformer::content::rules::{MenuCommand, MenuPage};
use crate::platformer::content::{Key, key};

/// Places are from the middle of the screen.
const FIRST_ROW_Y: i32 = -36;
const ROWS: usize = 7;
const ROW_PX: i32 = 38;
const COLUMN_PX: i32 = 280;
/// Names are in smaller letters than the game's pictures.
const ROWS_OF_NAMES: usize = 13;
const NAME_ROW_PX: i32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    pub page: Key,
    pub cursor: usize,
}

/// Where a page's entries go: in one or two columns, a screenful at a time.
pub struct Arrangement {
    count: usize,
    rows: usize,
    row_px: i32,
    cursor: usize,
}

impl Arrangement {
    /// Each entry on show, with its middle.
    pub fn places(&self) -> impl Iterator<Item = (usize, IVec2)> {
        let first = self.cursor / (2 * self.rows) * 2 * self.rows;
        let left = if self.count > self.rows { -COLUMN_PX / 2 } else { 0 };
        (first..self.count.min(first + 2 * self.rows)).map(move |entry| {
            let (column, row) = ((entry - first) / self.rows, entry % self.rows);
            (entry, ivec2(left + column as i32 * COLUMN_PX, FIRST_ROW_Y + row as i32 * self.row_px))
        })
    }

    /// This screenful, counted from 1, and how many there are.
    pub fn screenfuls(&self) -> (usize, usize) {
        (self.cursor / (2 * self.rows) + 1, self.count.div_ceil(2 * self.rows))
    }
}

impl Menu {
    pub const MAIN: Self = Self { page: key!("main"), cursor: 0 };

    pub fn arrange(&self, page: &MenuPage, custom_levels: usize) -> Arrangement {
        let (count, rows, row_px) = if page.lists_levels {
            (custom_levels, ROWS_OF_NAMES, NAME_ROW_PX)
        } else {
            (page.entries.len(), ROWS, ROW_PX)
        };
        Arrangement { count, rows, row_px, cursor: self.cursor }
    }

    pub fn operate(&mut self, input: Input, page: &MenuPage, custom_levels: usize) -> Option<MenuCommand> {
        let arrangement = self.arrange(page, custom_levels);
        let step = |less, more| isize::from(input.pressed(more)) - isize::from(input.pressed(less));
        let (count, rows) = (arrangement.count.max(1) as isize, arrangement.rows as isize);
        let across = self.cursor as isize + rows * step(Action::Left, Action::Right);
        let column = if (0..count).contains(&across) { across } else { self.cursor as isize };
        self.cursor = (column + step(Action::Up, Action::Down)).rem_euclid(count) as usize;

        let mut is_chosen = input.pressed(Action::Confirm) || input.pressed(Action::Jump);
        if let Some(pointer) = input.pointer {
            let half = ivec2(COLUMN_PX, arrangement.row_px) / 2;
            if let Some((entry, _)) =
                arrangement.places().find(|place| Rect::around(place.1, half).contains(pointer.at))
            {
                (self.cursor, is_chosen) = (entry, is_chosen || pointer.clicked);
            }
        }
        if (input.pressed(Action::Cancel) || input.pressed(Action::Menu)) && self.page != Self::MAIN.page {
            return Some(MenuCommand::Open(Self::MAIN.page));
        }
        let custom = (page.lists_levels && self.cursor < custom_levels)
            .then_some(MenuCommand::PlayCustom(self.cursor));
        custom.or(page.entries.get(self.cursor).map(|entry| entry.does)).filter(|_| is_chosen)
    }
}
