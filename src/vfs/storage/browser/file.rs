//! Open files, and temporary ones.

use std::ffi::OsStr;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{change, rename, tree};
use crate::base::cores::lock;
use crate::base::time;
use crate::vfs::storage::memory::{Contents, SharedContents};

/// The page lets one tab run at a time, so a lock is always free.
#[derive(Clone)]
pub struct File {
    contents: SharedContents,
    position: u64,
}

impl File {
    pub(in super::super) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { contents: tree().open(path)?, position: 0 })
    }

    pub(in super::super) fn open_stream(_: &Path) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn create_new(path: &Path) -> io::Result<Self> {
        let empty = Contents { bytes: Vec::new(), modified: time::wall_clock() };
        Ok(Self { contents: tree().create(path, empty)?, position: 0 })
    }

    pub fn append(path: &Path) -> io::Result<Self> {
        let mut file = Self::open(path).or_else(|_| Self::create_new(path))?;
        file.seek(SeekFrom::End(0))?;
        Ok(file)
    }

    pub fn size_bytes(&self) -> io::Result<u64> {
        Ok(lock(&self.contents).bytes.len() as u64)
    }

    pub fn lock(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn try_lock(&self) -> io::Result<bool> {
        Ok(true)
    }

    /// A file is stored when it is renamed.
    pub(in super::super) fn sync(&self) -> io::Result<()> {
        Ok(())
    }

    pub(in super::super) fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    pub(in super::super) fn copy_permissions_of(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn at_position<T>(&mut self, work: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> T) -> T {
        let mut contents = lock(&self.contents);
        let mut cursor = Cursor::new(&mut contents.bytes);
        cursor.set_position(self.position);
        let outcome = work(&mut cursor);
        self.position = cursor.position();
        outcome
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.at_position(|cursor| cursor.read(buffer))
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.at_position(|cursor| cursor.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at_position(|cursor| cursor.seek(to))
    }
}

/// A name that is removed, with what it holds, when it is dropped.
pub struct TempPath(PathBuf);

impl TempPath {
    pub fn create_in(folder: &Path, prefix: &str) -> io::Result<(File, Self)> {
        let path = unused_path(folder, prefix);
        Ok((File::create_new(&path)?, Self(path)))
    }

    pub fn rename(self, to: &Path) -> io::Result<()> {
        rename(&self.0, to)
    }
}

impl Drop for TempPath {
    fn drop(&mut self) {
        // It is gone if it has been renamed.
        _ = change(|tree| tree.remove(&self.0));
    }
}

pub struct TempFolder(TempPath);

impl TempFolder {
    pub fn create_in(parent: &Path, prefix: &str) -> io::Result<Self> {
        Self::create(unused_path(parent, prefix))
    }

    pub(in super::super) fn create_named(parent: &Path, name: &OsStr) -> io::Result<Self> {
        Self::create(parent.join(name))
    }

    fn create(path: PathBuf) -> io::Result<Self> {
        tree().create_folder(&path)?;
        Ok(Self(TempPath(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0.0
    }
}

fn unused_path(folder: &Path, prefix: &str) -> PathBuf {
    let mut paths = (0_u32..).map(|number| folder.join(format!("{prefix}{number}")));
    paths.find(|path| tree().info(path).is_err()).unwrap_or_default()
}
