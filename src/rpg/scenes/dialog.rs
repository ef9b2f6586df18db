//! Someone's words, or the game's, shown a page at a time.

use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::transition::{Reply, Transition};
use crate::rpg::content::{Speaker, Text};
use crate::rpg::world::{Signal, World};

const NOTICE_ROWS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Dialog {
    /// With none, it is a notice from the game.
    pub speaker: Option<Speaker>,
    /// The one that is shown is first.
    pages: Vec<Text>,
}

impl Dialog {
    pub(super) fn new(speaker: Option<Speaker>, text: &Text, world: &mut World) -> Self {
        // Each page takes a key press, so an old replay may go another way from here.
        if text.may_have_had_other_lines() {
            world.signals.push(Signal::CorrectedRule);
        }
        let (columns, speech_rows) = world.content.style.page;
        let rows = if speaker.is_some() { speech_rows } else { NOTICE_ROWS };
        Self { speaker, pages: text.pages(columns, rows) }
    }

    pub fn page(&self) -> &Text {
        self.pages.first().unwrap_or(&Text::None)
    }

    pub(super) fn update(&mut self, keys: &Keys) -> Transition {
        let turns_page = keys.confirms_or_clicks() || keys.back;
        if turns_page && !self.pages.is_empty() {
            self.pages.remove(0);
        }
        if self.pages.is_empty() { Transition::Pop(Reply::None) } else { Transition::Stay }
    }
}
