//! The test that a generator still gives the files that are committed.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Runs `generate` on an empty folder. What it writes must be exactly the files in these `subfolders` of
/// `game`, which is a path from the root of the repository.
pub fn assert_reproduced<E: Debug>(game: &str, subfolders: &[&str], generate: fn(&Path) -> Result<(), E>) {
    let scratch = tempfile::tempdir().unwrap();
    generate(scratch.path()).unwrap();
    let generated = read_files(scratch.path());

    let mut committed = read_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(game));
    committed.retain(|path, _| subfolders.iter().any(|subfolder| path.starts_with(subfolder)));

    let mut faults = Vec::new();
    for (path, bytes) in &generated {
        match committed.remove(path) {
            Some(expected) if expected == *bytes => {}
            Some(_) => faults.push(format!("{} differs", path.display())),
            None => faults.push(format!("{} is generated but not committed", path.display())),
        }
    }
    for path in committed.keys() {
        faults.push(format!("{} is committed but not generated", path.display()));
    }
    assert!(faults.is_empty(), "{game} is out of step with its generator:\n{}", faults.join("\n"));
}

/// Every file under `root`, by its path from there.
fn read_files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(root) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap());
        }
    }
    files
}
