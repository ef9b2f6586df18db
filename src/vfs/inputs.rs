//! What a game is read from: a digest of its content, and the real files behind it.

use std::path::{Path, PathBuf};

use super::source::Entry;
use super::{FileError, Vfs, read_file};

/// Levels, rules, tables and scripts. Pictures and sounds are left out, so that a reskin has the same digest.
const CONTENT_EXTENSIONS: [&str; 12] =
    ["TXT", "TOML", "TMX", "TMJ", "TSX", "TSJ", "TX", "TJ", "WWD", "GRP", "STA", "002"];

impl Vfs {
    /// Reads a real file that is outside the tree, such as one beside a lone level, and counts it as an input.
    pub fn read_outside(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = read_file(path)?;
        self.outside.borrow_mut().insert(path.to_owned());
        Ok(bytes)
    }

    /// Every real file that is mounted or has been read from outside. Archives are not among them.
    pub fn real_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.outside.borrow().iter().cloned());
        for (_, entry, _) in self.files.values().chain(self.covered.values()) {
            if let Entry::Loose(path) = entry {
                paths.push(path.clone());
            }
        }
        paths
    }

    /// A checksum of the files that decide how a game plays. It is the same for a folder and for its zip.
    pub fn content_digest(&self) -> u32 {
        let mut digest = crc32fast::Hasher::new();
        for (path, (source, entry, _)) in &self.files {
            let extension = path.rsplit('.').next().unwrap_or_default();
            if CONTENT_EXTENSIONS.contains(&extension) {
                digest.update(path.as_bytes());
                // A file that cannot be read is reported by whatever needs it.
                digest.update(&self.sources[*source].read(entry).unwrap_or_default());
            }
        }
        for path in self.outside.borrow().iter() {
            digest.update(&read_file(path).unwrap_or_default());
        }
        digest.finalize()
    }
}
