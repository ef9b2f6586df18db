//! The engine's own words in Chinese. Code is written in English, and a text is looked up as it is shown.

use std::sync::LazyLock;

/// In the order of the table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    English,
    Simplified,
    Traditional,
}

/// English, Simplified and Traditional, between bars. `{}` stands for a part that varies.
const TABLE: &str = include_str!("../../assets/ui/words.txt");

static ENTRIES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let lines = TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").collect()).collect()
});

/// Line by line. What the table lacks, such as a file's name, stays as it is.
pub fn translate(text: &str, language: Wording) -> String {
    if language == Wording::English || text.is_empty() {
        return text.into();
    }
    Vec::from_iter(text.lines().map(|line| translate_line(line, language as usize))).join("\n")
}

fn translate_line(line: &str, column: usize) -> String {
    let whole = ENTRIES.iter().find(|entry| entry[0] == line).map(|entry| entry[column].into());
    let by_pattern = || {
        ENTRIES.iter().find_map(|entry| {
            let (before, after) = entry[0].split_once("{}")?;
            let part = line.strip_prefix(before)?.strip_suffix(after)?;
            Some(entry[column].replace("{}", &translate_line(part, column)))
        })
    };
    whole.or_else(by_pattern).unwrap_or_else(|| line.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_has_three_languages_with_the_same_gaps() {
        for entry in &*ENTRIES {
            let gaps = Vec::from_iter(entry.iter().map(|text| text.matches("{}").count()));
            assert!(gaps == [0; 3] || gaps == [1; 3], "{entry:?}");
        }
    }

    #[test]
    fn the_part_that_varies_is_translated_too() {
        assert_eq!(translate("Saved: Slot A\nnotes.txt", Wording::Traditional), "已儲存：存檔 A\nnotes.txt");
    }
}
