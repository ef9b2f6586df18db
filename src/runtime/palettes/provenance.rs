//! What an exported palette says, in comments, of how the studio made it.
//!
//! Its 256 colours suit only the palette that they were made from. The changes suit the game's others too.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::changes::{ColorChange, MAX_CHANGES};
use crate::base::Palette;
use crate::formats::{FormatError, check_limit, text};

const BASE_COMMENT: &str = "# made from ";
const CHANGE_COMMENT: &str = "# change ";

/// One palette of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Base {
    pub game: String,
    checksum: u32,
}

impl Base {
    pub fn new(game: &str, palette: &Palette) -> Self {
        Self { game: game.into(), checksum: crc32fast::hash(bytemuck::cast_slice(palette.colors())) }
    }
}

#[derive(Clone)]
pub struct Provenance {
    pub base: Base,
    pub changes: Vec<ColorChange>,
}

impl Provenance {
    /// `None` if the file has none.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, FormatError> {
        let text = text::decode(bytes);
        let changes = comments(&text, CHANGE_COMMENT)?;
        check_limit("its number of changes", changes.len() as u64, MAX_CHANGES)?;
        Ok(comments(&text, BASE_COMMENT)?.pop().map(|base| Self { base, changes }))
    }

    /// All of its changes but those that one of the player's own replaces. The studio keeps what it exports,
    /// so a hue would otherwise be turned twice.
    pub fn changes_beside(&self, own_changes: &[ColorChange]) -> Vec<ColorChange> {
        let is_kept = |change: &&ColorChange| !own_changes.iter().any(|own| own.replaces(change));
        self.changes.iter().filter(is_kept).cloned().collect()
    }

    pub fn to_comments(&self) -> String {
        let mut text = format!("{BASE_COMMENT}{}\n", serde_json::json!(self.base));
        for change in &self.changes {
            text += &format!("{CHANGE_COMMENT}{}\n", serde_json::json!(change));
        }
        text
    }
}

/// The JSON objects that follow `prefix` on lines of their own. Any other comment is a person's.
fn comments<T: DeserializeOwned>(text: &str, prefix: &str) -> Result<Vec<T>, FormatError> {
    let mut values = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(json) = line.trim().strip_prefix(prefix).filter(|rest| rest.starts_with('{')) {
            values.push(
                serde_json::from_str(json)
                    .map_err(|cause| FormatError::at_line(number, cause.to_string()))?,
            );
        }
    }
    Ok(values)
}
