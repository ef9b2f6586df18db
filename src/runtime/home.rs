//! The folder that has the player's own files: settings, saves, mods, palettes and screenshots.

use std::path::{Path, PathBuf};

use crate::vfs::storage;

/// Notepad and Explorer add an extension to a new file's name, and then hide it.
const PORTABLE_MARKERS: [&str; 2] = ["portable", "portable.txt"];

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `PALCADE_HOME`, or the program's folder if it has a file named `portable`, or the system's folder for
    /// application data.
    pub fn find() -> Self {
        if let Some(chosen) = std::env::var_os("PALCADE_HOME").filter(|path| !path.is_empty()) {
            return Self::at(chosen);
        }
        if let Ok(program) = std::env::current_exe()
            && let Some(folder) = program.parent()
            && PORTABLE_MARKERS.iter().any(|marker| storage::is_file(&folder.join(marker)))
        {
            return Self::at(folder);
        }
        Self::at(storage::application_folder().unwrap_or_else(|| ".palcade".into()))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn palettes(&self) -> PathBuf {
        self.0.join("palettes")
    }

    /// What the player has done to a game's colours.
    pub fn studio_file(&self, game_id: &str) -> PathBuf {
        self.0.join("studio").join(format!("{game_id}.toml"))
    }

    pub fn screenshots(&self) -> PathBuf {
        self.0.join("screenshots")
    }

    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn pad_mappings(&self) -> PathBuf {
        self.0.join("gamecontrollerdb.txt")
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// It has a folder for each game.
    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    /// It has a folder for each game.
    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// Makes the folders that a player may want to put files in.
    pub fn create_folders(&self) {
        for folder in [self.saves(), self.mods(), self.palettes()] {
            if let Err(cause) = storage::create_folder(&folder) {
                log::warn!("{}: {cause}", folder.display());
            }
        }
    }
}

/// The first of `STEM-0001.EXTENSION`, `STEM-0002.EXTENSION` and so on that the folder lacks.
pub fn numbered_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    first_unused(numbered_paths(folder, stem, extension))
}

pub fn numbered_paths(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| folder.join(format!("{stem}-{number:04}")).with_added_extension(extension))
}

/// The first of an endless series of paths at which there is nothing.
pub fn first_unused(mut paths: impl Iterator<Item = PathBuf>) -> PathBuf {
    paths.find(|path| !storage::exists(path)).unwrap_or_default()
}
