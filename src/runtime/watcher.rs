//! Notices when the files of a game or a mod are saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::home::has_extension;
use crate::formats::map::LEVEL_FORMATS;

/// An editor's save is several events, and often a moment with half a file.
const QUIET_TIME: Duration = Duration::from_millis(80);
/// A game's files, other than its levels.
const GAME_FILES: [&str; 20] = [
    "png", "pid", "bmp", "pcx", "gpl", "pal", "hex", "act", "wav", "ogg", "mp3", "mid", "xmi", "ani", "toml",
    "tsx", "tsj", "tx", "tj", "zip",
];

pub struct Watcher {
    _watcher: RecommendedWatcher,
    changes: Receiver<()>,
    last_change: Option<Instant>,
}

impl Watcher {
    /// A file is watched by way of its folder, since editors replace files. `None` if there is nothing to watch.
    pub fn new(paths: &[PathBuf]) -> Option<Self> {
        paths.first()?;
        let (sender, changes) = channel();
        let is_read =
            |path: &PathBuf| has_extension(path, &GAME_FILES) || has_extension(path, &LEVEL_FORMATS);
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_read)) {
                _ = sender.send(());
            }
        };
        let warn = |cause: &notify::Error| log::warn!("saved files will not be reloaded: {cause}");
        let mut watcher = notify::recommended_watcher(on_event).inspect_err(warn).ok()?;
        // Folders come last, so that one which also holds a watched file ends up watched in depth.
        let files = paths.iter().filter(|path| !path.is_dir()).flat_map(std::path::absolute);
        let beside = files.filter_map(|file| Some((file.parent()?.to_owned(), RecursiveMode::NonRecursive)));
        for (folder, depth) in beside.chain(
            paths
                .iter()
                .filter(|path| path.is_dir())
                .map(|folder| (folder.clone(), RecursiveMode::Recursive)),
        ) {
            _ = watcher.watch(&folder, depth).inspect_err(warn);
        }
        Some(Self { _watcher: watcher, changes, last_change: None })
    }

    /// True once for each flurry of changes, when it is over.
    pub fn has_settled(&mut self) -> bool {
        if self.changes.try_iter().count() > 0 {
            self.last_change = Some(Instant::now());
        }
        self.last_change.take_if(|last| last.elapsed() >= QUIET_TIME).is_some()
    }
}
