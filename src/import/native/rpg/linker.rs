//! Turns names into ids, and keeps every mistake with its file and line.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::IVec2;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::schema::Name;
use crate::base::Rect;
use crate::formats::{FormatError, text};
use crate::rpg::content::Id;
use crate::vfs::Vfs;

const MAX_FAULTS_TOLD: usize = 20;
const MAX_REMARKS_TOLD: usize = 200;
/// Each suggestion compares a word with every known name.
const MAX_SUGGESTIONS: usize = 40;
/// Of all tables, places and scripts together.
const MAX_TEXT_BYTES: usize = 16 << 20;
/// A game can be played without these, so one that is missing is only remarked on.
const OPTIONAL: [&str; 4] = ["picture", "sound", "music", "flag"];

/// A text file of the game.
#[derive(Clone, Default)]
pub struct File {
    pub path: String,
    pub text: Rc<str>,
    line_ends: Rc<[usize]>,
}

impl File {
    fn new(path: &str, text: String) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { path: path.into(), text: text.into(), line_ends }
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }
}

pub struct Linker<'a> {
    pub files: &'a Vfs,
    /// The file that is being read.
    pub file: File,
    /// Each kind's names, and the layer that they came from.
    declared: BTreeMap<&'static str, BTreeMap<String, Option<usize>>>,
    pub names: BTreeMap<Id, String>,
    /// Each place's named cells.
    pub marks: BTreeMap<Id, BTreeMap<String, Rect>>,
    /// Flags that are asked about, and what to say if nothing sets them.
    tested: Vec<(String, File, usize)>,
    /// The first few, and how many there are.
    faults: Vec<String>,
    fault_count: usize,
    pub remarks: BTreeSet<String>,
    untold_remarks: usize,
    suggestions: Cell<usize>,
    text_bytes: usize,
}

impl<'a> Linker<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        Self {
            files,
            file: File::default(),
            declared: BTreeMap::new(),
            names: BTreeMap::new(),
            marks: BTreeMap::new(),
            tested: Vec::new(),
            faults: Vec::new(),
            fault_count: 0,
            remarks: BTreeSet::new(),
            untold_remarks: 0,
            suggestions: Cell::new(0),
            text_bytes: 0,
        }
    }

    /// A folder's files of one type, the game's first and then each mod's.
    pub fn paths(&self, folder: &str, extension: &str) -> Vec<String> {
        let mut paths = Vec::from_iter(
            self.files.files_under(folder).filter(|path| path.ends_with(extension)).map(String::from),
        );
        paths.sort_by_key(|path| self.files.layer(path));
        paths
    }

    pub fn open(&mut self, path: &str) -> Option<File> {
        // The file that passed the limit has been blamed.
        if self.text_bytes > MAX_TEXT_BYTES {
            return None;
        }
        let text = self.files.load(path, |bytes| {
            self.text_bytes += bytes.len();
            if self.text_bytes > MAX_TEXT_BYTES {
                let what = "with this file, the number of bytes in tables, places and scripts";
                return Err(FormatError::TooLarge {
                    what,
                    value: self.text_bytes as u64,
                    limit: MAX_TEXT_BYTES as u64,
                });
            }
            let doubt = text::doubt(bytes, text::CHINESE);
            self.remarks.extend(doubt.map(|doubt| self.files.blame(path, doubt).to_string()));
            Ok(text::decode_chinese(bytes))
        });
        self.file = File::new(path, text.inspect_err(|error| self.record(|_| error.to_string())).ok()?);
        Some(self.file.clone())
    }

    pub fn parse<T: DeserializeOwned>(&mut self, path: &str) -> Option<(File, T)> {
        let file = self.open(path)?;
        let parsed = text::toml(&file.text).inspect_err(|error| {
            self.record(|linker| linker.files.blame(path, error.to_string()).to_string())
        });
        Some((file, parsed.ok()?))
    }

    fn located<T>(&self, at: &Spanned<T>, cause: &str) -> String {
        let line = self.file.line_at(at.span().start);
        self.files.blame(&self.file.path, format!("line {line}: {cause}")).to_string()
    }

    /// Only those that will be told are put into words.
    fn record(&mut self, describe: impl FnOnce(&Self) -> String) {
        self.fault_count += 1;
        if self.faults.len() < MAX_FAULTS_TOLD {
            self.faults.push(describe(self));
        }
    }

    /// As [`text::unknown`], for as long as suggestions last.
    pub fn unknown<'k>(&self, kind: &str, word: &str, known: impl IntoIterator<Item = &'k str>) -> String {
        self.suggestions.set(self.suggestions.get() + 1);
        let may_suggest = self.suggestions.get() <= MAX_SUGGESTIONS;
        text::unknown(kind, word, known.into_iter().take_while(|_| may_suggest))
    }

    /// The game does not start.
    pub fn fault<T>(&mut self, at: &Spanned<T>, cause: &str) {
        self.record(|linker| linker.located(at, cause));
    }

    /// The game starts all the same.
    pub fn remark<T>(&mut self, at: &Spanned<T>, cause: &str) {
        if self.remarks.len() < MAX_REMARKS_TOLD {
            self.remarks.insert(self.located(at, cause));
        } else {
            self.untold_remarks += 1;
        }
    }

    pub fn take_remarks(&mut self) -> Vec<String> {
        let more = (self.untold_remarks > 0).then(|| format!("and {} more", self.untold_remarks));
        std::mem::take(&mut self.remarks).into_iter().chain(more).collect()
    }

    /// `None` if `read` finds a fault, which then does not count against the game.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let count = self.fault_count;
        let result = read(self);
        let is_sound = self.fault_count == count;
        self.fault_count = count;
        self.faults.truncate(count);
        is_sound.then_some(result)
    }

    pub fn provide(&mut self, kind: &'static str, name: &str) -> Id {
        self.declared.entry(kind).or_default().insert(name.to_lowercase(), self.files.layer(&self.file.path));
        self.names.entry(Id::of(&name.to_lowercase())).or_insert_with(|| name.to_lowercase());
        Id::of(&name.to_lowercase())
    }

    /// A mod may define a name again, but one game or mod may not.
    pub fn declare(&mut self, kind: &'static str, name: &Name) -> Id {
        let word = name.get_ref().to_lowercase();
        if self.declared.get(kind).and_then(|names| names.get(&word))
            == Some(&self.files.layer(&self.file.path))
        {
            self.fault(name, &format!("there is already a {kind} `{word}`"));
        } else if let Some(other) = self.names.get(&Id::of(&word)).filter(|other| **other != word) {
            self.fault(name, &format!("`{word}` would have the same id as `{other}`; rename one"));
        }
        self.provide(kind, &word)
    }

    pub fn has(&self, kind: &str, name: &str) -> bool {
        self.declared.get(kind).is_some_and(|names| names.contains_key(&name.to_lowercase()))
    }

    pub fn id(&mut self, kind: &str, name: &Name) -> Id {
        let word = name.get_ref().to_lowercase();
        if !self.has(kind, &word) {
            let known = self.declared.get(kind).into_iter().flat_map(BTreeMap::keys);
            let cause = self.unknown(kind, &word, known.map(String::as_str));
            if OPTIONAL.contains(&kind) {
                self.remark(name, &cause);
            } else {
                self.fault(name, &cause);
            }
            self.names.entry(Id::of(&word)).or_insert_with(|| word.clone());
        }
        Id::of(&word)
    }

    pub fn maybe(&mut self, kind: &str, name: &Option<Name>) -> Option<Id> {
        name.as_ref().map(|name| self.id(kind, name))
    }

    /// A picture in a folder of `images/`.
    pub fn picture(&mut self, folder: &str, name: &Name) -> Id {
        self.id("picture", &Spanned::new(name.span(), format!("{folder}{}", name.get_ref())))
    }

    /// Whether anything sets it is known only at the end.
    pub fn flag(&mut self, name: &Name) -> Id {
        self.tested.push((name.get_ref().clone(), self.file.clone(), name.span().start));
        Id::of(&name.get_ref().to_lowercase())
    }

    pub fn mark(&mut self, place: Id, name: &Name) -> Rect {
        let marks = self.marks.get(&place);
        let found = marks.and_then(|marks| marks.get(name.get_ref())).copied();
        if let Some(marks) = marks.filter(|_| found.is_none()) {
            let known = Vec::from_iter(marks.keys().take(MAX_SUGGESTIONS).map(String::as_str)).join(" ");
            self.fault(
                name,
                &format!("`{}` has no mark `{}`; its marks are: {known}", self.names[&place], name.get_ref()),
            );
        }
        found.unwrap_or_default()
    }

    pub fn destination(&mut self, (place, mark): &(Name, Name)) -> (Id, IVec2) {
        let place = self.id("place", place);
        (place, self.mark(place, mark).centre())
    }

    /// Fails with every fault so far.
    pub fn check(&self) -> Result<(), String> {
        let untold = self.fault_count - self.faults.len();
        let more = (untold > 0).then(|| format!("and {untold} more"));
        let told = Vec::from_iter(self.faults.iter().cloned().chain(more));
        if told.is_empty() { Ok(()) } else { Err(told.join("\n")) }
    }

    pub fn check_flags(&mut self) {
        for (name, file, at) in std::mem::take(&mut self.tested) {
            self.file = file;
            self.id("flag", &Spanned::new(at..at, name));
        }
    }
}
