use std::sync::LazyLock;

use encoding_rs::{BIG5, GBK};
use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    #[default]
    Simplified,
    Traditional,
}

impl Script {
    pub fn language(self) -> crate::base::Language {
        match self {
            Self::Simplified => crate::base::Language::Simplified,
            Self::Traditional => crate::base::Language::Traditional,
        }
    }

    /// The one in which the start of a text has the more everyday characters.
    pub fn of(letters: impl Iterator<Item = char>) -> Self {
        let lead =
            |letter| i32::from(Self::Simplified.rarity(letter)) - i32::from(Self::Traditional.rarity(letter));
        if letters.take(2000).map(lead).sum::<i32>() > 0 { Self::Traditional } else { Self::Simplified }
    }

    /// Rewrites text in this script. It goes by whole words, since one character may have two forms.
    pub fn convert(self, text: &str) -> String {
        type Converter = LazyLock<Option<OpenCC>>;
        static SIMPLIFY: Converter = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::T2s).ok());
        static ELABORATE: Converter = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::S2tw).ok());
        let converter = if self == Self::Simplified { &*SIMPLIFY } else { &*ELABORATE };
        converter.as_ref().map_or_else(|| text.into(), |converter| converter.convert(text))
    }

    /// 0 for an everyday character, 1 for a rarer one and 2 for the rest, by the national standard's levels.
    pub(super) fn rarity(self, letter: char) -> u8 {
        let encoding = if self == Self::Simplified { GBK } else { BIG5 };
        match (self, &*encoding.encode(letter.encode_utf8(&mut [0; 4])).0) {
            (Self::Simplified, [0xB0..=0xD7, 0xA1..=0xFE]) | (Self::Traditional, [0xA4..=0xC6, _]) => 0,
            (Self::Simplified, [0xD8..=0xF7, 0xA1..=0xFE]) | (Self::Traditional, [0xC9..=0xF9, _]) => 1,
            _ => 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Script;

    #[test]
    fn each_is_told_from_the_other() {
        let scripts =
            ["少侠，请问你要去哪里？", "少俠，請問你要去哪裡？"].map(|text| Script::of(text.chars()));
        assert_eq!(scripts, [Script::Simplified, Script::Traditional]);
    }

    #[test]
    fn conversion_goes_by_words() {
        assert_eq!(Script::Simplified.convert("乾坤大挪移，乾燥"), "乾坤大挪移，干燥");
        assert_eq!(Script::Traditional.convert("头发和出发"), "頭髮和出發");
    }
}
