//! One file tree made of folders and archives, blind to letter case and slash direction.

mod inputs;
pub mod output;
mod source;
pub mod unpack;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use source::{Entry, Listing, Source};

use crate::formats::FormatError;

/// The largest file that is read into memory.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file that cannot be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct FileError {
    file: String,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl FileError {
    /// Blames `file` for `cause`.
    pub fn new(file: impl AsRef<Path>, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { file: file.as_ref().display().to_string(), cause: cause.into() }
    }
}

/// Reads a file from outside any tree, within the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        read_limited(file.metadata()?.len(), file)
    };
    read().map_err(|cause| FileError::new(path, cause))
}

/// `stated_len` is checked first, but not trusted: pipes and archives can deliver more.
fn read_limited(stated_len: u64, reader: impl Read) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    if stated_len > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(stated_len as usize);
    let len = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if len as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The spelling by which files are known: upper case, joined with `/`, and never above the root.
fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/").to_uppercase()
}

/// The child of a real folder that has this name in any letter case.
pub fn find_child(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let children = folder.read_dir().ok()?.flatten();
    children.filter(|child| child.file_name().eq_ignore_ascii_case(name)).map(|child| child.path()).min()
}

/// A real file by a relative path in any letter case and slash direction.
pub fn find_path(folder: &Path, path: &str) -> Option<PathBuf> {
    let step = |at: PathBuf, part: &str| {
        Some(at.join(part)).filter(|next| next.exists()).or_else(|| find_child(&at, part))
    };
    let exact = Some(folder.join(path)).filter(|exact| exact.is_file());
    exact
        .or_else(|| path.split(['/', '\\']).try_fold(folder.to_owned(), step))
        .filter(|found| found.is_file())
}

/// Layers of files, of which the one mounted last wins.
#[derive(Default)]
pub struct Vfs {
    sources: Vec<Source>,
    /// Each file's source, its entry there, and its path as that spells it.
    files: BTreeMap<String, (usize, Entry, String)>,
    /// The first of those that a later mount has replaced.
    covered: BTreeMap<String, (usize, Entry, String)>,
    /// The real files that have been read beside the tree.
    outside: RefCell<BTreeSet<PathBuf>>,
}

impl Vfs {
    /// Lays a folder, REZ or zip over what is mounted, and returns how many files it has.
    ///
    /// `locate` maps each normalised path in the source to its place in the tree, or leaves it out.
    pub fn mount(
        &mut self,
        path: &Path,
        locate: impl Fn(&str) -> Option<String>,
    ) -> Result<usize, FileError> {
        Ok(self.mount_source(Source::open(path)?, locate))
    }

    /// Lays files that are built into the program over what is mounted. Errors name them as if under `name`.
    pub fn mount_embedded(&mut self, name: &str, folder: &'static include_dir::Dir) {
        self.mount_source(Source::embedded(name, folder), |path| Some(path.into()));
    }

    fn mount_source(
        &mut self,
        (source, entries): (Source, Listing),
        locate: impl Fn(&str) -> Option<String>,
    ) -> usize {
        let mut count = 0;
        for (name, entry) in entries {
            if let Some(place) = locate(&normalise(&name)) {
                if let Some(covered) = self.files.insert(place.clone(), (self.sources.len(), entry, name)) {
                    self.covered.entry(place).or_insert(covered);
                }
                count += 1;
            }
        }
        self.sources.push(source);
        count
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(&normalise(path))
    }

    /// Which mount supplies a file; later ones count higher.
    pub fn layer(&self, path: &str) -> Option<usize> {
        self.files.get(&normalise(path)).map(|file| file.0)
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
        self.files.get(&normalise(path)).map(|file| file.2.as_str())
    }

    /// Reads and parses a file. An error says where the file really is.
    pub fn load<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, FormatError>,
    ) -> Result<T, FileError> {
        let (source, entry, _) =
            self.files.get(&normalise(path)).ok_or_else(|| FileError::new(path, "no such file"))?;
        let bytes = self.sources[*source].read(entry).map_err(|cause| self.blame(path, cause.to_string()))?;
        parse(&bytes).map_err(|cause| self.blame(path, cause.to_string()))
    }

    /// A file as the first mount that has it has it, and that mount's layer.
    pub fn load_original(&self, path: &str) -> Option<(usize, Vec<u8>)> {
        let path = normalise(path);
        let (source, entry, _) = self.covered.get(&path).or(self.files.get(&path))?;
        Some((*source, self.sources[*source].read(entry).ok()?))
    }

    /// An error about a file of the tree, named by where it really is.
    pub fn blame(&self, path: &str, cause: impl Into<String>) -> FileError {
        match self.files.get(&normalise(path)) {
            Some((source, entry, _)) => FileError::new(self.sources[*source].describe(entry), cause.into()),
            None => FileError::new(path, cause.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    fn text(vfs: &Vfs, path: &str) -> Result<String, FileError> {
        vfs.load(path, |bytes| Ok(String::from_utf8_lossy(bytes).into_owned()))
    }

    fn zip_of(name: &str, body: &str) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(body.as_bytes()).unwrap();
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn the_last_mount_wins_in_any_case_and_slash() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("game/Level1")).unwrap();
        fs::write(root.path().join("game/Level1/a.txt"), "old").unwrap();
        fs::write(root.path().join("game/Level1/b.txt"), "kept").unwrap();
        fs::write(root.path().join("game/Level10.txt"), "").unwrap();
        fs::write(root.path().join("mod.zip"), zip_of("LEVEL1\\A.TXT", "new")).unwrap();
        let mut vfs = Vfs::default();
        for source in ["game", "mod.zip"] {
            vfs.mount(&root.path().join(source), |path| Some(path.into())).unwrap();
        }
        assert_eq!(text(&vfs, "\\level1\\a.Txt").unwrap(), "new");
        assert_eq!(text(&vfs, "level1/b.txt").unwrap(), "kept");
        assert_eq!(Vec::from_iter(vfs.files_under("level1")), ["LEVEL1/A.TXT", "LEVEL1/B.TXT"]);
    }

    #[test]
    fn a_damaged_zip_entry_is_named() {
        let root = tempfile::tempdir().unwrap();
        let mut zip = zip_of("a.txt", "intact");
        let body = zip.windows(6).position(|window| window == b"intact").unwrap();
        zip[body] = b'X';
        fs::write(root.path().join("mod.zip"), zip).unwrap();
        let mut vfs = Vfs::default();
        vfs.mount(&root.path().join("mod.zip"), |path| Some(path.into())).unwrap();
        let error = text(&vfs, "a.txt").unwrap_err().to_string();
        assert!(error.contains("mod.zip (a.txt)") && error.contains("checksum"), "{error}");
    }
}
