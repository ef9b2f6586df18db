//! The file in which what a player has done in the studio is kept, one for each game.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::changes::{ColorChange, MAX_CHANGES};
use super::style::Fit;
use crate::formats::{FormatError, check_limit, text, toml_text};
use crate::runtime::home::first_unused;
use crate::vfs::{FileError, storage};

const VERSION: u32 = 1;

/// How the player wants one source to be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SourceOptions {
    pub fit: Fit,
    pub eight_bit: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredStyle {
    pub version: u32,
    pub hero_only: bool,
    /// By a look's name or a file's path.
    pub sources: BTreeMap<String, SourceOptions>,
    pub changes: Vec<ColorChange>,
}

impl Default for StoredStyle {
    fn default() -> Self {
        Self { version: VERSION, hero_only: false, sources: BTreeMap::new(), changes: Vec::new() }
    }
}

impl StoredStyle {
    /// With no file, it is the default.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        if !storage::exists(path) {
            return Ok(Self::default());
        }
        Self::parse(&storage::read(path)?).map_err(|cause| FileError::new(path, cause))
    }

    fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let stored: Self = toml_text::parse(&text::decode(bytes))?;
        if stored.version > VERSION {
            return Err(FormatError::Unsupported("a studio file from a newer palcade".into()));
        }
        check_limit("its number of changes", stored.changes.len() as u64, MAX_CHANGES)?;
        Ok(stored)
    }

    /// A file that cannot be understood is copied aside first, since the player may want to mend it.
    pub fn store(&self, path: &Path) -> Result<(), FileError> {
        if Self::load(path).is_err() {
            let aside =
                first_unused((1..).map(|number| path.with_added_extension(format!("unread-{number}"))));
            storage::write(&aside, &storage::read(path)?)?;
        }
        let text = toml::to_string(self).map_err(|cause| FileError::new(path, cause))?;
        storage::write(path, text.as_bytes())
    }
}
