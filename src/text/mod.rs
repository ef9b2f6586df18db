//! The font, line breaking, translation, and the two scripts and the pinyin of Chinese.

mod font;
mod lines;
mod message;
mod pinyin;
mod script;
mod translator;

pub use font::{GLYPH_HEIGHT, glyph, width};
pub use lines::{LineLimit, columns, pages, truncate, wrap};
pub use message::Message;
pub use pinyin::{Candidates, matches, spelling};
pub use script::Script;
pub use translator::Translator;
