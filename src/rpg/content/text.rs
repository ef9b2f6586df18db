use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::text;

/// Words in Chinese, and perhaps in English. Rules carry both, so that the language changes nothing but the view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "text in quotes, or [\"Chinese\", \"English\"]")]
pub enum Text {
    #[default]
    None,
    One(Arc<str>),
    Both(Arc<str>, Arc<str>),
}

/// The engine's own words. Their Chinese is Traditional, which converts to Simplified without doubt.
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

    pub fn is_empty(&self) -> bool {
        self.chinese().is_empty()
    }

    pub fn columns(&self) -> usize {
        text::columns(self.chinese()).max(text::columns(self.english()))
    }

    /// Fills the first `{}`.
    pub fn with(&self, part: impl Into<Self>) -> Self {
        let part = part.into();
        let fill = |text: &str, part| text.replacen("{}", part, 1);
        words(&fill(self.chinese(), part.chinese()), &fill(self.english(), part.english()))
    }

    pub fn replace(&self, mark: &str, part: &Self) -> Self {
        match self {
            Self::Both(chinese, english) => {
                words(&chinese.replace(mark, part.chinese()), &english.replace(mark, part.english()))
            }
            _ => self.chinese().replace(mark, part.chinese()).as_str().into(),
        }
    }

    /// One under another, if there are any.
    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Option<Self> {
        lines.into_iter().reduce(|all, line| Self::from("{}\n{}").with(all).with(line))
    }

    /// A language with fewer pages keeps its last one up.
    pub fn pages(&self, columns: usize, rows: usize) -> Vec<Self> {
        let [first, second] = [self.chinese(), self.english()].map(|text| text::pages(text, columns, rows));
        let page =
            |pages: &[&str], number: usize| Arc::from(*pages.get(number).or(pages.last()).unwrap_or(&""));
        let both = |number| match self {
            Self::Both(..) => Self::Both(page(&first, number), page(&second, number)),
            _ => Self::One(page(&first, number)),
        };
        (0..first.len().max(second.len()).max(1)).map(both).collect()
    }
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
