//! Every menu is one list with a cursor. Its [`Page`] says what is listed, and each entry what it does.

mod actions;
mod layout;
mod pages;

pub use layout::MenuLayout;
pub use pages::purse;
pub(super) use pages::sorted_items;
use serde::{Deserialize, Serialize};

use super::entries::{Entry, MemberPurpose, Page};
use super::keys::Keys;
use super::transition::{Reply, Transition};
use crate::rpg::content::{Facing, Text};
use crate::rpg::world::World;
use crate::ui::ListCursor;

/// In bytes.
const MAX_SEARCH_LEN: usize = 12;
const BACKSPACE: char = '\u{8}';

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Menu {
    pub page: Page,
    pub title: Text,
    pub entries: Vec<Entry>,
    #[serde(flatten)]
    pub cursor: ListCursor,
    /// Turned by left and right: a kind of item, or the side of a status sheet.
    pub tab: i32,
    pub search: String,
}

impl Menu {
    pub(super) fn new(page: Page, world: &World) -> Self {
        let mut menu = Self { page, ..Self::default() };
        menu.refresh(world);
        menu
    }

    /// It opens on the first entry that can be chosen.
    pub(super) fn fixed(page: Page, title: Text, entries: Vec<Entry>) -> Self {
        let cursor = ListCursor::at(entries.iter().position(|entry| entry.enabled).unwrap_or(0));
        Self { page, title, entries, cursor, ..Self::default() }
    }

    pub fn layout(&self, world: &World) -> MenuLayout {
        MenuLayout::new(&self.page, &self.title, &self.entries, world.content.style.frame)
    }

    /// The entry under the cursor.
    pub fn chosen(&self) -> Option<&Entry> {
        self.entries.get(self.cursor.index)
    }

    pub fn is_searchable(&self) -> bool {
        matches!(self.page, Page::Items)
    }

    /// Whether going back means anything here. Where it does not, that key is the engine's.
    pub fn can_cancel(&self) -> bool {
        !matches!(self.page, Page::Title | Page::Defeat | Page::Roll | Page::Team { .. } | Page::Orders)
    }

    /// Lists the entries again, since anything may have changed.
    fn refresh(&mut self, world: &World) {
        if let Some(listing) = pages::list(&self.page, self.tab, &self.search, world) {
            self.title = listing.title;
            self.entries = listing.entries;
        }
        self.cursor.keep_in_view(self.entries.len(), self.layout(world).rows);
    }

    pub(super) fn resume(&mut self, world: &World) -> Transition {
        self.refresh(world);
        match self.page {
            Page::Members(MemberPurpose::Recipient(item)) if world.state.bag.count(item) == 0 => {
                Transition::Pop(Reply::None)
            }
            _ => Transition::Stay,
        }
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        let layout = self.layout(world);
        let index_before = self.cursor.index;
        let tab_before = self.tab;
        let search_len_before = self.search.len();

        let pointed = self.pointed_entry(keys, &layout);
        if let Some(entry) = pointed {
            self.cursor.index = entry;
        }
        if let Some(direction) = keys.direction {
            self.step(direction);
        } else if let Some(arrow) = keys.click().and_then(|point| layout.arrow_at(point)) {
            self.click_arrow(arrow, layout.rows);
        }

        let has_typed = self.is_searchable() && keys.input.typed.is_some_and(|typed| self.type_in(typed));
        if keys.back && !has_typed {
            if !self.search.is_empty() {
                self.search.clear();
            } else if matches!(self.page, Page::Choice) {
                // Backing out of a question only points at its last answer, since that may end the story.
                self.cursor.index = self.entries.len().saturating_sub(1);
            } else {
                return self.cancel(world);
            }
        }

        if self.cursor.index != index_before
            || self.tab != tab_before
            || self.search.len() != search_len_before
        {
            world.sound("cursor");
            self.refresh(world);
        }
        let is_clicked = pointed.is_some() && keys.click().is_some();
        if keys.confirm || is_clicked { self.choose(world) } else { Transition::Stay }
    }

    fn pointed_entry(&self, keys: &Keys, layout: &MenuLayout) -> Option<usize> {
        let row = layout.row_at(keys.pointer()?)?;
        self.cursor.visible(self.entries.len(), layout.rows).nth(row)
    }

    fn step(&mut self, direction: Facing) {
        match direction {
            Facing::Up => self.cursor.step_wrapping(-1, self.entries.len()),
            Facing::Down => self.cursor.step_wrapping(1, self.entries.len()),
            Facing::Left => self.tab = self.tab.wrapping_sub(1),
            Facing::Right => self.tab = self.tab.wrapping_add(1),
        }
    }

    /// The arrows up and down go to the far end of the screenful before or after this one.
    fn click_arrow(&mut self, arrow: Facing, rows: usize) {
        match arrow {
            Facing::Up if rows > 1 => self.cursor.index = self.cursor.first.saturating_sub(rows),
            Facing::Down if rows > 1 => self.cursor.index = self.cursor.first.saturating_add(2 * rows - 1),
            _ => self.step(arrow),
        }
    }

    /// Returns whether the search took the character.
    fn type_in(&mut self, typed: char) -> bool {
        if typed == BACKSPACE {
            self.search.pop();
        } else if typed.is_alphanumeric() && self.search.len() < MAX_SEARCH_LEN {
            self.search.push(typed);
        } else {
            return false;
        }
        true
    }

    fn choose(&mut self, world: &mut World) -> Transition {
        let Some(entry) = self.chosen() else { return Transition::Stay };
        let transition = if entry.enabled {
            world.sound("confirm");
            actions::perform(entry.action.clone(), &mut self.page, world)
        } else {
            world.sound("cancel");
            Transition::Stay
        };
        self.refresh(world);
        transition
    }

    fn cancel(&self, world: &mut World) -> Transition {
        if !self.can_cancel() {
            return Transition::Stay;
        }
        world.sound("cancel");
        // A script takes the first answer for yes.
        Transition::Pop(match self.page {
            Page::Shop { has_bought: true, .. } => Reply::Answer(0),
            Page::Shop { has_bought: false, .. } => Reply::Answer(1),
            _ => Reply::None,
        })
    }
}
