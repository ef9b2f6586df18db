//! The settings file. Only what the player changes is written, so the rest stays as they left it.

mod edit;
mod migrate;
mod read;
mod statements;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use read::{ParsedFile, flat_settings};

use super::Settings;
use crate::formats::{FormatError, text};
use crate::input::Actions;
use crate::runtime::home::Home;
use crate::vfs::{FileError, storage};

const TEMPLATE: &str = include_str!("../../../../assets/ui/settings.toml");
const MAX_BYTES: u64 = 256 << 10;

/// A new player's file. The default keys are filled in here, since they differ from system to system.
fn template() -> String {
    let mut document: toml_edit::DocumentMut = TEMPLATE.parse().expect("the template is TOML");
    for action in Actions::all() {
        let names: toml_edit::Array = action.info().default_keys.iter().map(ToString::to_string).collect();
        document["keys"][action.name()] = toml_edit::value(names);
    }
    document.to_string()
}

#[derive(Debug, PartialEq)]
pub struct LoadedSettings {
    /// A setting with a mistake has its default.
    pub settings: Settings,
    /// A line for each mistake in the file.
    pub mistakes: Option<String>,
}

pub struct SettingsFile {
    path: PathBuf,
    /// What `~` stands for.
    user_folder: Option<PathBuf>,
}

impl SettingsFile {
    pub fn new(home: &Home) -> Self {
        Self { path: home.settings(), user_folder: storage::user_folder() }
    }

    pub fn load(&self) -> LoadedSettings {
        let parsed = match self.text().and_then(|text| self.parse(&Vec::from_iter(text.lines()))) {
            Ok(parsed) => parsed,
            Err(error) => {
                let mistakes = Some(format!("{error}; using the default settings"));
                return LoadedSettings { settings: Settings::default(), mistakes };
            }
        };
        let lines: Vec<String> = parsed
            .mistakes
            .into_iter()
            .map(|mistake| FileError::new(&self.path, mistake).to_string())
            .collect();
        let mistakes = (!lines.is_empty()).then(|| lines.join("\n"));
        LoadedSettings { settings: parsed.settings, mistakes }
    }

    /// Gives a new player a file to read.
    pub fn create_if_missing(&self) -> Result<(), FileError> {
        if storage::exists(&self.path) {
            return Ok(());
        }
        storage::write(&self.path, template().as_bytes())
    }

    /// Writes each setting that differs between the two.
    pub fn store(&self, before: &Settings, after: &Settings) -> Result<(), FileError> {
        let mut before = flat_settings(before);
        let after = flat_settings(after);
        let mut text = self.text()?;
        for path in Vec::from_iter(before.keys().filter(|path| !after.contains_key(*path)).cloned()) {
            let lines = Vec::from_iter(text.lines());
            let (rest, removed) = edit::remove(&lines, &self.parse(&lines)?, &path);
            text = rest;
            // Any other setting that has gone with it must be written again.
            before.retain(|other, _| !other.starts_with(&removed));
        }
        for (path, value) in after {
            if before.get(&path) != Some(&value) {
                let lines = Vec::from_iter(text.lines());
                text = edit::set(&lines, &self.parse(&lines)?, &path, &value, self.user_folder.as_deref());
            }
        }
        storage::write(&self.path, text.as_bytes())
    }

    fn text(&self) -> Result<String, FileError> {
        if !storage::exists(&self.path) {
            return Ok(template());
        }
        let bytes = storage::read(&self.path)?;
        let size = bytes.len() as u64;
        if size > MAX_BYTES {
            let too_large =
                FormatError::TooLarge { what: "its number of bytes", value: size, limit: MAX_BYTES };
            return Err(FileError::new(&self.path, too_large));
        }
        Ok(text::decode_verbatim(&bytes, None))
    }

    fn parse(&self, lines: &[&str]) -> Result<ParsedFile, FileError> {
        read::read(lines, self.user_folder.as_deref()).map_err(|cause| FileError::new(&self.path, cause))
    }
}
