//! Turns an artist's picture into the game's indices, and cuts it into frames.

pub mod backdrop;
mod indexer;
mod sheet;
pub mod stamps;
mod tables;

pub use indexer::Indexer;
pub use sheet::{TrimmedFrame, cut_sheet};
pub use tables::GameTables;
