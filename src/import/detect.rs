//! The table of the kinds of game, and opening whichever of them is at a location.

use std::path::{Path, PathBuf};

use super::assets::BuiltInGame;
use super::location::Location;
use super::platformer::{LevelLoader, MountedPlatformer};
use super::{claw, jinyong, native};
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::game::{Game, Start};
use crate::platformer::{Campaign, LevelSource};
use crate::rpg::{Adventure, RpgSource};
use crate::vfs::path::has_extension;
use crate::vfs::{FileError, Vfs, in_place};

/// A format of game files, and the game that it is best known by.
pub struct GameKind {
    /// Other games in one of palcade's own formats have ids of their own.
    pub id: &'static str,
    pub title: &'static str,
    /// A folder with any of these is worth the time that it takes to try opening it.
    pub markers: &'static [&'static str],
    pub supply: Supply,
    opener: Opener,
}

/// Where a game's files come from.
pub enum Supply {
    BuiltIn {
        game: &'static BuiltInGame,
        description: &'static str,
    },
    /// A classic, which is played from the player's own data. `needs` says which data that is.
    OwnCopy {
        needs: &'static str,
    },
}

/// `None` if the files are not of the kind that was tried.
type Opened<T, E> = Result<Option<T>, E>;

enum Opener {
    /// It is given the game's own path too, since the location may name a lone level.
    Platformer(fn(&Path, &Location) -> Opened<MountedPlatformer, FileError>),
    Rpg(fn(&Location) -> Opened<Box<dyn RpgSource>, BoxError>),
}

/// In the order in which they are listed. Within a genre, they are tried in this order too.
pub static GAME_KINDS: [GameKind; 4] = [
    GameKind {
        id: native::platformer::SALTWIND.name,
        title: "Saltwind",
        markers: &[native::platformer::MANIFEST],
        supply: Supply::BuiltIn {
            game: &native::platformer::SALTWIND,
            description: "Run, climb and fence from the harbour to the fort, and win back the compass.",
        },
        opener: Opener::Platformer(native::platformer::open),
    },
    GameKind {
        id: native::rpg::QINGYA.name,
        title: "Qingya",
        markers: &[native::rpg::MANIFEST],
        supply: Supply::BuiltIn {
            game: &native::rpg::QINGYA,
            description: "A short tale of the martial world, with companions, duels and two endings.",
        },
        opener: Opener::Rpg(|location| Ok(native::rpg::open(location, None)?.map(boxed))),
    },
    GameKind {
        id: claw::ID,
        title: "Captain Claw",
        markers: &[claw::ARCHIVE, claw::FIRST_LEVEL_FOLDER],
        supply: Supply::OwnCopy { needs: "Needs your own copy: the folder with CLAW.REZ." },
        opener: Opener::Platformer(claw::open),
    },
    GameKind {
        id: jinyong::ID,
        title: "Heroes of Jin Yong",
        markers: &["ranger.grp", "mmap.grp", "mmap.col"],
        supply: Supply::OwnCopy { needs: "Needs your own copy: the folder with RANGER.GRP and MMAP.GRP." },
        opener: Opener::Rpg(|location| Ok(jinyong::open(location)?.map(boxed))),
    },
];

/// The game that plays the demo, and a lone level that lies in no game.
pub const DEFAULT_GAME: &str = native::platformer::SALTWIND.name;

#[derive(Debug, thiserror::Error)]
#[error("no game found: it has no game.toml, and no CLAW.REZ or Assets folder")]
struct NoGameFound;

fn boxed(source: impl RpgSource + 'static) -> Box<dyn RpgSource> {
    Box::new(source)
}

fn kind_of(id: &str) -> Option<&'static GameKind> {
    GAME_KINDS.iter().find(|kind| kind.id == id)
}

/// A game that is not in the table goes by its id.
pub fn title_of(id: &str) -> &str {
    kind_of(id).map_or(id, |kind| kind.title)
}

/// Whether a built-in game has this id. So has a copy of one.
pub fn is_built_in_id(id: &str) -> bool {
    built_in_games().any(|game| game.name == id)
}

/// Whether this is the id of a game that is played from the player's own data.
pub fn is_classic_id(id: &str) -> bool {
    kind_of(id).is_some_and(|kind| matches!(kind.supply, Supply::OwnCopy { .. }))
}

/// Whether a path is the bare name of a built-in game.
pub fn is_built_in(path: &Path) -> bool {
    built_in_games().any(|game| game.is_at(path))
}

pub(super) fn built_in_games() -> impl Iterator<Item = &'static BuiltInGame> {
    GAME_KINDS.iter().filter_map(|kind| match kind.supply {
        Supply::BuiltIn { game, .. } => Some(game),
        Supply::OwnCopy { .. } => None,
    })
}

/// Any game, ready for its first tick.
pub fn start(location: &Location, start: &Start, atlas: &mut Atlas) -> Result<Box<dyn Game>, BoxError> {
    Ok(match open_rpg(location)? {
        Some(source) => Box::new(Adventure::start(source, start, atlas)?),
        None => Box::new(Campaign::start(open_platformer(location)?, start, atlas)?),
    })
}

/// `None` if there is no role-playing game at the location.
pub fn open_rpg(location: &Location) -> Result<Option<Box<dyn RpgSource>>, BoxError> {
    for kind in &GAME_KINDS {
        if let Opener::Rpg(open) = kind.opener
            && let Some(source) = open(location)?
        {
            return Ok(Some(source));
        }
    }
    Ok(None)
}

/// A platformer's levels.
pub fn open_platformer(location: &Location) -> Result<Box<dyn LevelSource>, BoxError> {
    let base = find_base(location)?;
    for kind in &GAME_KINDS {
        if let Opener::Platformer(open) = kind.opener
            && let Some(game) = open(&base, location)?
        {
            return Ok(Box::new(LevelLoader::new(game, location, base, open_platformer)?));
        }
    }
    Err(FileError::new(base, NoGameFound).into())
}

/// The game whose files are played. For a lone level that is the one named, or else the one that it lies in.
pub fn base_of(location: &Location) -> PathBuf {
    find_base(location).unwrap_or_else(|_| location.game.clone())
}

/// Fails only for a level of Claw's that lies in no install.
fn find_base(location: &Location) -> Result<PathBuf, FileError> {
    let Some(level) = location.lone_level() else { return Ok(location.game.clone()) };
    if let Some(data) = &location.data {
        Ok(data.clone())
    } else if has_extension(level, &[claw::LEVEL_FORMAT]) {
        claw::install_around(level)
    } else {
        Ok(native::platformer::game_around(level).unwrap_or_else(|| DEFAULT_GAME.into()))
    }
}

/// The files and folders whose saving should show in play.
pub fn editable_paths(location: &Location) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Ok(base) = find_base(location)
        && !is_built_in(&base)
        && location.bundle.is_none()
    {
        paths.push(base);
    }
    paths.extend(location.lone_level().map(Path::to_owned));
    paths.extend_from_slice(&location.mods);
    paths
}

/// Every file of a built-in game, an archive or an install, whatever it is for.
pub fn all_files(source: &Path) -> Result<Vfs, FileError> {
    if let Some(game) = built_in_games().find(|game| game.is_at(source)) {
        return game.mount();
    }
    let mut layers = claw::layers_in(source);
    if layers.is_empty() {
        layers.push(source.to_owned());
    }
    let mut files = Vfs::default();
    for layer in layers {
        files.mount(&layer, in_place)?;
    }
    Ok(files)
}
