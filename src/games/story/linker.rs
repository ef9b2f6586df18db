//! Turns names into ids, and keeps every mistake with its file and line.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::schema::Name;
use crate::base::Rect;
use crate::formats::text;
use crate::rpg::content::Id;
use crate::vfs::Vfs;

const MAX_FAULTS_TOLD: usize = 20;
/// A game can be played without these, so one that is missing is only remarked on.
const OPTIONAL: [&str; 4] = ["picture", "sound", "music", "flag"];

/// A text file of the game.
#[derive(Clone, Default)]
pub struct File {
    pub path: String,
    pub text: std::rc::Rc<str>,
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
    pub faults: Vec<String>,
    pub remarks: BTreeSet<String>,
}

impl<'a> Linker<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        let (file, declared, names, marks, tested, faults, remarks) = Default::default();
        Self { files, file, declared, names, marks, tested, faults, remarks }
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
        let text = self.files.load(path, |bytes| Ok(text::decode_chinese(bytes)));
        self.file = File {
            path: path.into(),
            text: text.inspect_err(|error| self.faults.push(error.to_string())).ok()?.into(),
        };
        Some(self.file.clone())
    }

    pub fn parse<T: DeserializeOwned>(&mut self, path: &str) -> Option<(File, T)> {
        let file = self.open(path)?;
        let parsed = text::toml(&file.text)
            .inspect_err(|error| self.faults.push(self.files.blame(path, error.to_string()).to_string()));
        Some((file, parsed.ok()?))
    }

    fn located(&self, offset: usize, cause: &str) -> String {
        self.files
            .blame(&self.file.path, format!("line {}: {cause}", text::line_at(&self.file.text, offset)))
            .to_string()
    }

    pub fn fault<T>(&mut self, at: &Spanned<T>, cause: &str) {
        self.faults.push(self.located(at.span().start, cause));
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
            let known = self.declared.get(kind).into_iter().flatten().map(|entry| entry.0.as_str());
            let message = self.located(name.span().start, &text::unknown(kind, &word, known));
            if OPTIONAL.contains(&kind) {
                _ = self.remarks.insert(message)
            } else {
                self.faults.push(message)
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
            let known = Vec::from_iter(marks.keys().map(String::as_str)).join(" ");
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
        let more =
            self.faults.len().checked_sub(MAX_FAULTS_TOLD + 1).map(|more| format!("and {} more", more + 1));
        let told = Vec::from_iter(self.faults.iter().take(MAX_FAULTS_TOLD).cloned().chain(more));
        if told.is_empty() { Ok(()) } else { Err(told.join("\n")) }
    }

    pub fn check_flags(&mut self) {
        for (name, file, at) in std::mem::take(&mut self.tested) {
            self.file = file;
            self.id("flag", &Spanned::new(at..at, name));
        }
    }
}
