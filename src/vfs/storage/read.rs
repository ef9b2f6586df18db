//! Reads files, within a limit on their size and without waiting for ever on a pipe.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use super::{File, Kind, Refusal, info, is_file};
use crate::base::task;
use crate::vfs::FileError;

/// The largest file that is read into memory.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);

/// Opens a file for reading. A pipe or a device is refused, since opening or reading one can wait for ever.
pub fn open(path: &Path) -> io::Result<File> {
    match info(path)?.kind {
        Kind::File => File::open(path),
        Kind::Folder => Err(Refusal::Folder.into()),
        Kind::Other => Err(Refusal::PipeOrDevice.into()),
    }
}

/// Reads the whole of a file.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    open(path).and_then(read_whole).map_err(|cause| FileError::new(path, cause))
}

/// As [`read`], for a path on the command line, which may also be a pipe.
pub fn read_stream(path: &Path) -> Result<Vec<u8>, FileError> {
    if is_file(path) {
        return read(path);
    }
    open_pipe(path).and_then(read_whole).map_err(|cause| FileError::new(path, cause))
}

/// Opening a named pipe waits for its other end, and cannot be called off. So it is done in the background.
fn open_pipe(path: &Path) -> io::Result<File> {
    let (sender, opened) = mpsc::channel();
    let pipe = path.to_owned();
    task::spawn("open a pipe", move || sender.send(File::open(&pipe)))?;
    opened.recv_timeout(WAIT_FOR_A_WRITER).map_err(|_| Refusal::PipeWithoutWriter)?
}

/// The file's stated size is checked first, but not trusted: a pipe delivers more.
fn read_whole(file: File) -> io::Result<Vec<u8>> {
    let stated_bytes = file.size_bytes()?;
    if stated_bytes > MAX_FILE_BYTES {
        return Err(Refusal::TooLarge.into());
    }
    let mut bytes = Vec::with_capacity(stated_bytes as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Refusal::TooLarge.into());
    }
    Ok(bytes)
}
