//! Where a menu is, from the view's centre. That is part of the rules, since clicks are.

use glam::{IVec2, ivec2};

use super::{Menu, Page, Topic};
use crate::base::Rect;
use crate::rpg::content::Facing;
use crate::rpg::world::World;
use crate::text;

pub const ROW: i32 = 18;
const PADDING: i32 = 5;

pub struct Shape {
    pub outline: Rect,
    /// The top of the first row, and how many are in view.
    pub top: i32,
    pub rows: usize,
}

impl Shape {
    pub fn row(&self, row: usize) -> Rect {
        let top = self.top + row as i32 * ROW;
        Rect::new(self.outline.left + 3, top, self.outline.right - 3, top + ROW - 1)
    }

    pub(super) fn row_at(&self, point: IVec2) -> Option<usize> {
        (0..self.rows).find(|&row| self.row(row).contains(point))
    }

    /// The title's ends turn the tab, and the panel's top and bottom edges scroll.
    pub(super) fn arrow_at(&self, point: IVec2) -> Option<Facing> {
        let Rect { left, right, .. } = self.outline;
        match point {
            _ if !self.outline.grown(8).contains(point) || self.row_at(point).is_some() => None,
            IVec2 { y, .. } if y >= self.row(self.rows).top => Some(Facing::Down),
            IVec2 { y, .. } if y >= self.top => None,
            IVec2 { x, .. } if x < left + 24 => Some(Facing::Left),
            IVec2 { x, .. } if x > right - 24 => Some(Facing::Right),
            _ => Some(Facing::Up),
        }
    }
}

impl Menu {
    pub fn shape(&self, world: &World) -> Shape {
        let room = world.content.style.frame - 6;
        let lines = self
            .entries
            .iter()
            .map(|entry| entry.label.columns() + entry.note.columns() + usize::from(!entry.note.is_empty()));
        let wanted = lines.chain([self.title.columns()]).max().unwrap_or(0) as i32 * 8 + 4 * PADDING;
        let has_topics = self.entries.iter().any(|entry| !matches!(entry.topic, Topic::None));
        let width = match self.page {
            Page::Items => room.x / 2,
            _ => wanted.clamp(72, if has_topics { room.x / 2 } else { room.x }),
        };
        let title_rows = |text| {
            text::wrap(text, text::LineLimit::Columns((width - 4 * PADDING) as usize / 8)).count() as i32
        };
        let head = title_rows(self.title.chinese()).max(title_rows(self.title.english())).min(4) * ROW;
        let head = PADDING + head + 4 * head.signum();
        let most = ((room.y - head - PADDING) / ROW).clamp(1, 14) as usize;
        let rows = if self.is_searchable() { most } else { self.entries.len().clamp(1, most) };
        let size = ivec2(width, head + rows as i32 * ROW + PADDING);
        let corner = match self.page {
            Page::Title => ivec2(-size.x / 2, (room.y / 2 - size.y).min(room.y / 8)),
            Page::Defeat => room / 2 - size,
            Page::Choice => ivec2(-size.x / 2, room.y / 2 - size.y),
            Page::Confirm => -size / 2,
            _ => -room / 2,
        };
        Shape { outline: Rect::spanning(corner, corner + size - 1), top: corner.y + head, rows }
    }
}
