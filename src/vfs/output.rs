//! Writing files and folders so that they appear whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use super::FileError;

/// Begins the name of whatever is still being written.
const UNFINISHED: &str = ".palcade-unfinished";
/// What an unfinished folder holds.
const LOCK: &str = "lock";
const FILES: &str = "files";

/// A file that is written beside its place, and takes that place in [`Self::finish`].
/// If it is dropped before then, the old file is as it was.
pub struct OutputFile {
    file: File,
    /// As the user named it.
    path: PathBuf,
    /// A device or a pipe has none, and is written directly.
    staging: Option<Staging>,
}

struct Staging {
    temporary: TempPath,
    target: PathBuf,
}

impl OutputFile {
    /// Fails now if the file could not be written.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::open(path).map_err(|cause| FileError::new(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let mut file = File::options().write(true).open(path)?;
            // What the shell has sent there already stays. A pipe has no end to seek.
            _ = file.seek(SeekFrom::End(0));
            return Ok(Self { file, path: path.into(), staging: None });
        }
        let old = path.metadata().ok();
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let target = resolve(path)?;
        // `tempfile` would make the file private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = old {
            // Some file systems keep no permissions.
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, path: path.into(), staging: Some(Staging { temporary, target }) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole of the file, and finishes it.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_all(bytes).map_err(|cause| FileError::new(&self.path, cause))?;
        self.finish()
    }

    /// Makes sure that the disk has taken everything that was written.
    pub fn sync(&self) -> Result<(), FileError> {
        match self.staging {
            Some(_) => self.file.sync_all().map_err(|cause| FileError::new(&self.path, cause)),
            None => Ok(()),
        }
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.sync()?;
        let Some(Staging { temporary, target }) = self.staging else { return Ok(()) };
        drop(self.file);
        // Unlike `persist`, this replaces a file that is open on Windows.
        fs::rename(&temporary, &target).map_err(|cause| FileError::new(&self.path, cause))?;
        _ = temporary.keep();
        sync_folder(folder_of(&target));
        Ok(())
    }

    /// A second handle on the same file, for a writer that must own one.
    pub fn handle(&self) -> Result<File, FileError> {
        self.file.try_clone().map_err(|cause| FileError::new(&self.path, cause))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// A new folder, whose files appear together in [`Self::finish`].
pub struct OutputFolder {
    /// Tells a second attempt that this one is alive. It is closed before its folder is removed.
    _lock: File,
    staging: TempDir,
    path: PathBuf,
}

impl OutputFolder {
    /// The folder must be absent or empty.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::open(path).map_err(|cause| FileError::new(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let target = resolve(path)?;
        // A folder that exists is not replaced, since a shell may stand in it or a drive be mounted on it.
        let staging_place = if target.exists() { &target } else { folder_of(&target) };
        let mut name = OsString::from(UNFINISHED);
        name.push(target.file_name().unwrap_or_default());
        let earlier = staging_place.join(&name);
        if File::open(earlier.join(LOCK))
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            return Err(io::Error::other("another palcade is writing it"));
        }
        // An attempt that was killed has left this.
        _ = fs::remove_dir_all(earlier);
        if target.exists() && target.read_dir()?.next().is_some() {
            return Err(io::Error::other("it is not empty, and nothing in it will be replaced"));
        }
        fs::create_dir_all(staging_place)?;
        let staging = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in(staging_place)?;
        fs::create_dir(staging.path().join(FILES))?;
        let lock = File::create(staging.path().join(LOCK))?;
        // Some file systems have no locks.
        _ = lock.try_lock();
        Ok(Self { _lock: lock, staging, path: path.into() })
    }

    /// Adds a file by its path within the folder. It never replaces one.
    pub fn write(&self, relative: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.staging.path().join(FILES).join(relative);
        let write = || {
            fs::create_dir_all(folder_of(&path))?;
            File::create_new(&path)?.write_all(bytes)
        };
        write().map_err(|cause| FileError::new(self.path.join(relative), cause))
    }

    pub fn finish(self) -> Result<(), FileError> {
        let staged = &self.staging.path().join(FILES);
        let move_in = || {
            if !self.path.exists() {
                return fs::rename(staged, &self.path);
            }
            for entry in Vec::from_iter(staged.read_dir()?) {
                let name = entry?.file_name();
                fs::rename(staged.join(&name), self.path.join(&name))?;
            }
            Ok(())
        };
        move_in().map_err(|cause| FileError::new(&self.path, cause))
    }
}

/// A device or a pipe. `/dev/stdout` is one even if it leads to a plain file, since the shell has that open.
pub fn is_stream(path: &Path) -> bool {
    let is_special = path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    is_special || ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// The absolute path with its links followed, so that a link stays a link. The file need not exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    let absolute = std::path::absolute(path)?;
    match (folder_of(&absolute).canonicalize(), absolute.file_name()) {
        (Ok(folder), Some(name)) => Ok(folder.join(name)),
        _ => Ok(absolute),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// So that a rename outlives a loss of power. Windows cannot open a folder, and does not need it.
fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_file_that_is_not_finished_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        fs::write(&path, "old").unwrap();
        OutputFile::create(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(names_in(folder.path()), ["out.txt"]);

        OutputFile::create(&path).unwrap().finish_with(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(names_in(folder.path()), ["out.txt"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        OutputFile::create(&link).unwrap().finish_with(b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_folder_can_be_tried_again_after_a_failure_or_a_kill() {
        let root = tempfile::tempdir().unwrap();
        let [absent, empty] = ["absent", "empty"].map(|name| root.path().join(name));
        fs::create_dir(&empty).unwrap();
        for path in [absent, empty] {
            let begin = || {
                let folder = OutputFolder::create(&path).unwrap();
                folder.write("a/b.txt".as_ref(), b"text").unwrap();
                folder
            };
            drop(begin());
            let OutputFolder { _lock: lock, staging, .. } = begin();
            assert!(OutputFolder::create(&path).is_err());
            // A kill lets go of the lock, and leaves the files.
            drop(lock);
            std::mem::forget(staging);
            assert!(!path.join("a").exists());
            begin().finish().unwrap();
            assert_eq!(fs::read(path.join("a/b.txt")).unwrap(), b"text");
            assert_eq!(names_in(&path), ["a"]);
            assert!(OutputFolder::create(&path).is_err());
        }
        assert_eq!(names_in(root.path()).len(), 2);
    }
}
