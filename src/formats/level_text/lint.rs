//! Notices words of a level that are read and have no effect.

use std::collections::HashMap;

use super::fields::{Field, split_words};
use super::legend::mark_and_words;

const MAX_REMARKS: usize = 100;
/// A level has one of each.
const SINGLE_STATEMENTS: [&str; 6] = ["title", "base", "palette", "dusk", "music", "weather"];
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
    marks: HashMap<char, Origin>,
    definitions: HashMap<String, Origin>,
    remark_count: usize,
}

impl Lint {
    /// Returns remarks on a line. `using` is the chain of files that leads to it.
    pub fn statement(&mut self, using: &[String], line: usize, keyword: &str, rest: &str) -> Vec<String> {
        let origin = Origin { depth: using.len(), line };
        let mut causes = Vec::new();
        let mut note_earlier = |what: &str, earlier: Option<Origin>| {
            causes.extend(earlier.map(|Origin { depth, line }| {
                let file = depth.checked_sub(1).map_or("the level", |at| &using[at]);
                format!("this replaces {what} on line {line} of {file}")
            }));
        };
        let mut words = split_words(rest).unwrap_or_default();
        match keyword {
            "grid" => {
                self.marks = HashMap::new();
                causes.extend(
                    words.first().map(|_| format!("`{rest}` means nothing after `grid`, and is left out")),
                );
            }
            "tile" | "object" => {
                let Ok((mark, described)) = mark_and_words(rest) else { return Vec::new() };
                words = described;
                let under = words.iter().filter_map(|word| word.strip_prefix("over=")?.parse::<char>().ok());
                for under in under {
                    self.marks.remove(&under);
                }
                note_earlier(&format!("the `{mark}`"), self.marks.insert(mark, origin));
                self.recipe(&words, &mut causes);
            }
            "define" => {
                let Some((name, recipe)) = words.split_first() else { return Vec::new() };
                self.definitions.remove(&recipe.first().map(|word| word.to_lowercase()).unwrap_or_default());
                note_earlier(&format!("the `{name}`"), self.definitions.insert(name.to_lowercase(), origin));
                check_fields(recipe.get(1..).unwrap_or_default(), &mut causes);
            }
            "place" | "backdrop" => self.recipe(&words, &mut causes),
            _ if SINGLE_STATEMENTS.contains(&keyword) => {
                note_earlier(&format!("the `{keyword}`"), self.settings.insert(keyword.into(), origin));
            }
            _ => {}
        }

        causes.truncate(MAX_REMARKS - self.remark_count);
        self.remark_count += causes.len();
        causes.iter().map(|cause| within(using, &format!("line {line}: {cause}"))).collect()
    }

    /// A used file has been read, and the file at this depth goes on.
    pub fn return_to(&mut self, depth: usize) {
        self.settings.retain(|_, origin| origin.depth <= depth);
        self.marks.retain(|_, origin| origin.depth <= depth);
        self.definitions.retain(|_, origin| origin.depth <= depth);
    }

    fn recipe(&mut self, words: &[String], causes: &mut Vec<String>) {
        let Some((name, fields)) = words.split_first() else { return };
        self.definitions.remove(&name.to_lowercase());
        check_fields(fields, causes);
    }
}

/// A remark with the name of the used file that it is about, if it is not about the level's own.
pub fn within(using: &[String], remark: &str) -> String {
    using.last().map_or(remark.into(), |path| format!("in {path}, {remark}"))
}

fn check_fields(words: &[String], causes: &mut Vec<String>) {
    let fields =
        words.iter().filter(|word| word.starts_with(char::is_alphabetic)).map(|word| Field::parse(word));
    let mut earlier: Vec<String> = Vec::new();
    for field in fields.take(MAX_REMARKS) {
        let name = field.name.as_str();
        if let Some(lost) = earlier.iter().find(|&lost| lost == name || OVERLAPS.contains(&(lost, name))) {
            causes.push(format!("`{name}` replaces the `{lost}` before it"));
        }
        if SWITCHES.contains(&name) && field.switch().is_none() {
            causes.push(format!("{name}: `{}` is neither `yes` nor `no`, and is read as `yes`", field.value));
        }
        earlier.push(field.name);
    }
}
