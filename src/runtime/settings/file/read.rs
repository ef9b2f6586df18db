//! Makes settings of the file's statements.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};

use toml::{Table, Value};

use super::migrate;
use super::statements::{self, Statement};
use crate::formats::FormatError;
use crate::formats::spelling::UnknownWord;
use crate::runtime::settings::Settings;

const VERSION: i64 = 1;
/// A file with more is no settings file.
const MAX_MISTAKES: usize = 100;
/// As in `pads.NAME.jump`.
const LONGEST_PATH: usize = 3;
/// Their keys are a pad's or a game's name.
const OPEN_SECTIONS: [&str; 4] = ["pads", "mods", "action_keys", "action_buttons"];
/// These take a path, or one of some words. A trailing dot stands for every key of a section.
const PATH_SETTINGS: [&str; 5] =
    ["picture.palette", "picture.shader", "sound.bank", "games.folders", "mods."];

/// Values by their section and key.
pub type FlatSettings = BTreeMap<Vec<String>, Value>;

pub struct ParsedFile {
    pub statements: Vec<Statement>,
    pub settings: Settings,
    pub mistakes: Vec<FormatError>,
}

/// `user_folder` is the folder that `~` stands for.
pub fn read(lines: &[&str], user_folder: Option<&Path>) -> Result<ParsedFile, FormatError> {
    let defaults = table_of(&Settings::default());
    let sections = Vec::from_iter(defaults.keys().map(String::as_str));
    let mut parsed =
        ParsedFile { statements: Vec::new(), settings: Settings::default(), mistakes: Vec::new() };
    let mut accepted = Table::new();
    let mut line_of = BTreeMap::new();

    for statement in statements::split(lines, &sections) {
        let line = statement.lines.start + 1;
        let mut causes = Vec::from_iter(statement.mistake.clone());
        let mut flat = FlatSettings::new();
        if let Some((path, value)) = statement.path().zip(statement.value.clone()) {
            flatten(path, value, &mut flat);
        }
        for (path, value) in flat {
            if path == ["version"] {
                if value.as_integer() > Some(VERSION) {
                    return Err(FormatError::Unsupported("a settings file from a newer palcade".into()));
                }
                continue;
            }
            let checked = migrate::setting(path, value).and_then(|(path, value)| {
                let value = validate(&path, normalise_value(&path, value, user_folder), &defaults)?;
                Ok((path, value))
            });
            match checked {
                Ok((path, value)) => {
                    insert(&mut accepted, &path, value);
                    if let Some(earlier) = line_of.insert(path, line) {
                        causes.push(format!("this replaces line {earlier}"));
                    }
                }
                Err(cause) => causes.push(cause),
            }
        }
        parsed.mistakes.extend(causes.into_iter().map(|cause| FormatError::at_line(line, cause)));
        parsed.statements.push(statement);
        if parsed.mistakes.len() > MAX_MISTAKES {
            return Err(FormatError::NotA("a settings file"));
        }
    }
    // Each value has passed by itself already.
    parsed.settings = accepted.try_into().map_err(|_| FormatError::NotA("a settings file"))?;
    Ok(parsed)
}

/// A path that is not Unicode cannot be written, and then nothing is.
pub fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).unwrap_or_default()
}

pub fn flat_settings(settings: &Settings) -> FlatSettings {
    let mut flat = FlatSettings::new();
    flatten(Vec::new(), table_of(settings).into(), &mut flat);
    flat
}

fn flatten(path: Vec<String>, value: Value, flat: &mut FlatSettings) {
    match value {
        Value::Table(table) if path.len() < LONGEST_PATH => {
            for (key, inner) in table {
                flatten([&path[..], &[key]].concat(), inner, flat);
            }
        }
        value => {
            flat.insert(statements::fold_case(path), value);
        }
    }
}

fn insert(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => {
            table.insert(key.clone(), value);
        }
        [section, rest @ ..] => {
            if let Value::Table(inner) = table.entry(section).or_insert_with(|| Table::new().into()) {
                insert(inner, rest, value);
            }
        }
    }
}

/// Puts words in lower case, and spells out `~` in paths.
pub fn normalise_value(path: &[String], value: Value, user_folder: Option<&Path>) -> Value {
    let name = path.join(".");
    let is_path =
        PATH_SETTINGS.iter().any(|&known| name == known || known.ends_with('.') && name.starts_with(known));
    match value {
        Value::String(typed) if is_path => {
            // A file's name has an extension or a folder. Anything else is one of the setting's words.
            let is_file_name = typed.contains(['.', '/', '\\']);
            let as_typed = if is_file_name { typed.clone() } else { typed.to_lowercase() };
            expand_tilde(&typed, user_folder).unwrap_or(as_typed).into()
        }
        Value::String(typed) => typed.to_lowercase().into(),
        Value::Array(items) if is_path => {
            let expand = |item: &Value| expand_tilde(item.as_str()?, user_folder).map(Value::from);
            Value::Array(items.into_iter().map(|item| expand(&item).unwrap_or(item)).collect())
        }
        // Other lists are of keys and buttons, which are looked up in any case.
        other => other,
    }
}

fn expand_tilde(typed: &str, user_folder: Option<&Path>) -> Option<String> {
    let rest = typed.strip_prefix('~')?;
    let is_user_folder = rest.is_empty() || rest.starts_with(['/', MAIN_SEPARATOR]);
    is_user_folder.then_some(format!("{}{rest}", user_folder?.display()))
}

/// Returns the value if it would do as the file's only setting.
fn validate(path: &[String], value: Value, defaults: &Table) -> Result<Value, String> {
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
    match alone.try_into::<Settings>() {
        Ok(_) => Ok(value),
        Err(error) => Err(error.message().trim().into()),
    }
}

fn unknown_setting(key: &str, section: &Table, defaults: &Table) -> String {
    match defaults.iter().find(|(_, flat)| flat.get(key).is_some()) {
        Some((heading, _)) => format!("`{key}` belongs under [{heading}]"),
        None => UnknownWord::new("setting", key, section.keys().map(String::as_str)).to_string(),
    }
}
