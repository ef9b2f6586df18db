//! Texts in English, Simplified and Traditional Chinese: one a line, between bars.

use super::{FormatError, Result, text};
use crate::base::Language;

const BARS: [char; 2] = ['|', '｜'];

#[derive(Clone, Debug, Default)]
pub struct Glossary(Vec<[String; 3]>);

impl Glossary {
    /// A line with only one Chinese text has it for both scripts.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let entry = |(line, text): (usize, &str)| match Vec::from_iter(
            text.trim_matches(BARS).split(BARS).map(str::trim),
        )[..]
        {
            ref parts @ ([english, simplified @ traditional] | [english, simplified, traditional])
                if !parts.contains(&"") =>
            {
                Ok([english, simplified, traditional].map(String::from))
            }
            _ => Err(FormatError::Line { line, cause: "expected `English | 简体 | 繁體`".into() }),
        };
        let text = text::decode_chinese(bytes);
        let lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|line| !line.1.is_empty() && !line.1.starts_with('#'));
        lines.map(entry).collect::<Result<_>>().map(Self)
    }

    /// Each English text, and what it is in this language.
    pub fn entries(&self, language: Language) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(move |entry| (entry[0].as_str(), entry[language as usize].as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_chinese_text_serves_both_scripts_and_none_is_an_error() {
        let glossary =
            Glossary::parse("# Signs\r\n\r\nSwim｜游泳\r\n| Door | 门 | 門 | ".as_bytes()).unwrap();
        assert_eq!(
            Vec::from_iter(glossary.entries(Language::Traditional)),
            [("Swim", "游泳"), ("Door", "門")]
        );
        for text in ["\nSwim", "\nSwim |", "\na | b | c | d"] {
            assert!(matches!(Glossary::parse(text.as_bytes()), Err(FormatError::Line { line: 2, .. })));
        }
    }
}
