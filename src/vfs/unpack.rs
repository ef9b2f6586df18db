//! Turns the paths of an archive into paths that are safe to write.

use std::path::PathBuf;

use super::error::FileError;
use super::source_error::SourceError;

/// Where an archive's path goes within the folder that it is unpacked in. It is refused if it could lead out.
pub fn destination(stored: &str) -> Result<PathBuf, FileError> {
    let parts: Vec<_> = stored.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_absolute = stored.starts_with(['/', '\\']);
    if is_absolute || parts.is_empty() || !parts.iter().all(|part| is_plain_name(part)) {
        return Err(FileError::new(stored, SourceError::LeadsOutside));
    }
    Ok(parts.iter().collect())
}

/// Windows drops dots and spaces from the end of a name, and reads a colon as a drive.
fn is_plain_name(name: &str) -> bool {
    !name.trim_end_matches(['.', ' ']).is_empty() && !name.contains(':')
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
