//! The storage backend for a machine with a file system.

use std::ffi::OsStr;
use std::fs::{self, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Exchange, Info, Kind, WalkEntry, WalkError, WalkOptions};
use crate::base::time::SystemTime;

/// The user reaches these files with the system's own tools.
pub const EXCHANGE: Option<&dyn Exchange> = None;

/// Follows links.
pub fn info(path: &Path) -> io::Result<Info> {
    let metadata = path.metadata()?;
    Ok(Info {
        kind: match metadata.file_type() {
            found if found.is_file() => Kind::File,
            found if found.is_dir() => Kind::Folder,
            _ => Kind::Other,
        },
        size_bytes: metadata.len(),
        modified: metadata.modified().ok(),
        is_read_only: metadata.permissions().readonly(),
    })
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// Whether this is a device or a pipe. `/dev/stdout` is one even if it leads to a plain file, since the
/// shell has that file open.
pub fn is_stream(path: &Path) -> bool {
    let is_special = info(path).is_ok_and(|info| info.kind == Kind::Other);
    is_special || ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// The path from the root of the file system. Links are not followed, and the file need not exist.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

/// The absolute path with its links followed. The file must exist.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The user's own folder, which `~` stands for.
pub fn user_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned())
}

/// Where the system wants palcade to keep the user's files.
pub fn application_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "palcade").map(|folders| folders.data_dir().to_owned())
}

/// The paths of all that a folder holds, in no particular order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

/// The root and all that is below it, depth first and in the order of the names. What `keep` refuses is left
/// out, and a folder that it refuses is not entered.
pub fn walk<Keep: FnMut(&WalkEntry) -> bool>(
    root: &Path,
    options: WalkOptions,
    mut keep: Keep,
) -> impl Iterator<Item = Result<WalkEntry, WalkError>> + use<Keep> {
    let walk = WalkDir::new(root).max_depth(options.max_depth).follow_links(options.follow_links);
    let kept = walk.sort_by_file_name().into_iter().filter_entry(move |entry| keep(&walk_entry(entry)));
    kept.map(|found| match found {
        Ok(entry) => Ok(walk_entry(&entry)),
        Err(error) => Err(WalkError {
            path: error.path().map(Path::to_owned),
            depth: error.depth(),
            message: error.to_string(),
        }),
    })
}

fn walk_entry(entry: &walkdir::DirEntry) -> WalkEntry {
    WalkEntry {
        path: entry.path().to_owned(),
        depth: entry.depth(),
        kind: match entry.file_type() {
            found if found.is_file() => Kind::File,
            found if found.is_dir() => Kind::Folder,
            _ => Kind::Other,
        },
        is_link: entry.path_is_symlink(),
    }
}

/// Makes a folder, and those above it. It may exist already.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Replaces a file that is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    Ok(())
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Removes a folder with all that it holds.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path)
}

pub fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    fs::File::options().write(true).open(path)?.set_modified(time)
}

/// Makes a rename in this folder outlive a loss of power. Windows cannot open a folder, and does not need to.
pub(super) fn sync_folder(folder: &Path) {
    if let Ok(folder) = fs::File::open(folder) {
        _ = folder.sync_all();
    }
}

/// An open file. Its lock, if it has taken one, is let go when it is dropped.
#[derive(Debug)]
pub struct File(fs::File);

impl File {
    /// For reading. This waits for ever on a pipe with no writer, so others go through [`super::open`].
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        fs::File::open(path).map(Self)
    }

    /// For writing a device or a pipe, which exists already.
    pub(super) fn open_stream(path: &Path) -> io::Result<Self> {
        fs::File::options().write(true).open(path).map(Self)
    }

    /// For writing a file that must not exist yet.
    pub fn create_new(path: &Path) -> io::Result<Self> {
        fs::File::create_new(path).map(Self)
    }

    /// For writing at the end of a file, which is made if need be.
    pub fn append(path: &Path) -> io::Result<Self> {
        // Windows locks only a file that is open for reading or writing, and appending is neither.
        fs::File::options().read(true).append(true).create(true).open(path).map(Self)
    }

    pub fn size_bytes(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    /// Waits until no other process has the file's lock, and takes it.
    pub fn lock(&self) -> io::Result<()> {
        self.0.lock()
    }

    /// Takes the file's lock, unless another has it. The error is for a file system that has no locks.
    pub fn try_lock(&self) -> io::Result<bool> {
        match self.0.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Waits until the disk has taken all that was written.
    pub(super) fn sync(&self) -> io::Result<()> {
        self.0.sync_all()
    }

    pub(super) fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    pub(super) fn copy_permissions_of(&self, other: &Path) -> io::Result<()> {
        self.0.set_permissions(other.metadata()?.permissions())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// A file's name that is removed, with the file, when it is dropped.
pub(super) struct TempPath(tempfile::TempPath);

impl TempPath {
    /// Makes a file whose name is `prefix` and some random letters.
    pub fn create_in(folder: &Path, prefix: &str) -> io::Result<(File, Self)> {
        // `tempfile` itself would make the file private to its owner.
        let made = tempfile::Builder::new().prefix(prefix).make_in(folder, File::create_new)?;
        let (file, path) = made.into_parts();
        Ok((file, Self(path)))
    }

    /// Gives the file a lasting name.
    pub fn rename(self, to: &Path) -> io::Result<()> {
        // Unlike `persist`, this replaces a file that is open on Windows.
        fs::rename(&self.0, to)?;
        _ = self.0.keep();
        Ok(())
    }
}

/// A folder that is removed, with all that it holds, when it is dropped.
pub struct TempFolder(tempfile::TempDir);

impl TempFolder {
    /// Makes a folder whose name is `prefix` and some random letters.
    pub fn create_in(parent: &Path, prefix: &str) -> io::Result<Self> {
        tempfile::Builder::new().prefix(prefix).tempdir_in(parent).map(Self)
    }

    /// Makes a folder of exactly this name, which must be free.
    pub(super) fn create_named(parent: &Path, name: &OsStr) -> io::Result<Self> {
        tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(parent).map(Self)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
