//! Mounts a game's own files: those built into the program, those in storage, or those given as bytes.

use std::path::Path;

use super::layout::FileLayout;
use crate::import::location::Location;
use crate::vfs::path::has_extension;
use crate::vfs::{Bundle, FileError, Vfs, in_place, storage};

pub struct BuiltInGame {
    pub name: &'static str,
    pub files: &'static include_dir::Dir<'static>,
}

impl BuiltInGame {
    /// The bare name is the built-in game, and `./NAME` is a folder.
    pub fn is_at(&self, path: &Path) -> bool {
        path.as_os_str().eq_ignore_ascii_case(self.name)
    }

    pub fn mount(&self) -> Result<Vfs, FileError> {
        let mut files = Vfs::default();
        files.mount_bundle(self.name.as_ref(), &Bundle::from_embedded(self.files), in_place)?;
        Ok(files)
    }
}

/// Mounts the location's bytes if it has any, and otherwise the folder or archive at `path`.
pub fn mount_game(path: &Path, location: &Location, layout: &FileLayout) -> Result<Vfs, FileError> {
    let mut files = Vfs::default();
    match &location.bundle {
        Some(bundle) => files.mount_bundle(path, bundle, layout.locate)?,
        None => files.mount(path, layout.locate)?,
    };
    Ok(files)
}

/// One of palcade's own formats: a folder or zip with a manifest.
pub struct NativeFormat {
    pub manifest: &'static str,
    pub layout: FileLayout,
    /// The game in this format that comes with the program.
    pub built_in: &'static BuiltInGame,
}

impl NativeFormat {
    /// `None` if there is no game of this format at the path.
    pub fn mount(&self, path: &Path, location: &Location) -> Result<Option<Vfs>, FileError> {
        let is_given = location.bundle.is_some();
        if !is_given && self.built_in.is_at(path) {
            return self.built_in.mount().map(Some);
        }
        // Listing a large folder takes long, so one without a manifest is passed over.
        if !is_given && !has_extension(path, &["zip"]) && storage::find_child(path, self.manifest).is_none() {
            return Ok(None);
        }
        let files = mount_game(path, location, &self.layout)?;
        Ok(files.contains(self.manifest).then_some(files))
    }
}
