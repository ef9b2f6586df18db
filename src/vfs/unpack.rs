//! Writing a tree out, as files or as a zip.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{FileError, Vfs};

/// Where an archive's path goes under `folder`. It is refused if it could lead anywhere else.
pub fn destination(folder: &Path, stored: &str) -> Result<PathBuf, FileError> {
    let parts: Vec<_> = stored.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    // Windows drops dots and spaces from the end of a name, and reads a colon as a drive.
    let is_plain = |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty() && !part.contains(':');
    if stored.starts_with(['/', '\\']) || parts.is_empty() || !parts.iter().all(is_plain) {
        return Err(FileError::new(stored, "this path leads out of the archive"));
    }
    Ok(parts.iter().fold(folder.to_owned(), |path, part| path.join(part)))
}

/// Never replaces a file.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(bytes)
    };
    write().map_err(|cause| FileError::new(path, cause))
}

/// The zip replaces any old one only once it is whole.
pub fn write_zip(
    files: &Vfs,
    paths: &[&str],
    out: &Path,
    mut progress: impl FnMut(usize),
) -> Result<(), FileError> {
    let failed = |cause: &dyn ToString| FileError::new(out, cause.to_string());
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // A temporary file is otherwise private to its owner, which a zip for sharing must not be.
    let unfinished = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .map_err(|cause| failed(&cause))?;
    let mut zip = ZipWriter::new(unfinished);
    for (done, path) in paths.iter().enumerate() {
        progress(done);
        let (name, bytes) = (
            files.spelling(path).unwrap_or(path).replace('\\', "/"),
            files.load(path, |bytes| Ok(bytes.to_vec()))?,
        );
        zip.start_file(name, SimpleFileOptions::default()).map_err(|cause| failed(&cause))?;
        zip.write_all(&bytes).map_err(|cause| failed(&cause))?;
    }
    zip.finish().map_err(|cause| failed(&cause))?.persist(out).map(drop).map_err(|cause| failed(&cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leaves_the_folder() {
        assert_eq!(destination(Path::new("out"), "a\\./b..c/d.txt").unwrap(), Path::new("out/a/b..c/d.txt"));
        for stored in ["../x", "a/../../x", "a\\..\\x", "/x", "\\x", "C:\\x", "C:x", "a/.. /x", ""] {
            assert!(destination(Path::new("out"), stored).is_err(), "{stored}");
        }
    }
}
