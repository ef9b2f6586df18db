//! Files: [`storage`] reaches them, and a [`Vfs`] joins folders and archives into one tree that is blind to
//! letter case, slash direction and the form of accents.

mod bundle;
mod content;
mod error;
mod folder;
pub mod path;
mod source;
pub mod storage;
#[cfg(test)]
mod tests;
mod tree;
pub mod unpack;
mod zip;

pub use bundle::Bundle;
pub use content::is_content;
pub use error::{FileError, MAX_ENTRIES};
pub use tree::{Mount, MountedFile, Original, Vfs, in_place};
