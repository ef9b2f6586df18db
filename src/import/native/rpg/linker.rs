//! Turns names into ids, and keeps every mistake and remark with its file and line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::rc::Rc;

use glam::IVec2;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::mistakes::{Mistake, Mistakes};
use super::schema::Name;
use crate::base::Rect;
use crate::formats::spelling::UnknownWord;
use crate::formats::{FormatError, text, toml_text};
use crate::rpg::content::Id;
use crate::vfs::{FileError, Vfs};

const MAX_MISTAKES_TOLD: usize = 20;
const MAX_REMARKS_TOLD: usize = 200;
const MAX_MARKS_LISTED: usize = 40;
/// Each suggestion compares a word with every known name.
const MAX_SUGGESTIONS: usize = 40;
/// Of all tables, places and scripts together.
const MAX_TEXT_BYTES: usize = 16 << 20;

/// What a name can stand for. Each kind has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Role,
    Item,
    Skill,
    Shop,
    Battle,
    Ending,
    Effect,
    Flourish,
    Place,
    Script,
    Picture,
    Sound,
    Music,
    Flag,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Role => "role",
            Self::Item => "item",
            Self::Skill => "skill",
            Self::Shop => "shop",
            Self::Battle => "battle",
            Self::Ending => "ending",
            Self::Effect => "effect",
            Self::Flourish => "flourish",
            Self::Place => "place",
            Self::Script => "script",
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Music => "music",
            Self::Flag => "flag",
        }
    }

    /// A game can be played without these, so one that is missing is only remarked on.
    fn is_optional(self) -> bool {
        matches!(self, Self::Picture | Self::Sound | Self::Music | Self::Flag)
    }
}

/// A place's named cells.
pub type Marks = BTreeMap<String, Rect>;

/// A text file of the game. A clone shares its text.
#[derive(Clone, Default)]
pub struct TextFile {
    pub path: String,
    pub text: Rc<str>,
    line_ends: Rc<[usize]>,
}

impl TextFile {
    fn new(path: &str, text: String) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { path: path.into(), text: text.into(), line_ends }
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }
}

/// What a TOML file holds, and the file, for blaming.
pub struct Parsed<T> {
    pub file: TextFile,
    pub value: T,
}

/// A value that is blamed on this byte of the present file.
pub fn at_offset<T>(offset: usize, value: T) -> Spanned<T> {
    Spanned::new(offset..offset, value)
}

/// Another name, which is blamed on the same place as this one.
pub fn in_place_of<T>(original: &Spanned<T>, name: impl Into<String>) -> Name {
    Spanned::new(original.span(), name.into())
}

/// The id that a name has in any letter case, whether or not it names anything.
pub fn id_of(name: &Name) -> Id {
    Id::of(&name.get_ref().to_lowercase())
}

pub struct Linker<'a> {
    pub files: &'a Vfs,
    /// The file that is being read.
    pub file: TextFile,
    /// Each kind's names in lower case, and the layer that each came from.
    declared: BTreeMap<Kind, BTreeMap<String, Option<usize>>>,
    pub names: BTreeMap<Id, String>,
    pub marks: BTreeMap<Id, Marks>,
    /// The flags that are asked about. Whether anything sets them is known only at the end.
    tested_flags: Vec<Parsed<Name>>,
    /// The first few, and how many there are.
    mistakes: Vec<String>,
    mistake_count: usize,
    remarks: BTreeSet<String>,
    untold_remarks: usize,
    suggestions: usize,
    text_bytes: usize,
}

/// Reading files.
impl<'a> Linker<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        Self {
            files,
            file: TextFile::default(),
            declared: BTreeMap::new(),
            names: BTreeMap::new(),
            marks: BTreeMap::new(),
            tested_flags: Vec::new(),
            mistakes: Vec::new(),
            mistake_count: 0,
            remarks: BTreeSet::new(),
            untold_remarks: 0,
            suggestions: 0,
            text_bytes: 0,
        }
    }

    /// A folder's files of one type, the game's first and then each mod's.
    pub fn paths(&self, folder: &str, extension: &str) -> Vec<&'a str> {
        let mut paths =
            Vec::from_iter(self.files.files_under(folder).filter(|path| path.ends_with(extension)));
        paths.sort_by_key(|path| self.files.layer(path));
        paths
    }

    /// Makes a file the present one. `None` if it cannot be read, which is recorded as a mistake.
    pub fn open(&mut self, path: &str) -> Option<TextFile> {
        // The file that passed the limit has been blamed.
        if self.text_bytes > MAX_TEXT_BYTES {
            return None;
        }
        let text = self.files.load(path, |bytes| self.decode(path, bytes));
        self.file = TextFile::new(path, self.unless_failed(text)?);
        Some(self.file.clone())
    }

    fn decode(&mut self, path: &str, bytes: &[u8]) -> Result<String, FormatError> {
        self.text_bytes += bytes.len();
        if self.text_bytes > MAX_TEXT_BYTES {
            let what = "with this file, the number of bytes in tables, places and scripts";
            return Err(FormatError::TooLarge {
                what,
                value: self.text_bytes as u64,
                limit: MAX_TEXT_BYTES as u64,
            });
        }
        self.remark_on_file(
            path,
            text::ambiguity(bytes, text::CHINESE).map(|ambiguity| ambiguity.to_string()),
        );
        Ok(text::decode_chinese(bytes))
    }

    /// As [`Self::open`], for a TOML file.
    pub fn parse<T: DeserializeOwned>(&mut self, path: &str) -> Option<Parsed<T>> {
        let file = self.open(path)?;
        let value = toml_text::parse(&file.text).map_err(|cause| self.files.blame(path, cause));
        Some(Parsed { value: self.unless_failed(value)?, file })
    }

    fn unless_failed<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.inspect_err(|error| self.count_mistake(|_| error.to_string())).ok()
    }
}

/// Mistakes and remarks.
impl Linker<'_> {
    /// The game does not start.
    pub fn mistake<T>(&mut self, at: &Spanned<T>, mistake: impl Into<Mistake>) {
        self.count_mistake(|linker| linker.locate(at, mistake.into()));
    }

    /// The value, or else `None` with the mistake recorded.
    pub fn unless_mistaken<T, V>(
        &mut self,
        at: &Spanned<T>,
        result: Result<V, impl Into<Mistake>>,
    ) -> Option<V> {
        result.map_err(|mistake| self.mistake(at, mistake)).ok()
    }

    /// Only those that will be told are put into words.
    fn count_mistake(&mut self, describe: impl FnOnce(&Self) -> String) {
        self.mistake_count += 1;
        if self.mistakes.len() < MAX_MISTAKES_TOLD {
            self.mistakes.push(describe(self));
        }
    }

    /// The game starts all the same.
    pub fn remark<T>(&mut self, at: &Spanned<T>, remark: impl Display) {
        if self.remarks.len() < MAX_REMARKS_TOLD {
            self.remarks.insert(self.locate(at, remark));
        } else {
            self.untold_remarks += 1;
        }
    }

    pub fn remark_on_file(&mut self, path: &str, remarks: impl IntoIterator<Item = String>) {
        self.remarks.extend(self.files.remarks_on(path, remarks));
    }

    fn locate<T>(&self, at: &Spanned<T>, cause: impl Display) -> String {
        let line = self.file.line_at(at.span().start);
        self.files.blame(&self.file.path, FormatError::at_line(line, cause.to_string())).to_string()
    }

    /// Counts a suggestion, and returns whether it may still be looked for.
    pub fn may_suggest(&mut self) -> bool {
        self.suggestions += 1;
        self.suggestions <= MAX_SUGGESTIONS
    }

    /// `None` if `read` finds a mistake, which then does not count against the game.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let count_before = self.mistake_count;
        let result = read(self);
        let is_sound = self.mistake_count == count_before;
        self.mistake_count = count_before;
        self.mistakes.truncate(count_before);
        is_sound.then_some(result)
    }

    pub fn has_mistakes(&self) -> bool {
        self.mistake_count > 0
    }

    pub fn mistakes(&self) -> Mistakes {
        Mistakes(with_count_of_rest(self.mistakes.clone(), self.mistake_count - self.mistakes.len()))
    }

    pub fn remarks(&self) -> Vec<String> {
        with_count_of_rest(self.remarks.iter().cloned().collect(), self.untold_remarks)
    }
}

fn with_count_of_rest(mut told: Vec<String>, untold: usize) -> Vec<String> {
    if untold > 0 {
        told.push(format!("and {untold} more"));
    }
    told
}

/// Names.
impl Linker<'_> {
    /// Makes a name known, however often that is done.
    pub fn provide(&mut self, kind: Kind, name: &str) -> Id {
        let name = name.to_lowercase();
        let id = Id::of(&name);
        self.names.entry(id).or_insert_with(|| name.clone());
        self.declared.entry(kind).or_default().insert(name, self.files.layer(&self.file.path));
        id
    }

    /// As [`Self::provide`], for a definition. A mod may define a name again, but one game or mod may not.
    pub fn declare(&mut self, kind: Kind, name: &Name) -> Id {
        let word = name.get_ref().to_lowercase();
        let earlier_layer = self.declared.get(&kind).and_then(|names| names.get(&word));
        if earlier_layer == Some(&self.files.layer(&self.file.path)) {
            self.mistake(name, Mistake::DefinedTwice { kind: kind.word(), name: word.clone() });
        } else if let Some(other) = self.names.get(&Id::of(&word))
            && *other != word
        {
            self.mistake(name, Mistake::SameId { name: word.clone(), other: other.clone() });
        }
        self.provide(kind, &word)
    }

    pub fn has(&self, kind: Kind, name: &str) -> bool {
        self.declared.get(&kind).is_some_and(|names| names.contains_key(&name.to_lowercase()))
    }

    /// Whether a mod that comes after the present file has defined this name.
    pub fn is_replaced(&self, kind: Kind, name: &Name) -> bool {
        let layer = self.declared.get(&kind).and_then(|names| names.get(&name.get_ref().to_lowercase()));
        layer.is_some_and(|&layer| layer > self.files.layer(&self.file.path))
    }

    /// The id of a name that must be known.
    pub fn id(&mut self, kind: Kind, name: &Name) -> Id {
        let word = name.get_ref().to_lowercase();
        let id = Id::of(&word);
        if self.has(kind, &word) {
            return id;
        }

        let candidates = if self.may_suggest() { self.declared.get(&kind) } else { None };
        let candidates = candidates.into_iter().flat_map(BTreeMap::keys).map(String::as_str);
        let unknown = UnknownWord::new(kind.word(), &word, candidates);
        if kind.is_optional() {
            self.remark(name, unknown);
        } else {
            self.mistake(name, unknown);
        }
        self.names.entry(id).or_insert(word);
        id
    }

    pub fn optional_id(&mut self, kind: Kind, name: &Option<Name>) -> Option<Id> {
        name.as_ref().map(|name| self.id(kind, name))
    }

    /// A picture in a folder of `images/`.
    pub fn picture(&mut self, folder: &str, name: &Name) -> Id {
        self.id(Kind::Picture, &in_place_of(name, format!("{folder}/{}", name.get_ref())))
    }

    /// A flag that is asked about. [`Self::check_flags`] sees that something sets it.
    pub fn flag(&mut self, name: &Name) -> Id {
        self.tested_flags.push(Parsed { file: self.file.clone(), value: name.clone() });
        id_of(name)
    }

    pub fn check_flags(&mut self) {
        for Parsed { file, value: name } in std::mem::take(&mut self.tested_flags) {
            self.file = file;
            self.id(Kind::Flag, &name);
        }
    }

    /// The cells of a place's mark.
    pub fn mark(&mut self, place: Id, name: &Name) -> Rect {
        // A place that is not known has been blamed already.
        let Some(marks) = self.marks.get(&place) else { return Rect::default() };
        if let Some(&cells) = marks.get(name.get_ref()) {
            return cells;
        }
        let known = Vec::from_iter(marks.keys().take(MAX_MARKS_LISTED).map(String::as_str)).join(" ");
        let place = self.names[&place].clone();
        self.mistake(name, Mistake::UnknownMark { place, mark: name.get_ref().clone(), known });
        Rect::default()
    }

    /// A place, and the middle cell of one of its marks.
    pub fn destination(&mut self, (place, mark): &(Name, Name)) -> (Id, IVec2) {
        let place = self.id(Kind::Place, place);
        (place, self.mark(place, mark).centre())
    }
}
