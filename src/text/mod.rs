//! Fonts, line breaking, translation, and the two scripts and the pinyin of Chinese.

mod font;
mod lines;
mod pinyin;
mod script;
mod translation;

pub use font::{Font, Ink};
pub use lines::{columns, pages, wrap};
pub use pinyin::{Candidates, matches, spelling};
pub use script::Script;
pub use translation::{GLOSSARY, translate};
