//! Finds stored files by name, in whatever letter case they were saved.

use std::path::{Path, PathBuf};

use super::{exists, is_file, list};
use crate::vfs::path::{file_name, is_hidden, normalise};

/// What a folder holds that is not hidden, in the order of the names. One that cannot be read holds nothing.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths = list(folder).unwrap_or_default();
    paths.retain(|path| !is_hidden(path));
    paths.sort_by_cached_key(|path| file_name(path).to_lowercase());
    paths
}

/// The child of a folder that has this name in any letter case, however its accents are stored.
pub fn find_child(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let wanted = normalise(name);
    list(folder).ok()?.into_iter().filter(|child| normalise(&file_name(child)) == wanted).min()
}

/// A file by its path from a folder, in any letter case and slash direction.
pub fn find_path(folder: &Path, relative: &str) -> Option<PathBuf> {
    let exact = folder.join(relative);
    if is_file(&exact) {
        return Some(exact);
    }
    let mut found = folder.to_owned();
    for name in relative.split(['/', '\\']) {
        let next = found.join(name);
        found = if exists(&next) { next } else { find_child(&found, name)? };
    }
    is_file(&found).then_some(found)
}
