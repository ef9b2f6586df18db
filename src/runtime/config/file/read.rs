//! Makes settings of the file's statements.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};

use toml::{Table, Value};

use super::statements::{self, Statement};
use crate::formats::{FormatError, text};
use crate::runtime::Config;

const VERSION: i64 = 1;
/// A file with more is no settings file.
const MAX_SLIPS: usize = 100;
/// As in `pads.NAME.jump`.
const LONGEST_PATH: usize = 3;
/// Their keys are a pad's or a game's name.
const OPEN_SECTIONS: [&str; 2] = ["pads", "mods"];
/// These take a path, or one of some words. A trailing dot stands for every key of a section.
const PATH_SETTINGS: [&str; 4] = ["picture.palette", "sound.bank", "games.folders", "mods."];

/// Values by their section and key.
pub type Settings = BTreeMap<Vec<String>, Value>;

pub struct Reading {
    pub statements: Vec<Statement>,
    pub config: Config,
    pub slips: Vec<FormatError>,
}

/// `user` is the folder that `~` stands for.
pub fn read(lines: &[&str], user: Option<&Path>) -> Result<Reading, FormatError> {
    let defaults = table_of(&Config::default());
    let sections = Vec::from_iter(defaults.keys().map(String::as_str));
    let mut reading = Reading { statements: Vec::new(), config: Config::default(), slips: Vec::new() };
    let mut accepted = Table::new();
    let mut line_of = BTreeMap::new();

    for statement in statements::split(lines, &sections) {
        let line = statement.lines.start + 1;
        let mut causes = Vec::from_iter(statement.slip.clone());
        let mut settings = Settings::new();
        if let Some((path, value)) = statement.path().zip(statement.value.clone()) {
            flatten(path, value, &mut settings);
        }
        for (path, value) in settings {
            if path == ["version"] {
                if value.as_integer() > Some(VERSION) {
                    return Err(FormatError::Unsupported("a settings file from a newer palcade".into()));
                }
                continue;
            }
            match checked(&path, as_meant(&path, value, user), &defaults) {
                Ok(value) => {
                    insert(&mut accepted, &path, value);
                    let earlier = line_of.insert(path, line);
                    causes.extend(earlier.map(|earlier| format!("this replaces line {earlier}")));
                }
                Err(cause) => causes.push(cause),
            }
        }
        reading.slips.extend(causes.into_iter().map(|cause| FormatError::Line { line, cause }));
        reading.statements.push(statement);
        if reading.slips.len() > MAX_SLIPS {
            return Err(FormatError::NotA("a settings file"));
        }
    }
    reading.config = accepted
        .try_into()
        .map_err(|error: toml::de::Error| FormatError::Elsewhere(error.message().into()))?;
    Ok(reading)
}

/// A path that is not Unicode cannot be written, and then nothing is.
pub fn table_of(config: &Config) -> Table {
    Table::try_from(config).unwrap_or_default()
}

pub fn flatten(path: Vec<String>, value: Value, settings: &mut Settings) {
    match value {
        Value::Table(table) if path.len() < LONGEST_PATH => {
            for (key, inner) in table {
                flatten([&path[..], &[key]].concat(), inner, settings);
            }
        }
        value => _ = settings.insert(statements::folded(path), value),
    }
}

fn insert(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => _ = table.insert(key.clone(), value),
        [section, rest @ ..] => {
            if let Value::Table(inner) = table.entry(section).or_insert_with(|| Table::new().into()) {
                insert(inner, rest, value);
            }
        }
    }
}

/// Puts words in lower case, and spells out `~` in paths.
pub fn as_meant(path: &[String], value: Value, user: Option<&Path>) -> Value {
    let name = path.join(".");
    let is_path =
        PATH_SETTINGS.iter().any(|&known| name == known || known.ends_with('.') && name.starts_with(known));
    let meant = |typed: &str, is_in_list: bool| match (typed.strip_prefix('~'), user) {
        (Some(rest), Some(user))
            if is_path && (rest.is_empty() || rest.starts_with(['/', MAIN_SEPARATOR])) =>
        {
            format!("{}{rest}", user.display())
        }
        // Keys and buttons are looked up in any case, and a file's name has an extension or a folder.
        _ if is_in_list || is_path && typed.contains(['.', '/', '\\']) => typed.into(),
        _ => typed.to_lowercase(),
    };
    match value {
        Value::String(typed) => meant(&typed, false).into(),
        Value::Array(items) => {
            let item = |item: Value| item.as_str().map(|typed| meant(typed, true).into()).unwrap_or(item);
            Value::Array(items.into_iter().map(item).collect())
        }
        other => other,
    }
}

/// The value, if it would do as the file's only setting.
fn checked(path: &[String], value: Value, defaults: &Table) -> Result<Value, String> {
    let mut known = defaults;
    for key in path.iter().take_while(|key| !OPEN_SECTIONS.contains(&key.as_str())) {
        match known.get(key) {
            Some(Value::Table(inner)) => known = inner,
            Some(_) => break,
            None => return Err(unknown_setting(key, known, defaults)),
        }
    }
    let mut alone = Table::new();
    insert(&mut alone, path, value.clone());
    alone.try_into::<Config>().map(|_| value).map_err(|error| error.message().trim().into())
}

fn unknown_setting(key: &str, section: &Table, defaults: &Table) -> String {
    match defaults.iter().find(|(_, settings)| settings.get(key).is_some()) {
        Some((heading, _)) => format!("`{key}` belongs under [{heading}]"),
        None => text::unknown("setting", key, section.keys().map(String::as_str)),
    }
}
