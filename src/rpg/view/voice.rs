//! Puts text in the player's language, and has a letter ready for each of its characters.

use std::sync::Arc;

use crate::base::Language;
use crate::game::Preferences;
use crate::rpg::content::Text;
use crate::text::{Script, Translator};

pub struct Voice {
    pub(super) calm: bool,
    /// The script that the game is written in.
    script: Script,
    translator: Translator,
}

impl Voice {
    pub fn new(script: Script) -> Self {
        Self { calm: false, script, translator: Translator::new(script.language()) }
    }

    pub fn prefer(&mut self, preferences: Preferences) {
        self.calm = preferences.calm;
        self.translator = Translator::new(preferences.language.unwrap_or(self.script.language()));
    }

    pub fn switch(&mut self) {
        let is_english = self.translator.language() == Language::English;
        self.translator =
            Translator::new(if is_english { self.script.language() } else { Language::English });
    }

    pub(super) fn say(&self, text: &Text) -> Arc<str> {
        match text {
            Text::None => Arc::default(),
            Text::Both(_, english) if self.translator.language() == Language::English => english.clone(),
            Text::One(chinese) | Text::Both(chinese, _) => self.translator.convert(chinese, self.script),
        }
    }
}
