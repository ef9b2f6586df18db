//! Cuts a level's lines into words.

use std::ops::RangeInclusive;

use super::error::{LevelTextError, Result};
use crate::base::Rgb;
use crate::formats::spelling::{color, number};
use crate::formats::text;

/// A line's first word, and the rest of it.
pub fn split_keyword(line: &str) -> (&str, &str) {
    let line = line.trim();
    match line.split_once(char::is_whitespace) {
        Some((keyword, rest)) => (keyword, rest.trim_start()),
        None => (line, ""),
    }
}

/// Splits at spaces, except within quotes and around `=` and `,`. A word that starts with `#` ends the line.
pub fn split_words(text: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    let mut follows_space = true;
    let mut follows_joiner = false;
    for letter in text.chars() {
        if !is_quoted {
            if letter == '#' && follows_space {
                break;
            }
            if letter.is_whitespace() {
                follows_space = true;
                continue;
            }
            let is_joiner = matches!(letter, '=' | ',');
            if follows_space && !is_joiner && !follows_joiner {
                words.extend(word.take());
            }
            follows_space = false;
            follows_joiner = is_joiner;
        }

        // Even an empty pair of quotes is a word.
        let word = word.get_or_insert_default();
        let is_quote = matches!(letter, '"' | '”') || (letter == '“' && !is_quoted);
        if is_quote {
            is_quoted = !is_quoted;
        } else {
            word.push(letter);
        }
    }
    words.extend(word);
    if is_quoted { Err(LevelTextError::OpenQuote) } else { Ok(words) }
}

pub fn only_word(text: &str) -> Result<String> {
    let [word] = split_words(text)?.try_into().map_err(|_| LevelTextError::NotOneName(text.into()))?;
    Ok(word)
}

/// As [`only_word`], for one that may start with a `#` that is no comment.
pub fn only_color(text: &str) -> Result<Rgb> {
    Ok(color(&only_word(text.strip_prefix('#').unwrap_or(text))?)?)
}

/// The character that a line of the legend defines, and the words after it. The character is taken before the
/// line is split, so that it may be `#` or `"`.
pub fn split_symbol(text: &str) -> Result<(char, Vec<String>)> {
    let mut letters = text.chars();
    match letters.next() {
        Some(symbol) if letters.as_str().starts_with(char::is_whitespace) => {
            Ok((symbol, split_words(letters.as_str())?))
        }
        _ => Err(LevelTextError::NoSymbol),
    }
}

/// All that is between a pair of quotes, or else the rest of the line.
pub fn title(text: &str) -> String {
    let quoted = text.strip_prefix(['"', '“']).and_then(|rest| rest.split_once(['"', '”']));
    match quoted {
        Some((title, after)) if after.is_empty() || after.trim_start().starts_with('#') => title.into(),
        _ => text::without_comment(text),
    }
}

/// `7` or `3-9`.
pub fn range(word: &str, most: u32) -> Result<RangeInclusive<u32>> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let first = number(first, 0..=most)?;
    Ok(first..=number(last, first..=most)?)
}

/// `name=value`, or a bare name.
#[derive(Clone)]
pub struct Field {
    /// In lower case.
    pub name: String,
    pub value: String,
}

impl Field {
    pub fn parse(word: &str) -> Self {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        Self { name: name.to_lowercase(), value: value.into() }
    }

    /// What a field such as `flip` is set to. `None` if its value is neither a yes nor a no.
    pub fn switch(&self) -> Option<bool> {
        match self.value.to_lowercase().as_str() {
            "" | "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn is_on(&self) -> bool {
        self.switch() != Some(false)
    }

    /// An error names the field.
    pub fn number(&self, range: RangeInclusive<i32>) -> Result<i32> {
        number(&self.value, range)
            .map_err(|cause| LevelTextError::InField { field: self.name.clone(), cause })
    }
}
