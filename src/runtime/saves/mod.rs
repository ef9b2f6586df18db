//! The save slots that one playthrough sees: the player's own, under any that a replay has brought or written.

mod folder;
mod place;
pub mod slots;
mod store;
pub mod transfer;

use std::collections::{BTreeMap, BTreeSet};
#[cfg(feature = "cli")]
use std::path::Path;

pub use folder::{LoadedSave, SaveFolder, SlotInfo, Snapshot};
pub use store::{StoreFile, StoreValues};

#[cfg(feature = "cli")]
use super::home::Home;
use crate::base::task::{self, Task};
use crate::game::replay::{EmbeddedSave, ReplayHeader};
use crate::vfs::FileError;
#[cfg(feature = "cli")]
use crate::vfs::path::file_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveAccess {
    ReadWrite,
    /// Writes stay in memory. A replay file must never touch the player's own saves.
    ReadOnly,
}

pub struct Saves {
    pub folder: SaveFolder,
    /// The custom level that has been chosen from the game's own menu, and whose folder that is.
    custom_level: Option<String>,
    /// Those of the replay that is being played. This, `sandbox` and `written` are keyed by [`Self::key_of`].
    embedded: BTreeMap<String, EmbeddedSave>,
    /// A recording has every save that it loaded, so a slot that it lacks was empty.
    has_all_embedded: bool,
    /// Takes the writes when the folder is read-only.
    sandbox: Option<BTreeMap<String, Vec<u8>>>,
    /// The slots that have been written since the recording began.
    written: BTreeSet<String>,
    writing: Option<Task<Result<(), FileError>>>,
    /// Why the last autosave failed, until the player has been told.
    failure: Option<FileError>,
}

impl Saves {
    pub fn new(folder: SaveFolder, replay: &ReplayHeader, access: SaveAccess) -> Self {
        Self {
            folder,
            custom_level: None,
            embedded: replay.saves.clone(),
            has_all_embedded: replay.content.is_some(),
            sandbox: (access == SaveAccess::ReadOnly).then(BTreeMap::new),
            written: BTreeSet::new(),
            writing: None,
            failure: None,
        }
    }

    pub fn access(&self) -> SaveAccess {
        if self.sandbox.is_some() { SaveAccess::ReadOnly } else { SaveAccess::ReadWrite }
    }

    /// Turns to the slots of a custom level, or with none to the game's own again.
    #[cfg(feature = "cli")]
    pub fn switch(&mut self, home: &Home, game: &str, played: &Path, custom_level: Option<&Path>) {
        self.custom_level = custom_level.map(file_name);
        self.folder = SaveFolder::new(home, game, custom_level.unwrap_or(played));
    }

    /// What a replay calls a slot.
    pub fn key_of(&self, slot: &str) -> String {
        match &self.custom_level {
            Some(level) => format!("{level}/{slot}"),
            None => slot.into(),
        }
    }

    /// Whether the recording so far fills this slot, and so need not carry what is in it.
    pub fn is_written_in_recording(&self, slot: &str) -> bool {
        self.written.contains(&self.key_of(slot))
    }

    pub fn begin_recording(&mut self) {
        self.written.clear();
    }

    pub fn write(&mut self, slot: &str, snapshot: Snapshot) -> Result<(), FileError> {
        self.wait();
        let key = self.key_of(slot);
        match &mut self.sandbox {
            Some(sandbox) => {
                sandbox.insert(key.clone(), snapshot.bytes);
            }
            None => self.folder.write(slot, snapshot)?,
        }
        self.embedded.remove(&key);
        self.written.insert(key);
        Ok(())
    }

    /// The player has not asked for this one, so play does not wait for the disk.
    pub fn autosave(&mut self, snapshot: Snapshot) {
        self.wait();
        if self.access() == SaveAccess::ReadOnly {
            return;
        }
        // This attempt takes the place of any that failed.
        self.failure = None;
        let folder = self.folder.clone();
        match task::spawn("autosave", move || folder.write(slots::AUTO, snapshot)) {
            Ok(task) => self.writing = Some(task),
            Err(cause) => self.failure = Some(FileError::new(self.folder.path(), cause)),
        }
    }

    /// Why the last autosave failed, once that is known.
    pub fn take_failure(&mut self) -> Option<FileError> {
        if self.writing.as_ref().is_some_and(Task::is_finished) {
            self.wait();
        }
        self.failure.take()
    }

    /// Whether the slot was empty when the replay that is being played was recorded.
    pub fn was_empty_when_recorded(&self, slot: &str) -> bool {
        let key = self.key_of(slot);
        self.has_all_embedded && !self.embedded.contains_key(&key) && !self.written.contains(&key)
    }

    /// `None` if the slot is empty.
    pub fn read(&mut self, slot: &str) -> Result<Option<LoadedSave>, FileError> {
        self.wait();
        let key = self.key_of(slot);
        let name = format!("the replay's save `{key}`");
        let bytes = if let Some(bytes) = self.sandbox.as_ref().and_then(|sandbox| sandbox.get(&key)) {
            bytes.clone()
        } else if let Some(embedded) = self.embedded.get(&key) {
            embedded.bytes().map_err(|cause| FileError::new(&name, cause))?
        } else {
            return self.folder.read(slot);
        };
        Ok(Some(LoadedSave { bytes, path: name.into(), damage: None }))
    }

    /// Blocks until the disk has the last autosave.
    pub fn wait(&mut self) {
        if let Some(Err(error)) = self.writing.take().and_then(Task::wait) {
            self.failure = Some(error);
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.wait();
    }
}
