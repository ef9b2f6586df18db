//! Cuts the settings file into headings and settings, each of which is read by itself, so that a mistake in
//! one costs no other.

use std::ops::Range;

use toml::{Table, Value};
use toml_edit::Key;

use crate::formats::spelling::{self, UnknownWord};
use crate::formats::{text, toml_text};

const CLOSERS: [&str; 4] = ["]", "}", "'''", "\"\"\""];
/// Of the lines that could end a value, this many are tried.
const MAX_ENDINGS_TRIED: usize = 20;

pub struct Statement {
    /// Counted from 0.
    pub lines: Range<usize>,
    /// The heading that it is under, or that it is. `None` if that cannot be made out.
    pub section: Option<Vec<String>>,
    /// A heading has none.
    pub key: Vec<String>,
    pub value: Option<Value>,
    /// What is wrong with how it is written.
    pub mistake: Option<String>,
}

impl Statement {
    pub fn path(&self) -> Option<Vec<String>> {
        Some(fold_case([self.section.as_deref()?, &self.key].concat()))
    }
}

/// In lower case, but for a pad's name.
pub fn fold_case(mut path: Vec<String>) -> Vec<String> {
    for at in 0..path.len() {
        if !(at == 1 && path[0] == "pads") {
            path[at] = path[at].to_lowercase();
        }
    }
    path
}

/// `sections` are the names that a heading may begin with.
pub fn split<'a>(lines: &'a [&str], sections: &'a [&str]) -> impl Iterator<Item = Statement> + 'a {
    let mut section = Some(Vec::new());
    let mut next = 0;
    std::iter::from_fn(move || {
        let first = (next..lines.len()).find(|&at| !is_blank(lines[at]))?;
        let statement = if is_heading(lines[first]) {
            heading(lines[first], first, sections)
        } else {
            setting(lines, first, section.clone())
        };
        section.clone_from(&statement.section);
        next = statement.lines.end;
        Some(statement)
    })
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim().starts_with(['#', '＃'])
}

fn without_comment(line: &str) -> String {
    let plain = line.chars().map(|letter| text::narrow(letter).unwrap_or(letter));
    String::from_iter(plain.take_while(|&letter| letter != '#')).trim().into()
}

/// One of its brackets may be missing.
fn is_heading(line: &str) -> bool {
    let code = without_comment(line);
    code.starts_with('[')
        || code.ends_with(']') && code.starts_with(char::is_alphabetic) && !code.contains(['=', '['])
}

fn names_in(dotted: &str) -> Vec<String> {
    match Key::parse(dotted.trim()) {
        Ok(keys) => keys.iter().map(|key| key.get().into()).collect(),
        Err(_) => dotted.split('.').map(|name| name.trim().into()).collect(),
    }
}

fn parse(typed: &str) -> Result<Table, String> {
    typed.parse().map_err(|error: toml::de::Error| toml_text::explain(typed, error.message()))
}

/// A misspelt heading stands for the nearest one, or the settings under it would all be lost.
fn heading(line: &str, at: usize, sections: &[&str]) -> Statement {
    let mut mistake = parse(line).err();
    let code = if mistake.is_some() { without_comment(line) } else { line.trim().into() };
    let mut names = fold_case(names_in(code.trim_start_matches('[').split(']').next().unwrap_or_default()));
    let meant = spelling::nearest(&names[0], sections.iter().copied());
    if meant != Some(&names[0]) {
        mistake = Some(UnknownWord::new("heading", &names[0], sections.iter().copied()).to_string());
    }
    let section = meant.map(|meant| {
        names[0] = meant.into();
        names
    });
    Statement { lines: at..at + 1, section, key: Vec::new(), value: None, mistake }
}

fn setting(lines: &[&str], first: usize, section: Option<Vec<String>>) -> Statement {
    let code = without_comment(lines[first]);
    let (key, value) = code.split_once('=').unwrap_or((&code, ""));
    let key = names_in(key);
    let is_switch = ["true", "false"].iter().any(|word| value.trim().eq_ignore_ascii_case(word));

    // TOML takes `true` and `false` in lower case only.
    let mut parsed = if is_switch { parse(&lines[first].to_lowercase()) } else { parse(lines[first]) };
    let mut end = first + 1;
    let may_go_on = value.trim().starts_with(['[', '{', '"', '\'']);
    if parsed.is_err()
        && may_go_on
        && let Some(last) = last_line_of_value(lines, first)
    {
        end = last + 1;
        parsed = parse(&lines[first..end].join("\n"));
    }

    // A dotted key is read as tables within each other.
    let inner = |value: Value, _| match value {
        Value::Table(table) => table.into_iter().next().map(|(_, inner)| inner),
        _ => None,
    };
    let mistake = parsed.as_ref().err().cloned();
    let value = parsed.ok().and_then(|table| key.iter().try_fold(Value::Table(table), inner));
    Statement { lines: first..end, section, key, value, mistake }
}

/// Where a list or a string ends that does not end on its first line.
fn last_line_of_value(lines: &[&str], first: usize) -> Option<usize> {
    let following = first + 1..lines.len();
    let endings = following.clone().filter(|&at| CLOSERS.iter().any(|closer| lines[at].contains(closer)));
    let whole = endings.take(MAX_ENDINGS_TRIED).find(|&last| parse(&lines[first..=last].join("\n")).is_ok());
    // The rest of a broken list belongs to it too.
    whole.or_else(|| {
        let is_item = |at: &usize| lines[*at].trim().starts_with(['"', '\'', '“', ']']);
        following.filter(|&at| !is_blank(lines[at])).take_while(is_item).last()
    })
}
