//! The paths of an archive, as paths on disk.

use std::path::PathBuf;

use super::FileError;

/// Where an archive's path goes within the folder that it is unpacked in. It is refused if it could lead out.
pub fn destination(stored: &str) -> Result<PathBuf, FileError> {
    let parts: Vec<_> = stored.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    // Windows drops dots and spaces from the end of a name, and reads a colon as a drive.
    let is_plain = |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty() && !part.contains(':');
    if stored.starts_with(['/', '\\']) || parts.is_empty() || !parts.iter().all(is_plain) {
        return Err(FileError::new(stored, "this path leads out of the archive"));
    }
    Ok(parts.iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leaves_the_folder() {
        assert_eq!(destination("a\\./b..c/d.txt").unwrap(), PathBuf::from("a/b..c/d.txt"));
        for stored in ["../x", "a/../../x", "a\\..\\x", "/x", "\\x", "C:\\x", "C:x", "a/.. /x", ""] {
            assert!(destination(stored).is_err(), "{stored}");
        }
    }
}
