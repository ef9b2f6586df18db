//! The engine's own text and panels, drawn into a draw list like everything else.

mod canvas;
mod panel;

pub use canvas::{Area, Canvas, Kit, Picture, Tone};
pub use panel::{Line, Panel};
