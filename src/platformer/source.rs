//! What the platformer asks of an importer.

use std::sync::Arc;

use super::{Level, LevelAssets};
use crate::base::BoxError;
use crate::base::{Palette, Song};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::glossary::Glossary;
use crate::game::Framing;
use crate::vfs::{FileError, Vfs};

/// What is known of a game before any level is loaded.
#[derive(Clone, Debug)]
pub struct GameInfo {
    /// A short name, which also names its folder of saves.
    pub id: String,
    pub framing: Framing,
    /// The levels that it has, in order of play.
    pub levels: Vec<u32>,
    /// The name of a lone level that is played in place of those.
    pub lone_level: Option<String>,
    pub ending: String,
    pub words: Glossary,
    /// Whether it has a [`Poster`] for its menu, and so for its other screens.
    pub has_posters: bool,
    /// The lone levels that are kept with it, by file name.
    pub custom_levels: Vec<String>,
    /// Whether some of those are in subfolders. The first release's menu did not list them.
    pub has_level_packs: bool,
}

/// Where a game's levels come from.
pub trait LevelSource {
    fn info(&self) -> &GameInfo;

    fn files(&self) -> &Vfs;

    /// What one of its levels is known by, whatever its place in the order of play.
    fn level_name(&self, number: u32) -> String;

    /// Files that are damaged but not essential go to `report`.
    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        report: &mut LoadReport,
    ) -> Result<Level, BoxError>;

    /// `None` if the game has no such poster.
    fn poster(
        &self,
        kind: PosterKind,
        atlas: &mut Atlas,
        group: &ImageGroup,
        report: &mut LoadReport,
    ) -> Option<Poster>;

    /// The same game as its files now are.
    fn reopen(&self) -> Result<Box<dyn LevelSource>, BoxError>;

    /// The same game with one of its custom levels in place of its own, or with its own again.
    fn switch(&self, custom_level: Option<&str>) -> Result<Box<dyn LevelSource>, BoxError>;
}

/// Which screen a [`Poster`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PosterKind {
    Title,
    Menu,
    Help,
    /// These are for the level with this number.
    Loading(u32),
    Trophy(u32),
    Booty(u32),
    Ending,
}

/// A screen with a palette of its own. Its picture is the image set `backdrop`.
pub struct Poster {
    pub assets: LevelAssets,
    pub palette: Palette,
    pub music: Option<Arc<Song>>,
}

/// What went wrong in loading, short of stopping it. Each names its file.
#[derive(Default)]
pub struct LoadReport {
    /// Files that could not be used.
    pub broken: Vec<String>,
    /// Files that were used, but not quite as they are.
    pub remarks: Vec<String>,
}

impl LoadReport {
    /// What was loaded, or else `None` with the error kept.
    pub fn unless_broken<T>(&mut self, loaded: Result<T, FileError>) -> Option<T> {
        loaded.inspect_err(|error| self.broken.push(error.to_string())).ok()
    }
}
