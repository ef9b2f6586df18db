//! Finds the games, custom levels and mods on this machine.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::claw;
use super::detect::{self, GAME_KINDS, built_in_games};
use super::location::{Location, is_level};
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::game::Start;
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage;

/// How many folders down a game is looked for.
const SEARCH_DEPTH: usize = 2;
const GAME_FOLDERS_OF_A_USER: [&str; 4] = ["Games", "GOG Games", "DOS", "dosbox"];
const GAME_FOLDERS_OF_A_DRIVE: [&str; 4] = ["Games", "GOG Games", "Program Files", "Program Files (x86)"];

/// A game that is known to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundGame {
    pub path: PathBuf,
    pub id: String,
    /// Empty for a game that is not played in levels.
    pub levels: Vec<u32>,
}

impl FoundGame {
    /// The error names what is missing.
    pub fn at(path: &Path) -> Result<Self, BoxError> {
        let location = Location::at(path);
        let game = detect::start(&location, &Start::default(), &mut Atlas::default())?;
        let levels = match detect::open_platformer(&location) {
            Ok(source) => source.info().levels.clone(),
            Err(_) => Vec::new(),
        };
        Ok(Self { path: path.into(), id: game.id().into(), levels })
    }

    /// The game at a path, or else one a little way inside it.
    pub fn near(path: &Path) -> Result<Self, BoxError> {
        let path = storage::absolute(path)?;
        Self::at(&path).or_else(|error| match marked_folders(&path).iter().find(|inner| **inner != path) {
            Some(inner) => Self::at(inner),
            None => Err(error),
        })
    }

    pub fn is_built_in(&self) -> bool {
        detect::is_built_in(&self.path)
    }

    /// The lone levels that are kept with it, in the order of their names.
    pub fn custom_levels(&self) -> Vec<PathBuf> {
        if self.id == claw::ID { claw::custom_levels(&self.path) } else { Vec::new() }
    }
}

/// Every file of the lone levels that are kept with a game, and that its menu can therefore load.
pub fn custom_files(game_id: &str, location: &Location) -> Vec<PathBuf> {
    if game_id == claw::ID { claw::custom_files(&detect::base_of(location)) } else { Vec::new() }
}

/// The player's own places for games. The system's usual ones are searched too.
#[derive(Clone, Debug)]
pub struct SearchPlaces {
    /// The games that the player has added.
    pub added: Vec<PathBuf>,
    /// palcade's folder for games.
    pub games_folder: PathBuf,
}

impl SearchPlaces {
    /// Hands over each game as it is found, for as long as `take` returns true: the built-in ones, those that
    /// were added, and those in the usual places.
    pub fn search(&self, mut take: impl FnMut(FoundGame) -> bool) {
        // The real paths of the games so far.
        let mut seen = Vec::new();

        let built_in = built_in_games().map(|game| PathBuf::from(game.name));
        for path in built_in.chain(self.added.iter().cloned()) {
            if !seen.contains(&real_path_of(&path))
                && let Ok(game) = FoundGame::at(&path)
            {
                if !game.is_built_in() {
                    seen.push(real_path_of(&path));
                }
                if !take(game) {
                    return;
                }
            }
        }

        for folder in self.candidates().filter(|folder| !is_source_of_built_in(folder)) {
            let real = real_path_of(&folder);
            if !seen.iter().any(|known| real.starts_with(known))
                && let Some(game) = game_at_or_above(&folder)
            {
                seen.push(real_path_of(&game.path));
                if !take(game) {
                    return;
                }
            }
        }
    }

    /// The Claw that a custom level is played in, if none is named: the one around it, or any that is known.
    pub fn data_for(&self, level: &Path) -> Option<PathBuf> {
        if !is_level(level) || !has_extension(level, &[claw::LEVEL_FORMAT]) {
            return None;
        }
        if let Ok(install) = claw::install_around(level)
            && platformer_id(&install).is_some()
        {
            return Some(install);
        }
        let mut known = self.added.iter().cloned().chain(self.candidates());
        known.find(|path| platformer_id(path).is_some_and(|id| id == claw::ID))
    }

    /// The folders in the usual places that may be games. A place is listed only when its turn comes.
    fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        self.usual_places().into_iter().flat_map(|place| marked_folders(&place))
    }

    fn usual_places(&self) -> Vec<PathBuf> {
        let mut places = Vec::new();
        places.extend(std::env::current_dir());
        if let Ok(program) = std::env::current_exe() {
            places.extend(program.parent().map(Path::to_owned));
        }
        places.push(self.games_folder.clone());

        let user = storage::user_folder().unwrap_or_default();
        places.extend(GAME_FOLDERS_OF_A_USER.iter().filter_map(|name| storage::find_child(&user, name)));
        for drive in windows_drives(&user) {
            places.extend(GAME_FOLDERS_OF_A_DRIVE.map(|name| drive.join(name)));
            places.push(drive);
        }
        places
    }
}

/// Drive C of Wine, and of Windows itself.
fn windows_drives(user: &Path) -> Vec<PathBuf> {
    let mut drives = Vec::new();
    if let Some(prefix) = std::env::var_os("WINEPREFIX") {
        drives.push(Path::new(&prefix).join("drive_c"));
    }
    drives.push(user.join(".wine").join("drive_c"));
    if cfg!(windows) {
        drives.push("C:\\".into());
    }
    drives
}

fn real_path_of(path: &Path) -> PathBuf {
    storage::real_path(path).unwrap_or_else(|_| path.into())
}

/// In a checkout of palcade, the built-in games would be found a second time.
fn is_source_of_built_in(folder: &Path) -> bool {
    built_in_games().any(|game| folder.ends_with(Path::new("assets").join(game.name)))
}

/// Remakes keep Jin Yong's files in folders under the game's own.
fn game_at_or_above(folder: &Path) -> Option<FoundGame> {
    FoundGame::at(folder).ok().or_else(|| FoundGame::at(folder.parent()?).ok())
}

fn platformer_id(path: &Path) -> Option<String> {
    let source = detect::open_platformer(&Location::at(path)).ok()?;
    Some(source.info().id.clone())
}

/// Those that hold a game's marker, of a place itself and the folders a little way below it. Each is listed
/// once, however many links lead to it.
fn marked_folders(place: &Path) -> Vec<PathBuf> {
    let mut marked = Vec::new();
    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([(place.to_owned(), 0)]);
    while let Some((folder, depth)) = queue.pop_front() {
        let Ok(real) = storage::real_path(&folder) else { continue };
        if !visited.insert(real) {
            continue;
        }
        let children = storage::children(&folder);
        if children.iter().any(|child| is_marker(child)) {
            marked.push(folder);
        }
        if depth < SEARCH_DEPTH {
            let folders = children.into_iter().filter(|child| storage::is_folder(child));
            queue.extend(folders.map(|child| (child, depth + 1)));
        }
    }
    marked.sort();
    marked
}

fn is_marker(path: &Path) -> bool {
    let name = file_name(path);
    GAME_KINDS.iter().flat_map(|kind| kind.markers).any(|marker| name.eq_ignore_ascii_case(marker))
}

/// A mod that the player can turn on or off.
pub struct ListedMod {
    /// From the game's folder of mods, unless it is absolute.
    pub name: PathBuf,
    pub is_on: bool,
}

/// The mods that are on, in their order, and then the others in a game's folder of mods.
pub fn list_mods(folder: &Path, on: &[PathBuf]) -> Vec<ListedMod> {
    let mut mods = Vec::from_iter(on.iter().map(|name| ListedMod { name: name.clone(), is_on: true }));
    for path in storage::children(folder) {
        let name = PathBuf::from(file_name(&path));
        if (storage::is_folder(&path) || has_extension(&path, &["zip"])) && !on.contains(&name) {
            mods.push(ListedMod { name, is_on: false });
        }
    }
    mods
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_crowded_folder_hides_no_game_in_it_or_beside_it() {
        let place = tempfile::tempdir().unwrap();
        let games = ["archive/zebra", "cove"].map(|name| place.path().join(name));
        for game in &games {
            fs::create_dir_all(game).unwrap();
            fs::write(game.join("GAME.toml"), "").unwrap();
        }
        for number in 0..20_001 {
            fs::write(place.path().join(format!("archive/{number}.jpg")), "").unwrap();
        }
        assert_eq!(marked_folders(place.path()), games);
    }
}
