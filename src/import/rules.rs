//! Reads a platformer's `rules/`, and finds the file to blame when they do not fit together.

use crate::formats::text;
use crate::platformer::Rules;
use crate::vfs::{FileError, Vfs};

/// Of all files together.
const MAX_BYTES: usize = 1 << 20;
/// Each costs another reading of all the rules.
const MAX_SUSPECTS: usize = 16;

pub fn read(files: &Vfs, remarks: &mut Vec<String>) -> Result<Rules, FileError> {
    let paths = Vec::from_iter(files.files_under("rules").filter(|path| path.ends_with(".TOML")));
    let mut texts = Vec::new();
    let mut total_bytes = 0;
    for path in &paths {
        let bytes = files.read(path)?;
        total_bytes += bytes.len();
        if total_bytes > MAX_BYTES {
            return Err(files.blame(
                path,
                format!("with this file, the rules pass the limit of {} MiB", MAX_BYTES >> 20),
            ));
        }
        texts.push(text::decode(&bytes));
    }
    let tables = Vec::from_iter(texts.iter().map(String::as_str));
    let error = match Rules::parse(&tables) {
        Ok(rules) => {
            remarks.extend(rules.remarks.iter().filter_map(|remark| {
                let (number, line) = remark.place?;
                Some(files.blame(paths[number], format!("line {line}: {}", remark.cause)).to_string())
            }));
            return Ok(rules);
        }
        Err(error) => error,
    };

    // A mod's file can leave out or repeat something, which then shows in another file or in none.
    let is_from_mod = |&number: &usize| files.layer(paths[number]) > Some(0);
    let is_the_cause = |&number: &usize| {
        let original = files.read_original(paths[number]).filter(|original| original.layer == 0);
        let original = original.map(|original| text::decode(&original.bytes)).unwrap_or_default();
        let mut without = tables.clone();
        without[number] = &original;
        Rules::parse(&without).err().is_none_or(|other| other != error)
    };
    let culprit = || (0..paths.len()).filter(is_from_mod).take(MAX_SUSPECTS).find(is_the_cause);
    let cause = &error.cause;
    Err(match error.place {
        Some((number, line)) => {
            let found = files.blame(paths[number], format!("line {line}: {cause}"));
            match (!is_from_mod(&number)).then(culprit).flatten() {
                Some(culprit) => files.blame(paths[culprit], format!("it clashes with {found}")),
                None => found,
            }
        }
        None => match culprit() {
            Some(culprit) => {
                files.blame(paths[culprit], format!("{cause}; a mod's file replaces the game's whole"))
            }
            None => files.blame("game.toml", format!("in the files of rules/ beside it, {cause}")),
        },
    })
}
