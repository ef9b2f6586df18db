use serde::{Deserialize, Serialize};

use super::{Keys, Reply, Scene, Turn};
use crate::rpg::content::{Speaker, Text};
use crate::rpg::world::World;

/// Someone's words, or with no speaker the game's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dialog {
    pub speaker: Option<Speaker>,
    /// The one that is shown is first.
    pages: Vec<Text>,
}

impl Dialog {
    const NOTICE_ROWS: usize = 8;

    pub(super) fn open(speaker: Option<Speaker>, text: &Text, world: &World) -> Scene {
        let (columns, rows) = world.content.style.page;
        Scene::Dialog(Self {
            pages: text.pages(columns, if speaker.is_some() { rows } else { Self::NOTICE_ROWS }),
            speaker,
        })
    }

    pub fn notice(text: &Text, world: &World) -> Scene {
        Self::open(None, text, world)
    }

    pub fn page(&self) -> &Text {
        self.pages.first().unwrap_or(&Text::None)
    }

    pub(super) fn update(&mut self, keys: &Keys) -> Turn {
        if keys.goes_on() || keys.back {
            self.pages.drain(..self.pages.len().min(1));
        }
        if self.pages.is_empty() { Turn::Pop(Reply::None) } else { Turn::Stay }
    }
}
