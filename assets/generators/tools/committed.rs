//! The test that a generator still gives the files that are committed.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The committed files that one generator makes.
pub struct Committed {
    /// From the root of the repository.
    pub game_folder: &'static str,
    pub subfolders: &'static [&'static str],
    /// The files in those subfolders that no generator makes.
    pub hand_written: &'static [&'static str],
    pub is_same_file: fn(&[u8], &[u8]) -> bool,
}

impl Committed {
    /// Runs `generate` on an empty folder, where it must write these files and no others.
    pub fn assert_given_by<E: Debug>(&self, generate: fn(&Path) -> Result<(), E>) {
        let scratch = tempfile::tempdir().unwrap();
        generate(scratch.path()).unwrap();
        let mut generated = read_files(scratch.path());

        let mut committed = read_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(self.game_folder));
        committed.retain(|path, _| self.subfolders.iter().any(|subfolder| path.starts_with(subfolder)));

        let mut faults = Vec::new();
        for path in self.hand_written.iter().map(Path::new) {
            if committed.remove(path).is_none() {
                faults.push(format!("{} is listed as hand-written but not committed", path.display()));
            }
            if generated.remove(path).is_some() {
                faults.push(format!("{} is hand-written, and the generator overwrites it", path.display()));
            }
        }
        for (path, bytes) in &generated {
            match committed.remove(path) {
                Some(expected) if (self.is_same_file)(&expected, bytes) => {}
                Some(_) => faults.push(format!("{} differs", path.display())),
                None => faults.push(format!("{} is generated but not committed", path.display())),
            }
        }
        for path in committed.keys() {
            faults.push(format!("{} is committed but not generated", path.display()));
        }
        assert!(
            faults.is_empty(),
            "{} is out of step with its generator:\n{}",
            self.game_folder,
            faults.join("\n")
        );
    }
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
