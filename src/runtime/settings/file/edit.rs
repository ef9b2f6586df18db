//! Changes or removes one setting in the file's text, and leaves every other line as it was typed.

use std::ops::Range;
use std::path::Path;

use toml::Value;
use toml_edit::{DocumentMut, Key};

use super::migrate;
use super::read::{ParsedFile, normalise_value};
use super::statements::Statement;
use crate::formats::FormatError;

/// The file's text with the setting at `path` changed or added.
pub fn set(
    lines: &[&str],
    parsed: &ParsedFile,
    path: &[String],
    value: &Value,
    user_folder: Option<&Path>,
) -> String {
    let line_under = |statement: &Statement, path: &[String], value: &Value| {
        let section = statement.section.as_deref().unwrap_or_default();
        assignment(&path[section.len()..], value)
    };
    let (heading, key) = path.split_at(path.len() - 1);

    if let Some(old) = last_statement_of(path, parsed) {
        let old_lines = &lines[old.lines.clone()];
        // A line with this name may stand for another setting today, which must not be lost.
        let displaced = as_today(old).filter(|(other, _)| other != path);
        if !has_mistake(old, parsed)
            && displaced.is_none()
            && old.path().as_deref() == Some(path)
            && let Some(edited) = with_value(&old_lines.join("\n"), path, value, user_folder)
        {
            return splice(lines, old.lines.clone(), &edited);
        }
        // A mistake or a former name is kept as a comment, since the player may want it.
        let comments: String = old_lines.iter().map(|line| format!("# {line}\n")).collect();
        let displaced =
            displaced.map(|(path, value)| line_under(old, &path, &value) + "\n").unwrap_or_default();
        splice(lines, old.lines.clone(), &(comments + &displaced + &line_under(old, path, value)))
    } else if let Some(last) = last_statement_under(heading, parsed) {
        splice(lines, last.lines.end..last.lines.end, &line_under(last, path, value))
    } else {
        let section = format!("\n[{}]\n{}", dotted(heading), assignment(key, value));
        splice(lines, lines.len()..lines.len(), &section)
    }
}

/// The file's text without the setting at `path`, and the path of all that has gone with it. That is shorter if
/// the setting was in an inline table, which goes whole.
pub fn remove(lines: &[&str], parsed: &ParsedFile, path: &[String]) -> (String, Vec<String>) {
    let mut lines = lines.to_vec();
    let mut removed = path.to_vec();
    for statement in parsed.statements.iter().rev().filter(|statement| !statement.key.is_empty()) {
        if let Some(own) = statement.path().filter(|own| path.starts_with(own)) {
            lines.drain(statement.lines.clone());
            removed.truncate(own.len());
        }
    }
    (lines.join("\n") + "\n", removed)
}

fn last_statement_of<'a>(path: &[String], parsed: &'a ParsedFile) -> Option<&'a Statement> {
    let names_it = |statement: &Statement| {
        statement.path().is_some_and(|own| own == path)
            || as_today(statement).is_some_and(|(own, _)| own == path)
    };
    parsed.statements.iter().rfind(|statement| !statement.key.is_empty() && names_it(statement))
}

/// The setting that a statement gives today, and its value.
fn as_today(statement: &Statement) -> Option<(Vec<String>, Value)> {
    migrate::setting(statement.path()?, statement.value.clone()?).ok()
}

/// The last statement that a setting of this heading could follow. It may be the heading itself.
fn last_statement_under<'a>(heading: &[String], parsed: &'a ParsedFile) -> Option<&'a Statement> {
    parsed.statements.iter().rfind(|statement| {
        let is_of_heading = statement.path().is_some_and(|path| path.starts_with(heading));
        is_of_heading && statement.section.as_ref().is_some_and(|section| heading.starts_with(section))
    })
}

fn has_mistake(statement: &Statement, parsed: &ParsedFile) -> bool {
    let first_line = statement.lines.start + 1;
    parsed
        .mistakes
        .iter()
        .any(|mistake| matches!(mistake, FormatError::Line { line, .. } if *line == first_line))
}

fn splice(lines: &[&str], replaced: Range<usize>, replacement: &str) -> String {
    let mut lines = lines.to_vec();
    lines.splice(replaced, [replacement.trim_end()]);
    lines.join("\n") + "\n"
}

fn assignment(key: &[String], value: &Value) -> String {
    format!("{} = {value}", dotted(key))
}

fn dotted(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| Key::new(name).to_string())).join(".")
}

/// One statement with another value. Its comments stay, and so does the spelling of a list's other items.
fn with_value(statement: &str, path: &[String], value: &Value, user_folder: Option<&Path>) -> Option<String> {
    let mut document: DocumentMut = statement.parse().ok()?;
    // A dotted key is read as tables within each other.
    let mut item = document.as_item_mut();
    while item.is_table_like() {
        let (_key, inner) = item.as_table_like_mut()?.iter_mut().next()?;
        item = inner;
    }
    let old = item.as_value_mut()?;
    let mut new: toml_edit::Value = value.to_string().parse().ok()?;

    if let Some(old_list) = old.as_array()
        && let Some(new_list) = new.as_array_mut()
    {
        let meaning = |item: &toml_edit::Value| {
            normalise_value(path, Vec::from_iter(item.as_str()).into(), user_folder)
        };
        for item in new_list.iter_mut() {
            if let Some(as_typed) = old_list.iter().find(|as_typed| meaning(as_typed) == meaning(item)) {
                item.clone_from(as_typed);
            }
        }
        new_list.set_trailing(old_list.trailing().clone());
        new_list.set_trailing_comma(old_list.trailing_comma());
    }
    *new.decor_mut() = old.decor().clone();
    *old = new;
    Some(document.to_string())
}
