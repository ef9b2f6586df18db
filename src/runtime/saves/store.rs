//! Keeps a library game's scores and saves in a save slot, which gives them its checksum, backup and lock.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use super::folder::{LoadedSave, SaveFolder, Snapshot};
use crate::base::task::{self, Task};
use crate::game::save::{self, Provenance, Run, SaveError};
use crate::runtime::home::Home;
use crate::vfs::FileError;

/// Each value is encoded by itself, so that one which cannot be read costs no other.
pub type StoreValues = BTreeMap<String, Vec<u8>>;
/// A key with no value has been removed.
type StoreChanges = BTreeMap<String, Option<Vec<u8>>>;

#[derive(Serialize, Deserialize)]
struct SavedStore {
    /// Each value is in Base64.
    store: BTreeMap<String, String>,
}

pub struct StoreFile {
    slot: StoreSlot,
    /// As the game has them. A file that has been lost since the start is written again from these.
    values: StoreValues,
    /// Those that are not yet on their way to the disk.
    changes: StoreChanges,
    /// With the changes that it is writing.
    writing: Option<(Task<Result<(), FileError>>, StoreChanges)>,
}

#[derive(Clone)]
struct StoreSlot {
    folder: SaveFolder,
    game: String,
}

impl StoreFile {
    pub const SLOT: &str = "store";

    /// Also returns what is wrong with a damaged file, whose backup is then used if it has one.
    ///
    /// A file that may be whole, but cannot be read, is an error. A game that began without its values would
    /// write over them.
    pub fn open(home: &Home, game: &str) -> Result<(Self, Option<FileError>), FileError> {
        let slot = StoreSlot { folder: SaveFolder::named(home, game), game: game.into() };
        let (values, damage) = match slot.folder.read(Self::SLOT) {
            Ok(Some(loaded)) => (slot.values_in(&loaded)?, loaded.damage),
            Ok(None) => (StoreValues::new(), None),
            Err(damage) if slot.folder.is_lost(Self::SLOT) => (StoreValues::new(), Some(damage)),
            Err(error) => return Err(error),
        };
        Ok((Self { slot, values, changes: StoreChanges::new(), writing: None }, damage))
    }

    /// The file that holds some values.
    pub fn encode(game: &str, store: StoreValues) -> Vec<u8> {
        let store = store.into_iter().map(|(key, value)| (key, BASE64_STANDARD.encode(value))).collect();
        let state = serde_json::to_vec(&SavedStore { store }).expect("it is plain data");
        save::encode(game, Self::SLOT, &Provenance::default(), state)
    }

    pub fn decode(game: &str, bytes: &[u8]) -> Result<StoreValues, SaveError> {
        let saved: SavedStore = serde_json::from_slice(&save::decode(bytes, game)?.state()?)?;
        let values = saved.store.into_iter().map(|(key, text)| Ok((key, BASE64_STANDARD.decode(text)?)));
        Ok(values.collect::<Result<_, base64::DecodeError>>().map_err(serde_json::Error::custom)?)
    }

    pub fn values(&self) -> &StoreValues {
        &self.values
    }

    /// Notes how the game's values have changed since the last call.
    pub fn follow(&mut self, values: &StoreValues) {
        let removed = self.values.keys().filter(|key| !values.contains_key(*key));
        let mut changes = StoreChanges::from_iter(removed.map(|key| (key.clone(), None)));
        let set = values.iter().filter(|(key, value)| self.values.get(*key) != Some(value));
        changes.extend(set.map(|(key, value)| (key.clone(), Some(value.clone()))));
        apply(changes.clone(), &mut self.values);
        self.changes.extend(changes);
    }

    /// Starts to write the changes, unless a write is under way. An error is that of an earlier write, whose
    /// changes go with the next.
    pub fn write_in_background(&mut self) -> Result<(), FileError> {
        if self.writing.as_ref().is_some_and(|(task, _)| !task.is_finished()) {
            return Ok(());
        }
        self.wait()?;
        if self.changes.is_empty() {
            return Ok(());
        }
        let slot = self.slot.clone();
        let values = self.values.clone();
        let changes = self.changes.clone();
        let task = task::spawn("store", move || slot.write(values, changes));
        let task = task.map_err(|cause| FileError::new(self.slot.folder.path(), cause))?;
        self.writing = Some((task, std::mem::take(&mut self.changes)));
        Ok(())
    }

    /// Blocks until the disk has every change.
    pub fn flush(&mut self) -> Result<(), FileError> {
        // A write that has failed is tried again below.
        _ = self.wait();
        if !self.changes.is_empty() {
            self.slot.write(self.values.clone(), self.changes.clone())?;
            self.changes.clear();
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<(), FileError> {
        let Some((task, mut unwritten)) = self.writing.take() else { return Ok(()) };
        let outcome = task.wait();
        if !matches!(outcome, Some(Ok(()))) {
            unwritten.append(&mut self.changes);
            self.changes = unwritten;
        }
        outcome.unwrap_or(Ok(()))
    }
}

impl StoreSlot {
    fn values_in(&self, save: &LoadedSave) -> Result<StoreValues, FileError> {
        StoreFile::decode(&self.game, &save.bytes).map_err(|cause| FileError::new(&save.path, cause))
    }

    /// The changes are made to the file as it is now, since another copy of the game may have set other keys.
    fn write(&self, own_values: StoreValues, changes: StoreChanges) -> Result<(), FileError> {
        self.folder.update(StoreFile::SLOT, |present| {
            let mut values = present.map_or(Ok(own_values), |save| self.values_in(&save))?;
            apply(changes, &mut values);
            let bytes = StoreFile::encode(&self.game, values);
            Ok(Snapshot { bytes, run: Run { id: 0, ticks: 0 }, thumbnail: None })
        })
    }
}

fn apply(changes: StoreChanges, values: &mut StoreValues) {
    for (key, value) in changes {
        match value {
            Some(value) => values.insert(key, value),
            None => values.remove(&key),
        };
    }
}
