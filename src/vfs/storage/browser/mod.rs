//! The storage backend for a page. `disk.rs` says what each function does.
//!
//! A page cannot wait for the browser's store. So every file is read into memory before the program starts,
//! and each change is sent to the store afterwards.

mod file;
mod page;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard};

pub(super) use file::TempPath;
pub use file::{File, TempFolder};

use super::memory::{self, Contents, MemoryTree};
use super::{Exchange, Info, Kind, News, WalkEntry, WalkError, WalkOptions};
use crate::base::cores::lock;
use crate::base::time::{self, SystemTime};

const APPLICATION_FOLDER: &str = "/palcade";
/// `files.js` puts here what the user drops or picks.
const USER_FOLDER: &str = "/files";

pub const EXCHANGE: Option<&dyn Exchange> = Some(&Page);

struct Page;

impl Exchange for Page {
    fn pick(&self, kind: Kind) {
        page::pick(kind == Kind::Folder);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        page::download(name, bytes);
    }

    fn take_news(&self) -> Option<News> {
        let Some(arrival) = page::take_arrival() else { return page::take_trouble().map(News::Trouble) };
        let mut tree = tree();
        for root in arrival.roots() {
            // Mostly there is nothing to replace.
            _ = tree.remove(root.as_ref());
        }
        // The page has made these changes in the store itself.
        tree.take_changes();
        add_files(&mut tree, arrival.files());
        Some(News::Arrived(arrival.opened_path().into()))
    }
}

fn tree() -> MutexGuard<'static, MemoryTree> {
    static TREE: LazyLock<Mutex<MemoryTree>> = LazyLock::new(|| {
        let mut tree = MemoryTree::default();
        tree.create_folder(USER_FOLDER.as_ref()).expect("the tree is empty");
        add_files(&mut tree, page::take_stored_files());
        Mutex::new(tree)
    });
    lock(&TREE)
}

fn add_files(tree: &mut MemoryTree, files: Vec<page::StoredFile>) {
    for file in files {
        let (path, contents) = file.read();
        if let Err(cause) = tree.create(&path, contents) {
            log::warn!("{}: {cause}", path.display());
        }
    }
}

/// Changes the tree, and the store with it.
fn change(edit: impl FnOnce(&mut MemoryTree) -> io::Result<()>) -> io::Result<()> {
    let mut tree = tree();
    let outcome = edit(&mut tree);
    for change in &tree.take_changes() {
        page::store(change);
    }
    outcome
}

pub fn info(path: &Path) -> io::Result<Info> {
    tree().info(path)
}

pub fn is_link(_: &Path) -> bool {
    false
}

pub fn is_stream(_: &Path) -> bool {
    false
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(memory::absolute(path))
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    info(path)?;
    absolute(path)
}

pub fn user_folder() -> Option<PathBuf> {
    Some(USER_FOLDER.into())
}

pub fn application_folder() -> Option<PathBuf> {
    Some(APPLICATION_FOLDER.into())
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if info(folder)?.kind != Kind::Folder {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    Ok(entries_from(folder).into_iter().filter(|entry| entry.depth == 1).map(|entry| entry.path).collect())
}

pub fn walk<Keep: FnMut(&WalkEntry) -> bool>(
    root: &Path,
    options: WalkOptions,
    mut keep: Keep,
) -> impl Iterator<Item = Result<WalkEntry, WalkError>> + use<Keep> {
    let missing = info(root).err().map(|cause| WalkError {
        path: Some(root.into()),
        depth: 0,
        message: format!("{}: {cause}", root.display()),
    });
    let mut refused: Option<PathBuf> = None;
    let kept = entries_from(root).into_iter().filter(move |entry| {
        if entry.depth > options.max_depth
            || refused.as_ref().is_some_and(|path| entry.path.starts_with(path))
        {
            return false;
        }
        refused = (!keep(entry)).then(|| entry.path.clone());
        refused.is_none()
    });
    missing.into_iter().map(Err).chain(kept.map(Ok))
}

/// Their paths begin with `root` as it was given.
fn entries_from(root: &Path) -> Vec<WalkEntry> {
    let root_depth = memory::absolute(root).iter().count();
    let entry_of = |(absolute, kind): (&Path, Kind)| {
        let names = absolute.iter().skip(root_depth);
        let mut path = root.to_owned();
        path.extend(names.clone());
        WalkEntry { path, depth: names.count(), kind, is_link: false }
    };
    tree().walk(root).map(entry_of).collect()
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    tree().create_folder(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    change(|tree| tree.rename(from, to))
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    change(|tree| {
        let bytes = lock(&*tree.open(from)?).bytes.clone();
        if tree.open(to).is_ok() {
            tree.remove(to)?;
        }
        tree.create(to, Contents { bytes, modified: time::wall_clock() })?;
        tree.keep(to);
        Ok(())
    })
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    change(|tree| tree.remove(path))
}

pub fn remove_folder(path: &Path) -> io::Result<()> {
    change(|tree| tree.remove(path))
}

pub fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    change(|tree| {
        lock(&*tree.open(path)?).modified = time;
        tree.keep(path);
        Ok(())
    })
}

pub(super) fn sync_folder(_: &Path) {}
