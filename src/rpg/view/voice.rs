//! Puts text in the player's language, and has a letter ready for each of its characters.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::base::Language;
use crate::draw::Atlas;
use crate::game::Preferences;
use crate::rpg::content::Text;
use crate::text::Font;
use crate::text::Script;

const MAX_REMEMBERED: usize = 4096;

pub struct Voice {
    pub(super) font: Font,
    pub(super) calm: bool,
    /// The script that the game is written in.
    own: Script,
    language: Option<Language>,
    converted: RefCell<HashMap<Arc<str>, Arc<str>>>,
    known: HashSet<char>,
    wanted: RefCell<String>,
}

impl Voice {
    pub fn new(own: Script, atlas: &mut Atlas) -> Self {
        let (converted, known, wanted) = Default::default();
        Self { font: Font::new(atlas), calm: false, own, language: None, converted, known, wanted }
    }

    pub fn prefer(&mut self, Preferences { language, calm, .. }: Preferences) {
        (self.language, self.calm) = (language, calm);
        self.converted.get_mut().clear();
    }

    pub fn switch(&mut self) {
        self.language = (self.language != Some(Language::English)).then_some(Language::English);
        self.converted.get_mut().clear();
    }

    pub(super) fn say(&self, text: &Text) -> Arc<str> {
        let (chinese, script) = match (text, self.language) {
            (Text::None, _) => return Arc::default(),
            (Text::Both(_, english), Some(Language::English)) => return english.clone(),
            (Text::One(chinese) | Text::Both(chinese, _), Some(Language::Simplified)) => {
                (chinese, Script::Simplified)
            }
            (Text::One(chinese) | Text::Both(chinese, _), Some(Language::Traditional)) => {
                (chinese, Script::Traditional)
            }
            (Text::One(chinese) | Text::Both(chinese, _), _) => (chinese, self.own),
        };
        if chinese.is_ascii() || (script, self.own) == (Script::Traditional, Script::Traditional) {
            return chinese.clone();
        }
        let mut converted = self.converted.borrow_mut();
        if converted.len() >= MAX_REMEMBERED {
            converted.clear();
        }
        converted.entry(chinese.clone()).or_insert_with(|| script.convert(chinese).into()).clone()
    }

    pub(super) fn note(&self, text: &str) {
        self.wanted
            .borrow_mut()
            .extend(text.chars().filter(|letter| !letter.is_ascii() && !self.known.contains(letter)));
    }

    pub fn learn_letters(&mut self, atlas: &mut Atlas) {
        let wanted = self.wanted.take();
        self.font.prepare(&wanted, atlas);
        self.known.extend(wanted.chars());
    }
}
