//! The engine's own words in Chinese. Code is written in English, and a text is looked up as it is shown.

use std::sync::LazyLock;

use crate::base::Language;
use crate::formats::glossary::Glossary;

/// `{}` stands for a part that varies.
pub static GLOSSARY: LazyLock<Glossary> =
    LazyLock::new(|| Glossary::parse(include_bytes!("../../assets/ui/words.txt")).expect("it is tested"));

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_has_three_languages_with_the_same_gaps() {
        for (english, chinese) in
            GLOSSARY.entries(Language::Simplified).chain(GLOSSARY.entries(Language::Traditional))
        {
            let gaps = [english, chinese].map(|text| text.matches("{}").count());
            assert!(gaps == [0; 2] || gaps == [1; 2], "{english}");
        }
    }

    #[test]
    fn the_part_that_varies_is_translated_too() {
        assert_eq!(translate("Saved: Slot A\nnotes.txt", Language::Traditional), "已儲存：存檔 A\nnotes.txt");
    }
}
