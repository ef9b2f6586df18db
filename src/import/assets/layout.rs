//! How a kind of game describes the files that it reads. All paths here are normalised.

pub struct FileLayout {
    /// Where a file of a folder or archive belongs in the tree, if anywhere.
    pub locate: fn(&str) -> Option<String>,
    /// `None` if no file of that name is read there, in any format.
    pub usage: fn(&str) -> Option<Usage>,
    /// Folders that a mod may have, for messages.
    pub example_folders: &'static str,
}

/// When a file is read, with the formats that it may have.
#[derive(Clone, Copy)]
pub enum Usage {
    /// It is read whatever else is beside it.
    Always(&'static [&'static str]),
    /// One file of each name is read.
    OneOf(&'static [&'static str]),
    /// One file of each name is read, if a level or table of the game names it.
    IfNamed(&'static [&'static str]),
    /// As `IfNamed`, but the engine has names of its own. So only what looks like a typo is remarked on.
    IfNeeded(&'static [&'static str]),
}

impl Usage {
    pub fn formats(self) -> &'static [&'static str] {
        match self {
            Self::Always(formats)
            | Self::OneOf(formats)
            | Self::IfNamed(formats)
            | Self::IfNeeded(formats) => formats,
        }
    }
}

/// Drops whatever folders an archive has wrapped a tree in. `starts_tree` is asked of each tail of the path.
pub fn unwrap_path(path: &str, starts_tree: impl Fn(&[&str]) -> bool) -> Option<String> {
    let parts: Vec<_> = path.split('/').collect();
    // macOS leaves a `._` twin of each file in the zips that it makes.
    if parts.last()?.starts_with('.') {
        return None;
    }
    let root = (0..parts.len()).find(|&root| starts_tree(&parts[root..]))?;
    Some(parts[root..].join("/"))
}

/// As [`unwrap_path`], for a tree whose top has only these files and folders.
pub fn locate_among(path: &str, top_files: &[&str], top_folders: &[&str]) -> Option<String> {
    unwrap_path(path, |parts| match parts {
        [file] => top_files.iter().any(|known| file.eq_ignore_ascii_case(known)),
        [folder, next, ..] => top_folders.contains(folder) && !top_folders.contains(next),
        [] => false,
    })
}
