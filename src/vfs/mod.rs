//! One file tree made of folders and archives, blind to letter case and slash direction.

mod source;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use source::{Entry, Source};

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

/// The spelling by which files are known: upper case, joined with `/`.
fn normalise(path: &str) -> String {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.join("/").to_uppercase()
}

/// The child of a real folder that has this name in any letter case.
pub fn find_child(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let children = folder.read_dir().ok()?.flatten();
    children.filter(|child| child.file_name().eq_ignore_ascii_case(name)).map(|child| child.path()).min()
}

/// Layers of files, of which the one mounted last wins.
#[derive(Default)]
pub struct Vfs {
    sources: Vec<Source>,
    files: BTreeMap<String, (usize, Entry)>,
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
        let (source, entries) = Source::open(path)?;
        let mut count = 0;
        for (name, entry) in entries {
            if let Some(place) = locate(&normalise(&name)) {
                self.files.insert(place, (self.sources.len(), entry));
                count += 1;
            }
        }
        self.sources.push(source);
        Ok(count)
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(&normalise(path))
    }

    /// Which mount supplies a file; later ones count higher.
    pub fn layer(&self, path: &str) -> Option<usize> {
        self.files.get(&normalise(path)).map(|(source, _)| *source)
    }

    /// The normalised paths of all files at any depth below a folder, in order.
    pub fn files_under<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefix = normalise(folder) + "/";
        self.files
            .range(prefix.clone()..)
            .map(|(path, _)| path.as_str())
            .take_while(move |path| path.starts_with(&prefix))
    }

    /// Reads and parses a file. An error says where the file really is.
    pub fn load<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, FormatError>,
    ) -> Result<T, FileError> {
        let (source, entry) =
            self.files.get(&normalise(path)).ok_or_else(|| FileError::new(path, "no such file"))?;
        let bytes = self.sources[*source].read(entry).map_err(|cause| self.blame(path, cause.to_string()))?;
        parse(&bytes).map_err(|cause| self.blame(path, cause.to_string()))
    }

    /// An error about a file of the tree, named by where it really is.
    pub fn blame(&self, path: &str, cause: impl Into<String>) -> FileError {
        match self.files.get(&normalise(path)) {
            Some((source, entry)) => FileError::new(self.sources[*source].describe(entry), cause.into()),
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
