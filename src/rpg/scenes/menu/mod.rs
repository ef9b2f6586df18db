//! Every menu is one list with a cursor. Its [`Page`] says what is listed, and each entry what it does.

mod acts;
mod layout;
mod pages;

pub use acts::Act;
pub use layout::Shape;
pub use pages::{Errand, Page, sorted_items};
use serde::{Deserialize, Serialize};

use super::{Keys, Reply, Scene, Turn};
use crate::rpg::content::{Facing, Id, Text};
use crate::rpg::world::World;

const MAX_SEARCH_LEN: usize = 12;

/// What is described beside the list.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Topic {
    #[default]
    None,
    Role(Id),
    Fighter(usize),
    Item(Id),
    /// With its rank.
    Skill(Id, usize),
    Text(Text),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub label: Text,
    pub note: Text,
    pub enabled: bool,
    pub topic: Topic,
    pub act: Act,
}

impl Entry {
    pub fn new(label: impl Into<Text>, act: Act) -> Self {
        Self { label: label.into(), note: Text::None, enabled: true, topic: Topic::None, act }
    }

    pub fn note(self, note: impl Into<Text>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn only_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Menu {
    pub page: Page,
    pub title: Text,
    pub entries: Vec<Entry>,
    pub cursor: usize,
    /// The first entry in view.
    pub first: usize,
    /// Turned by left and right: a kind of item, or the side of a status sheet.
    pub tab: i32,
    pub search: String,
}

impl Menu {
    pub fn open(page: Page, world: &World) -> Scene {
        let mut menu = Self { page, ..Self::default() };
        menu.refresh(world);
        Scene::Menu(menu)
    }

    pub(super) fn fixed(page: Page, title: Text, entries: Vec<Entry>) -> Scene {
        let cursor = entries.iter().position(|entry| entry.enabled).unwrap_or(0);
        Scene::Menu(Self { page, title, entries, cursor, ..Self::default() })
    }

    pub(super) fn choice(question: Text, answers: Vec<Text>) -> Scene {
        let entries =
            answers.into_iter().enumerate().map(|(number, answer)| Entry::new(answer, Act::Answer(number)));
        Self::fixed(Page::Choice, question, entries.collect())
    }

    fn refresh(&mut self, world: &World) {
        if let Some((title, entries)) = self.page.list(self.tab, &self.search, world) {
            (self.title, self.entries) = (title, entries);
        }
        self.cursor = self.cursor.min(self.entries.len().saturating_sub(1));
        let rows = self.shape(world).rows;
        self.first = self
            .first
            .clamp((self.cursor + 1).saturating_sub(rows), self.cursor)
            .min(self.entries.len().saturating_sub(rows));
    }

    pub(super) fn resume(&mut self, world: &World) -> Turn {
        self.refresh(world);
        match self.page {
            Page::Members(Errand::Hand(item)) if world.state.bag.count(item) == 0 => Turn::Pop(Reply::None),
            _ => Turn::Stay,
        }
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        let (shape, before) = (self.shape(world), (self.cursor, self.tab, self.search.len()));
        let pointed = keys.point().and_then(|point| shape.row_at(point)).map(|row| self.first + row);
        let pointed = pointed.filter(|&entry| entry < self.entries.len());
        self.cursor = pointed.unwrap_or(self.cursor);
        let way = keys.way.or(keys.click().and_then(|point| shape.arrow_at(point)));
        let (count, leap) = (self.entries.len().max(1), if keys.way.is_some() { 1 } else { shape.rows });
        match way {
            Some(Facing::Up) if leap == 1 => self.cursor = (self.cursor + count - 1) % count,
            Some(Facing::Down) if leap == 1 => self.cursor = (self.cursor + 1) % count,
            Some(Facing::Up) => self.cursor = self.first.saturating_sub(leap),
            Some(Facing::Down) => self.cursor = self.first + 2 * leap - 1,
            Some(side) => self.tab = self.tab.wrapping_add(side.step().x),
            None => {}
        }
        match keys.input.typed.filter(|_| self.is_searchable()) {
            Some('\u{8}') => _ = self.search.pop(),
            Some(letter) if letter.is_alphanumeric() && self.search.len() < MAX_SEARCH_LEN => {
                self.search.push(letter)
            }
            _ if keys.back && !self.search.is_empty() => self.search.clear(),
            // Backing out of a question only points at its last answer, since that may end the story.
            _ if keys.back && matches!(self.page, Page::Choice) => {
                self.cursor = self.entries.len().saturating_sub(1)
            }
            _ if keys.back => return self.cancel(world),
            _ => {}
        }
        if before != (self.cursor, self.tab, self.search.len()) {
            world.sound("cursor");
            self.refresh(world);
        }
        let is_chosen = keys.confirm || pointed.is_some() && keys.click().is_some();
        let Some(entry) = self.entries.get(self.cursor).filter(|_| is_chosen).cloned() else {
            return Turn::Stay;
        };
        world.sound(if entry.enabled { "confirm" } else { "cancel" });
        let turn = if entry.enabled { entry.act.perform(&mut self.page, world) } else { Turn::Stay };
        self.refresh(world);
        turn
    }

    pub fn is_searchable(&self) -> bool {
        matches!(self.page, Page::Items)
    }

    /// Whether going back means anything here. Where it does not, that key is the engine's.
    pub fn can_cancel(&self) -> bool {
        !matches!(self.page, Page::Title | Page::Defeat | Page::Roll | Page::Team { .. } | Page::Orders)
    }

    fn cancel(&self, world: &mut World) -> Turn {
        if !self.can_cancel() {
            return Turn::Stay;
        }
        world.sound("cancel");
        Turn::Pop(match self.page {
            Page::Shop { bought, .. } => Reply::Answer((!bought).into()),
            _ => Reply::None,
        })
    }
}
