//! Chinese text: breaking it into lines, its two scripts, and finding characters by their sound.

mod lines;
mod pinyin;
mod script;

pub use lines::{columns, pages, wrap};
pub use pinyin::{Candidates, matches, spelling};
pub use script::Script;
