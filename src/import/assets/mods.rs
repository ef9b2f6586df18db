//! Lays mods over a game, and names each of their files that will not be read.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::formats::SOURCE_FORMATS;
use super::layout::{FileLayout, Usage};
use super::names::asset_name;
use crate::formats::{spelling, text};
use crate::import::location::Location;
use crate::vfs::path::has_extension;
use crate::vfs::{FileError, Mount, MountedFile, Vfs};

const MAX_FILES_NAMED: usize = 100;
/// Each compares a name with all of the game's.
const MAX_SUGGESTIONS: usize = 200;
/// What people and their systems leave in a folder, by the start of its name.
const NOT_FOR_THE_GAME: [&str; 9] =
    ["readme", "read me", "licen", "copying", "credits", "changelog", "说明", "thumbs.db", "desktop.ini"];
const MAX_TEXT_BYTES: usize = 8 << 20;
/// Files that can name others.
const TEXT_FORMATS: [&str; 5] = ["txt", "toml", "tmx", "tmj", "json"];

/// Mounts the location's mods, and returns remarks on those of their files that are not read.
pub fn mount_mods(
    files: &mut Vfs,
    location: &Location,
    layout: &FileLayout,
) -> Result<Vec<String>, FileError> {
    if location.mods.is_empty() {
        return Ok(Vec::new());
    }
    let game_names = files.files_under("").map(|path| asset_name(path).to_owned()).collect();
    let mut mounts = Vec::new();
    for path in &location.mods {
        mounts.push(files.mount(path, layout.locate)?);
    }

    let mut checker = ModChecker {
        files,
        layout,
        game_names,
        has_lone_level: location.lone_level().is_some(),
        words: OnceCell::new(),
        suggestions: 0,
    };
    Ok(location.mods.iter().zip(mounts).flat_map(|(path, mount)| checker.remarks_on(path, &mount)).collect())
}

/// Why a mod's file is not read.
#[derive(Debug, thiserror::Error)]
enum Unread {
    #[error("the game reads from folders such as {0}")]
    WrongFolder(&'static str),
    #[error("the formats here are {}", .0.join(", ").to_uppercase())]
    WrongFormat(&'static [&'static str]),
    #[error("the game uses no file of this name")]
    UnknownName,
    #[error("nothing names it")]
    NotNamed,
    #[error("nothing names it; did you mean `{0}`?")]
    Misspelt(String),
}

impl Unread {
    fn remark(&self, file: &MountedFile) -> String {
        format!("{} is not read: {self}", file.origin)
    }
}

struct ModChecker<'a> {
    files: &'a Vfs,
    layout: &'a FileLayout,
    /// Of the game's own files, under all mods.
    game_names: BTreeSet<String>,
    /// A lone level is outside the tree, and may name any file.
    has_lone_level: bool,
    /// Every word in the texts of the game and its mods, or `None` if there is too much text to look through.
    words: OnceCell<Option<HashSet<String>>>,
    /// How many have been looked for.
    suggestions: usize,
}

impl ModChecker<'_> {
    fn remarks_on(&mut self, mod_path: &Path, mount: &Mount) -> Vec<String> {
        let mod_path = mod_path.display();
        let mut remarks = Vec::new();
        if mount.placed.is_empty() {
            let folders = self.layout.example_folders;
            remarks.push(format!("{mod_path}: this mod changes nothing; it needs folders such as {folders}"));
        }

        let unread = self.unread_files(mount);
        let untold = unread.len().saturating_sub(MAX_FILES_NAMED);
        remarks.extend(unread.into_iter().take(MAX_FILES_NAMED));
        if untold > 0 {
            remarks.push(format!("{mod_path}: {untold} more of its files are not read"));
        }
        remarks
    }

    /// A remark for each, in order.
    fn unread_files(&mut self, mount: &Mount) -> Vec<String> {
        let mut remarks = Vec::new();
        for file in mount.left_out.iter().filter(|file| is_for_the_game(&file.path)) {
            remarks.push(Unread::WrongFolder(self.layout.example_folders).remark(file));
        }

        // Files of one identity are alternatives, of which only one is read.
        let mut by_identity = HashMap::new();
        for file in &mount.placed {
            let path = file.path.as_str();
            let cause = match (self.layout.usage)(path) {
                Some(usage) if has_extension(path, usage.formats()) => {
                    let identity = if matches!(usage, Usage::Always(_)) { path } else { asset_name(path) };
                    if let Some(alternative) = by_identity.insert(identity, file) {
                        remarks.extend(self.remark_on_alternatives(file, alternative, usage));
                        continue;
                    }
                    self.check_is_named(asset_name(path), usage)
                }
                _ if !is_for_the_game(path) || self.is_unchanged(path) => None,
                Some(usage) => Some(Unread::WrongFormat(usage.formats())),
                None => Some(Unread::UnknownName),
            };
            remarks.extend(cause.map(|cause| cause.remark(file)));
        }
        remarks.sort();
        remarks
    }

    /// A mod that began as a copy of the game has the files that the game itself never reads.
    fn is_unchanged(&self, path: &str) -> bool {
        let Some(original) = self.files.read_original(path) else { return false };
        let is_covered = Some(original.layer) < self.files.layer(path);
        is_covered && self.files.read(path).is_ok_and(|bytes| bytes == original.bytes)
    }

    /// `None` if the one that is passed over is only left from a copy of the game.
    fn remark_on_alternatives(&self, one: &MountedFile, other: &MountedFile, usage: Usage) -> Option<String> {
        let rank = |file: &MountedFile| {
            usage.formats().iter().position(|format| has_extension(&file.path, &[format]))
        };
        let (chosen, passed_over) = if rank(one) > rank(other) { (other, one) } else { (one, other) };
        if rank(one) != rank(other) && self.is_unchanged(&passed_over.path) {
            return None;
        }
        let is_source = |file: &MountedFile| has_extension(&file.path, &SOURCE_FORMATS);
        if is_source(passed_over) && !is_source(chosen) {
            return Some(format!(
                "{} is used, and {} is taken for its source",
                chosen.origin, passed_over.origin
            ));
        }
        Some(format!("only one of {} and {} is read", one.origin, other.origin))
    }

    fn check_is_named(&mut self, name: &str, usage: Usage) -> Option<Unread> {
        let must_be_named = matches!(usage, Usage::IfNamed(_) | Usage::IfNeeded(_)) && !self.has_lone_level;
        if !must_be_named || self.game_names.contains(name) || self.is_mentioned(name) {
            return None;
        }
        self.suggestions += 1;
        let (folder, file) = name.rsplit_once('/')?;
        if self.suggestions <= MAX_SUGGESTIONS {
            let beside =
                self.game_names.iter().filter_map(|known| known.strip_prefix(folder)?.strip_prefix('/'));
            if let Some(meant) = spelling::nearest(file, beside) {
                return Some(Unread::Misspelt(meant.to_lowercase()));
            }
        }
        matches!(usage, Usage::IfNamed(_)).then_some(Unread::NotNamed)
    }

    fn is_mentioned(&self, name: &str) -> bool {
        let Some(words) = self.words.get_or_init(|| words_in(self.files)) else { return true };
        // A single frame goes by its folder's name.
        let own_name = name.rsplit('/').find(|part| part.parse::<u32>().is_err()).unwrap_or(name);
        words_of(own_name).all(|word| words.contains(&word))
    }
}

fn is_for_the_game(path: &str) -> bool {
    let is_hidden = path.split('/').any(|part| part.starts_with('.'));
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    !is_hidden && !NOT_FOR_THE_GAME.iter().any(|start| name.starts_with(start))
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_uppercase)
}

/// `None` if there is too much text to look through.
fn words_in(files: &Vfs) -> Option<HashSet<String>> {
    let mut words = HashSet::new();
    let mut bytes_left = MAX_TEXT_BYTES;
    for path in files.files_under("").filter(|path| has_extension(path, &TEXT_FORMATS)) {
        // A file that cannot be read is reported by whatever needs it.
        let bytes = files.read(path).unwrap_or_default();
        bytes_left = bytes_left.checked_sub(bytes.len())?;
        words.extend(words_of(&text::decode(&bytes)));
    }
    Some(words)
}
