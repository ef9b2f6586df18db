//! Files: [`storage`] reaches them, and a [`Vfs`] joins folders and archives into one tree that is blind to
//! letter case, slash direction and the form of accents.

#[cfg(feature = "games")]
mod bundle;
#[cfg(feature = "games")]
mod content;
mod error;
#[cfg(feature = "games")]
mod folder;
pub mod path;
#[cfg(feature = "games")]
mod source;
#[cfg(feature = "games")]
mod source_error;
pub mod storage;
#[cfg(test)]
mod tests;
#[cfg(feature = "games")]
mod tree;
#[cfg(feature = "games")]
pub mod unpack;
#[cfg(feature = "games")]
mod zip;

#[cfg(feature = "games")]
pub use bundle::Bundle;
#[cfg(feature = "games")]
pub use content::{EFFECTS_FOLDER, is_content};
pub use error::FileError;
#[cfg(feature = "games")]
pub use source_error::MAX_ENTRIES;
#[cfg(feature = "games")]
pub use tree::{Mount, MountedFile, Original, Vfs, in_place};
