//! Single files on disk, outside any tree.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use super::{FileError, normalise};

/// The largest file that is read into memory.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);

/// Refuses a pipe or a device, since opening or reading one can wait for ever.
pub fn open_file(path: &Path) -> io::Result<File> {
    match path.metadata()? {
        found if found.is_file() => File::open(path),
        found if found.is_dir() => Err(io::Error::other("it is a folder, not a file")),
        _ => Err(io::Error::other("it is a pipe or a device, not a file")),
    }
}

/// Reads a file, within the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    open_file(path).and_then(read_whole).map_err(|cause| FileError::new(path, cause))
}

/// As [`read_file`], for a path on the command line, which may also be a pipe.
pub fn read_stream(path: &Path) -> Result<Vec<u8>, FileError> {
    if path.is_file() {
        return read_file(path);
    }
    // Opening a named pipe waits for its other end, and cannot be called off.
    let (sender, opened) = mpsc::channel();
    let pipe = path.to_owned();
    std::thread::spawn(move || sender.send(File::open(pipe)));
    let no_writer = |_| Err(io::Error::other("it is a pipe, and nothing writes to it"));
    let file = opened.recv_timeout(WAIT_FOR_A_WRITER).unwrap_or_else(no_writer);
    file.and_then(read_whole).map_err(|cause| FileError::new(path, cause))
}

pub fn too_large() -> io::Error {
    io::Error::other(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20))
}

/// The file's length is checked first, but not trusted: a pipe delivers more.
pub fn read_whole(file: File) -> io::Result<Vec<u8>> {
    let stated_len = file.metadata()?.len();
    if stated_len > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(stated_len as usize);
    let len = file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if len as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The child of a folder that has this name in any letter case, however its accents are stored.
pub fn find_child(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let wanted = normalise(name);
    let children = folder.read_dir().ok()?.flatten();
    let matches = children.filter(|child| normalise(&child.file_name().to_string_lossy()) == wanted);
    matches.map(|child| child.path()).min()
}

/// A file by a relative path in any letter case and slash direction.
pub fn find_path(folder: &Path, path: &str) -> Option<PathBuf> {
    let step = |at: PathBuf, part: &str| {
        Some(at.join(part)).filter(|next| next.exists()).or_else(|| find_child(&at, part))
    };
    let exact = Some(folder.join(path)).filter(|exact| exact.is_file());
    exact
        .or_else(|| path.split(['/', '\\']).try_fold(folder.to_owned(), step))
        .filter(|found| found.is_file())
}
