//! The cycles of a palette in text. They are comments, such as `# cycle 224-231 7`, which other tools pass over.

use crate::base::BoxError;
use crate::formats::cycle::Cycle;
use crate::formats::spelling::{self, UnknownWord};
use crate::formats::text;

const KEYWORD: &str = "cycle";
const COMMENT_MARKS: [char; 4] = ['#', '＃', ';', '/'];

/// A comment that is meant as a cycle, and is none, goes to `remarks`.
pub fn cycles(text: &str, remarks: &mut Vec<String>) -> Vec<Cycle> {
    let mut cycles = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match cycle_in(line) {
            Some(Ok(cycle)) => cycles.push(cycle),
            Some(Err(cause)) => remarks.push(format!("a cycle is left out: line {number}: {cause}")),
            None => {}
        }
    }
    cycles
}

/// `None` if the line is not meant as a cycle.
fn cycle_in(line: &str) -> Option<Result<Cycle, BoxError>> {
    let (word, rest) = split_comment(line)?;
    if word.eq_ignore_ascii_case(KEYWORD) {
        return Some(rest.parse::<Cycle>().map_err(BoxError::from));
    }
    // Only a whole cycle after it shows that another word is a slip.
    let is_slip = rest.parse::<Cycle>().is_ok() && spelling::nearest(word, [KEYWORD]).is_some();
    is_slip.then(|| Err(UnknownWord::new("word", word, [KEYWORD]).into()))
}

/// A comment's first word, and the rest up to any second comment. `None` for prose, which has no number.
fn split_comment(line: &str) -> Option<(&str, &str)> {
    let comment = line.trim().strip_prefix(COMMENT_MARKS)?.trim_start_matches(COMMENT_MARKS).trim_start();
    let (word, rest) = comment.split_at(comment.find(|letter: char| !letter.is_alphabetic())?);
    let rest = rest.trim_start().trim_start_matches([':', '：', '=']);
    let rest = rest.split(['#', '＃', ';']).next()?.split("//").next()?;
    rest.chars().any(|letter| text::narrow(letter).unwrap_or(letter).is_ascii_digit()).then_some((word, rest))
}
