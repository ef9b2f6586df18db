//! Files: [`storage`] reaches them, and a [`Vfs`] joins folders and archives into one tree that is blind to
//! letter case, slash direction and the form of accents.

mod bundle;
mod content;
mod error;
mod folder;
pub mod path;
mod source;
mod source_error;
pub mod storage;
#[cfg(test)]
mod tests;
mod tree;
pub mod unpack;
mod zip;

pub use bundle::Bundle;
pub use content::{EFFECTS_FOLDER, is_content};
pub use error::FileError;
pub use source_error::MAX_ENTRIES;
pub use tree::{Mount, MountedFile, Original, Vfs, in_place};
