//! A game's words, in Chinese and perhaps in English.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::Language;
use crate::text::{self, Script, Translator};

/// The width of a column of text on screen. A Chinese character takes two.
pub const COLUMN_PX: i32 = 8;

/// Rules carry both languages, so that the player's choice of one changes nothing but the view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "text in quotes, or [\"Chinese\", \"English\"]")]
pub enum Text {
    #[default]
    None,
    /// The same for every player.
    One(Arc<str>),
    /// Chinese, then English.
    Both(Arc<str>, Arc<str>),
}

/// The engine's own words. Their Chinese is Traditional, which has only one way to become Simplified.
pub fn words(chinese: &str, english: &str) -> Text {
    Text::Both(chinese.into(), english.into())
}

impl Text {
    pub fn chinese(&self) -> &str {
        match self {
            Self::None => "",
            Self::One(text) | Self::Both(text, _) => text,
        }
    }

    pub fn english(&self) -> &str {
        if let Self::Both(_, english) = self { english } else { self.chinese() }
    }

    /// As the player reads it. `game_script` is the one that the game is written in.
    pub fn translated(&self, translator: &Translator, game_script: Script) -> Arc<str> {
        match self {
            Self::None => Arc::default(),
            Self::Both(_, english) if translator.language() == Language::English => english.clone(),
            Self::One(chinese) | Self::Both(chinese, _) => translator.convert(chinese, game_script),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chinese().is_empty()
    }

    /// In whichever language it is longer.
    pub fn columns(&self) -> usize {
        text::columns(self.chinese()).max(text::columns(self.english()))
    }

    /// Fills the first `{}`.
    pub fn with(&self, argument: impl Into<Self>) -> Self {
        let argument = argument.into();
        let chinese = self.chinese().replacen("{}", argument.chinese(), 1);
        let english = self.english().replacen("{}", argument.english(), 1);
        words(&chinese, &english)
    }

    /// Replaces every `mark`.
    pub fn replace(&self, mark: &str, replacement: &Self) -> Self {
        let chinese = self.chinese().replace(mark, replacement.chinese());
        match self {
            Self::Both(_, english) => words(&chinese, &english.replace(mark, replacement.english())),
            _ => chinese.into(),
        }
    }

    /// One under another, if there are any.
    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Option<Self> {
        lines.into_iter().reduce(|all, line| Self::from("{}\n{}").with(all).with(line))
    }

    /// Whether the first release may have broken it into other lines, in either language.
    pub fn may_have_had_other_lines(&self) -> bool {
        text::may_have_had_other_lines(self.chinese()) || text::may_have_had_other_lines(self.english())
    }

    /// There is always one page. A language with fewer pages than the other keeps its last one up.
    pub fn pages(&self, columns: usize, rows: usize) -> Vec<Self> {
        let chinese = text::pages(self.chinese(), columns, rows);
        let english = text::pages(self.english(), columns, rows);
        let count = chinese.len().max(english.len()).max(1);

        let mut pages = Vec::with_capacity(count);
        for number in 0..count {
            pages.push(match self {
                Self::Both(..) => words(page_or_last(&chinese, number), page_or_last(&english, number)),
                _ => page_or_last(&chinese, number).into(),
            });
        }
        pages
    }
}

fn page_or_last<'a>(pages: &[&'a str], number: usize) -> &'a str {
    pages.get(number).or(pages.last()).copied().unwrap_or_default()
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::One(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::One(text.into())
    }
}

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

impl From<i32> for Text {
    fn from(number: i32) -> Self {
        number.to_string().into()
    }
}
