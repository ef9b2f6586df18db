//! Save slots on disk.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Home;
use crate::save;
use crate::vfs::{FileError, read_file};

pub struct Saves {
    game: String,
    folder: PathBuf,
    /// Takes the writes of a replay file, which must never touch the player's own saves.
    sandbox: Option<HashMap<String, Value>>,
}

impl Saves {
    pub fn new(home: &Home, game: &str, read_only: bool) -> Self {
        Self { game: game.into(), folder: home.saves(game), sandbox: read_only.then(HashMap::new) }
    }

    pub fn path(&self, slot: &str) -> PathBuf {
        self.folder.join(format!("{slot}.save"))
    }

    pub fn write(&mut self, slot: &str, state: Value) -> Result<(), FileError> {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.insert(slot.into(), state);
            return Ok(());
        }
        let path = self.path(slot);
        // A damaged save must not replace a good backup.
        let keep_old = self.read_path(&path).is_ok();
        replace(&path, &save::encode(&self.game, &state), keep_old)
            .map_err(|cause| FileError::new(&path, cause))
    }

    /// Falls back on the backup if the save itself is damaged.
    pub fn read(&self, slot: &str) -> Result<Value, FileError> {
        if let Some(state) = self.sandbox.as_ref().and_then(|sandbox| sandbox.get(slot)) {
            return Ok(state.clone());
        }
        let path = self.path(slot);
        self.read_path(&path).or_else(|error| match self.read_path(&backup_of(&path)) {
            Ok(state) => {
                log::warn!("{error}; loading the save before it");
                Ok(state)
            }
            Err(_) => Err(error),
        })
    }

    fn read_path(&self, path: &Path) -> Result<Value, FileError> {
        save::decode(&read_file(path)?, &self.game).map_err(|cause| FileError::new(path, cause))
    }
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("save.bak")
}

/// Nothing old is touched until the new file is whole on disk.
fn replace(path: &Path, bytes: &[u8], keep_old: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if keep_old {
        fs::rename(path, backup_of(path))?;
    }
    file.persist(path)?;
    Ok(())
}
