//! Notices when the files of a game, of a mod or of a library game are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify_debouncer_mini::notify::{Error, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

use crate::vfs::storage;

/// An editor's save is several events, and often a moment with half a file.
const QUIET_TIME: Duration = Duration::from_millis(80);

pub struct Watcher {
    _debouncer: Debouncer<RecommendedWatcher>,
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    /// `None` if there is nothing to watch, or no way to.
    pub fn new(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool + Send + 'static) -> Option<Self> {
        if paths.is_empty() {
            return None;
        }
        let has_changed = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&has_changed);
        let on_batch = move |batch: DebounceEventResult| {
            if batch.is_ok_and(|batch| has_finished_save(&batch, &is_wanted)) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        // By default it leaves out reads, so a reload does not set off another.
        let mut debouncer = new_debouncer(QUIET_TIME, on_batch).inspect_err(warn).ok()?;
        let mut watch = |folder: &Path, depth| {
            if let Err(cause) = debouncer.watcher().watch(folder, depth) {
                warn(&cause);
            }
        };

        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| storage::is_folder(path));
        // A file is watched by way of its folder, since editors replace files.
        for file in files {
            if let Ok(file) = storage::absolute(file)
                && let Some(folder) = file.parent()
            {
                watch(folder, RecursiveMode::NonRecursive);
            }
        }
        // Folders come last, so that one which also holds a watched file ends up watched in depth.
        for folder in folders {
            watch(folder, RecursiveMode::Recursive);
        }
        Some(Self { _debouncer: debouncer, has_changed })
    }

    /// Watches all that a folder holds, or one file and none of its neighbours.
    pub fn of_one(path: &Path) -> Option<Self> {
        let lone_name = path.file_name().filter(|_| !storage::is_folder(path)).map(ToOwned::to_owned);
        Self::new(&[path.into()], move |saved| {
            lone_name
                .as_ref()
                .is_none_or(|lone| saved.file_name().is_some_and(|name| name.eq_ignore_ascii_case(lone)))
        })
    }

    /// Whether a wanted file has been saved since the last call.
    pub fn take_change(&mut self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

fn has_finished_save(batch: &DebouncedEventBatch, is_wanted: impl Fn(&Path) -> bool) -> bool {
    match batch {
        DebouncedEventBatch::Events(events) => {
            events.iter().any(|event| event.kind == DebouncedEventKind::Any && is_wanted(&event.path))
        }
        // The system has dropped some events.
        _ => true,
    }
}

fn warn(cause: &Error) {
    log::warn!("saved files will not be reloaded: {cause}");
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    fn reports_within(time: Duration, watcher: &mut Watcher) -> bool {
        let start = Instant::now();
        while start.elapsed() < time {
            if watcher.take_change() {
                return true;
            }
            std::thread::sleep(QUIET_TIME / 4);
        }
        false
    }

    #[test]
    fn saving_a_game_s_file_is_a_change_and_reading_it_is_none() {
        let folder = tempfile::tempdir().unwrap();
        let rules = folder.path().join("rules.toml");
        std::fs::write(&rules, "lives = 3").unwrap();
        let mut watcher = Watcher::new(&[folder.path().into()], |path| !path.ends_with("notes.md")).unwrap();

        std::fs::read(&rules).unwrap();
        std::fs::write(folder.path().join("notes.md"), "no game reads this").unwrap();
        assert!(!reports_within(4 * QUIET_TIME, &mut watcher));

        std::fs::write(&rules, "lives = 5").unwrap();
        assert!(reports_within(Duration::from_secs(30), &mut watcher));
    }
}
