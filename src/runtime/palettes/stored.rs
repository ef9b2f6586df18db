//! The file in which what a player has done in the studio is kept, one for each game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::changes::{ColorChange, MAX_CHANGES};
use super::style::SourceOptions;
use crate::formats::{FormatError, check_limit, text, toml_text};
use crate::runtime::home::first_unused;
use crate::vfs::{FileError, storage};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

pub struct StyleFile {
    path: PathBuf,
    /// What was last read from it or written to it.
    style: StoredStyle,
}

impl StyleFile {
    pub fn new(path: PathBuf, style: StoredStyle) -> Self {
        Self { path, style }
    }

    /// Writes a style that differs from the last. A file that cannot be understood is copied aside first,
    /// since the player may want to mend it.
    pub fn store(&mut self, style: StoredStyle) -> Result<(), FileError> {
        if style == self.style {
            return Ok(());
        }
        self.style = style;
        let path = &self.path;
        if StoredStyle::load(path).is_err() {
            let aside =
                first_unused((1..).map(|number| path.with_added_extension(format!("unread-{number}"))));
            storage::write(&aside, &storage::read(path)?)?;
        }
        let text = toml::to_string(&self.style).map_err(|cause| FileError::new(path, cause))?;
        storage::write(path, text.as_bytes())
    }
}
