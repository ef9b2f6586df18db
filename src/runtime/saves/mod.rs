//! Save slots: their names, and a session's use of them.

mod folder;
mod place;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::thread::JoinHandle;

pub use folder::{Loaded, SaveFolder, Slot};

use super::home::{self, Home};
use crate::base::Screenshot;
use crate::game::replay::{EmbeddedSave, ReplayHeader};
use crate::game::save::Run;
use crate::vfs::FileError;

pub const QUICK: &str = "quick";
/// With a number after it, this names the last save of an earlier run.
pub const AUTO: &str = "auto";
/// With a number after it, this names a file that was in a slot and is not this palcade's to replace.
const KEPT: &str = "kept";
/// The player's slots have letters, since a game writes to the numbered ones as it sees fit.
pub const LETTERED: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

pub fn title_of(slot: &str) -> String {
    if let Some(number) = number_after(AUTO, slot) {
        return format!("Earlier run {number}");
    }
    if let Some(number) = number_after(KEPT, slot) {
        return format!("Set aside {number}");
    }
    match slot {
        QUICK => "Quick save".into(),
        AUTO => "Autosave".into(),
        _ if is_game_slot(slot) => format!("Game save {slot}"),
        _ => format!("Slot {}", slot.to_uppercase()),
    }
}

pub fn is_of_earlier_run(slot: &str) -> bool {
    number_after(AUTO, slot).is_some()
}

fn is_game_slot(slot: &str) -> bool {
    slot.parse::<u8>().is_ok()
}

fn number_after(stem: &str, slot: &str) -> Option<u32> {
    slot.strip_prefix(stem)?.parse().ok()
}

pub struct Snapshot {
    /// The whole of a save's file.
    pub bytes: Vec<u8>,
    pub run: Run,
    pub thumbnail: Option<Screenshot>,
}

/// The slots as one session sees them: the player's own, under any that a replay has brought or written.
pub struct Saves {
    pub folder: SaveFolder,
    /// The custom level that has been chosen from the game's own menu, and whose folder that is.
    custom_level: Option<String>,
    /// Those of the replay that is being played. All three collections are by [`Self::key_of`].
    embedded: BTreeMap<String, EmbeddedSave>,
    /// A recording has every save that it loaded, so a slot that it lacks was empty.
    has_all_embedded: bool,
    /// Takes the writes of a replay file, which must never touch the player's own saves.
    sandbox: Option<BTreeMap<String, Vec<u8>>>,
    /// Since the recording began.
    written: BTreeSet<String>,
    writing: Option<JoinHandle<Result<(), FileError>>>,
    /// Of an autosave, until the player has been told.
    failure: Option<FileError>,
}

impl Saves {
    pub fn new(folder: SaveFolder, replay: &ReplayHeader, read_only: bool) -> Self {
        Self {
            folder,
            custom_level: None,
            embedded: replay.saves.clone(),
            has_all_embedded: replay.content.is_some(),
            sandbox: read_only.then(BTreeMap::new),
            written: BTreeSet::new(),
            writing: None,
            failure: None,
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Turns to the slots of a custom level, or with none to the game's own again.
    pub fn switch(&mut self, home: &Home, game: &str, played: &Path, custom_level: Option<&Path>) {
        self.custom_level = custom_level.map(home::name_of);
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
            Some(sandbox) => _ = sandbox.insert(key.clone(), snapshot.bytes),
            None => self.folder.write(slot, snapshot)?,
        }
        self.embedded.remove(&key);
        self.written.insert(key);
        Ok(())
    }

    /// The player has not asked for this one, so play does not wait for the disk.
    pub fn autosave(&mut self, snapshot: Snapshot) {
        self.wait();
        if self.is_read_only() {
            return;
        }
        // This attempt takes the place of any that failed.
        self.failure = None;
        let folder = self.folder.clone();
        self.writing = Some(std::thread::spawn(move || folder.write(AUTO, snapshot)));
    }

    /// Why the last autosave failed, once that is known.
    pub fn take_failure(&mut self) -> Option<FileError> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        self.failure.take()
    }

    /// Whether the slot was empty when the replay that is being played was recorded.
    pub fn was_empty(&self, slot: &str) -> bool {
        let key = self.key_of(slot);
        self.has_all_embedded && !self.embedded.contains_key(&key) && !self.written.contains(&key)
    }

    /// `None` if the slot is empty.
    pub fn read(&mut self, slot: &str) -> Result<Option<Loaded>, FileError> {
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
        Ok(Some(Loaded { bytes, path: name.into(), damage: None }))
    }

    /// Until the disk has the last autosave.
    pub fn wait(&mut self) {
        if let Some(Ok(Err(error))) = self.writing.take().map(JoinHandle::join) {
            self.failure = Some(error);
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.wait();
    }
}
