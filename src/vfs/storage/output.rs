//! Writes files and folders so that they appear whole or not at all.

use std::ffi::OsString;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::backend::{TempPath, sync_folder};
use super::{
    EXCHANGE, File, Kind, Refusal, TempFolder, create_folder, exists, folder_of, info, is_stream, list,
    remove_folder, rename, resolve,
};
use crate::vfs::FileError;
use crate::vfs::path::file_name;

/// Begins the name of whatever is still being written.
const UNFINISHED_PREFIX: &str = ".palcade-unfinished";
/// In an unfinished folder: the file that its writer keeps locked.
const LOCK_FILE: &str = "lock";
/// In an unfinished folder: the folder of what has been written so far.
const STAGED_FILES: &str = "files";

/// Writes a file, and makes its folder if need be. Nothing old is touched until the new file is whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        create_folder(folder).map_err(|cause| FileError::new(folder, cause))?;
    }
    OutputFile::create(path)?.finish_with(bytes)
}

/// Writes a file that is for the user and not for palcade, such as a screenshot. Returns where they find it.
pub fn export(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let Some(exchange) = EXCHANGE else {
        write(path, bytes)?;
        return Ok(path.into());
    };
    let name = file_name(path);
    exchange.download(&name, bytes);
    Ok(name.into())
}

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
    /// With links followed, so that a link stays a link.
    target: PathBuf,
}

impl OutputFile {
    /// Fails now if the file could not be written.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let opened = if is_stream(path) { Self::open_stream(path) } else { Self::open_staged(path) };
        opened.map_err(|cause| FileError::new(path, cause))
    }

    fn open_stream(path: &Path) -> io::Result<Self> {
        let mut file = File::open_stream(path)?;
        // What the shell has sent there already stays. A pipe has no end to seek.
        _ = file.seek(SeekFrom::End(0));
        Ok(Self { file, path: path.into(), staging: None })
    }

    fn open_staged(path: &Path) -> io::Result<Self> {
        if let Ok(old) = info(path) {
            if old.kind == Kind::Folder {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if old.is_read_only {
                return Err(Refusal::ReadOnly.into());
            }
        }
        let target = resolve(path)?;
        let (file, temporary) = TempPath::create_in(folder_of(&target), UNFINISHED_PREFIX)?;
        // There may be no old file, and some file systems keep no permissions.
        _ = file.copy_permissions_of(path);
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
            Some(_) => self.file.sync().map_err(|cause| FileError::new(&self.path, cause)),
            None => Ok(()),
        }
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.sync()?;
        let Some(Staging { temporary, target }) = self.staging else { return Ok(()) };
        drop(self.file);
        temporary.rename(&target).map_err(|cause| FileError::new(&self.path, cause))?;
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
    staging: TempFolder,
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
        let staging_parent = if exists(&target) { &target } else { folder_of(&target) };
        let mut staging_name = OsString::from(UNFINISHED_PREFIX);
        staging_name.push(target.file_name().unwrap_or_default());

        clear_earlier_attempt(&staging_parent.join(&staging_name))?;
        if exists(&target) && !list(&target)?.is_empty() {
            return Err(Refusal::NotEmpty.into());
        }

        create_folder(staging_parent)?;
        let staging = TempFolder::create_named(staging_parent, &staging_name)?;
        create_folder(&staging.path().join(STAGED_FILES))?;
        let lock = File::create_new(&staging.path().join(LOCK_FILE))?;
        // Some file systems have no locks.
        _ = lock.try_lock();
        Ok(Self { _lock: lock, staging, path: path.into() })
    }

    /// Adds a file by its path within the folder. It never replaces one.
    pub fn write(&self, relative: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.staging.path().join(STAGED_FILES).join(relative);
        write_new(&path, bytes).map_err(|cause| FileError::new(self.path.join(relative), cause))
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.move_into_place().map_err(|cause| FileError::new(&self.path, cause))
    }

    fn move_into_place(&self) -> io::Result<()> {
        let staged = self.staging.path().join(STAGED_FILES);
        if !exists(&self.path) {
            return rename(&staged, &self.path);
        }
        for entry in list(&staged)? {
            rename(&entry, &self.path.join(entry.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }
}

/// Removes what an attempt that was killed has left. Fails if that attempt is still alive.
fn clear_earlier_attempt(staging: &Path) -> io::Result<()> {
    if let Ok(lock) = File::open(&staging.join(LOCK_FILE))
        && let Ok(false) = lock.try_lock()
    {
        return Err(Refusal::BeingWritten.into());
    }
    // Mostly there is nothing to remove.
    _ = remove_folder(staging);
    Ok(())
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_folder(folder_of(path))?;
    File::create_new(path)?.write_all(bytes)
}

#[cfg(test)]
mod tests {
    use std::fs;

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
        let real = folder.path().join("real");
        let link = folder.path().join("link");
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
        let absent = root.path().join("absent");
        let empty = root.path().join("empty");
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
