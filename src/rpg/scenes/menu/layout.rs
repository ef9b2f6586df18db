//! Where a menu is, from the view's centre. That is part of the rules, since clicks are.

use glam::{IVec2, ivec2};

use crate::base::Rect;
use crate::rpg::content::{COLUMN_PX, Facing, Text};
use crate::rpg::scenes::entries::{Entry, Page, Topic};
use crate::text::{self, LineLimit};

const ROW_PX: i32 = 18;
const PADDING_PX: i32 = 5;
/// What the longest line leaves free, at both sides together.
const SIDE_PADDING_PX: i32 = 4 * PADDING_PX;
/// From the game's frame to a menu, and from a menu's outline to its rows.
const INSET_PX: i32 = 3;
const GAP_UNDER_TITLE_PX: i32 = 4;
const LEAST_WIDTH_PX: i32 = 72;
const MAX_ROWS: i32 = 14;
const MAX_TITLE_ROWS: usize = 4;
/// How far outside the outline a click still counts.
const CLICK_MARGIN_PX: i32 = 8;
const TAB_ARROW_PX: i32 = 24;

pub struct MenuLayout {
    pub outline: Rect,
    /// The top of the first row.
    pub rows_top: i32,
    /// How many rows are in view.
    pub rows: usize,
}

impl MenuLayout {
    /// `frame` is the size of the middle of the view, within which the game keeps its menus. The layout has
    /// room for either language, so that the language changes nothing.
    pub(super) fn new(page: &Page, title: &Text, entries: &[Entry], frame: IVec2) -> Self {
        let room = frame - 2 * INSET_PX;
        // The bag keeps one size while it is searched.
        let is_bag = matches!(page, Page::Items);
        let width = if is_bag { room.x / 2 } else { width_for(title, entries, room.x) };

        let header = header_height(title, width);
        let most_rows = ((room.y - header - PADDING_PX) / ROW_PX).clamp(1, MAX_ROWS) as usize;
        let rows = if is_bag { most_rows } else { entries.len().clamp(1, most_rows) };
        let size = ivec2(width, header + rows as i32 * ROW_PX + PADDING_PX);

        let top_if_at_bottom = room.y / 2 - size.y;
        let corner = match page {
            Page::Title => ivec2(-size.x / 2, top_if_at_bottom.min(room.y / 8)),
            Page::Defeat => room / 2 - size,
            Page::Choice => ivec2(-size.x / 2, top_if_at_bottom),
            Page::Confirm => -size / 2,
            _ => -room / 2,
        };
        Self { outline: Rect::spanning(corner, corner + size - 1), rows_top: corner.y + header, rows }
    }

    /// The box of a row, counted from the first in view.
    pub fn row(&self, row: usize) -> Rect {
        let top = self.rows_top + row as i32 * ROW_PX;
        Rect::new(self.outline.left + INSET_PX, top, self.outline.right - INSET_PX, top + ROW_PX - 1)
    }

    /// The height of all the rows in view.
    pub fn rows_height(&self) -> i32 {
        self.rows as i32 * ROW_PX
    }

    pub(super) fn row_at(&self, point: IVec2) -> Option<usize> {
        (0..self.rows).find(|&row| self.row(row).contains(point))
    }

    /// The title's ends turn the tab, and the panel's top and bottom edges scroll.
    pub(super) fn arrow_at(&self, point: IVec2) -> Option<Facing> {
        let rows = self.rows_top..self.rows_top + self.rows_height();
        if !self.outline.grown(CLICK_MARGIN_PX).contains(point) || rows.contains(&point.y) {
            None
        } else if point.y >= rows.end {
            Some(Facing::Down)
        } else if point.x < self.outline.left + TAB_ARROW_PX {
            Some(Facing::Left)
        } else if point.x > self.outline.right - TAB_ARROW_PX {
            Some(Facing::Right)
        } else {
            Some(Facing::Up)
        }
    }
}

/// A menu whose entries are described beside it leaves half the room for that.
fn width_for(title: &Text, entries: &[Entry], room: i32) -> i32 {
    let columns = entries.iter().map(columns_of).fold(title.columns(), usize::max);
    let has_topics = entries.iter().any(|entry| !matches!(entry.topic, Topic::None));
    let most = if has_topics { room / 2 } else { room };
    (columns as i32 * COLUMN_PX + SIDE_PADDING_PX).clamp(LEAST_WIDTH_PX, most)
}

fn columns_of(entry: &Entry) -> usize {
    let gap = if entry.note.is_empty() { 0 } else { 1 };
    entry.label.columns() + gap + entry.note.columns()
}

/// From the outline to the first row.
fn header_height(title: &Text, width: i32) -> i32 {
    let limit = LineLimit::Columns(((width - SIDE_PADDING_PX) / COLUMN_PX) as usize);
    let chinese_rows = text::wrap(title.chinese(), limit).count();
    let english_rows = text::wrap(title.english(), limit).count();
    match chinese_rows.max(english_rows).min(MAX_TITLE_ROWS) {
        0 => PADDING_PX,
        rows => PADDING_PX + rows as i32 * ROW_PX + GAP_UNDER_TITLE_PX,
    }
}
