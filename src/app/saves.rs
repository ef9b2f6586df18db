//! Save slots on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::SystemTime;

use serde_json::Value;

use super::home::{self, Home};
use super::library::is_level;
use crate::base::Screenshot;
use crate::formats::{FormatError, png};
use crate::save;
use crate::vfs::{FileError, read_file};

pub const QUICK: &str = "quick";
pub const AUTO: &str = "auto";
/// The game as it was when the replay of a crash begins.
pub const CRASH: &str = "crash";
/// The player's slots have letters, since a game writes to the numbered ones as it sees fit.
pub const LETTERED: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

pub fn title_of(slot: &str) -> String {
    match slot {
        QUICK => "Quick save".into(),
        AUTO => "Autosave".into(),
        CRASH => "Before a crash".into(),
        _ if slot.parse::<u8>().is_ok() => format!("Game save {slot}"),
        _ => format!("Slot {}", slot.to_uppercase()),
    }
}

pub struct Snapshot {
    pub state: Value,
    pub caption: String,
    pub thumbnail: Option<Screenshot>,
}

pub struct Loaded {
    pub state: Value,
    /// What is wrong with the save itself, if this is its backup.
    pub damage: Option<FileError>,
}

pub struct Slot {
    pub name: String,
    pub written: SystemTime,
    pub caption: Result<String, FileError>,
}

/// The folder of one game's saves.
#[derive(Clone)]
pub struct Shelf {
    game: String,
    pub folder: PathBuf,
}

impl Shelf {
    /// A lone level has slots of its own, so that trying one never costs a place in the game.
    pub fn new(home: &Home, game: &str, played: &Path) -> Self {
        let mut folder = home.saves(game);
        if is_level(played) {
            folder.push(home::name_of(played));
        }
        Self { game: game.into(), folder }
    }

    pub fn path(&self, slot: &str) -> PathBuf {
        self.folder.join(format!("{slot}.save"))
    }

    pub fn thumbnail_path(&self, slot: &str) -> PathBuf {
        self.folder.join(format!("{slot}.png"))
    }

    /// Every slot that has a file, whole or not, the latest first.
    pub fn list(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        // A save comes just before its backup.
        for path in home::children(&self.folder) {
            let file = home::name_of(&path);
            let Some(name) = file.trim_end_matches(".bak").strip_suffix(".save") else { continue };
            if slots.iter().all(|slot| slot.name != name) {
                let written =
                    path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
                let caption = self.open(&path, |caption, _| Ok(caption)).map_err(|(error, _)| error);
                slots.push(Slot { name: name.into(), written, caption });
            }
        }
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.written));
        slots
    }

    pub fn write(&self, slot: &str, snapshot: &Snapshot) -> Result<(), FileError> {
        let path = self.path(slot);
        // A damaged save must not replace a good backup.
        let is_worth_keeping = !matches!(self.open(&path, |_, _| Ok(())), Err((_, Fault::Damaged)));
        let bytes = save::encode(&self.game, &snapshot.caption, &snapshot.state);
        home::replace(&path, &bytes, is_worth_keeping.then(|| backup_of(&path)).as_deref())?;
        if let Some(picture) = snapshot.thumbnail.as_ref().and_then(|picture| png::encode(picture).ok()) {
            _ = std::fs::write(self.thumbnail_path(slot), picture);
        }
        Ok(())
    }

    fn read(&self, slot: &str) -> Result<Loaded, FileError> {
        let state_in = |path: &Path| self.open(path, |_, body| serde_json::from_slice(body));
        let path = self.path(slot);
        match state_in(&path) {
            Ok(state) => Ok(Loaded { state, damage: None }),
            Err((error, Fault::Foreign)) => Err(error),
            Err((error, Fault::Damaged)) => match state_in(&backup_of(&path)) {
                Ok(state) => Ok(Loaded { state, damage: Some(error) }),
                Err(_) => Err(error),
            },
        }
    }

    fn open<T>(
        &self,
        path: &Path,
        read: impl FnOnce(String, &[u8]) -> serde_json::Result<T>,
    ) -> Result<T, (FileError, Fault)> {
        let bytes = read_file(path).map_err(|error| (error, Fault::Damaged))?;
        let (caption, body) = save::decode(&bytes, &self.game).map_err(|cause| {
            let fault =
                if matches!(cause, FormatError::Unsupported(_)) { Fault::Foreign } else { Fault::Damaged };
            (FileError::new(path, cause), fault)
        })?;
        read(caption, body).map_err(|cause| (FileError::new(path, cause), Fault::Damaged))
    }
}

enum Fault {
    /// Or missing.
    Damaged,
    /// Whole, but of another game or a newer palcade.
    Foreign,
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("save.bak")
}

/// A session's use of its shelf.
pub struct Saves {
    pub shelf: Shelf,
    /// Takes the writes of a replay file, which must never touch the player's own saves.
    sandbox: Option<HashMap<String, Value>>,
    writing: Option<JoinHandle<()>>,
}

impl Saves {
    pub fn new(shelf: Shelf, read_only: bool) -> Self {
        Self { shelf, sandbox: read_only.then(HashMap::new), writing: None }
    }

    pub fn is_read_only(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn write(&mut self, slot: &str, snapshot: Snapshot) -> Result<(), FileError> {
        self.wait();
        match &mut self.sandbox {
            Some(sandbox) => _ = sandbox.insert(slot.into(), snapshot.state),
            None => self.shelf.write(slot, &snapshot)?,
        }
        Ok(())
    }

    /// The player has not asked for this one, so play does not wait for the disk.
    pub fn autosave(&mut self, snapshot: Snapshot) {
        self.wait();
        let shelf = self.shelf.clone();
        let write = move || _ = shelf.write(AUTO, &snapshot).inspect_err(|error| log::warn!("{error}"));
        self.writing = (!self.is_read_only()).then(|| std::thread::spawn(write));
    }

    /// Falls back on the backup if the save itself is damaged.
    pub fn read(&mut self, slot: &str) -> Result<Loaded, FileError> {
        self.wait();
        match self.sandbox.as_ref().and_then(|sandbox| sandbox.get(slot)) {
            Some(state) => Ok(Loaded { state: state.clone(), damage: None }),
            None => self.shelf.read(slot),
        }
    }

    /// Until the disk has the last autosave.
    pub fn wait(&mut self) {
        _ = self.writing.take().map(JoinHandle::join);
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.wait();
    }
}
