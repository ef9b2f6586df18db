//! Translates finished strings by their pattern. Its callers are moving to [`super::Message`].

use super::translator::GLOSSARY;
use crate::base::Language;

/// Line by line. What the table lacks, such as a file's name, stays as it is.
pub fn translate(text: &str, language: Language) -> String {
    if language == Language::English || text.is_empty() {
        return text.into();
    }
    Vec::from_iter(text.lines().map(|line| translate_line(line, language))).join("\n")
}

fn translate_line(line: &str, language: Language) -> String {
    let whole = GLOSSARY.entries(language).find(|entry| entry.0 == line).map(|entry| entry.1.into());
    let by_pattern = || {
        GLOSSARY.entries(language).find_map(|(english, translated)| {
            let (before, after) = english.split_once("{}")?;
            let part = line.strip_prefix(before)?.strip_suffix(after)?;
            Some(translated.replace("{}", &translate_line(part, language)))
        })
    };
    whole.or_else(by_pattern).unwrap_or_else(|| line.into())
}
