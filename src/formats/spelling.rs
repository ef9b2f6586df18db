//! Reads the words and numbers that people type, and says what a mistyped word was probably meant to be.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::Rgb;

/// Comparing two words takes the product of their lengths.
const LONGEST_WORD_TO_CORRECT: usize = 100;

/// The known name that a word is probably a typo of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD_TO_CORRECT {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let most_edits = 1 + word.len() / 4;
    let alike_in_length =
        known.into_iter().filter(|name| name.chars().count().abs_diff(length) <= most_edits);
    let (edits, name) =
        alike_in_length.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name)).min()?;
    (edits <= most_edits).then_some(name)
}

/// A word that is none of those known.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownWord {
    /// The kind of word, such as `field`.
    what: &'static str,
    word: String,
    probably_meant: Option<String>,
}

impl UnknownWord {
    pub fn new<'a>(what: &'static str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { what, word: word.into(), probably_meant: nearest(word, known).map(String::from) }
    }
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "unknown {} `{}`", self.what, self.word)?;
        match &self.probably_meant {
            Some(name) => write!(out, "; did you mean `{name}`?"),
            None => Ok(()),
        }
    }
}

/// What a word stands for in a table, in any letter case.
pub fn find<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, meaning)| meaning)
}

/// As [`find`], for a word that must be in the table.
pub fn look_up<T: Copy>(what: &'static str, word: &str, table: &[(&str, T)]) -> Result<T, UnknownWord> {
    find(word, table).ok_or_else(|| UnknownWord::new(what, word, names_in(table)))
}

pub fn names_in<'a, T>(table: &[(&'a str, T)]) -> impl Iterator<Item = &'a str> {
    table.iter().map(|&(name, _)| name)
}

#[derive(Debug, thiserror::Error)]
#[error("`{word}` is not a whole number from {least} to {most}")]
pub struct BadNumber {
    word: String,
    least: i64,
    most: i64,
}

pub fn number<T>(word: &str, range: RangeInclusive<T>) -> Result<T, BadNumber>
where
    T: FromStr + PartialOrd + Into<i64>,
{
    match word.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => {
            let (least, most) = range.into_inner();
            Err(BadNumber { word: word.into(), least: least.into(), most: most.into() })
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a colour, which is six hex digits such as #ffb060")]
pub struct BadColor(String);

/// The `#` may be left out. Tiled puts an opacity of `ff` after it.
pub fn color(word: &str) -> Result<Rgb, BadColor> {
    let digits = word.trim().trim_start_matches('#').to_ascii_lowercase();
    let has_length = digits.len() == 6 || (digits.len() == 8 && digits.starts_with("ff"));
    let is_color = has_length && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let packed = u32::from_str_radix(&digits, 16).ok().filter(|_| is_color);
    packed.map(Rgb::from_u32).ok_or_else(|| BadColor(word.into()))
}
