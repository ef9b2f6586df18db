//! The tree of mounted files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bundle::Bundle;
use super::content::{EFFECTS_FOLDER, is_content};
use super::error::FileError;
use super::path::normalise;
use super::source::{MountSource, SourceFile};
use super::source_error::SourceError;
use super::storage;
use crate::base::BoxError;

/// What a mount has brought.
#[derive(Default)]
pub struct Mount {
    pub placed: Vec<MountedFile>,
    pub left_out: Vec<MountedFile>,
}

pub struct MountedFile {
    /// Normalised: its place in the tree or, if it has none, in its source.
    pub path: String,
    /// Where it really is, for messages.
    pub origin: String,
}

/// For [`Vfs::mount`]: every file keeps the path that it has in its source.
pub fn in_place(path: &str) -> Option<String> {
    Some(path.into())
}

/// Layers of files, of which the one mounted last wins.
#[derive(Default)]
pub struct Vfs {
    /// One for each layer.
    sources: Vec<MountSource>,
    /// By their normalised paths.
    files: BTreeMap<String, LayerFile>,
    /// The first of those that a later mount has replaced.
    covered: BTreeMap<String, LayerFile>,
    /// The stored files that have been read beside the tree.
    outside: Mutex<BTreeSet<PathBuf>>,
}

struct LayerFile {
    layer: usize,
    file: SourceFile,
}

/// A file as the first mount that has it has it.
pub struct Original {
    pub layer: usize,
    pub bytes: Vec<u8>,
}

impl Vfs {
    /// Lays a stored folder, REZ or zip over what is mounted.
    ///
    /// `locate` maps each normalised path in the source to its place in the tree, or leaves it out.
    pub fn mount(
        &mut self,
        path: &Path,
        locate: impl Fn(&str) -> Option<String>,
    ) -> Result<Mount, FileError> {
        let (source, files) = MountSource::open(path).map_err(|cause| FileError::new(path, cause))?;
        Ok(self.add_layer(source, files, locate))
    }

    /// As [`Self::mount`], for files in memory. Messages name them as if they were stored at `name`.
    pub fn mount_bundle(
        &mut self,
        name: &Path,
        bundle: &Bundle,
        locate: impl Fn(&str) -> Option<String>,
    ) -> Result<Mount, FileError> {
        let (source, files) =
            MountSource::open_bundle(name, bundle).map_err(|cause| FileError::new(name, cause))?;
        Ok(self.add_layer(source, files, locate))
    }

    fn add_layer(
        &mut self,
        source: MountSource,
        files: Vec<SourceFile>,
        locate: impl Fn(&str) -> Option<String>,
    ) -> Mount {
        let layer = self.sources.len();
        let mut mount = Mount::default();
        for file in files {
            let path = normalise(&file.path);
            let origin = source.describe(&file);
            let Some(place) = locate(&path) else {
                mount.left_out.push(MountedFile { path, origin });
                continue;
            };
            mount.placed.push(MountedFile { path: place.clone(), origin });
            if let Some(covered) = self.files.insert(place.clone(), LayerFile { layer, file }) {
                self.covered.entry(place).or_insert(covered);
            }
        }
        self.sources.push(source);
        mount
    }

    /// Takes files out of the tree, by their normalised paths.
    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.files.retain(|path, _| keeps(path));
        self.covered.retain(|path, _| keeps(path));
    }

    fn get(&self, path: &str) -> Option<&LayerFile> {
        self.files.get(&normalise(path))
    }

    pub fn contains(&self, path: &str) -> bool {
        self.get(path).is_some()
    }

    /// Which mount supplies a file. The first is 0.
    pub fn layer(&self, path: &str) -> Option<usize> {
        Some(self.get(path)?.layer)
    }

    /// Whether a mount is a folder or an archive of the player's, and not one that came in the program.
    pub fn is_stored(&self, layer: usize) -> bool {
        self.sources.get(layer).is_some_and(MountSource::is_stored)
    }

    /// The normalised paths of all files at any depth below a folder, in order.
    pub fn files_under<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { normalise(folder) + "/" };
        self.files
            .range(prefix.clone()..)
            .map(|(path, _)| path.as_str())
            .take_while(move |path| path.starts_with(&prefix))
    }

    /// A file's path within its folder or archive, in the letter case that it has there.
    pub fn spelling(&self, path: &str) -> Option<&str> {
        Some(&self.get(path)?.file.path)
    }

    /// An error says where the file really is.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        let found = self.get(path).ok_or_else(|| FileError::new(path, SourceError::NoSuchFile))?;
        self.read_file(found)
    }

    fn read_file(&self, found: &LayerFile) -> Result<Vec<u8>, FileError> {
        self.sources[found.layer].read(&found.file)
    }

    /// Reads and parses a file.
    pub fn load<T, E: Into<BoxError>>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T, FileError> {
        parse(&self.read(path)?).map_err(|cause| self.blame(path, cause))
    }

    /// Reads a file as it was before any later mount replaced it.
    pub fn read_original(&self, path: &str) -> Option<Original> {
        let found = self.covered.get(&normalise(path)).or(self.get(path))?;
        Some(Original { layer: found.layer, bytes: self.read_file(found).ok()? })
    }

    /// Reads a stored file that is outside the tree, such as one beside a lone level, and counts it as an input.
    pub fn read_outside(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = storage::read(path)?;
        self.outside().insert(path.to_owned());
        Ok(bytes)
    }

    fn outside(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.outside.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An error about a file of the tree, named by where it really is.
    pub fn blame(&self, path: &str, cause: impl Into<BoxError>) -> FileError {
        match self.get(path) {
            Some(found) => FileError::new(self.sources[found.layer].describe(&found.file), cause),
            None => FileError::new(path, cause),
        }
    }

    /// Puts the file's real name before each remark about it.
    pub fn remarks_on(&self, path: &str, remarks: impl IntoIterator<Item = String>) -> Vec<String> {
        remarks.into_iter().map(|remark| self.blame(path, remark).to_string()).collect()
    }

    /// Every stored file that is mounted, loose or as an archive, or has been read from outside.
    pub fn real_files(&self) -> Vec<PathBuf> {
        let outside = self.outside();
        let archives = self.sources.iter().filter_map(MountSource::stored_archive);
        let mounted = self.files.values().chain(self.covered.values());
        let loose = mounted.filter_map(|found| found.file.stored_path());
        outside.iter().map(PathBuf::as_path).chain(archives).chain(loose).map(Path::to_owned).collect()
    }

    /// A checksum of the files that decide how a game plays. It is the same for a folder and for its zip.
    pub fn content_digest(&self) -> u32 {
        // A file that cannot be read counts as empty here, and is reported by whatever needs it.
        let mut digest = crc32fast::Hasher::new();
        let counts = |path: &Path| is_content(path) && !path.starts_with(EFFECTS_FOLDER);
        for (path, found) in self.files.iter().filter(|(path, _)| counts(path.as_ref())) {
            digest.update(path.as_bytes());
            digest.update(&self.read_file(found).unwrap_or_default());
        }
        for path in self.outside().iter().filter(|path| is_content(path)) {
            digest.update(&storage::read(path).unwrap_or_default());
        }
        digest.finalize()
    }
}
