//! The engine's own text and panels, drawn into a draw list like everything else.

mod font;
mod panel;

pub use font::{Font, Ink};
pub use panel::{Line, Panel};
