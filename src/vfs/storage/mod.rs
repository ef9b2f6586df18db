//! Storage: the one interface through which palcade reaches files outside itself.
//!
//! A backend is the only code that calls the platform: `disk` on a desktop, and `browser` in a page. The rest
//! of this module is built on the functions that both have.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod find;
#[cfg(any(test, target_family = "wasm"))]
mod memory;
mod output;
mod read;

use std::io;
use std::path::{Path, PathBuf};

pub use backend::{
    EXCHANGE, File, TempFolder, absolute, application_folder, copy, create_folder, info, is_link, is_stream,
    list, real_path, remove_file, remove_folder, rename, set_modified, user_folder, walk,
};
#[cfg(target_family = "wasm")]
use browser as backend;
#[cfg(not(target_family = "wasm"))]
use disk as backend;
pub use find::{children, find_child, find_path};
pub use output::{OutputFile, OutputFolder, export, write};
pub use read::{MAX_FILE_BYTES, open, read, read_stream};

use crate::base::time::SystemTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe, a device, or a link that was not followed.
    Other,
}

/// What is known of a file or a folder without opening it.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    pub kind: Kind,
    pub size_bytes: u64,
    /// `None` where the file system keeps no times.
    pub modified: Option<SystemTime>,
    pub is_read_only: bool,
}

/// How far [`walk`] goes.
#[derive(Clone, Copy, Debug)]
pub struct WalkOptions {
    /// The root has depth 0, and what it holds has depth 1.
    pub max_depth: usize,
    pub follow_links: bool,
}

impl Default for WalkOptions {
    /// Every depth, and through no link.
    fn default() -> Self {
        Self { max_depth: usize::MAX, follow_links: false }
    }
}

/// A file or a folder that [`walk`] has met.
#[derive(Clone, Debug)]
pub struct WalkEntry {
    pub path: PathBuf,
    pub depth: usize,
    pub kind: Kind,
    pub is_link: bool,
}

impl WalkEntry {
    /// Whether its name is this one, in any case of ASCII letters.
    pub fn is_named(&self, name: &str) -> bool {
        self.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Something that [`walk`] could not read, or a link that leads in a circle. The walk goes on after it.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct WalkError {
    pub path: Option<PathBuf>,
    pub depth: usize,
    message: String,
}

/// The way in and out of storage that the user cannot reach, such as a browser's.
pub trait Exchange {
    /// Opens the system's dialog for a file or a folder. What is chosen comes later, as [`News::Arrived`].
    fn pick(&self, kind: Kind);

    /// Gives the user a file.
    fn download(&self, name: &str, bytes: &[u8]);

    fn take_news(&self) -> Option<News>;
}

pub enum News {
    /// A file or a folder was dropped or picked, and has been copied to this path.
    Arrived(PathBuf),
    /// Something could not be read or kept. The text says why, in the user's language.
    Trouble(String),
}

/// Whether only palcade can reach its files, so that they come and go by an [`Exchange`].
pub fn is_private() -> bool {
    EXCHANGE.is_some()
}

/// Why storage refuses what the system itself would allow. It travels inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is a pipe or a device, not a file")]
    PipeOrDevice,
    #[error("it is a pipe, and nothing writes to it")]
    PipeWithoutWriter,
    #[error("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is read-only")]
    ReadOnly,
    #[error("another palcade is writing it")]
    BeingWritten,
    #[error("it is not empty, and nothing in it will be replaced")]
    NotEmpty,
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        Self::other(refusal)
    }
}

pub fn exists(path: &Path) -> bool {
    info(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == Kind::File)
}

pub fn is_folder(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == Kind::Folder)
}

/// When a file or a folder last changed, if it exists.
pub fn modified(path: &Path) -> Option<SystemTime> {
    info(path).ok()?.modified
}

/// As [`real_path`], for a file that need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    if let Ok(real) = real_path(path) {
        return Ok(real);
    }
    let absolute = absolute(path)?;
    if let Some(name) = absolute.file_name()
        && let Ok(folder) = real_path(folder_of(&absolute))
    {
        return Ok(folder.join(name));
    }
    Ok(absolute)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
