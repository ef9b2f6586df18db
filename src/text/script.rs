//! The two scripts of Chinese.

use std::sync::LazyLock;

use encoding_rs::{BIG5, GBK};
use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;
use serde::Deserialize;

use crate::base::Language;

/// This many characters are enough to tell a text's script.
const SAMPLE_LEN: usize = 2000;

type Converter = LazyLock<Option<OpenCC>>;
static TO_SIMPLIFIED: Converter = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::T2s).ok());
static TO_TRADITIONAL: Converter = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::S2tw).ok());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    #[default]
    Simplified,
    Traditional,
}

/// A character's level in a script's national standard: GB 2312, or Big5.
#[derive(Clone, Copy)]
pub(super) enum Rarity {
    Everyday,
    Uncommon,
    /// It is in neither level.
    Rare,
}

impl Script {
    /// The one in which the start of a text has the more everyday characters.
    pub fn of(characters: impl Iterator<Item = char>) -> Self {
        let mut rarity_as_simplified = 0;
        let mut rarity_as_traditional = 0;
        for character in characters.take(SAMPLE_LEN) {
            rarity_as_simplified += Self::Simplified.rarity(character) as u32;
            rarity_as_traditional += Self::Traditional.rarity(character) as u32;
        }
        if rarity_as_traditional < rarity_as_simplified { Self::Traditional } else { Self::Simplified }
    }

    pub fn language(self) -> Language {
        match self {
            Self::Simplified => Language::Simplified,
            Self::Traditional => Language::Traditional,
        }
    }

    /// Rewrites text in this script. It goes by whole words, since one character may have two forms.
    pub fn convert(self, text: &str) -> String {
        let converter = match self {
            Self::Simplified => &*TO_SIMPLIFIED,
            Self::Traditional => &*TO_TRADITIONAL,
        };
        match converter {
            Some(converter) => converter.convert(text),
            None => text.into(),
        }
    }

    /// Each level is a range of first bytes in the standard's encoding.
    pub(super) fn rarity(self, character: char) -> Rarity {
        let mut utf8 = [0; 4];
        let encoding = if self == Self::Simplified { GBK } else { BIG5 };
        let (bytes, ..) = encoding.encode(character.encode_utf8(&mut utf8));
        match (self, &*bytes) {
            (Self::Simplified, [0xB0..=0xD7, 0xA1..=0xFE]) => Rarity::Everyday,
            (Self::Simplified, [0xD8..=0xF7, 0xA1..=0xFE]) => Rarity::Uncommon,
            (Self::Traditional, [0xA4..=0xC6, _]) => Rarity::Everyday,
            (Self::Traditional, [0xC9..=0xF9, _]) => Rarity::Uncommon,
            _ => Rarity::Rare,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Script;

    #[test]
    fn each_is_told_from_the_other() {
        assert_eq!(Script::of("少侠，请问你要去哪里？".chars()), Script::Simplified);
        assert_eq!(Script::of("少俠，請問你要去哪裡？".chars()), Script::Traditional);
    }

    #[test]
    fn conversion_goes_by_words() {
        assert_eq!(Script::Simplified.convert("乾坤大挪移，乾燥"), "乾坤大挪移，干燥");
        assert_eq!(Script::Traditional.convert("头发和出发"), "頭髮和出發");
    }
}
