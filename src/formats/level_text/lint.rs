//! Notices words of a level that are read and have no effect.

use std::collections::HashMap;
use std::fmt::Display;

use super::words::{Field, split_symbol, split_words};

const MAX_REMARKS: usize = 100;
/// A level has one of each.
const SINGLE_STATEMENTS: [&str; 7] = ["title", "base", "palette", "dusk", "music", "weather", "ambient"];
const SWITCHES: [&str; 5] = ["flip", "hidden", "still", "always", "fills"];
/// In each pair, the second field overwrites all that the first has set.
const OVERLAPS: [(&str, &str); 6] = [
    ("animation", "sound"),
    ("sound", "animation"),
    ("damage", "volume"),
    ("volume", "damage"),
    ("on", "speed"),
    ("off", "speed"),
];

/// Where something was stated: how many `use` lines deep, and on which line of that file.
#[derive(Clone, Copy)]
struct Origin {
    depth: usize,
    line: usize,
}

/// What the files that are being read have stated, and nothing has used yet. A level may override what a
/// file that it has used states.
#[derive(Default)]
pub struct Lint {
    settings: HashMap<String, Origin>,
    symbols: HashMap<char, Origin>,
    definitions: HashMap<String, Origin>,
    remark_count: usize,
}

/// The line that is being checked, and the remarks on it so far.
struct CheckedLine<'a> {
    /// The chain of used files that leads to it.
    using: &'a [String],
    origin: Origin,
    remarks: Vec<String>,
}

impl Lint {
    /// Returns remarks on a line. `using` is the chain of used files that leads to it.
    pub fn check(&mut self, using: &[String], number: usize, keyword: &str, rest: &str) -> Vec<String> {
        let origin = Origin { depth: using.len(), line: number };
        let mut line = CheckedLine { using, origin, remarks: Vec::new() };
        // A line that cannot be read gets an error from the builder.
        let words = split_words(rest).unwrap_or_default();
        match keyword {
            "grid" => {
                self.symbols = HashMap::new();
                if !words.is_empty() {
                    line.remarks.push(format!("`{rest}` means nothing after `grid`, and is left out"));
                }
            }
            "tile" | "object" => self.check_symbol(rest, &mut line),
            "define" => self.check_definition(&words, &mut line),
            "place" | "backdrop" => self.check_name_and_fields(&words, &mut line),
            _ if SINGLE_STATEMENTS.contains(&keyword) => {
                line.note_replaced(keyword, self.settings.insert(keyword.into(), origin));
            }
            _ => {}
        }

        line.remarks.truncate(MAX_REMARKS - self.remark_count);
        self.remark_count += line.remarks.len();
        line.remarks.iter().map(|remark| in_used_file(using, &format!("line {number}: {remark}"))).collect()
    }

    /// A used file has been read, and the file at this depth goes on.
    pub fn return_to(&mut self, depth: usize) {
        self.settings.retain(|_, origin| origin.depth <= depth);
        self.symbols.retain(|_, origin| origin.depth <= depth);
        self.definitions.retain(|_, origin| origin.depth <= depth);
    }

    fn check_symbol(&mut self, rest: &str, line: &mut CheckedLine) {
        let Ok((symbol, words)) = split_symbol(rest) else { return };
        // A tile that another is drawn over has been used.
        for under in words.iter().filter_map(|word| word.strip_prefix("over=")?.parse::<char>().ok()) {
            self.symbols.remove(&under);
        }
        line.note_replaced(symbol, self.symbols.insert(symbol, line.origin));
        self.check_name_and_fields(&words, line);
    }

    fn check_definition(&mut self, words: &[String], line: &mut CheckedLine) {
        let Some((name, body)) = words.split_first() else { return };
        // What it builds on has been used.
        if let Some(base) = body.first() {
            self.definitions.remove(&base.to_lowercase());
        }
        line.note_replaced(name, self.definitions.insert(name.to_lowercase(), line.origin));
        line.check_fields(body.get(1..).unwrap_or_default());
    }

    fn check_name_and_fields(&mut self, words: &[String], line: &mut CheckedLine) {
        let Some((name, fields)) = words.split_first() else { return };
        self.definitions.remove(&name.to_lowercase());
        line.check_fields(fields);
    }
}

impl CheckedLine<'_> {
    fn note_replaced(&mut self, what: impl Display, earlier: Option<Origin>) {
        let Some(Origin { depth, line }) = earlier else { return };
        let file = if depth == 0 { "the level" } else { &self.using[depth - 1] };
        self.remarks.push(format!("this replaces the `{what}` on line {line} of {file}"));
    }

    fn check_fields(&mut self, words: &[String]) {
        let fields =
            words.iter().filter(|word| word.starts_with(char::is_alphabetic)).map(|word| Field::parse(word));
        let mut earlier: Vec<String> = Vec::new();
        for field in fields.take(MAX_REMARKS) {
            let name = field.name.as_str();
            if let Some(lost) = earlier.iter().find(|&lost| lost == name || OVERLAPS.contains(&(lost, name)))
            {
                self.remarks.push(format!("`{name}` replaces the `{lost}` before it"));
            }
            if SWITCHES.contains(&name) && field.switch().is_none() {
                let value = &field.value;
                self.remarks
                    .push(format!("{name}: `{value}` is neither `yes` nor `no`, and is read as `yes`"));
            }
            earlier.push(field.name);
        }
    }
}

/// A remark with the name of the used file that it is about, if it is not about the level's own.
pub fn in_used_file(using: &[String], remark: &str) -> String {
    match using.last() {
        Some(path) => format!("in {path}, {remark}"),
        None => remark.into(),
    }
}
