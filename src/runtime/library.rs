//! Finds the games on this machine.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::home::{children, has_extension, name_of};
use super::{Error, Home, Settings};
use crate::draw::Atlas;
use crate::formats::map::LEVEL_FORMATS;
use crate::game::Start;
use crate::game::replay::Replay;
use crate::import::{self, Location};
use crate::vfs::find_child;

pub const BUILT_IN: [&str; 2] = ["saltwind", "qingya"];
/// The ids of the games that are played from the player's own data.
pub const CLASSICS: [&str; 2] = ["claw", "jinyong"];
/// A folder with one of these is worth the time that it takes to try starting it.
const MARKS: [&str; 7] =
    ["claw.rez", "level1", "game.toml", "rpg.toml", "ranger.grp", "mmap.grp", "mmap.col"];
/// How many folders down a game is looked for.
const SEARCH_DEPTH: usize = 2;

/// A run through the first level of Saltwind, which the tests keep true.
pub fn demo() -> Replay {
    Replay::parse(include_bytes!("../../tests/replays/saltwind/01.replay")).expect("the replay is valid")
}

/// A game that starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub path: PathBuf,
    pub id: String,
    /// None for a game that is not played in levels.
    pub levels: Vec<u32>,
}

impl Found {
    /// The error names what is missing.
    pub fn at(path: &Path) -> Result<Self, Error> {
        let location = Location { game: path.into(), ..Location::default() };
        let id = import::start(&location, &Start::default(), &mut Atlas::default())?.id().into();
        let levels = import::open(&location).map(|source| source.about().levels.clone()).unwrap_or_default();
        Ok(Self { path: path.into(), id, levels })
    }

    /// The game at a path, or else one a little way inside it.
    pub fn near(path: &Path) -> Result<Self, Error> {
        let path = std::path::absolute(path)?;
        Self::at(&path).or_else(|error| {
            let inner = marked_folders(&path).find(|inner| *inner != path);
            inner.map_or(Err(error), |inner| Self::at(&inner))
        })
    }

    pub fn is_built_in(&self) -> bool {
        BUILT_IN.iter().any(|name| self.path == Path::new(name))
    }

    /// Those in the `Custom` folder of a Claw install.
    pub fn custom_levels(&self) -> Vec<PathBuf> {
        let install = if self.path.is_dir() { Some(self.path.as_path()) } else { self.path.parent() };
        let custom = install.filter(|_| self.id == "claw").and_then(|install| find_child(install, "Custom"));
        let files = custom.iter().flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
        let mut levels: Vec<_> =
            files.map(walkdir::DirEntry::into_path).filter(|path| has_extension(path, &["wwd"])).collect();
        levels.sort_by_cached_key(|path| name_of(path).to_lowercase());
        levels
    }
}

pub fn title_of(id: &str) -> &str {
    match id {
        "saltwind" => "Saltwind",
        "qingya" => "Qingya",
        "claw" => "Captain Claw",
        "jinyong" => "Heroes of Jin Yong",
        own => own,
    }
}

/// Hands over each game as it is found, for as long as `take` wants more: the built-in ones, those that
/// were added, and those in the usual places.
pub fn search(home: &Home, added: &[PathBuf], mut take: impl FnMut(Found) -> bool) {
    let named = BUILT_IN.iter().map(PathBuf::from).chain(added.iter().cloned()).map(|path| (path, false));
    // In a checkout, the built-in games would be found a second time.
    let is_our_own = |path: &Path| BUILT_IN.iter().any(|name| path.ends_with(Path::new("assets").join(name)));
    let marked = usual_places(home)
        .into_iter()
        .flat_map(|place| marked_folders(&place))
        .filter(|path| !is_our_own(path))
        .map(|path| (path, true));
    let mut seen: Vec<PathBuf> = Vec::new();
    for (path, is_marked) in named.chain(marked) {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if seen.iter().any(|known| if is_marked { real.starts_with(known) } else { real == *known }) {
            continue;
        }
        // Remakes keep Jin Yong's files in folders under the game's own.
        let above = || path.parent().filter(|_| is_marked).and_then(|parent| Found::at(parent).ok());
        if let Some(found) = Found::at(&path).ok().or_else(above) {
            seen.extend(found.path.canonicalize().ok().filter(|_| !found.is_built_in()));
            if !take(found) {
                return;
            }
        }
    }
}

pub fn user_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned())
}

fn usual_places(home: &Home) -> Vec<PathBuf> {
    let beside = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let mut places = Vec::from_iter(std::env::current_dir().into_iter().chain(beside));
    places.push(home.path().join("games"));
    let user = user_folder().unwrap_or_default();
    places.extend(["Games", "GOG Games", "DOS", "dosbox"].iter().filter_map(|name| find_child(&user, name)));
    let prefixes = std::env::var_os("WINEPREFIX").map(PathBuf::from).into_iter().chain([user.join(".wine")]);
    for drive in prefixes.map(|prefix| prefix.join("drive_c")).chain(cfg!(windows).then(|| "C:\\".into())) {
        places.extend(
            ["Games", "GOG Games", "Program Files", "Program Files (x86)"].map(|name| drive.join(name)),
        );
        places.push(drive);
    }
    places
}

/// A place itself, and folders up to two below it. Each is listed once, however many links lead to it.
fn marked_folders(place: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut marked = Vec::new();
    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([(place.to_owned(), 0)]);
    while let Some((folder, depth)) = queue.pop_front() {
        if !folder.canonicalize().is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        let inside = children(&folder);
        if inside.iter().any(|path| MARKS.iter().any(|mark| name_of(path).eq_ignore_ascii_case(mark))) {
            marked.push(folder);
        }
        if depth < SEARCH_DEPTH {
            queue.extend(inside.into_iter().filter(|path| path.is_dir()).map(|path| (path, depth + 1)));
        }
    }
    marked.sort();
    marked.into_iter()
}

pub fn is_level(path: &Path) -> bool {
    has_extension(path, &LEVEL_FORMATS) && !path.is_dir()
}

/// The folder with one of these files that a level lies in or near.
fn folder_around(level: &Path, marks: &[&str]) -> Option<PathBuf> {
    let is_marked = |folder: &&Path| marks.iter().any(|mark| find_child(folder, mark).is_some());
    std::path::absolute(level).ok()?.ancestors().skip(1).take(3).find(is_marked).map(Path::to_owned)
}

fn claw_around(level: &Path) -> Option<PathBuf> {
    folder_around(level, &["CLAW.REZ", "Assets", "LEVEL1"])
        .filter(|folder| import::open(&Location { game: folder.clone(), ..Location::default() }).is_ok())
}

/// The Claw that a custom level is played in, if none is named: the one around it, or any that is known.
pub fn data_for(level: &Path, home: &Home, config: &Settings) -> Option<PathBuf> {
    if !is_level(level) || !has_extension(level, &["wwd"]) {
        return None;
    }
    let is_claw = |path: &PathBuf| {
        import::open(&Location { game: path.clone(), ..Location::default() })
            .is_ok_and(|game| game.about().id == "claw")
    };
    let usual = usual_places(home).into_iter().flat_map(|place| marked_folders(&place));
    claw_around(level).or_else(|| config.games.folders.iter().cloned().chain(usual).find(is_claw))
}

/// The game whose files are played, which for a lone level is not the path that was named.
pub fn base_of(location: &Location) -> PathBuf {
    if !is_level(&location.game) {
        return location.game.clone();
    }
    let around = || folder_around(&location.game, &["game.toml"]);
    location.data.clone().or_else(around).unwrap_or_else(|| BUILT_IN[0].into())
}

/// Every mod of a game, and whether it is on. Those that are come first, in their order.
pub fn mods_of(game: &str, home: &Home, config: &Settings) -> Vec<(PathBuf, bool)> {
    let on = config.mods.get(game).cloned().unwrap_or_default();
    let present =
        children(&home.mods(game)).into_iter().filter(|path| path.is_dir() || has_extension(path, &["zip"]));
    let off: Vec<_> =
        present.map(|path| PathBuf::from(name_of(&path))).filter(|name| !on.contains(name)).collect();
    on.into_iter().map(|name| (name, true)).chain(off.into_iter().map(|name| (name, false))).collect()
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
        assert_eq!(Vec::from_iter(marked_folders(place.path())), games);
    }
}
