//! Reads a platformer's `rules/`, and finds the file to blame when they do not fit together.

use crate::formats::{FormatError, text};
use crate::platformer::{Rules, RulesError};
use crate::vfs::{FileError, Vfs};

/// Of all files together.
const MAX_BYTES: usize = 1 << 20;
/// Each costs another reading of all the rules.
const MAX_SUSPECTS: usize = 16;

#[derive(Debug, thiserror::Error)]
enum RuleFilesError {
    #[error("with this file, the rules pass the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it clashes with {0}")]
    Clash(FileError),
    #[error("{cause}; a mod's file replaces the game's whole")]
    MissingFromMod { cause: String },
    #[error("in the files of rules/ beside it, {cause}")]
    MissingFromGame { cause: String },
}

pub fn read(files: &Vfs, remarks: &mut Vec<String>) -> Result<Rules, FileError> {
    let rule_files = RuleFiles::read(files)?;
    let rules = Rules::parse(&rule_files.texts()).map_err(|error| rule_files.explain(&error))?;
    remarks.extend(rules.remarks.iter().filter_map(|remark| Some(rule_files.locate(remark)?.to_string())));
    Ok(rules)
}

/// A [`RulesError`] knows a file by its index in these lists.
struct RuleFiles<'a> {
    files: &'a Vfs,
    paths: Vec<&'a str>,
    texts: Vec<String>,
}

impl<'a> RuleFiles<'a> {
    fn read(files: &'a Vfs) -> Result<Self, FileError> {
        let paths = Vec::from_iter(files.files_under("rules").filter(|path| path.ends_with(".TOML")));
        let mut texts = Vec::new();
        let mut total_bytes = 0;
        for path in &paths {
            let bytes = files.read(path)?;
            total_bytes += bytes.len();
            if total_bytes > MAX_BYTES {
                return Err(files.blame(path, RuleFilesError::TooLarge));
            }
            texts.push(text::decode(&bytes));
        }
        Ok(Self { files, paths, texts })
    }

    fn texts(&self) -> Vec<&str> {
        self.texts.iter().map(String::as_str).collect()
    }

    /// The error with the file and line where it shows, if it shows in one.
    fn locate(&self, error: &RulesError) -> Option<FileError> {
        let (index, line) = error.place?;
        Some(self.files.blame(self.paths[index], FormatError::at_line(line, error.cause.to_string())))
    }

    /// A mod's file can leave out or repeat something, which then shows in another file or in none.
    fn explain(&self, error: &RulesError) -> FileError {
        let shows_in_mod = error.place.is_some_and(|(index, _)| self.is_from_mod(index));
        let culprit = if shows_in_mod { None } else { self.find_culprit(error) };
        let cause = error.cause.to_string();
        match (self.locate(error), culprit) {
            (Some(located), None) => located,
            (Some(located), Some(culprit)) => self.files.blame(culprit, RuleFilesError::Clash(located)),
            (None, Some(culprit)) => self.files.blame(culprit, RuleFilesError::MissingFromMod { cause }),
            (None, None) => self.files.blame("game.toml", RuleFilesError::MissingFromGame { cause }),
        }
    }

    fn is_from_mod(&self, index: usize) -> bool {
        self.files.layer(self.paths[index]) > Some(0)
    }

    /// The first of the mods' files without which the error goes away or changes.
    fn find_culprit(&self, error: &RulesError) -> Option<&'a str> {
        let mut suspects = (0..self.paths.len()).filter(|&index| self.is_from_mod(index)).take(MAX_SUSPECTS);
        let culprit = suspects.find(|&index| self.error_without(index).as_ref() != Some(error))?;
        Some(self.paths[culprit])
    }

    /// What is wrong with the rules when the game's own file stands in the place of a mod's.
    fn error_without(&self, index: usize) -> Option<RulesError> {
        let games_own = match self.files.read_original(self.paths[index]) {
            Some(original) if original.layer == 0 => text::decode(&original.bytes),
            _ => String::new(),
        };
        let mut texts = self.texts();
        texts[index] = &games_own;
        Rules::parse(&texts).err()
    }
}
