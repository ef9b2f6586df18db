//! What a game's words need to be shown: letters, translations, and the names of the player's controls.

use std::collections::HashMap;

use crate::base::Language;
use crate::draw::Atlas;
use crate::formats::glossary::Glossary;
use crate::input::Prompts;
use crate::text::Font;

pub struct Lettering {
    pub font: Font,
    pub prompts: Prompts,
    translations: HashMap<String, String>,
}

impl Lettering {
    pub fn new(atlas: &mut Atlas) -> Self {
        Self { font: Font::new(atlas), prompts: Prompts::default(), translations: HashMap::new() }
    }

    /// The game's own translations win over the engine's.
    pub fn learn(&mut self, language: Language, own: &Glossary, atlas: &mut Atlas) {
        self.translations.clear();
        for (english, translated) in crate::text::GLOSSARY.entries(language).chain(own.entries(language)) {
            if english != translated {
                self.font.prepare(translated, atlas);
                self.translations.insert(english.into(), translated.into());
            }
        }
    }

    pub fn say<'a>(&'a self, english: &'a str) -> &'a str {
        self.translations.get(english.trim()).map_or(english, String::as_str)
    }
}
