//! A source's files, by the paths that a game gives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::source::AssetSource;
use crate::base::BoxError;
use crate::formats::picture::sheet::SheetName;
use crate::formats::spelling;
use crate::vfs::path::{file_name, is_hidden, leads_outside, normalise, stem_of};
use crate::vfs::{FileError, Vfs};

/// The source as it was when it was last listed.
#[derive(Default)]
pub struct Files {
    root: PathBuf,
    tree: Vfs,
    /// The normalised paths that several files have. Which one the tree holds is chance.
    ambiguous: BTreeSet<String>,
}

impl Files {
    pub fn open(source: &AssetSource) -> Result<Self, FileError> {
        let mut tree = Vfs::default();
        let mount = match &source.bundle {
            Some(bundle) => tree.mount_bundle(&source.root, bundle, unless_in_hidden_folder)?,
            None => tree.mount(&source.root, unless_in_hidden_folder)?,
        };
        let mut seen = BTreeSet::new();
        let ambiguous = mount.placed.into_iter().filter_map(|file| seen.replace(file.path)).collect();
        Ok(Self { root: source.root.clone(), tree, ambiguous })
    }

    pub fn contains(&self, path: &str) -> bool {
        !leads_outside(path) && self.tree.contains(path)
    }

    /// As the source spells them, in order, and without hidden files.
    pub fn paths_under(&self, folder: &str) -> impl Iterator<Item = String> {
        let is_inside = !leads_outside(folder);
        let paths = self
            .tree
            .files_under(&normalise(folder))
            .filter(move |path| is_inside && !is_hidden(Path::new(path)));
        paths.filter_map(|path| self.tree.spelling(path)).map(|path| path.replace('\\', "/"))
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        if leads_outside(path) {
            return Err(FileError::new(path, "this path leads out of the game's assets"));
        }
        if !self.tree.contains(path) {
            return Err(FileError::new(self.root.join(path), self.why_missing(path)));
        }
        if self.ambiguous.contains(&normalise(path)) {
            return Err(
                self.blame(path, "another file's name differs from it only in letter case, so rename one")
            );
        }
        self.tree.read(path)
    }

    /// An error about a file, named by where it really is.
    pub fn blame(&self, path: &str, cause: impl Into<BoxError>) -> FileError {
        self.tree.blame(path, cause)
    }

    fn why_missing(&self, path: &str) -> String {
        let known = Vec::from_iter(self.paths_under(""));
        let paths = || known.iter().map(String::as_str);
        let wanted = bare_name(path);
        let namesake = paths().filter(|known| bare_name(known) == wanted);
        let namesake = namesake.min_by_key(|known| strsim::osa_distance(known, path));
        match namesake.or_else(|| spelling::nearest(path, paths())) {
            Some(meant) => format!("no such file; did you mean `{meant}`?"),
            None if known.is_empty() => "no such file, and the game's assets have none at all".into(),
            None => "no such file".into(),
        }
    }
}

/// A stored folder is listed without its hidden ones, and the same folder must be the same when embedded.
fn unless_in_hidden_folder(path: &str) -> Option<String> {
    let is_hidden = path.split('/').rev().skip(1).any(|folder| folder.starts_with('.'));
    (!is_hidden).then(|| path.into())
}

/// Without its folder, its extension or the size of its frames.
fn bare_name(path: &str) -> String {
    SheetName::parse(stem_of(&file_name(Path::new(path)))).name.to_lowercase()
}
