//! Texts in English, Simplified and Traditional Chinese: one a line, between bars.

use std::collections::HashMap;

use super::{FormatError, Result, check_limit, text};
use crate::base::Language;

const BARS: [char; 2] = ['|', '｜'];
const MAX_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug, Default)]
pub struct Glossary {
    entries: Vec<Entry>,
    /// About the first text that is translated twice.
    pub remark: Option<String>,
}

#[derive(Clone, Debug)]
struct Entry {
    english: String,
    simplified: String,
    traditional: String,
}

#[derive(Debug, thiserror::Error)]
#[error("expected `English | 简体 | 繁體`")]
struct NotAnEntry;

impl Glossary {
    /// A line with only one Chinese text has it for both scripts. A comment may follow the last.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_limit("its number of bytes", bytes.len() as u64, MAX_BYTES)?;
        let text = text::decode_chinese(bytes);
        let mut glossary = Self::default();
        let mut lines_by_english = HashMap::new();
        for (line, typed) in (1..).zip(text.lines().map(str::trim)) {
            if typed.is_empty() || typed.starts_with('#') {
                continue;
            }
            let entry = Entry::parse(typed).ok_or_else(|| FormatError::at_line(line, NotAnEntry))?;
            if let Some(earlier) = lines_by_english.insert(entry.english.clone(), line)
                && glossary.remark.is_none()
            {
                glossary.remark = Some(format!("line {line}: line {earlier} has the same English"));
            }
            glossary.entries.push(entry);
        }
        Ok(glossary)
    }

    /// Each English text, and what it is in this language.
    pub fn entries(&self, language: Language) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(move |entry| (entry.english.as_str(), entry.text_in(language)))
    }
}

impl Entry {
    /// The line may have bars at its ends too, as a row of a Markdown table does.
    fn parse(line: &str) -> Option<Self> {
        let (english, chinese) = line.trim_start_matches(BARS).split_once(BARS)?;
        let chinese = text::without_comment(chinese);
        let chinese = chinese.trim_end_matches(BARS);
        let (simplified, traditional) = chinese.split_once(BARS).unwrap_or((chinese, chinese));
        Some(Self {
            english: column(english)?,
            simplified: column(simplified)?,
            traditional: column(traditional)?,
        })
    }

    fn text_in(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Simplified => &self.simplified,
            Language::Traditional => &self.traditional,
        }
    }
}

/// `None` if it is empty, or is really two.
fn column(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.is_empty() && !text.contains(BARS)).then(|| text.into())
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

    #[test]
    fn a_comment_is_no_part_of_a_text_and_a_repeat_is_remarked_on() {
        let glossary = Glossary::parse("Door | 门 # the first\nDoor | 户".as_bytes()).unwrap();
        assert_eq!(glossary.entries(Language::Simplified).next(), Some(("Door", "门")));
        assert_eq!(glossary.remark.unwrap(), "line 2: line 1 has the same English");
    }
}
