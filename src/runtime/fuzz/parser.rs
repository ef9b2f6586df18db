//! A parser, and where its samples come from.

use std::fs;
use std::path::{Path, PathBuf};

use super::harness::Sample;
use crate::vfs::path::has_extension;

const MAX_SAMPLES: usize = 200;

/// Nothing is asked of a parser's result but that it comes.
pub struct Parser {
    pub name: &'static str,
    /// The name of the folders that its samples are in, or empty for any.
    folder: &'static str,
    extensions: &'static [&'static str],
    pub parse: fn(&[u8]),
    /// Samples that are made, and not found.
    seeds: fn() -> Vec<Vec<u8>>,
}

impl Parser {
    pub const fn new(name: &'static str, extensions: &'static [&'static str], parse: fn(&[u8])) -> Self {
        Self { name, folder: "", extensions, parse, seeds: Vec::new }
    }

    pub const fn with_seeds(self, seeds: fn() -> Vec<Vec<u8>>) -> Self {
        Self { seeds, ..self }
    }

    pub const fn only_in(self, folder: &'static str) -> Self {
        Self { folder, ..self }
    }

    fn takes(&self, path: &Path) -> bool {
        let is_in_folder =
            self.folder.is_empty() || path.parent().is_some_and(|parent| parent.ends_with(self.folder));
        is_in_folder && has_extension(path, self.extensions)
    }

    /// If there are too many, they are taken evenly from the list.
    pub fn samples_among(&self, files: &[PathBuf]) -> Vec<Sample> {
        let paths = Vec::from_iter(files.iter().filter(|path| self.takes(path)));
        let chosen = paths.iter().step_by(paths.len() / MAX_SAMPLES + 1);
        let found = chosen
            .map(|path| Sample { path: path.file_name().unwrap().into(), bytes: fs::read(path).unwrap() });
        let made = (self.seeds)().into_iter().map(|bytes| Sample { path: self.name.into(), bytes });
        found.chain(made).collect()
    }
}
