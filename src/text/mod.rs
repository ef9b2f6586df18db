//! Fonts, line breaking, translation, and the two scripts and the pinyin of Chinese.

mod font;
mod lines;
mod message;
#[cfg(feature = "games")]
mod pinyin;
#[cfg(feature = "games")]
mod script;
mod translator;

pub use font::{Font, FontError, GLYPH_HEIGHT, glyph, width};
pub use lines::{LineLimit, columns, may_have_had_other_lines, pages, truncate, wrap};
pub use message::Message;
#[cfg(feature = "games")]
pub use pinyin::{Candidates, matches, spelling};
#[cfg(feature = "games")]
pub use script::Script;
pub use translator::Translator;
