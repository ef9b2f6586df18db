//! Whether a replay can take the course that it was recorded in, and what the player is told if not.

use std::path::Path;

use super::{Playthrough, mods};
use crate::base::BoxError;
use crate::game::replay::ReplayHeader;
use crate::import::{self, Location};
use crate::text::Message;
use crate::vfs::FileError;
use crate::vfs::path::has_extension;

const HAS_CHANGED: &str = "The game has changed since this was recorded, so it may play differently";
const RULES_CORRECTED: &str = "Rules have been corrected since this was recorded, so it may play differently";

/// Why a replay cannot be played in this game.
#[derive(Debug, thiserror::Error)]
pub enum ReplayMismatch {
    #[error("it was recorded in {recorded}, and this is {playing}")]
    Game { recorded: String, playing: String },
    #[error("it was recorded with mods that are not on: {0}; give each with --mod")]
    Mods(String),
}

impl ReplayMismatch {
    /// Adds the replay's name to an error that is one of these.
    pub fn name_replay(error: BoxError, replay: &Path) -> BoxError {
        if error.is::<Self>() { FileError::new(replay, error).into() } else { error }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}; the replay was recorded with mods that are not on: {mods}")]
struct FailedWithoutMods {
    cause: BoxError,
    mods: String,
}

/// A replay's level may be one that only its mods have.
pub fn explain_failed_start(cause: BoxError, header: &ReplayHeader, location: &Location) -> BoxError {
    match mods::absent(&header.mods, location) {
        Some(mods) => FailedWithoutMods { cause, mods }.into(),
        None => cause,
    }
}

/// What can only be compared with the replay as play goes on.
pub struct ReplayWarnings {
    /// The replay is from the first release, and the player has yet to be told that this matters.
    is_from_first_release: bool,
    /// The checksums of the custom levels that it chose.
    custom_levels: Vec<u32>,
}

impl ReplayWarnings {
    pub fn new(header: &ReplayHeader) -> Self {
        Self { is_from_first_release: header.is_first_version, custom_levels: header.custom_levels.clone() }
    }
}

impl Playthrough {
    /// Refuses a replay that cannot take its course here, and warns of one that may not.
    pub(super) fn compare_with_replay(&mut self, recorded: &ReplayHeader) -> Result<(), ReplayMismatch> {
        let playing = self.session.game.id();
        if let Some(game) = &recorded.game
            && game != playing
        {
            return Err(ReplayMismatch::Game { recorded: game.clone(), playing: playing.into() });
        }

        let has_changed = recorded.content.is_some() && recorded.content != self.recording.header.content;
        let notices = &mut self.session.notices;
        match mods::absent(&recorded.mods, &self.location) {
            Some(names) if has_changed => return Err(ReplayMismatch::Mods(names)),
            Some(names) => notices.warn(Message::from("Recorded with mods that are not on: {}").with(names)),
            None if has_changed => notices.warn(HAS_CHANGED),
            None => {}
        }

        if self.may_be_read_differently() {
            self.warn_of_corrected_rules();
        }
        Ok(())
    }

    /// The first release ignored Tiled's offsets and a script's surplus words. The built-in games and the
    /// classics have neither, but anyone's own files may.
    fn may_be_read_differently(&self) -> bool {
        let path = &self.location.game;
        let is_built_in = import::is_built_in(path);
        let is_classic =
            import::is_classic_id(self.session.game.id()) && !has_extension(path, &["txt", "tmx"]);
        !(is_built_in || is_classic) || !self.location.mods.is_empty()
    }

    /// It warns once, and only of a replay from the first release.
    pub(super) fn warn_of_corrected_rules(&mut self) {
        if std::mem::take(&mut self.warnings.is_from_first_release) {
            self.session.notices.warn(RULES_CORRECTED);
        }
    }

    /// A menu's inputs choose a level only by its place in the list, so a recording says which it was.
    pub(super) fn record_custom_level(&mut self) {
        let digest = self.session.game.content_digest();
        let chosen = &mut self.recording.header.custom_levels;
        let recorded = self.warnings.custom_levels.get(chosen.len());
        chosen.push(digest);
        if recorded.is_some_and(|&recorded| recorded != digest) {
            self.session.notices.warn(HAS_CHANGED);
        }
        self.rewrite_journal();
    }
}
