//! What a game is read from: a digest of its content, and the real files behind it.

use std::path::{Path, PathBuf};

use super::source::{Entry, Source};
use super::{FileError, Vfs, read_file};

/// How the names of levels, rules, tables and scripts end. Pictures and sounds are left out, so that a reskin
/// has the same digest. A DOS game keeps both kinds in `GRP` files, so those go by their whole names.
const CONTENT_ENDINGS: [&str; 19] = [
    ".TXT",
    ".TOML",
    ".TMX",
    ".TMJ",
    ".TSX",
    ".TSJ",
    ".TX",
    ".TJ",
    ".JSON",
    ".WWD",
    ".002",
    "WAR.STA",
    "Z.DAT",
    "RANGER.GRP",
    "ALLSIN.GRP",
    "ALLDEF.GRP",
    "KDEF.GRP",
    "TALK.GRP",
    "WARFLD.GRP",
];

impl Vfs {
    /// Reads a real file that is outside the tree, such as one beside a lone level, and counts it as an input.
    pub fn read_outside(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = read_file(path)?;
        self.outside.borrow_mut().insert(path.to_owned());
        Ok(bytes)
    }

    /// Every real file that is mounted, loose or as an archive, or has been read from outside.
    pub fn real_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.outside.borrow().iter().cloned());
        paths.extend(self.sources.iter().filter_map(Source::archive_path).map(Path::to_owned));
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
            if is_content(path.as_ref()) {
                digest.update(path.as_bytes());
                // A file that cannot be read is reported by whatever needs it.
                digest.update(&self.sources[*source].read(entry).unwrap_or_default());
            }
        }
        for path in self.outside.borrow().iter().filter(|path| is_content(path)) {
            digest.update(&read_file(path).unwrap_or_default());
        }
        digest.finalize()
    }
}

/// Whether a file of this name decides how a game plays.
pub fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    CONTENT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
