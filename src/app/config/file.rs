//! The settings file. Only what the player changes is written, so the rest stays as they left it.

use std::path::PathBuf;

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Config;
use crate::app::home::{self, Home};
use crate::formats::{FormatError, text};
use crate::vfs::{FileError, read_file};

const TEMPLATE: &str = include_str!("../../../assets/ui/settings.toml");
const VERSION: i64 = 1;

pub struct ConfigFile(PathBuf);

impl ConfigFile {
    pub fn new(home: &Home) -> Self {
        Self(home.settings())
    }

    /// The settings, and any complaint about the file. A broken one gives the defaults.
    pub fn load(&self) -> (Config, Option<String>) {
        match self.read() {
            Ok((written, config)) => {
                let stray = stray_key(&written.parse().unwrap_or_default(), &table_of(&config));
                (config, stray.map(|cause| FileError::new(&self.0, cause).to_string()))
            }
            Err(error) => (Config::default(), Some(format!("{error}; using the default settings"))),
        }
    }

    /// Gives a new player a file to read.
    pub fn create(&self) -> Result<(), FileError> {
        if self.0.exists() { Ok(()) } else { home::replace(&self.0, TEMPLATE.as_bytes(), None) }
    }

    /// Writes the difference. A broken file is left for its owner to mend.
    pub fn store(&self, before: &Config, after: &Config) -> Result<(), FileError> {
        let mut document: DocumentMut =
            self.read()?.0.parse().map_err(|cause| FileError::new(&self.0, cause))?;
        amend(document.as_table_mut(), &table_of(before), &table_of(after));
        home::replace(&self.0, document.to_string().as_bytes(), None)
    }

    fn read(&self) -> Result<(String, Config), FileError> {
        let written = if self.0.exists() { text::decode(&read_file(&self.0)?) } else { TEMPLATE.into() };
        let config = parse(&written).map_err(|cause| FileError::new(&self.0, cause))?;
        Ok((written, config))
    }
}

fn parse(written: &str) -> Result<Config, FormatError> {
    let located = |error: toml::de::Error| {
        let before = written.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        FormatError::Line { line: before.matches('\n').count() + 1, cause: error.message().into() }
    };
    let version = written.parse::<Table>().map_err(located)?.get("version").and_then(Value::as_integer);
    if version > Some(VERSION) {
        return Err(FormatError::Unsupported("a settings file from a newer palcade".into()));
    }
    toml::from_str(written).map_err(located)
}

/// A path that is not Unicode cannot be written, and then nothing is.
fn table_of(config: &Config) -> Table {
    Table::try_from(config).unwrap_or_default()
}

/// The first key that was written and means nothing.
fn stray_key(written: &Table, known: &Table) -> Option<String> {
    written.iter().filter(|(key, _)| *key != "version").find_map(|(key, value)| match known.get(key) {
        Some(inner) => stray_key(value.as_table()?, inner.as_table()?),
        None => Some(text::unknown("setting", key, known.keys().map(String::as_str))),
    })
}

fn amend(written: &mut dyn TableLike, before: &Table, after: &Table) {
    for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)) {
        let item = written.entry(key).or_insert(Item::None);
        if let Value::Table(after) = value {
            if item.is_none() {
                let mut table = toml_edit::Table::new();
                table.set_implicit(true);
                *item = table.into();
            }
            let before = before.get(key).and_then(Value::as_table).cloned().unwrap_or_default();
            item.as_table_like_mut().into_iter().for_each(|inner| amend(inner, &before, after));
        } else if let Ok(mut fresh) = value.to_string().parse::<toml_edit::Value>() {
            *fresh.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = fresh.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::config::Percent;
    use crate::game::Action;

    fn file_of(written: &str) -> (tempfile::TempDir, ConfigFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ConfigFile(folder.path().join("settings.toml"));
        std::fs::write(&file.0, written).unwrap();
        (folder, file)
    }

    #[test]
    fn the_template_gives_every_default() {
        let mut written: Table = TEMPLATE.parse().unwrap();
        written.remove("version");
        written.insert("pads".into(), Table::new().into());
        assert_eq!(written, table_of(&Config::default()));
    }

    #[test]
    fn a_change_keeps_comments_and_reads_back() {
        let (_folder, file) = file_of("# mine\n[sound]\n# loud\nmusic   = 80 # not at night\n");
        let (before, complaint) = file.load();
        let mut after = before.clone();
        (after.sound.music, after.picture.crt) = (Percent(20), true);
        after.pads.entry("03ab".into()).or_default().clear(Action::Jump);
        file.store(&before, &after).unwrap();
        assert!(file.read().unwrap().0.starts_with("# mine\n[sound]\n# loud\nmusic   = 20 # not at night\n"));
        assert_eq!((file.load(), complaint), ((after, None), None));
    }

    #[test]
    fn a_broken_file_is_reported_and_kept() {
        for (written, cause) in [
            ("[sound]\nmusic = 800", "line 2: 800 is not from 0 to 100"),
            ("[keys]\n\njump = ['Spcae']", "line 3: unknown key `Spcae`; did you mean `Space`?"),
            ("version = 2", "a settings file from a newer palcade"),
            ("[picture", "line 1: "),
        ] {
            let (_folder, file) = file_of(written);
            let (config, complaint) = file.load();
            assert!(
                complaint.as_ref().unwrap().contains(&format!("settings.toml: {cause}")),
                "{complaint:?}"
            );
            assert!(config == Config::default() && file.store(&config, &config).is_err());
            assert_eq!(std::fs::read_to_string(&file.0).unwrap(), written);
        }
    }

    #[test]
    fn a_misspelt_setting_is_named_and_the_rest_apply() {
        let (config, complaint) = {
            let (_folder, file) = file_of("[picture]\nvsinc = false\ncrt = true");
            file.load()
        };
        assert!(config.picture.crt && complaint.unwrap().ends_with("`vsinc`; did you mean `vsync`?"));
    }
}
