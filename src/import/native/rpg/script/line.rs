//! A line of a script, read word by word.

use toml::Spanned;

use crate::formats::text;
use crate::import::native::rpg::linker::{Linker, at_offset};
use crate::import::native::rpg::schema::Name;
use crate::rpg::content::{Text, words};

pub struct Line {
    /// Without its comment.
    text: String,
    /// How many bytes of the text have been read.
    pub cursor: usize,
    /// Where in its file the line is.
    offset: usize,
}

impl Line {
    pub fn new(text: &str, offset: usize) -> Self {
        Self { text: text::without_comment(text.trim()), cursor: 0, offset }
    }

    /// For blaming the line as a whole.
    pub fn position(&self) -> Spanned<()> {
        at_offset(self.offset, ())
    }

    pub fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    pub fn skip_rest(&mut self) {
        self.cursor = self.text.len();
    }

    /// Where no text is expected, even `#1` begins a comment.
    pub fn is_finished(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with(['#', '＃'])
    }

    /// The next word, and what follows it. Full-width letters and punctuation are read as the plain ones.
    fn split(&self) -> (String, &str) {
        let rest = self.rest().trim_start_matches(is_separator);
        let (word, rest) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        let word = word.chars().map(|letter| text::narrow(letter).unwrap_or(letter)).collect();
        (word, rest.trim_start_matches(is_separator))
    }

    /// Reads the next word, which is empty at the end of the line.
    pub fn word(&mut self) -> Name {
        let (word, rest) = self.split();
        self.cursor = self.text.len() - rest.len();
        at_offset(self.offset, word)
    }

    /// The next word in lower case, without reading it.
    pub fn peek(&self) -> String {
        let (word, _) = self.split();
        word.to_lowercase()
    }

    /// Reads the next word only if it is this one.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let is_next = self.peek() == keyword;
        if is_next {
            self.word();
        }
        is_next
    }

    /// Reads the rest as words for the player: in one language, or in Chinese and English with a bar between.
    pub fn text(&mut self) -> Text {
        let rest = self.rest().replace("\\n", "\n");
        self.skip_rest();
        match rest.split_once(['|', '｜']) {
            Some((chinese, english)) => words(chinese.trim(), english.trim()),
            None => rest.trim().into(),
        }
    }

    /// Leaves out whatever has not been read, with a remark.
    pub fn remark_on_rest(&mut self, linker: &mut Linker) {
        if !self.is_finished() {
            linker.remark(&self.position(), format!("`{}` means nothing here, and is left out", self.rest()));
            self.skip_rest();
        }
    }
}

/// A colon or a comma is read as a space.
fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ":：,，".contains(letter)
}
