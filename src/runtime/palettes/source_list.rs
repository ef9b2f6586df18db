//! The looks and files that a player can choose among, and how they want each to be taken.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};

use super::looks::LOOKS;
use super::source::PaletteSource;
use super::style::SourceOptions;
use crate::vfs::{FileError, storage};

pub struct SourceList {
    /// Files that were named, the game's own colours, the looks, and then files that were found or opened.
    sources: Vec<PaletteSource>,
    /// By a source's key, for those that the player has set any for.
    pub options: BTreeMap<String, SourceOptions>,
}

impl Default for SourceList {
    fn default() -> Self {
        let looks = LOOKS.iter().map(PaletteSource::of_look);
        Self { sources: [PaletteSource::own()].into_iter().chain(looks).collect(), options: BTreeMap::new() }
    }
}

impl SourceList {
    pub fn starting_with(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut list = Self::default();
        for (position, path) in paths.iter().enumerate() {
            list.sources.insert(position, PaletteSource::open(path)?);
        }
        Ok(list)
    }

    pub fn all(&self) -> &[PaletteSource] {
        &self.sources
    }

    /// Adds every palette in a folder.
    pub fn discover(&mut self, folder: &Path) {
        for path in storage::children(folder) {
            if storage::is_file(&path)
                && let Err(error) = self.find_or_add(&path)
            {
                log::warn!("{error}");
            }
        }
    }

    /// The position of a look by its name, or of a file by its path.
    pub fn find_or_add(&mut self, key: &Path) -> Result<usize, FileError> {
        if let Some(known) = self.position_of(&key.to_string_lossy()) {
            return Ok(known);
        }
        let file = PaletteSource::open(key)?;
        // Its key is its whole path.
        if let Some(known) = self.position_of(&file.key()) {
            return Ok(known);
        }
        self.sources.push(file);
        Ok(self.sources.len() - 1)
    }

    pub fn options_of(&self, position: usize) -> SourceOptions {
        self.options.get(&self.sources[position].key()).copied().unwrap_or_default()
    }

    pub fn set_options(&mut self, position: usize, options: SourceOptions) {
        let key = self.sources[position].key();
        if options == SourceOptions::default() {
            self.options.remove(&key);
        } else {
            self.options.insert(key, options);
        }
    }

    fn position_of(&self, key: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.key() == key)
    }
}

impl Index<usize> for SourceList {
    type Output = PaletteSource;

    fn index(&self, position: usize) -> &PaletteSource {
        &self.sources[position]
    }
}

impl IndexMut<usize> for SourceList {
    fn index_mut(&mut self, position: usize) -> &mut PaletteSource {
        &mut self.sources[position]
    }
}
