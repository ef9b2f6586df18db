//! The files that a map refers to. All go by their paths from the map's folder.

/// Fetches a file.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// As the referrer: the map's own file.
pub const MAP_FILE: &str = "";

/// The path of a file that the file `referrer` names.
pub fn resolve(referrer: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.contains(':');
    if is_absolute {
        return path;
    }
    let mut parts = Vec::from_iter(referrer.split('/'));
    parts.pop();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
