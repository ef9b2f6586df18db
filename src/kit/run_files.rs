//! Writes what outlives a run in a window: the game's store, and its replay.

use std::path::PathBuf;
use std::time::Duration;

use super::Store;
use crate::runtime::home::numbered_path;
use crate::runtime::saves::StoreFile;
use crate::runtime::{DeviceRecorder, Home};
use crate::vfs::FileError;

/// A game that sets a score in every tick writes its store no more often than this.
const STORE_INTERVAL: Duration = Duration::from_secs(1);

pub struct RunFiles {
    home: Home,
    game: String,
    /// A replay has none, and nor has a game whose file could not be read.
    store_file: Option<StoreFile>,
    since_store_write: Duration,
    has_store_failed: bool,
    /// Where the replay goes when the game ends.
    record: Option<PathBuf>,
}

impl RunFiles {
    pub fn new(home: Home, game: String, store_file: Option<StoreFile>, record: Option<PathBuf>) -> Self {
        Self { home, game, store_file, since_store_write: Duration::ZERO, has_store_failed: false, record }
    }

    /// Call it once a frame. It returns only the first failure, since the change is tried again each second.
    pub fn write_store_if_due(&mut self, store: &Store, elapsed: Duration) -> Option<FileError> {
        self.since_store_write += elapsed;
        let file = self.store_file.as_mut().filter(|_| self.since_store_write >= STORE_INTERVAL)?;
        self.since_store_write = Duration::ZERO;
        file.follow(&store.values);
        let error = file.write_in_background().err()?;
        let was_told = std::mem::replace(&mut self.has_store_failed, true);
        (!was_told).then_some(error)
    }

    /// Writes a new file in the player's folder of replays.
    pub fn save_replay(&self, recorder: &DeviceRecorder) -> Result<PathBuf, FileError> {
        recorder.export(&numbered_path(&self.home.replays(), &self.game, "replay"))
    }

    /// Waits until it is written.
    pub fn write_store(&mut self, store: &Store) -> Result<(), FileError> {
        let Some(file) = &mut self.store_file else { return Ok(()) };
        file.follow(&store.values);
        file.flush()
    }

    pub fn finish(&mut self, store: &Store, recorder: &DeviceRecorder) -> Result<(), FileError> {
        let stored = self.write_store(store);
        let recorded = self.record.take().map_or(Ok(()), |path| recorder.export(&path).map(drop));
        stored.and(recorded)
    }

    /// The player keeps their scores, and the maker gets the replay that leads to the panic.
    pub fn finish_after_panic(&mut self, store: &Store, recorder: &DeviceRecorder) {
        if let Err(error) = self.finish(store, recorder) {
            log::warn!("{error}");
        }
        match self.save_replay(recorder) {
            Ok(path) => log::warn!("the run up to the panic is in {}", path.display()),
            Err(error) => log::warn!("{error}"),
        }
    }
}
