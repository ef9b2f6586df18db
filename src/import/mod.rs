//! Tells which game some data is, and imports it. The player names a path, never a game's type.

mod claw;
mod importer;
mod jinyong;
mod library;
mod media;
mod mods;
mod native;
mod picture;
mod rules;

use std::path::{Path, PathBuf};

pub use claw::Converter;
#[cfg(test)]
pub use claw::rules as claw_rules;
use importer::{Edition, Importer};
pub use native::rpg::open as open_story;

use crate::base::BoxError;
use crate::draw::Atlas;
use crate::formats::map::LEVEL_FORMATS;
use crate::game::{Game, Start};
use crate::platformer::{Campaign, LevelSource};
use crate::rpg::{Adventure, Source};
use crate::vfs::{FileError, Vfs};

/// What the player has pointed at.
#[derive(Clone, Debug, Default)]
pub struct Location {
    pub game: PathBuf,
    /// The game that a lone level is played in.
    pub data: Option<PathBuf>,
    /// The last wins.
    pub mods: Vec<PathBuf>,
}

impl Location {
    fn lone_level(&self) -> Option<&Path> {
        let is_level = LEVEL_FORMATS.contains(&extension_of(&self.game).as_str()) && !self.game.is_dir();
        is_level.then_some(&self.game)
    }

    /// The game itself. For a lone level that is the one named, or the one that it lies in, or Saltwind.
    fn base(&self) -> Result<PathBuf, FileError> {
        match (self.lone_level(), &self.data) {
            (None, _) => Ok(self.game.clone()),
            (Some(_), Some(data)) => Ok(data.clone()),
            (Some(level), None) if extension_of(level) == "wwd" => claw::around(level),
            (Some(level), None) => Ok(native::platformer::around(level)),
        }
    }

    /// The files and folders whose saving should show in play.
    pub fn editable_paths(&self) -> Vec<PathBuf> {
        let base = self
            .base()
            .ok()
            .filter(|base| !native::platformer::is_built_in(base) && !native::rpg::is_built_in(base));
        base.into_iter()
            .chain(self.lone_level().map(Path::to_owned))
            .chain(self.mods.iter().cloned())
            .collect()
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Any game, ready for its first tick.
pub fn start(location: &Location, start: &Start, atlas: &mut Atlas) -> Result<Box<dyn Game>, BoxError> {
    Ok(match open_rpg(location)? {
        Some(source) => Box::new(Adventure::start(source, start, atlas)?),
        None => Box::new(Campaign::start(open(location)?, start, atlas)?),
    })
}

/// `None` if it is no role-playing game.
pub fn open_rpg(location: &Location) -> Result<Option<Box<dyn Source>>, BoxError> {
    if let Some(story) = open_story(location, None)? {
        return Ok(Some(Box::new(story)));
    }
    Ok(if jinyong::is_in(&location.game) { Some(Box::new(jinyong::open(location)?)) } else { None })
}

/// A platformer's levels.
pub fn open(location: &Location) -> Result<Box<dyn LevelSource>, BoxError> {
    let base = location.base()?;
    let (edition, files): (Box<dyn Edition>, _) = match native::platformer::open(&base, location)? {
        Some((pack, files)) => (Box::new(pack), files),
        None => claw::open(&base, &location.mods).map(|(claw, files)| (Box::new(claw) as _, files))?,
    };
    Ok(Box::new(Importer::new(location, edition, files)?))
}

/// Every file of a built-in game, an archive or an install, whatever it is for.
pub fn all_files(source: &Path) -> Result<Vfs, FileError> {
    if native::platformer::is_built_in(source) {
        return Ok(native::platformer::built_in());
    }
    if native::rpg::is_built_in(source) {
        return Ok(native::rpg::built_in());
    }
    let layers = claw::layers_in(source);
    let mut files = Vfs::default();
    for layer in if layers.is_empty() { vec![source.to_owned()] } else { layers } {
        files.mount(&layer, |path| Some(path.into()))?;
    }
    Ok(files)
}

/// Drops whatever folders an archive has wrapped a tree in. `starts_tree` is asked of each tail of the path.
fn unwrap_path(path: &str, starts_tree: impl Fn(&[&str]) -> bool) -> Option<String> {
    let parts: Vec<_> = path.split('/').collect();
    let root = (0..parts.len()).find(|&root| starts_tree(&parts[root..]))?;
    // macOS leaves a `._` twin of each file in the zips that it makes.
    parts.last().is_some_and(|name| !name.starts_with('.')).then(|| parts[root..].join("/"))
}
