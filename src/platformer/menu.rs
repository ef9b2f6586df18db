//! The game's own menu. It only yields commands.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::content::rules::{MenuCommand, MenuPage};
use super::content::{Key, key};
use crate::base::Rect;
use crate::input::{Action, Input};
use crate::ui::ListCursor;

/// Positions are from the middle of the screen.
const FIRST_ROW_Y: i32 = -36;
const COLUMNS: usize = 2;
const COLUMN_PX: i32 = 280;
const PICTURE_ROWS: usize = 7;
const PICTURE_ROW_PX: i32 = 38;
/// Names are in smaller letters than the game's pictures.
const NAME_ROWS: usize = 13;
const NAME_ROW_PX: i32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    pub page: Key,
    /// The chosen entry. The list scrolls by whole screens, so this also says what is in view.
    pub cursor: usize,
}

/// Where a page's entries go: in one or two columns, a screenful at a time.
pub struct MenuLayout {
    len: usize,
    rows: usize,
    row_px: i32,
    cursor: ListCursor,
}

impl MenuLayout {
    fn entries_per_screen(&self) -> usize {
        COLUMNS * self.rows
    }

    /// The number of each entry that is in view, with its centre.
    pub fn visible_entries(&self) -> impl Iterator<Item = (usize, IVec2)> {
        let first_column_x = if self.len > self.rows { -COLUMN_PX / 2 } else { 0 };
        self.cursor.visible(self.len, self.entries_per_screen()).enumerate().map(move |(place, entry)| {
            let column = (place / self.rows) as i32;
            let row = (place % self.rows) as i32;
            (entry, ivec2(first_column_x + column * COLUMN_PX, FIRST_ROW_Y + row * self.row_px))
        })
    }

    fn entry_at(&self, point: IVec2) -> Option<usize> {
        let half_size = ivec2(COLUMN_PX, self.row_px) / 2;
        let mut entries = self.visible_entries();
        let (entry, _) = entries.find(|&(_, centre)| Rect::around(centre, half_size).contains(point))?;
        Some(entry)
    }

    /// Which screenful is in view, counted from 1.
    pub fn page_number(&self) -> usize {
        self.cursor.first / self.entries_per_screen() + 1
    }

    pub fn page_count(&self) -> usize {
        self.len.div_ceil(self.entries_per_screen())
    }
}

impl Menu {
    pub const MAIN: Self = Self { page: key!("main"), cursor: 0 };

    pub fn layout(&self, page: &MenuPage, custom_level_count: usize) -> MenuLayout {
        let cursor = ListCursor::at(self.cursor);
        let mut layout = if page.lists_levels {
            MenuLayout { len: custom_level_count, rows: NAME_ROWS, row_px: NAME_ROW_PX, cursor }
        } else {
            MenuLayout { len: page.entries.len(), rows: PICTURE_ROWS, row_px: PICTURE_ROW_PX, cursor }
        };
        layout.cursor.turn_to_page(layout.entries_per_screen());
        layout
    }

    /// Moves the cursor by one tick's input, and returns what was chosen.
    pub fn operate(
        &mut self,
        input: Input,
        page: &MenuPage,
        custom_level_count: usize,
    ) -> Option<MenuCommand> {
        let layout = self.layout(page, custom_level_count);
        let mut cursor = layout.cursor;
        cursor.step_exactly(
            layout.rows as isize * pressed_axis(input, Action::Left, Action::Right),
            layout.len,
        );
        cursor.step_wrapping(pressed_axis(input, Action::Up, Action::Down), layout.len);
        self.cursor = cursor.index;

        let mut is_chosen = input.pressed(Action::Confirm) || input.pressed(Action::Jump);
        if let Some(pointer) = input.pointer
            && let Some(entry) = layout.entry_at(pointer.at)
        {
            self.cursor = entry;
            is_chosen |= pointer.clicked;
        }

        let goes_back = input.pressed(Action::Cancel) || input.pressed(Action::Menu);
        if goes_back && self.page != Self::MAIN.page {
            Some(MenuCommand::Open(Self::MAIN.page))
        } else if !is_chosen {
            None
        } else if page.lists_levels && self.cursor < custom_level_count {
            Some(MenuCommand::PlayCustom(self.cursor))
        } else {
            page.entries.get(self.cursor).map(|entry| entry.does)
        }
    }
}

/// -1, 0 or 1, by which of two actions has just been pressed.
fn pressed_axis(input: Input, negative: Action, positive: Action) -> isize {
    match (input.pressed(negative), input.pressed(positive)) {
        (true, false) => -1,
        (false, true) => 1,
        _ => 0,
    }
}
