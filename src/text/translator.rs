//! Puts text in the player's language.

#[cfg(feature = "games")]
use std::cell::RefCell;
use std::collections::HashMap;
#[cfg(feature = "games")]
use std::sync::Arc;
use std::sync::LazyLock;

use super::message::Message;
#[cfg(feature = "games")]
use super::script::Script;
use crate::base::Language;
use crate::formats::glossary::Glossary;

/// When this many conversions are remembered, all are forgotten.
#[cfg(feature = "games")]
const MAX_CONVERSIONS: usize = 4096;

/// The engine's own words.
pub static GLOSSARY: LazyLock<Glossary> =
    LazyLock::new(|| Glossary::parse(include_bytes!("../../assets/ui/words.txt")).expect("it is tested"));

/// Translates into one language. English is looked up in glossaries, and Chinese is converted from one
/// script to the other.
#[derive(Default)]
pub struct Translator {
    language: Language,
    /// By their English.
    translations: HashMap<String, String>,
    /// Converting is too slow to repeat in every frame.
    #[cfg(feature = "games")]
    conversions: RefCell<HashMap<Arc<str>, Arc<str>>>,
}

impl Translator {
    /// One that knows the engine's own words.
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }.with_glossary(&GLOSSARY)
    }

    /// Adds a game's words, which win over those that it has.
    pub fn with_glossary(mut self, glossary: &Glossary) -> Self {
        for (english, translated) in glossary.entries(self.language) {
            if english != translated {
                self.translations.insert(english.into(), translated.into());
            }
        }
        self
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A whole text of the engine's or of a game's. One that no glossary has stays as it is.
    pub fn look_up<'a>(&'a self, english: &'a str) -> &'a str {
        match self.translations.get(english.trim()) {
            Some(translated) => translated,
            None => english,
        }
    }

    /// Translates a message's templates, and leaves its data alone.
    pub fn translate(&self, message: &Message) -> String {
        let mut text = String::new();
        message.write(&|english| self.look_up(english), &mut text).expect("a string takes any text");
        text
    }

    /// A game's Chinese in the player's script. `game_script` is the one that the game is written in, and
    /// the one that a player of English is shown.
    #[cfg(feature = "games")]
    pub fn convert(&self, chinese: &Arc<str>, game_script: Script) -> Arc<str> {
        let script = match self.language {
            Language::Simplified => Script::Simplified,
            Language::Traditional => Script::Traditional,
            Language::English => game_script,
        };
        // A Simplified game is converted even to its own script, since the engine adds words in Traditional.
        let is_all_traditional = script == Script::Traditional && game_script == Script::Traditional;
        if is_all_traditional || chinese.is_ascii() {
            return chinese.clone();
        }

        let mut conversions = self.conversions.borrow_mut();
        if conversions.len() >= MAX_CONVERSIONS {
            conversions.clear();
        }
        conversions.entry(chinese.clone()).or_insert_with(|| script.convert(chinese).into()).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_has_three_languages_with_the_same_gaps() {
        assert_eq!(GLOSSARY.remark, None);
        for language in [Language::Simplified, Language::Traditional] {
            for (english, chinese) in GLOSSARY.entries(language) {
                assert_eq!(english.matches("{}").count(), chinese.matches("{}").count(), "{english}");
            }
        }
    }

    #[test]
    fn a_template_is_translated_and_a_file_s_name_is_not() {
        let translator = Translator::new(Language::Traditional);
        let slot = Message::from("Slot {}").with(Message::verbatim('A'));
        let message = Message::Lines(vec![
            Message::from("Saved: {}").with(slot),
            Message::from("Reloaded {}").with(String::from("Slot A")),
            Message::verbatim("Back"),
        ]);
        assert_eq!(translator.translate(&message), "已儲存：存檔 A\n已重新載入 Slot A\nBack");
    }

    #[test]
    fn a_game_s_glossary_wins_over_the_engine_s() {
        let own = Glossary::parse("Score | 金币".as_bytes()).unwrap();
        assert_ne!(Translator::new(Language::Simplified).look_up("Score"), "Score");
        assert_eq!(Translator::new(Language::Simplified).with_glossary(&own).look_up("Score"), "金币");
        assert_eq!(Translator::new(Language::English).with_glossary(&own).look_up("Score"), "Score");
    }
}
