//! Files that are in memory: a game built into the program, or bytes given at run time.

use std::fmt;
use std::sync::Arc;

use super::path::normalise;

/// The contents of a file or an archive. A clone shares them.
#[derive(Clone)]
pub struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} bytes", self.as_ref().len())
    }
}

#[derive(Clone, Debug)]
pub struct BundledFile {
    /// From the bundle's root, with slashes of either direction.
    pub path: String,
    pub contents: Bytes,
}

/// What a [`Vfs`](super::Vfs) can mount without touching storage. A clone shares the bytes.
#[derive(Clone, Debug)]
pub enum Bundle {
    /// Stands for a folder.
    Files(Arc<[BundledFile]>),
    /// A REZ or a zip.
    Archive(Bytes),
}

impl Bundle {
    /// One file or many, each with its path.
    pub fn from_files<Contents: AsRef<[u8]> + Send + Sync + 'static>(
        files: impl IntoIterator<Item = (impl Into<String>, Contents)>,
    ) -> Self {
        let files = files.into_iter();
        Self::Files(
            files
                .map(|(path, bytes)| BundledFile { path: path.into(), contents: Bytes::new(bytes) })
                .collect(),
        )
    }

    pub fn from_archive(bytes: Vec<u8>) -> Self {
        Self::Archive(Bytes::new(bytes))
    }

    /// A folder that is built into the program.
    pub fn from_embedded(root: &'static include_dir::Dir) -> Self {
        let mut files = Vec::new();
        let mut folders = vec![root];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path().to_string_lossy(), file.contents())));
        }
        Self::from_files(files)
    }

    /// The archive that is one of these files, by its path in any letter case.
    pub fn inner_archive(&self, path: &str) -> Option<Self> {
        let Self::Files(files) = self else { return None };
        let wanted = normalise(path);
        let file = files.iter().find(|file| normalise(&file.path) == wanted)?;
        Some(Self::Archive(file.contents.clone()))
    }
}
