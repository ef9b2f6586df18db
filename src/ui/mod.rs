//! The engine's own text and panels, drawn into a draw list like everything else.

mod canvas;
mod font;
mod panel;
mod words;

pub use canvas::{Area, Canvas, Kit, Picture, Tone};
pub use font::{Font, Ink};
pub use panel::{Line, Panel};
pub use words::{GLOSSARY, translate};
