//! Save slots on disk. Writing one never destroys anything that the player could still want.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::place::{SavePlace, copy_time};
use super::slots::{AUTO, KEPT, is_game_slot};
use crate::base::time::SystemTime;
use crate::base::{Screenshot, TICKS_PER_SECOND};
use crate::formats::png;
use crate::game::save::{self, Run};
use crate::runtime::home::{Home, first_unused};
use crate::vfs::FileError;
use crate::vfs::path::file_name;
use crate::vfs::storage::{self, File, MAX_FILE_BYTES, OutputFile};

/// In a shared folder, this keeps the saves of version 1 that have since been written over. They do not say
/// whose they are, so another game or level of the same name may yet ask for them.
const FIRST_VERSION: &str = "version-1";
/// A quick load goes back a little. An autosave that is further on than this is kept as an earlier run.
const MAX_SETBACK_TICKS: u64 = 2 * 60 * TICKS_PER_SECOND as u64;

#[derive(Debug, thiserror::Error)]
enum SlotError {
    #[error("it is missing")]
    Missing,
    #[error("it would be too large to load again")]
    TooLarge,
}

/// A save that is about to be written.
pub struct Snapshot {
    /// The whole of its file.
    pub bytes: Vec<u8>,
    pub run: Run,
    pub thumbnail: Option<Screenshot>,
}

/// What a list of saves shows of one.
pub struct SlotInfo {
    pub name: String,
    pub written: SystemTime,
    pub caption: Result<String, FileError>,
    pub thumbnail: PathBuf,
}

pub struct LoadedSave {
    pub bytes: Vec<u8>,
    pub path: PathBuf,
    /// What is wrong with the save itself, if this is its backup.
    pub damage: Option<FileError>,
}

/// What a save's file turns out to hold.
enum SaveFile {
    Missing,
    Whole {
        version: u32,
        caption: String,
        run: Option<Run>,
        bytes: Vec<u8>,
    },
    Damaged(FileError),
    /// Of another game or a newer palcade, or not readable just now.
    Foreign(FileError),
}

/// The saves of one game or lone level.
#[derive(Clone)]
pub struct SaveFolder {
    game: String,
    place: SavePlace,
    lock_path: PathBuf,
}

impl SaveFolder {
    #[cfg(feature = "cli")]
    pub fn new(home: &Home, game: &str, played: &Path) -> Self {
        Self { place: SavePlace::new(home, game, played), ..Self::named(home, game) }
    }

    /// For a game whose id is its own.
    pub fn named(home: &Home, game: &str) -> Self {
        let place = SavePlace::named(home, game);
        Self { game: game.into(), place, lock_path: home.saves().join(".lock") }
    }

    pub fn path(&self) -> PathBuf {
        self.place.folder()
    }

    pub fn path_of(&self, slot: &str) -> PathBuf {
        save_in(&self.path(), slot)
    }

    /// Every slot that has a file, whole or not, the latest first.
    pub fn list(&self) -> Vec<SlotInfo> {
        let _lock = self.lock();
        let mut slots = Vec::new();
        for (name, path) in self.files() {
            let thumbnail = thumbnail_of(&path);
            let path = if storage::exists(&path) { path } else { backup_of(&path) };
            let written = storage::modified(&path).unwrap_or(SystemTime::UNIX_EPOCH);
            let caption = match self.examine(&path) {
                SaveFile::Missing => continue,
                SaveFile::Whole { caption, .. } => Ok(caption),
                SaveFile::Damaged(error) | SaveFile::Foreign(error) => Err(error),
            };
            slots.push(SlotInfo { name, written, caption, thumbnail });
        }
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.written));
        slots
    }

    /// `None` if the slot is empty. It falls back on the backup if the save itself is damaged.
    pub fn read(&self, slot: &str) -> Result<Option<LoadedSave>, FileError> {
        let _lock = self.lock();
        let Some(path) = self.files().remove(slot) else { return Ok(None) };
        let damage = match self.examine(&path) {
            SaveFile::Whole { bytes, .. } => return Ok(Some(LoadedSave { bytes, path, damage: None })),
            SaveFile::Foreign(error) => return Err(error),
            SaveFile::Damaged(error) => error,
            SaveFile::Missing => FileError::new(&path, SlotError::Missing),
        };
        let path = backup_of(&path);
        match self.examine(&path) {
            SaveFile::Whole { bytes, .. } => Ok(Some(LoadedSave { bytes, path, damage: Some(damage) })),
            _ => Err(damage),
        }
    }

    /// Whether a slot's save is missing or damaged, so that writing another destroys nothing.
    pub fn is_lost(&self, slot: &str) -> bool {
        self.is_lost_at(&self.path_of(slot))
    }

    fn is_lost_at(&self, path: &Path) -> bool {
        matches!(self.examine(path), SaveFile::Missing | SaveFile::Damaged(_))
    }

    pub fn write(&self, slot: &str, snapshot: Snapshot) -> Result<(), FileError> {
        let _lock = self.lock_to_write()?;
        self.write_while_locked(slot, snapshot)
    }

    /// Replaces a slot's save with one that is made from it, while no other instance can write. `change` is
    /// given none if the save is missing or damaged.
    pub fn update(
        &self,
        slot: &str,
        change: impl FnOnce(Option<LoadedSave>) -> Result<Snapshot, FileError>,
    ) -> Result<(), FileError> {
        let _lock = self.lock_to_write()?;
        let path = self.path_of(slot);
        let present = match self.examine(&path) {
            SaveFile::Whole { bytes, .. } => Some(LoadedSave { bytes, path, damage: None }),
            SaveFile::Missing | SaveFile::Damaged(_) => None,
            SaveFile::Foreign(error) => return Err(error),
        };
        self.write_while_locked(slot, change(present)?)
    }

    /// Puts a save from another machine at a path, and sets aside the one that was there. Returns false, and
    /// does nothing, if its folder has the same save already.
    pub(super) fn adopt(
        &self,
        path: &Path,
        bytes: &[u8],
        thumbnail: Option<&[u8]>,
    ) -> Result<bool, FileError> {
        let _lock = self.lock_to_write()?;
        let folder = path.parent().unwrap_or(path);
        if slots_in(folder).any(|(_, known)| storage::read(&known).is_ok_and(|known| known == bytes)) {
            return Ok(false);
        }
        let blame = |cause| FileError::new(path, cause);
        storage::create_folder(folder).map_err(blame)?;
        let mut file = OutputFile::create(path)?;
        file.write_all(bytes).map_err(blame)?;
        file.sync()?;
        // With the save itself lost, its backup is what the slot holds.
        let old = if self.is_lost_at(path) { backup_of(path) } else { path.into() };
        if storage::exists(&old) {
            move_save(&old, &next_numbered_slot(path, KEPT)).map_err(blame)?;
        }
        file.finish()?;
        if let Some(thumbnail) = thumbnail {
            _ = storage::write(&thumbnail_of(path), thumbnail);
        }
        Ok(true)
    }

    fn lock_to_write(&self) -> Result<Option<File>, FileError> {
        if let Some(saves) = self.lock_path.parent() {
            storage::create_folder(saves).map_err(|cause| FileError::new(saves, cause))?;
        }
        Ok(self.lock())
    }

    fn write_while_locked(&self, slot: &str, snapshot: Snapshot) -> Result<(), FileError> {
        let path = save_in(&self.place.claim()?, slot);
        let Snapshot { bytes, run, thumbnail } = snapshot;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::new(&path, SlotError::TooLarge));
        }

        // Nothing old is touched until the new file is whole on disk.
        let mut file = OutputFile::create(&path)?;
        file.write_all(&bytes).map_err(|cause| FileError::new(&path, cause))?;
        file.sync()?;
        drop(bytes);
        self.copy_inherited_save(slot, &path).map_err(|cause| FileError::new(&path, cause))?;
        self.keep_old_save(slot, &path, run).map_err(|cause| FileError::new(&path, cause))?;
        file.finish()?;

        // The save is good without its picture.
        if let Some(picture) = thumbnail.and_then(|picture| png::encode(&picture).ok()) {
            _ = storage::write(&thumbnail_of(&path), &picture);
        }
        Ok(())
    }

    /// A new save would hide one that the slot has inherited from the shared folder, so that is copied first.
    fn copy_inherited_save(&self, slot: &str, path: &Path) -> io::Result<()> {
        match self.files().get(slot) {
            Some(inherited) if inherited != path => copy_save(inherited, path),
            _ => Ok(()),
        }
    }

    /// Moves what a slot holds to where it is kept: its backup, or a slot of its own.
    fn keep_old_save(&self, slot: &str, path: &Path, run: Run) -> io::Result<()> {
        let backup = backup_of(path);
        if let SaveFile::Foreign(_) = self.examine(&backup) {
            storage::rename(&backup, &next_numbered_slot(path, KEPT))?;
        }
        let (version, old_run) = match self.examine(path) {
            // A damaged save must not replace a good backup.
            SaveFile::Missing | SaveFile::Damaged(_) => return self.keep_lone_backup(slot, path, run),
            SaveFile::Foreign(_) => return move_save(path, &next_numbered_slot(path, KEPT)),
            SaveFile::Whole { version, run, .. } => (version, run),
        };
        if version == 1 && path.parent() == Some(&self.place.shared) {
            let folder = self.place.shared.join(FIRST_VERSION);
            storage::create_folder(&folder)?;
            copy_save(path, &save_in(&folder, slot))?;
        }
        if is_earlier_run(slot, old_run, run) {
            return move_save(path, &next_numbered_slot(path, AUTO));
        }
        // The file behind a link is the one that is replaced.
        if storage::is_link(path) { storage::copy(path, &backup) } else { storage::rename(path, &backup) }
    }

    /// With the save itself lost, its backup is all that is left of an earlier run.
    fn keep_lone_backup(&self, slot: &str, path: &Path, run: Run) -> io::Result<()> {
        match self.examine(&backup_of(path)) {
            SaveFile::Whole { run: old_run, .. } if is_earlier_run(slot, old_run, run) => {
                storage::rename(&backup_of(path), &next_numbered_slot(path, AUTO))
            }
            _ => Ok(()),
        }
    }

    /// The file of each slot. Where the folder lacks one, it inherits a save of version 1 from the shared folder.
    fn files(&self) -> BTreeMap<String, PathBuf> {
        let own = self.path();
        let mut files = BTreeMap::from_iter(slots_in(&own));
        if own != self.place.shared {
            let shared = &self.place.shared;
            for (slot, path) in slots_in(&shared.join(FIRST_VERSION)).chain(slots_in(shared)) {
                if !files.contains_key(&slot) && self.is_first_version(&path) {
                    files.insert(slot, path);
                }
            }
        }
        files
    }

    fn is_first_version(&self, path: &Path) -> bool {
        matches!(self.examine(path), SaveFile::Whole { version: 1, .. })
    }

    fn examine(&self, path: &Path) -> SaveFile {
        if !storage::exists(path) {
            return SaveFile::Missing;
        }
        let bytes = match storage::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return SaveFile::Foreign(error),
        };
        match save::decode(&bytes, &self.game) {
            Ok(save::DecodedSave { version, caption, provenance, .. }) => {
                SaveFile::Whole { version, caption, run: provenance.run, bytes }
            }
            Err(cause) if cause.is_damage() => SaveFile::Damaged(FileError::new(path, cause)),
            Err(cause) => SaveFile::Foreign(FileError::new(path, cause)),
        }
    }

    /// Keeps other instances out until it is dropped. Saving goes ahead where a file system has no locks.
    fn lock(&self) -> Option<File> {
        let file = File::append(&self.lock_path).ok()?;
        file.lock().ok()?;
        Some(file)
    }
}

/// Whether the save in a slot is progress that a new one would replace without the player having asked.
fn is_earlier_run(slot: &str, old: Option<Run>, new: Run) -> bool {
    match old {
        Some(old) if old.id == new.id => {
            slot == AUTO && old.ticks > new.ticks.saturating_add(MAX_SETBACK_TICKS)
        }
        _ => slot == AUTO || is_game_slot(slot),
    }
}

/// Copies its thumbnail and its time too.
fn copy_save(from: &Path, to: &Path) -> io::Result<()> {
    let bytes = storage::read(from).map_err(io::Error::other)?;
    storage::write(to, &bytes).map_err(io::Error::other)?;
    copy_time(from, to);
    _ = storage::copy(&thumbnail_of(from), &thumbnail_of(to));
    Ok(())
}

fn move_save(from: &Path, to: &Path) -> io::Result<()> {
    storage::rename(from, to)?;
    _ = storage::rename(&thumbnail_of(from), &thumbnail_of(to));
    Ok(())
}

/// The first of `STEM1.save`, `STEM2.save` and so on that is free in a file's folder.
fn next_numbered_slot(beside: &Path, stem: &str) -> PathBuf {
    first_unused((1..).map(|number| beside.with_file_name(format!("{stem}{number}.save"))))
}

/// Those that have a save or a backup, each with the path of its save.
fn slots_in(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let folder = folder.to_owned();
    storage::children(&folder).into_iter().filter_map(move |path| {
        let name = file_name(&path);
        let slot = name.trim_end_matches(".bak").strip_suffix(".save")?;
        Some((slot.to_owned(), save_in(&folder, slot)))
    })
}

fn save_in(folder: &Path, slot: &str) -> PathBuf {
    folder.join(format!("{slot}.save"))
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("save.bak")
}

fn thumbnail_of(path: &Path) -> PathBuf {
    path.with_extension("png")
}
