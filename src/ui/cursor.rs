//! The cursor of a list that may be longer than the screen.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Which entry of a list is chosen, and how far the list is scrolled. Games keep these in their saves.
///
/// It does not hold the list, which may change between moves, so each move is told the list's `len`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListCursor {
    #[serde(rename = "cursor")]
    pub index: usize,
    /// The first entry in view.
    pub first: usize,
}

impl ListCursor {
    pub fn at(index: usize) -> Self {
        Self { index, first: 0 }
    }

    /// Moves down, or up if `by` is negative, and goes round from either end to the other.
    pub fn step_wrapping(&mut self, by: isize, len: usize) {
        let len = len.max(1);
        let down = by.rem_euclid(len as isize) as usize;
        self.index = (self.index % len + down) % len;
    }

    /// Moves, and stops at either end.
    pub fn step_clamped(&mut self, by: isize, len: usize) {
        self.index = self.index.saturating_add_signed(by).min(len.saturating_sub(1));
    }

    /// Moves only if there is an entry that far away, as to the next column.
    pub fn step_exactly(&mut self, by: isize, len: usize) {
        if let Some(index) = self.index.checked_add_signed(by)
            && index < len
        {
            self.index = index;
        }
    }

    /// Moves the cursor and the view together, as a mouse's wheel does.
    pub fn scroll(&mut self, by: isize, len: usize) {
        self.first = self.first.saturating_add_signed(by).min(len.saturating_sub(1));
        self.step_clamped(by, len);
    }

    /// Brings the cursor within the list, and scrolls as little as it takes to show it among `rows` entries.
    pub fn keep_in_view(&mut self, len: usize, rows: usize) {
        self.step_clamped(0, len);
        let least = (self.index + 1).saturating_sub(rows.max(1));
        self.first = self.first.clamp(least, self.index).min(len.saturating_sub(rows));
    }

    /// Scrolls by whole pages of `rows` entries, to the one that has the cursor.
    pub fn turn_to_page(&mut self, rows: usize) {
        self.first = self.index / rows * rows;
    }

    /// The entries that are in view, if there is room for `rows`.
    pub fn visible(&self, len: usize, rows: usize) -> Range<usize> {
        self.first.min(len)..self.first.saturating_add(rows).min(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(index: usize, step: fn(&mut ListCursor, isize, usize), by: isize, len: usize) -> usize {
        let mut cursor = ListCursor::at(index);
        step(&mut cursor, by, len);
        cursor.index
    }

    #[test]
    fn each_step_has_its_own_way_with_the_ends() {
        assert_eq!(after(0, ListCursor::step_wrapping, -1, 5), 4);
        assert_eq!(after(4, ListCursor::step_wrapping, 1, 5), 0);
        assert_eq!(after(1, ListCursor::step_clamped, -3, 5), 0);
        assert_eq!(after(3, ListCursor::step_clamped, 3, 5), 4);
        assert_eq!(after(3, ListCursor::step_exactly, 3, 5), 3);
        assert_eq!(after(3, ListCursor::step_exactly, -3, 5), 0);
    }

    #[test]
    fn a_list_scrolls_only_as_far_as_it_must() {
        let mut cursor = ListCursor::at(6);
        cursor.keep_in_view(10, 4);
        assert_eq!(cursor.visible(10, 4), 3..7);
        cursor.index = 3;
        cursor.keep_in_view(10, 4);
        assert_eq!(cursor.visible(10, 4), 3..7);
        cursor.keep_in_view(2, 4);
        assert_eq!(cursor, ListCursor { index: 1, first: 0 });
    }

    #[test]
    fn an_empty_list_and_any_numbers_from_a_save_do_no_harm() {
        for len in [0, 3] {
            let mut cursor = ListCursor { index: usize::MAX, first: usize::MAX };
            assert!(cursor.visible(len, 4).is_empty());
            cursor.step_wrapping(1, len);
            cursor.keep_in_view(len, 4);
            assert_eq!(cursor.visible(len, 4), 0..len);
        }
    }
}
