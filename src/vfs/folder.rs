//! Lists a folder's files at every depth, through links.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::path::is_hidden;
use super::source_error::{MAX_ENTRIES, SourceError};
use super::storage::{self, Kind, WalkEntry, WalkOptions};

/// Ten links in each of eight folders make a hundred million paths, so what is met again has a low limit.
const MAX_REPEATED_ENTRIES: usize = 20_000;
const MAX_WARNINGS: usize = 10;

/// Hidden folders, such as those of version control, are left out.
pub fn list(root: &Path) -> Result<Vec<PathBuf>, SourceError> {
    let options = WalkOptions { follow_links: true, ..WalkOptions::default() };
    let mut files = Vec::new();
    let mut warnings = Vec::new();
    let mut repeats = Repeats::default();

    for (count, found) in storage::walk(root, options, |entry| !is_hidden_folder(entry)).enumerate() {
        repeats.count_entry(match &found {
            Ok(entry) => entry.depth,
            Err(error) => error.depth,
        })?;
        if count > MAX_ENTRIES {
            return Err(SourceError::TooManyFiles);
        }
        match found {
            Ok(WalkEntry { kind: Kind::Folder, path, .. }) => repeats.enter_folder(path),
            Ok(WalkEntry { kind: Kind::File, path, .. }) => files.push(path),
            Ok(WalkEntry { kind: Kind::Other, path, .. }) => {
                warnings.push(format!("{}: it is a pipe or a device, and is not read", path.display()));
            }
            Err(error) => warnings.push(error.to_string()),
        }
    }

    warn(root, &warnings);
    Ok(files)
}

fn is_hidden_folder(entry: &WalkEntry) -> bool {
    entry.depth > 0 && entry.kind == Kind::Folder && is_hidden(&entry.path)
}

fn warn(root: &Path, warnings: &[String]) {
    for warning in warnings.iter().take(MAX_WARNINGS) {
        log::warn!("{warning}");
    }
    if warnings.len() > MAX_WARNINGS {
        log::warn!(
            "{}: {} more of its entries cannot be read",
            root.display(),
            warnings.len() - MAX_WARNINGS
        );
    }
}

/// Counts the entries of folders that links have led to more than once.
#[derive(Default)]
struct Repeats {
    /// The real path of each folder so far.
    visited: HashSet<PathBuf>,
    /// For each folder from the root to here, whether it was listed before by another path.
    is_repeated: Vec<bool>,
    repeated_entries: usize,
}

impl Repeats {
    fn enter_folder(&mut self, path: PathBuf) {
        let real = storage::real_path(&path).unwrap_or(path);
        let is_new = self.visited.insert(real);
        self.is_repeated.push(!is_new);
    }

    fn count_entry(&mut self, depth: usize) -> Result<(), SourceError> {
        self.is_repeated.truncate(depth);
        if self.is_repeated.last() == Some(&true) {
            self.repeated_entries += 1;
        }
        if self.repeated_entries > MAX_REPEATED_ENTRIES {
            return Err(SourceError::TooManyLinks { limit: MAX_REPEATED_ENTRIES });
        }
        Ok(())
    }
}
