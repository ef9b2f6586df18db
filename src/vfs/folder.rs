//! Lists a folder's files at every depth, through links.

use std::collections::HashSet;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::source::{Entry, Listing};
use super::{Failure, MAX_ENTRIES};

/// Ten links in each of eight folders make a hundred million paths, so what is met again has a low limit.
const MAX_REPEATED_ENTRIES: usize = 20_000;
const MAX_WARNINGS: usize = 10;

/// Hidden folders, such as those of version control, are left out.
pub fn list(root: &Path) -> Result<Listing, Failure> {
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0
            && entry.file_type().is_dir()
            && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut listing = Listing::new();
    let mut skipped = Vec::new();
    let mut visited = HashSet::new();
    // For each folder from the root to here, whether it was listed before by another path.
    let mut is_repeated = Vec::new();
    let mut repeated_entries = 0;

    for (count, found) in walk.filter_entry(|entry| !is_hidden_folder(entry)).enumerate() {
        is_repeated.truncate(found.as_ref().map_or_else(walkdir::Error::depth, DirEntry::depth));
        repeated_entries += usize::from(is_repeated.last() == Some(&true));
        if repeated_entries > MAX_REPEATED_ENTRIES {
            let cause =
                format!("its links lead to the same folders again, for over {MAX_REPEATED_ENTRIES} files");
            return Err(cause.into());
        }
        if count > MAX_ENTRIES {
            return Err(format!("it holds more than the limit of {MAX_ENTRIES} files").into());
        }
        match found {
            Ok(entry) if entry.file_type().is_dir() => {
                let real = entry.path().canonicalize().unwrap_or_else(|_| entry.into_path());
                is_repeated.push(!visited.insert(real));
            }
            Ok(entry) if entry.file_type().is_file() => {
                let name = entry.relative_path().to_string_lossy().into_owned();
                listing.push((name, Entry::Loose(entry.into_path())));
            }
            Ok(entry) => {
                skipped.push(format!("{}: it is a pipe or a device, and is not read", entry.path().display()))
            }
            Err(error) => skipped.push(error.to_string()),
        }
    }

    for warning in skipped.iter().take(MAX_WARNINGS) {
        log::warn!("{warning}");
    }
    if skipped.len() > MAX_WARNINGS {
        log::warn!("{}: {} more of its entries cannot be read", root.display(), skipped.len() - MAX_WARNINGS);
    }
    Ok(listing)
}
