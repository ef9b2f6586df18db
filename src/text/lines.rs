//! Line breaking for Chinese, English and any mix. Widths are in columns, of which a hanzi takes two.

const NEVER_FIRST: &str = "，。．、；：？！）》」』】”…～,.;:?!)";
const NEVER_LAST: &str = "（《「『【“‘(";
const SENTENCE_ENDS: &str = "。．？！….?!";

fn width(letter: char) -> usize {
    if letter < '\u{2E80}' { 1 } else { 2 }
}

pub fn columns(text: &str) -> usize {
    text.chars().map(width).sum()
}

fn may_break(before: char, after: char) -> bool {
    let in_word = width(before) == 1 && width(after) == 1 && before != ' ';
    let in_ellipsis = (before, after) == ('．', '．');
    !in_word && (in_ellipsis || !NEVER_FIRST.contains(after)) && !NEVER_LAST.contains(before)
}

/// The length in bytes of the first line.
fn first_line(text: &str, most: usize) -> usize {
    let (mut used, mut last_break, mut before) = (0, None, None);
    for (at, letter) in text.char_indices() {
        if letter == '\n' {
            return at + 1;
        }
        if before.is_some_and(|before| may_break(before, letter)) {
            last_break = Some(at);
        }
        used += width(letter);
        if used > most && letter != ' ' && at > 0 {
            return last_break.unwrap_or(at);
        }
        before = Some(letter);
    }
    text.len()
}

pub fn wrap(mut text: &str, most: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(first_line(text, most));
        text = rest;
        (!line.is_empty()).then(|| line.trim_end())
    })
}

/// Pages of at most `rows` lines. Each ends with a sentence, or else a clause, if one ends in its later part.
pub fn pages(mut text: &str, most: usize, rows: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    while !text.is_empty() {
        let full = (0..rows.max(1)).fold(0, |end, _| end + first_line(&text[end..], most));
        let end_after = |marks: &str| {
            let ends = text[..full].char_indices().filter(|&(_, mark)| marks.contains(mark) || mark == '\n');
            let mut ends = ends.map(|(at, mark)| at + mark.len_utf8());
            ends.rfind(|&end| end > full / 3 && !text[end..].starts_with(|next| NEVER_FIRST.contains(next)))
        };
        let early = || end_after(SENTENCE_ENDS).or_else(|| end_after("，、；,;"));
        let (page, rest) = text.split_at(if full < text.len() { early().unwrap_or(full) } else { full });
        pages.push(page.trim_end());
        text = rest.trim_start();
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_stays_with_its_words() {
        assert_eq!(Vec::from_iter(wrap("山高水长，「后会」有期", 8)), ["山高水", "长，「后", "会」有期"]);
        assert_eq!(Vec::from_iter(wrap("The creek is dry, master.", 12)), ["The creek is", "dry, master."]);
        assert_eq!(Vec::from_iter(wrap("abcdef\n青", 4)), ["abcd", "ef", "青"]);
    }

    #[test]
    fn a_page_ends_with_a_sentence_and_nothing_is_lost() {
        let text = "一二三四五。六七八九十百千。万";
        assert_eq!(pages(text, 8, 2), ["一二三四五。", "六七八九十百千。", "万"]);
        assert!((1..12).all(|most| pages(text, most, 2).concat() == text));
    }
}
