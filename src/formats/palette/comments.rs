//! The cycles of a palette in text. They are comments, such as `# cycle 224-231 7`, which other tools pass over.

use crate::formats::cycle::Cycle;
use crate::formats::spelling::{self, UnknownWord};
use crate::formats::{FormatError, Result, text};

const KEYWORD: &str = "cycle";
const COMMENT_MARKS: [char; 4] = ['#', '＃', ';', '/'];

/// Each comment that is meant as a cycle, or what is wrong with it.
pub fn cycles(text: &str) -> impl Iterator<Item = Result<Cycle>> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let (word, rest) = split_comment(line)?;
        if word.eq_ignore_ascii_case(KEYWORD) {
            return Some(rest.parse().map_err(|cause| FormatError::at_line(number, cause)));
        }
        // Only a whole cycle after it shows that another word is a slip.
        let is_slip = rest.parse::<Cycle>().is_ok() && spelling::nearest(word, [KEYWORD]).is_some();
        is_slip.then(|| Err(FormatError::at_line(number, UnknownWord::new("word", word, [KEYWORD]))))
    })
}

/// A comment's first word, and the rest up to any second comment. `None` for prose, which has no number.
fn split_comment(line: &str) -> Option<(&str, &str)> {
    let comment = line.trim().strip_prefix(COMMENT_MARKS)?.trim_start_matches(COMMENT_MARKS).trim_start();
    let (word, rest) = comment.split_at(comment.find(|letter: char| !letter.is_alphabetic())?);
    let rest = rest.trim_start().trim_start_matches([':', '：', '=']);
    let rest = rest.split(['#', '＃', ';']).next()?.split("//").next()?;
    rest.chars().any(|letter| text::narrow(letter).unwrap_or(letter).is_ascii_digit()).then_some((word, rest))
}
