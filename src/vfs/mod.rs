//! One file tree made of folders and archives, blind to letter case, slash direction and the form of accents.

mod disk;
mod folder;
mod inputs;
pub mod output;
mod source;
pub mod unpack;
mod zipped;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use disk::{MAX_FILE_BYTES, find_child, find_path, open_file, read_file, read_stream};
pub use inputs::is_content;
use source::{Entry, Listing, Source};
use unicode_normalization::UnicodeNormalization;

use crate::formats::FormatError;

/// The most files in a folder or zip, at all depths.
pub const MAX_ENTRIES: usize = 200_000;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A file that cannot be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct FileError {
    file: String,
    cause: Failure,
}

impl FileError {
    /// Blames `file` for `cause`.
    pub fn new(file: impl AsRef<Path>, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { file: file.as_ref().display().to_string(), cause: cause.into() }
    }
}

/// The spelling by which files are known: composed, in upper case, joined with `/`, and never above the root.
pub fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if path.is_ascii() {
        return path.to_ascii_uppercase();
    }
    // `ß` stays, since `SS` would not turn back into the name that a game's text has.
    let capital = |letter: char| letter.to_uppercase().next().filter(|_| letter.to_uppercase().len() == 1);
    path.nfc().map(|letter| capital(letter).unwrap_or(letter)).collect()
}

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
    /// Lays a folder, REZ or zip over what is mounted.
    ///
    /// `locate` maps each normalised path in the source to its place in the tree, or leaves it out.
    pub fn mount(
        &mut self,
        path: &Path,
        locate: impl Fn(&str) -> Option<String>,
    ) -> Result<Mount, FileError> {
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
    ) -> Mount {
        let mut mount = Mount::default();
        for (name, entry) in entries {
            let path = normalise(&name);
            let origin = source.describe(&entry);
            let Some(place) = locate(&path) else {
                mount.left_out.push(MountedFile { path, origin });
                continue;
            };
            mount.placed.push(MountedFile { path: place.clone(), origin });
            if let Some(covered) = self.files.insert(place.clone(), (self.sources.len(), entry, name)) {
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
    use std::io::{self, Write};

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

    fn mounted(path: &Path) -> Result<Vfs, FileError> {
        let mut vfs = Vfs::default();
        vfs.mount(path, |path| Some(path.into()))?;
        Ok(vfs)
    }

    #[test]
    fn a_zip_s_names_are_read_as_each_system_writes_them() {
        let root = tempfile::tempdir().unwrap();
        for (stored, name) in [
            (&b"\xB5\xC6\xC1\xFD.txt"[..], "灯笼.txt"),
            (b"\xBF\x4F\xC5\xA2.txt", "燈籠.txt"),
            (b"\xB3\x5C\xA5\x5C.txt", "許功.txt"),
            (b"h\x94hle.txt", "höhle.txt"),
            (b"cafe\xCC\x81.txt", "café.txt"),
        ] {
            let placeholder = "?".repeat(stored.len());
            let mut zip = zip_of(&placeholder, "found");
            while let Some(at) = zip.windows(stored.len()).position(|bytes| bytes == placeholder.as_bytes()) {
                zip[at..at + stored.len()].copy_from_slice(stored);
            }
            fs::write(root.path().join("mod.zip"), zip).unwrap();
            assert_eq!(text(&mounted(&root.path().join("mod.zip")).unwrap(), name).unwrap(), "found");
        }
    }

    #[test]
    fn a_folder_s_decomposed_names_are_found() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("cafe\u{301}.txt"), "found").unwrap();
        assert_eq!(text(&mounted(root.path()).unwrap(), "café.txt").unwrap(), "found");
        assert!(find_path(root.path(), "CAFÉ.txt").is_some());
    }

    #[test]
    fn a_zip_that_would_unpack_beyond_the_limit_is_refused_unread() {
        let root = tempfile::tempdir().unwrap();
        let mut zip = zip_of("a.txt", "small");
        let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..][..4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
        fs::write(root.path().join("mod.zip"), zip).unwrap();
        let error = mounted(&root.path().join("mod.zip")).err().unwrap().to_string();
        assert!(error.contains("mod.zip: it would unpack to 2048 MiB"), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn links_may_share_a_folder_or_loop_but_not_multiply() {
        use std::os::unix::fs::symlink;

        let root = tempfile::tempdir().unwrap();
        let level = |depth: usize| root.path().join(depth.to_string());
        for depth in 0..9 {
            fs::create_dir(level(depth)).unwrap();
        }
        for depth in 0..8 {
            for name in 0..10 {
                symlink(level(depth + 1), level(depth).join(name.to_string())).unwrap();
            }
        }
        fs::write(level(8).join("a.txt"), "shared").unwrap();
        symlink(level(8), level(8).join("loop")).unwrap();
        assert_eq!(mounted(&level(7)).unwrap().files_under("").count(), 10);
        assert!(mounted(&level(0)).err().unwrap().to_string().contains("links lead to the same folders"));
    }
}
