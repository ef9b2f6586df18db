//! What the role-playing game asks of an importer.

use std::sync::Arc;

use glam::IVec2;

use super::content::Id;
use super::world::{GameData, GameState};
use crate::base::BoxError;
use crate::base::{IndexedImage, Pcm, Song};
use crate::vfs::Vfs;

/// A frame of a sheet, and its anchor from its top left corner.
pub type AnchoredImage = (IndexedImage, IVec2);

/// A game's files. Its tables are read at once, and its pictures and sounds as they are needed.
pub trait RpgSource {
    fn content(&self) -> &Arc<GameData>;

    fn files(&self) -> &Vfs;

    /// Each of these is `None` if the game has no such thing.
    fn sheet(&self, id: Id) -> Option<Result<Vec<AnchoredImage>, BoxError>>;
    fn sound(&self, id: Id) -> Option<Result<Pcm, BoxError>>;
    fn song(&self, id: Id) -> Option<Result<Song, BoxError>>;

    /// What is odd about the files, but does not stop play.
    fn remarks(&self) -> Vec<String>;

    fn reopen(&self) -> Result<Box<dyn RpgSource>, BoxError>;

    /// One of [`GameData::old_saves`].
    fn import(&self, slot: u8) -> Result<GameState, BoxError> {
        Err(NoOldSave(slot).into())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no old save in slot {0}")]
struct NoOldSave(u8);
