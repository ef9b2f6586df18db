//! Where the player's own files go, and how they are written.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Settings, SettingsFile, crash};
use crate::vfs::FileError;
use crate::vfs::storage::OutputFile;

#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

impl Home {
    /// `PALCADE_HOME`, or the system's folder for application data.
    pub fn find() -> Self {
        let chosen = std::env::var_os("PALCADE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let system = || Some(directories::ProjectDirs::from("", "", "palcade")?.data_dir().to_owned());
        Self(chosen.or_else(system).unwrap_or_else(|| ".palcade".into()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn saves(&self, game: &str) -> PathBuf {
        self.0.join("saves").join(game)
    }

    pub fn mods(&self, game: &str) -> PathBuf {
        self.0.join("mods").join(game)
    }

    pub fn palettes(&self) -> PathBuf {
        self.0.join("palettes")
    }

    pub fn screenshots(&self) -> PathBuf {
        self.0.join("screenshots")
    }

    pub fn pad_mappings(&self) -> PathBuf {
        self.0.join("gamecontrollerdb.txt")
    }

    /// Readies the folder for play: makes what a player may look for in it, and reads the settings.
    pub fn settle_in(&self, notice: &mut Option<String>) -> Settings {
        for folder in [self.saves(""), self.mods(""), self.palettes()] {
            _ = fs::create_dir_all(&folder).inspect_err(|cause| log::warn!("{}: {cause}", folder.display()));
        }
        crash::recover(self);
        let file = SettingsFile::new(self);
        _ = file.create_if_missing().inspect_err(|error| log::warn!("{error}"));
        let loaded = file.load();
        let (settings, complaint) = (loaded.settings, loaded.mistakes);
        *notice = complaint.inspect(|complaint| log::warn!("{complaint}")).or(notice.take());
        settings
    }
}

/// The user's own folder, which `~` stands for.
pub fn user_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned())
}

/// Makes the folder if need be. Nothing old is touched until the new file is whole on disk.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
    }
    OutputFile::create(path)?.finish_with(bytes)
}

/// The first of `STEM-0001.EXTENSION`, and so on, that the folder lacks.
pub fn fresh_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1..).map(|number| folder.join(format!("{stem}-{number:04}")).with_extension(extension));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// What a folder holds that is not hidden, in the order of the names. One that cannot be read holds nothing.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| !name_of(path).starts_with('.')).collect();
    paths.sort_by_cached_key(|path| name_of(path).to_lowercase());
    paths
}

/// The last part of a path, or all of a root.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|extension| any_of.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
