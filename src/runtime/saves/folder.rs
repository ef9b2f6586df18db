//! Save slots on disk. Writing one never destroys anything that the player could still want.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::place::{SavePlace, copy_time};
use super::{AUTO, KEPT, Snapshot, is_game_slot};
use crate::base::TICKS_PER_SECOND;
use crate::formats::png;
use crate::game::save::{self, Run};
use crate::runtime::home::{self, Home};
use crate::vfs::storage::OutputFile;
use crate::vfs::{FileError, MAX_FILE_BYTES, read_file};

/// In a shared folder, this keeps the saves of version 1 that have since been written over. They do not say
/// whose they are, so another game or level of the same name may yet ask for them.
const FIRST_VERSION: &str = "version-1";
/// A quick load goes back a little. An autosave that is further on than this is kept as an earlier run.
const SETBACK_TICKS: u64 = 2 * 60 * TICKS_PER_SECOND as u64;

pub struct Slot {
    pub name: String,
    pub written: SystemTime,
    pub caption: Result<String, FileError>,
    pub thumbnail: PathBuf,
}

pub struct Loaded {
    pub bytes: Vec<u8>,
    pub path: PathBuf,
    /// What is wrong with the save itself, if this is its backup.
    pub damage: Option<FileError>,
}

/// What a save's file turns out to hold.
enum Contents {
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
    pub fn new(home: &Home, game: &str, played: &Path) -> Self {
        let place = SavePlace::new(home, game, played);
        Self { game: game.into(), place, lock_path: home.saves(".lock") }
    }

    pub fn path(&self) -> PathBuf {
        self.place.folder()
    }

    /// Every slot that has a file, whole or not, the latest first.
    pub fn list(&self) -> Vec<Slot> {
        let _lock = self.lock();
        let mut slots = Vec::new();
        for (name, path) in self.files() {
            let thumbnail = thumbnail_of(&path);
            let path = if path.exists() { path } else { backup_of(&path) };
            let written = path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            let caption = match self.examine(&path) {
                Contents::Missing => continue,
                Contents::Whole { caption, .. } => Ok(caption),
                Contents::Damaged(error) | Contents::Foreign(error) => Err(error),
            };
            slots.push(Slot { name, written, caption, thumbnail });
        }
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.written));
        slots
    }

    /// `None` if the slot is empty. It falls back on the backup if the save itself is damaged.
    pub fn read(&self, slot: &str) -> Result<Option<Loaded>, FileError> {
        let _lock = self.lock();
        let Some(path) = self.files().remove(slot) else { return Ok(None) };
        let damage = match self.examine(&path) {
            Contents::Whole { bytes, .. } => return Ok(Some(Loaded { bytes, path, damage: None })),
            Contents::Foreign(error) => return Err(error),
            Contents::Damaged(error) => error,
            Contents::Missing => FileError::new(&path, "it is missing"),
        };
        let path = backup_of(&path);
        match self.examine(&path) {
            Contents::Whole { bytes, .. } => Ok(Some(Loaded { bytes, path, damage: Some(damage) })),
            _ => Err(damage),
        }
    }

    pub fn write(&self, slot: &str, snapshot: Snapshot) -> Result<(), FileError> {
        if let Some(saves) = self.lock_path.parent() {
            fs::create_dir_all(saves).map_err(|cause| FileError::new(saves, cause))?;
        }
        let _lock = self.lock();
        let path = save_in(&self.place.claim()?, slot);
        let Snapshot { bytes, run, thumbnail } = snapshot;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::new(&path, "it would be too large to load again"));
        }

        // Nothing old is touched until the new file is whole on disk.
        let mut file = OutputFile::create(&path)?;
        file.write_all(&bytes).map_err(|cause| FileError::new(&path, cause))?;
        file.sync()?;
        drop(bytes);
        let make_way = || {
            self.adopt_stand_in(slot, &path)?;
            self.make_way(slot, &path, run)
        };
        make_way().map_err(|cause| FileError::new(&path, cause))?;
        file.finish()?;

        // The save is good without its picture.
        if let Some(picture) = thumbnail.and_then(|picture| png::encode(&picture).ok()) {
            _ = home::replace(&thumbnail_of(&path), &picture);
        }
        Ok(())
    }

    /// A new save would hide the one that has stood in for it, so that is first made the folder's own.
    fn adopt_stand_in(&self, slot: &str, path: &Path) -> std::io::Result<()> {
        match self.files().get(slot) {
            Some(stand_in) if stand_in != path => copy_save(stand_in, path),
            _ => Ok(()),
        }
    }

    /// Moves what a slot holds to where it is kept: its backup, or a slot of its own.
    fn make_way(&self, slot: &str, path: &Path, run: Run) -> std::io::Result<()> {
        let backup = backup_of(path);
        if let Contents::Foreign(_) = self.examine(&backup) {
            fs::rename(&backup, first_free(path, KEPT))?;
        }
        let (version, old_run) = match self.examine(path) {
            // A damaged save must not replace a good backup.
            Contents::Missing | Contents::Damaged(_) => return self.spare_backup(slot, path, run),
            Contents::Foreign(_) => return move_save(path, &first_free(path, KEPT)),
            Contents::Whole { version, run, .. } => (version, run),
        };
        if version == 1 && path.parent() == Some(&self.place.shared) {
            let folder = self.place.shared.join(FIRST_VERSION);
            fs::create_dir_all(&folder)?;
            copy_save(path, &save_in(&folder, slot))?;
        }
        if is_earlier_run(slot, old_run, run) {
            return move_save(path, &first_free(path, AUTO));
        }
        // The file behind a link is the one that is replaced.
        if path.is_symlink() { fs::copy(path, backup).map(drop) } else { fs::rename(path, backup) }
    }

    /// With the save itself lost, its backup is all that is left of an earlier run.
    fn spare_backup(&self, slot: &str, path: &Path, run: Run) -> std::io::Result<()> {
        match self.examine(&backup_of(path)) {
            Contents::Whole { run: old_run, .. } if is_earlier_run(slot, old_run, run) => {
                fs::rename(backup_of(path), first_free(path, AUTO))
            }
            _ => Ok(()),
        }
    }

    /// The file of each slot. Where the folder lacks one, a save of version 1 in the shared folder stands in.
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
        matches!(self.examine(path), Contents::Whole { version: 1, .. })
    }

    fn examine(&self, path: &Path) -> Contents {
        if !path.exists() {
            return Contents::Missing;
        }
        let bytes = match read_file(path) {
            Ok(bytes) => bytes,
            Err(error) => return Contents::Foreign(error),
        };
        match save::decode(&bytes, &self.game) {
            Ok(save::DecodedSave { version, caption, provenance, .. }) => {
                Contents::Whole { version, caption, run: provenance.run, bytes }
            }
            Err(cause) if cause.is_damage() => Contents::Damaged(FileError::new(path, cause)),
            Err(cause) => Contents::Foreign(FileError::new(path, cause)),
        }
    }

    /// Keeps other instances out until it is dropped. Saving goes ahead where a file system has no locks.
    fn lock(&self) -> Option<File> {
        let file = File::options().read(true).append(true).create(true).open(&self.lock_path).ok()?;
        file.lock().ok()?;
        Some(file)
    }
}

/// Whether the save in a slot is progress that a new one would replace without the player having asked.
fn is_earlier_run(slot: &str, old: Option<Run>, new: Run) -> bool {
    let Some(old) = old.filter(|old| old.id == new.id) else { return slot == AUTO || is_game_slot(slot) };
    slot == AUTO && old.ticks > new.ticks.saturating_add(SETBACK_TICKS)
}

/// With its thumbnail and its time.
fn copy_save(from: &Path, to: &Path) -> std::io::Result<()> {
    home::replace(to, &fs::read(from)?).map_err(std::io::Error::other)?;
    copy_time(from, to);
    _ = fs::copy(thumbnail_of(from), thumbnail_of(to));
    Ok(())
}

fn move_save(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::rename(from, to)?;
    _ = fs::rename(thumbnail_of(from), thumbnail_of(to));
    Ok(())
}

/// The first of `STEM1.save`, and so on, that is not beside a file.
fn first_free(beside: &Path, stem: &str) -> PathBuf {
    let mut paths = (1..).map(|number| beside.with_file_name(format!("{stem}{number}.save")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// Those that have a save or a backup, each with the path of its save.
fn slots_in(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let folder = folder.to_owned();
    home::children(&folder).into_iter().filter_map(move |path| {
        let name = home::name_of(&path);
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
