//! Lays mods over a game, and names each of their files that will not be read.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::formats::text;
use crate::vfs::{FileError, Mount, MountedFile, Vfs};

const MAX_FILES_NAMED: usize = 100;
/// Each compares a name with all of the game's.
const MAX_SUGGESTIONS: usize = 200;
/// What people and their systems leave in a folder, by the start of its name.
const NOT_FOR_THE_GAME: [&str; 10] = [
    ".",
    "readme",
    "read me",
    "licen",
    "copying",
    "credits",
    "changelog",
    "说明",
    "thumbs.db",
    "desktop.ini",
];
const MAX_TEXT_BYTES: usize = 8 << 20;
/// Files that can name others.
const TEXT_FORMATS: [&str; 5] = ["txt", "toml", "tmx", "tmj", "json"];
/// What a Tiled map may have beside it: tile sets, templates and pictures.
pub const TILED_PARTS: [&str; 8] = ["tsx", "tsj", "json", "tx", "tj", "png", "bmp", "pcx"];

/// Which files a kind of game reads. Paths are normalised.
pub struct Layout {
    /// Where a file of a folder or archive belongs in the tree, if anywhere.
    pub locate: fn(&str) -> Option<String>,
    /// `None` if no file of that name is read there, in any format.
    pub reading: fn(&str) -> Option<Reading>,
    /// Folders that a mod may have.
    pub example: &'static str,
}

/// How a file is read, with the formats that it may have.
#[derive(Clone, Copy)]
pub enum Reading {
    /// Whatever else is beside it.
    Always(&'static [&'static str]),
    /// One file of each name is.
    OneOf(&'static [&'static str]),
    /// One of each name, if a level or table of the game names it.
    IfNamed(&'static [&'static str]),
    /// The same, but the engine has names of its own. So only what looks like a slip is remarked on.
    IfNeeded(&'static [&'static str]),
}

impl Reading {
    pub fn formats(self) -> &'static [&'static str] {
        let (Self::Always(formats) | Self::OneOf(formats) | Self::IfNamed(formats) | Self::IfNeeded(formats)) =
            self;
        formats
    }
}

/// Returns remarks on the files that are not read. `is_whole` is false if a lone level may name more of them.
pub fn mount(
    files: &mut Vfs,
    mods: &[PathBuf],
    layout: &Layout,
    is_whole: bool,
) -> Result<Vec<String>, FileError> {
    if mods.is_empty() {
        return Ok(Vec::new());
    }
    let own_names = files.files_under("").map(|path| name_of(path).to_owned()).collect();
    let mounts: Vec<_> =
        mods.iter().map(|path| files.mount(path, layout.locate)).collect::<Result<_, _>>()?;
    let mut survey = Survey { files, layout, own_names, is_whole, words: OnceCell::new(), suggestions: 0 };

    let mut remarks = Vec::new();
    for (path, mount) in mods.iter().zip(mounts) {
        if mount.placed.is_empty() {
            remarks.push(format!(
                "{}: this mod changes nothing; it needs folders such as {}",
                path.display(),
                layout.example
            ));
        }
        let mut unread = survey.unread(mount);
        let more = unread.len().saturating_sub(MAX_FILES_NAMED);
        unread.truncate(MAX_FILES_NAMED);
        remarks.extend(unread);
        remarks
            .extend((more > 0).then(|| format!("{}: {more} more of its files are not read", path.display())));
    }
    Ok(remarks)
}

pub fn has_format(path: &str, formats: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    formats.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Without its extension or, for a sheet, the size of its cells.
pub fn name_of(path: &str) -> &str {
    let file = path.rfind('/').map_or(0, |slash| slash + 1);
    let stem = path[file..].rfind('.').map_or(path, |dot| &path[..file + dot]);
    let is_size = |size: &str| {
        size.split_once('X')
            .is_some_and(|sides| sides.0.parse::<u32>().is_ok() && sides.1.parse::<u32>().is_ok())
    };
    stem.rsplit_once('.').filter(|(_, size)| is_size(size)).map_or(stem, |(name, _)| name)
}

fn is_for_the_game(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    !path.split('/').any(|part| part.starts_with('.'))
        && !NOT_FOR_THE_GAME.iter().any(|start| name.starts_with(start))
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_uppercase)
}

/// `None` if there is too much text to look through.
fn words_in(files: &Vfs) -> Option<HashSet<String>> {
    let mut words = HashSet::new();
    let mut room = MAX_TEXT_BYTES;
    for path in files.files_under("").filter(|path| has_format(path, &TEXT_FORMATS)) {
        // A file that cannot be read is reported by whatever needs it.
        let bytes = files.read(path).unwrap_or_default();
        room = room.checked_sub(bytes.len())?;
        words.extend(words_of(&text::decode(&bytes)));
    }
    Some(words)
}

struct Survey<'a> {
    files: &'a Vfs,
    layout: &'a Layout,
    /// Of the game's files under all mods.
    own_names: BTreeSet<String>,
    is_whole: bool,
    /// Every word in the texts of the game and its mods.
    words: OnceCell<Option<HashSet<String>>>,
    suggestions: usize,
}

impl Survey<'_> {
    /// A remark for each file that is not read.
    fn unread(&mut self, mount: Mount) -> Vec<String> {
        let remark = |origin: &str, cause: &str| format!("{origin} is not read: {cause}");
        let strays = mount.left_out.into_iter().filter(|file| is_for_the_game(&file.path));
        let misplaced = format!("the game reads from folders such as {}", self.layout.example);
        let mut unread = Vec::from_iter(strays.map(|file| remark(&file.origin, &misplaced)));

        let mut rivals = HashMap::new();
        for file in &mount.placed {
            let path = file.path.as_str();
            let cause = match (self.layout.reading)(path) {
                Some(reading) if has_format(path, reading.formats()) => {
                    let identity = if matches!(reading, Reading::Always(_)) { path } else { name_of(path) };
                    if let Some(rival) = rivals.insert(identity, file) {
                        unread.extend(self.rivalry(file, rival, reading));
                        continue;
                    }
                    self.unwanted(name_of(path), reading)
                }
                _ if !is_for_the_game(path) || self.is_unchanged(path) => None,
                Some(reading) => {
                    Some(format!("the formats here are {}", reading.formats().join(", ").to_uppercase()))
                }
                None => Some("the game uses no file of this name".into()),
            };
            unread.extend(cause.map(|cause| remark(&file.origin, &cause)));
        }
        unread.sort();
        unread
    }

    /// A mod that began as a copy of the game has the files that the game itself never reads.
    fn is_unchanged(&self, path: &str) -> bool {
        self.files.read_original(path).is_some_and(|original| {
            Some(original.layer) < self.files.layer(path)
                && self.files.read(path).is_ok_and(|bytes| bytes == original.bytes)
        })
    }

    fn rivalry(&self, one: &MountedFile, other: &MountedFile, reading: Reading) -> Option<String> {
        let rank = |file: &MountedFile| {
            reading.formats().iter().position(|format| has_format(&file.path, &[format]))
        };
        let worse = if rank(one) > rank(other) { one } else { other };
        let is_leftover = rank(one) != rank(other) && self.is_unchanged(&worse.path);
        (!is_leftover).then(|| format!("only one of {} and {} is read", one.origin, other.origin))
    }

    fn unwanted(&mut self, name: &str, reading: Reading) -> Option<String> {
        let goes_by_name = matches!(reading, Reading::IfNamed(_) | Reading::IfNeeded(_));
        if !goes_by_name || !self.is_whole || self.own_names.contains(name) || self.is_mentioned(name) {
            return None;
        }
        self.suggestions += 1;
        let (folder, own) = name.rsplit_once('/')?;
        let beside = self.own_names.iter().filter_map(|known| known.strip_prefix(folder)?.strip_prefix('/'));
        match (self.suggestions <= MAX_SUGGESTIONS).then(|| text::nearest(own, beside)).flatten() {
            Some(meant) => Some(format!("nothing names it; did you mean `{}`?", meant.to_lowercase())),
            None => matches!(reading, Reading::IfNamed(_)).then(|| "nothing names it".into()),
        }
    }

    fn is_mentioned(&self, name: &str) -> bool {
        let Some(words) = self.words.get_or_init(|| words_in(self.files)) else { return true };
        // A single frame goes by its folder's name.
        let own = name.rsplit('/').find(|part| part.parse::<u32>().is_err()).unwrap_or(name);
        words_of(own).all(|word| words.contains(&word))
    }
}
