//! Breaks Chinese, English and any mix of them into lines and pages.
//!
//! Where a line may end is decided by the Unicode line breaking algorithm, with a few characters put in
//! other classes. Each page of a dialog takes a key press, so a change here can change how a replay goes.

use unicode_linebreak::{BreakClass, break_property};

use super::font::Font;

/// The first of the Chinese characters and symbols, which are all two columns wide.
const FIRST_WIDE: char = '\u{2E80}';
const SENTENCE_ENDS: &str = "。．？！….?!\n";
const CLAUSE_ENDS: &str = "，、；,;";

/// How long a line may be.
#[derive(Clone, Copy, Debug)]
pub enum LineLimit<'a> {
    /// For an RPG's text. A Chinese character takes two columns, whatever the font.
    Columns(usize),
    /// In the pixels of a font. Menus show paths, so a line may also end between a slash and a letter.
    Pixels(&'a Font, f32),
}

impl LineLimit<'_> {
    fn room(self) -> usize {
        match self {
            Self::Columns(columns) => columns,
            Self::Pixels(_, pixels) => pixels as usize,
        }
    }

    fn width_of(self, character: char) -> usize {
        match self {
            Self::Columns(_) => columns_of(character),
            Self::Pixels(font, _) => font.advance(character) as usize,
        }
    }
}

fn columns_of(character: char) -> usize {
    if character < FIRST_WIDE { 1 } else { 2 }
}

/// How many columns a text takes on one line.
pub fn columns(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// The longest start of a text that is within the limit. It may end in the middle of a word.
pub fn truncate<'a>(text: &'a str, limit: LineLimit) -> &'a str {
    let mut used = 0;
    for (at, character) in text.char_indices() {
        used += limit.width_of(character);
        if used > limit.room() {
            return &text[..at];
        }
    }
    text
}

/// The lines of a text, with no space at their ends. A word that is longer than a line is cut anywhere.
pub fn wrap<'a>(mut text: &'a str, limit: LineLimit) -> impl Iterator<Item = &'a str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = text.split_at(first_line_len(text, limit));
        text = rest;
        Some(line.trim_end())
    })
}

/// Pages of at most `rows` lines of `columns` each.
pub fn pages(mut text: &str, columns: usize, rows: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    while !text.is_empty() {
        let (page, rest) = text.split_at(first_page_len(text, columns, rows));
        pages.push(page.trim_end());
        text = rest.trim_start();
    }
    pages
}

/// Whether the first release may have made other lines of a text. It kept only the commonest marks from the
/// ends of a line, where the algorithm also keeps such as `〉`, `％` and small kana.
pub fn may_have_had_other_lines(text: &str) -> bool {
    const COMMON_MARKS: &str = "，。．、；：？！）》」』】”…～（《「『【“‘\u{3000}";
    text.chars().any(|character| {
        let breaks_freely = matches!(
            break_property(stand_in(character).into()),
            BreakClass::Ideographic
                | BreakClass::BeforeAndAfter
                | BreakClass::EmojiBase
                | BreakClass::HangulLvSyllable
                | BreakClass::HangulLvtSyllable
        );
        !(breaks_freely || character.is_ascii() || COMMON_MARKS.contains(character))
    })
}

/// In bytes. A page ends with a sentence, or else with a clause, if one ends after its first third.
fn first_page_len(text: &str, columns: usize, rows: usize) -> usize {
    let mut full_len = 0;
    for _ in 0..rows.max(1) {
        full_len += first_line_len(&text[full_len..], LineLimit::Columns(columns));
    }
    if full_len == text.len() {
        return full_len;
    }

    for marks in [SENTENCE_ENDS, CLAUSE_ENDS] {
        for (at, mark) in text[..full_len].rmatch_indices(|character| marks.contains(character)) {
            let end = at + mark.len();
            if end > full_len / 3 && text[end..].starts_with(may_start_line) {
                return end;
            }
        }
    }
    full_len
}

/// In bytes, with any spaces and newline at its end.
fn first_line_len(text: &str, limit: LineLimit) -> usize {
    let mut used = 0;
    for (at, character) in text.char_indices() {
        if character == '\n' {
            return at + 1;
        }
        used += limit.width_of(character);
        // Spaces may hang over the end, and a line always takes one character.
        if used > limit.room() && character != ' ' && at > 0 {
            return last_break(&text[..at], character, limit).unwrap_or(at);
        }
    }
    text.len()
}

/// The last place at which `line` may end, given the character that follows it.
fn last_break(line: &str, next: char, limit: LineLimit) -> Option<usize> {
    let mut after = next;
    for (at, before) in line.char_indices().rev() {
        if may_break(before, after, limit) {
            return Some(at + before.len_utf8());
        }
        after = before;
    }
    None
}

fn may_break(before: char, after: char, limit: LineLimit) -> bool {
    match (before, after) {
        // Jin Yong writes an ellipsis as a run of these, which may be longer than a line.
        ('．', '．') => true,
        // Only before a letter, so that `10/20`, `//` and `/)` stay whole.
        ('/' | '\\', _) if matches!(limit, LineLimit::Pixels(..)) && after.is_alphabetic() => true,
        // Otherwise only a space ends a Latin word, so `--option` stays whole.
        _ if before != ' ' && before < FIRST_WIDE && after < FIRST_WIDE => false,
        _ => unicode_allows_break(before, after),
    }
}

/// Closing punctuation may not.
fn may_start_line(character: char) -> bool {
    unicode_allows_break(IDEOGRAPH, character)
}

/// A line may end on either side of this.
const IDEOGRAPH: char = '一';

fn unicode_allows_break(before: char, after: char) -> bool {
    let before = stand_in(before);
    // The algorithm keeps white space on the line before it. Here it is trimmed from either line.
    let after = if after.is_whitespace() { IDEOGRAPH } else { stand_in(after) };

    let mut bytes = [0; 8];
    let boundary = before.encode_utf8(&mut bytes).len();
    let len = boundary + after.encode_utf8(&mut bytes[boundary..]).len();
    let pair = str::from_utf8(&bytes[..len]).expect("it is two characters");
    unicode_linebreak::linebreaks(pair).any(|(at, _)| at == boundary)
}

/// A character of the class that this one has in Chinese text, where the algorithm's default is another.
fn stand_in(character: char) -> char {
    match character {
        '(' | '“' | '‘' => '「',
        ')' | '”' | '～' | '…' | '：' | '；' => '」',
        // It is also the apostrophe.
        '’' => IDEOGRAPH,
        ' ' | ',' | '.' | ';' | ':' | '?' | '!' => character,
        // `may_break` keeps Latin words whole, other ASCII signs included. As a letter, the end of one would
        // also be kept with a Chinese bracket that opens after it.
        _ if character.is_ascii() || is_letter(character) => IDEOGRAPH,
        _ => character,
    }
}

/// To the algorithm, digits, most symbols and private characters are much the same as letters.
fn is_letter(character: char) -> bool {
    matches!(
        break_property(character.into()),
        BreakClass::Alphabetic
            | BreakClass::HebrewLetter
            | BreakClass::ComplexContext
            | BreakClass::Numeric
            | BreakClass::Ambiguous
            | BreakClass::Unknown
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_columns(text: &str, columns: usize) -> Vec<&str> {
        wrap(text, LineLimit::Columns(columns)).collect()
    }

    fn in_pixels(text: &str, pixels: f32) -> Vec<&str> {
        wrap(text, LineLimit::Pixels(&Font::default(), pixels)).collect()
    }

    #[test]
    fn punctuation_stays_with_its_words() {
        assert_eq!(in_columns("山高水长，「后会」有期", 8), ["山高水", "长，「后", "会」有期"]);
        assert_eq!(in_columns("他说“好”就走～了", 5), ["他说", "“好”", "就", "走～", "了"]);
        assert_eq!(in_columns("The creek is dry, master.", 12), ["The creek is", "dry, master."]);
        assert_eq!(in_columns("abcdef\n青", 4), ["abcd", "ef", "青"]);
    }

    #[test]
    fn menus_wrap_between_words_and_never_before_a_chinese_stop() {
        let lines = in_pixels("a tall ship\n\nunbreakable\n金庸群。侠", 48.0);
        assert_eq!(lines, ["a tall", "ship", "", "unbrea", "kable", "金庸", "群。侠"]);
    }

    #[test]
    fn only_a_limit_in_pixels_breaks_after_a_slash_and_nothing_does_after_a_hyphen() {
        assert_eq!(in_columns("in a/b-cd", 7), ["in", "a/b-cd"]);
        assert_eq!(in_pixels("in a/b-cd", 56.0), ["in a/", "b-cd"]);
        assert_eq!(in_pixels("HP 10/20", 56.0), ["HP", "10/20"]);
        assert_eq!(in_pixels("a https://b", 72.0), ["a", "https://b"]);
        assert_eq!(in_pixels("in (a/)", 48.0), ["in", "(a/)"]);
        assert_eq!(in_pixels("in a/。", 48.0), ["in", "a/。"]);
    }

    #[test]
    fn a_rare_mark_stays_with_its_word_as_it_did_not_at_first() {
        assert_eq!(in_columns("一二三〉四", 6), ["一二", "三〉四"]);
        assert!(may_have_had_other_lines("一二三〉四"));
        assert!(may_have_had_other_lines("一二\u{A0}三四"));
        assert!(!may_have_had_other_lines("他说：“好……”\nIt’s 50% — or so."));
    }

    #[test]
    fn text_that_is_not_warned_of_has_the_lines_of_the_first_release() {
        for (text, lines) in [
            ("一二HP（三）", ["一二HP", "（三）"]),
            ("一二10「三」", ["一二10", "「三」"]),
            ("一二a ：", ["一二", "a ："]),
            ("一二\u{E000}\u{E001}", ["一二\u{E000}", "\u{E001}"]),
        ] {
            assert!(!may_have_had_other_lines(text), "{text}");
            assert_eq!(in_columns(text, 6), lines);
        }
    }

    #[test]
    fn a_page_ends_with_a_sentence_and_nothing_is_lost() {
        let text = "一二三四五。六七八九十百千。万";
        assert_eq!(pages(text, 8, 2), ["一二三四五。", "六七八九十百千。", "万"]);
        assert!((1..12).all(|columns| pages(text, columns, 2).concat() == text));
    }
}
