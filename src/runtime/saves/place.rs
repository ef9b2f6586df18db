//! Which folder has the saves of a game or a lone level.
//!
//! Several things can ask for one folder: two levels of one name, two installs of a classic, or a built-in
//! game and a copy of it. The first to save takes the folder, and the next take `NAME (2)` and so on.
//! A file in each says whose it is.

use std::cell::LazyCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::formats::text;
use crate::runtime::home::{self, Home};
use crate::runtime::library::{BUILT_IN, CLASSICS, is_level};
use crate::vfs::storage::{self, OutputFolder};
use crate::vfs::{FileError, is_content, read_file};

const OWNER_FILE: &str = "owner.txt";
/// In a copy of a folder, this names the first of the folders that it comes from.
const ORIGIN_FILE: &str = "origin.txt";
const MAX_FINGERPRINT_ENTRIES: usize = 20_000;

#[derive(Clone, Debug)]
pub struct SavePlace {
    /// The folder that goes by the name alone. It has the saves of version 1, whoever made them.
    pub shared: PathBuf,
    /// None if the name is enough: for a built-in game, and for one that has an id of its own.
    owner: Option<PathBuf>,
    /// The shared folder is a built-in game's.
    is_shared_reserved: bool,
}

impl SavePlace {
    pub fn new(home: &Home, game: &str, played: &Path) -> Self {
        let real = storage::resolve(played).unwrap_or_else(|_| played.into());
        let shared = home.saves(game);
        if is_level(played) {
            let shared = shared.join(home::name_of(played));
            return Self { shared, owner: Some(real), is_shared_reserved: false };
        }
        // Their installs differ, as a total conversion does from its base, and yet have the same id.
        if CLASSICS.contains(&game) {
            let is_main_archive = home::name_of(&real).eq_ignore_ascii_case("CLAW.REZ");
            let install = real.parent().filter(|_| is_main_archive).unwrap_or(&real);
            return Self { shared, owner: Some(install.into()), is_shared_reserved: false };
        }
        let is_copy = BUILT_IN.contains(&game) && !played.as_os_str().eq_ignore_ascii_case(game);
        Self { shared, owner: is_copy.then_some(real), is_shared_reserved: is_copy }
    }

    /// Its own folder. Failing that, one that it had before a move, or that is nobody's. Failing that, a new one.
    pub fn folder(&self) -> PathBuf {
        let Some(path) = &self.owner else { return self.shared.clone() };
        let fingerprint = LazyCell::new(|| fingerprint_of(path));
        let mut candidates = Vec::new();
        for folder in self.existing_folders() {
            let likeness = match Owner::of(&folder) {
                None => 0,
                Some(owner) if owner.is_at(path) => usize::MAX,
                Some(owner) if !owner.path.exists() && owner.fingerprint == *fingerprint => {
                    1 + common_ending(&owner.path, path)
                }
                Some(_) => continue,
            };
            candidates.push((likeness, folder));
        }
        let Some((_, likeliest)) = candidates.iter().rev().max_by_key(|(likeness, _)| *likeness) else {
            return self.new_folder();
        };
        // Each move leaves a copy behind, and the game may have come back to an earlier place.
        let origin = origin_of(likeliest);
        let copies = candidates.iter().map(|(_, folder)| folder).filter(|folder| origin_of(folder) == origin);
        let latest = copies.max_by_key(|folder| folder.metadata().and_then(|folder| folder.modified()).ok());
        latest.unwrap_or(likeliest).clone()
    }

    /// Makes the folder, and marks it as taken. The caller keeps other instances out meanwhile.
    pub fn claim(&self) -> Result<PathBuf, FileError> {
        let mut folder = self.folder();
        fs::create_dir_all(&folder).map_err(|cause| FileError::new(&folder, cause))?;
        if let Some(path) = &self.owner {
            // The last owner may be a twin that is only away, as on an unplugged drive, so it keeps what it has.
            if Owner::of(&folder).is_some_and(|owner| !owner.is_at(path)) {
                folder = self.copy_of(&folder)?;
            }
            let owner = Owner { path: path.clone(), fingerprint: fingerprint_of(path) };
            if Owner::of(&folder).as_ref() != Some(&owner) {
                let lines = format!("{}\n{}\n", owner.path.display(), owner.fingerprint);
                home::replace(&folder.join(OWNER_FILE), lines.as_bytes())?;
            }
        }
        Ok(folder)
    }

    fn copy_of(&self, folder: &Path) -> Result<PathBuf, FileError> {
        let place = self.new_folder();
        let copy = OutputFolder::create(&place)?;
        let files = Vec::from_iter(home::children(folder).into_iter().filter(|path| path.is_file()));
        for file in &files {
            copy.write(home::name_of(file).as_ref(), &read_file(file)?)?;
        }
        if !folder.join(ORIGIN_FILE).exists() {
            copy.write(ORIGIN_FILE.as_ref(), origin_of(folder).as_bytes())?;
        }
        copy.finish()?;
        for file in &files {
            copy_time(file, &place.join(home::name_of(file)));
        }
        Ok(place)
    }

    fn existing_folders(&self) -> impl Iterator<Item = PathBuf> {
        let numbered = format!("{} (", home::name_of(&self.shared));
        let siblings = self.shared.parent().and_then(|parent| parent.read_dir().ok());
        let mut folders = Vec::from_iter(siblings.into_iter().flatten().flatten().map(|entry| entry.path()));
        folders.retain(|folder| home::name_of(folder).starts_with(&numbered) && Owner::of(folder).is_some());
        folders.sort();
        let shared = (!self.is_shared_reserved && self.shared.is_dir()).then(|| self.shared.clone());
        shared.into_iter().chain(folders)
    }

    fn new_folder(&self) -> PathBuf {
        if !self.is_shared_reserved && !self.shared.is_dir() {
            return self.shared.clone();
        }
        let name = home::name_of(&self.shared);
        let mut folders = (2..).map(|number| self.shared.with_file_name(format!("{name} ({number})")));
        folders.find(|folder| !folder.exists()).unwrap_or_default()
    }
}

/// The two lines of the file that says whose a folder is.
#[derive(PartialEq, Eq)]
struct Owner {
    path: PathBuf,
    fingerprint: String,
}

impl Owner {
    fn is_at(&self, path: &Path) -> bool {
        self.path == Path::new(path.to_string_lossy().as_ref())
    }

    fn of(folder: &Path) -> Option<Self> {
        let text = text::decode(&read_file(&folder.join(OWNER_FILE)).ok()?);
        let (path, fingerprint) = text.trim_end().rsplit_once('\n').unwrap_or((text.trim_end(), ""));
        Some(Self { path: path.into(), fingerprint: fingerprint.into() })
    }
}

/// What a game or a level is known by after a move. It is cheap, since the launcher asks before any game is open.
fn fingerprint_of(path: &Path) -> String {
    let mut digest = crc32fast::Hasher::new();
    if is_level(path) {
        digest.update(&read_file(path).unwrap_or_default());
    }
    // Custom levels come and go, and the install stays the same.
    let walk = WalkDir::new(path).max_depth(2).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().eq_ignore_ascii_case("Custom"));
    for entry in entries.take(MAX_FINGERPRINT_ENTRIES).flatten().filter(|entry| entry.file_type().is_file()) {
        if entry.depth() == 0 || is_content(entry.path()) || home::has_extension(entry.path(), &["rez"]) {
            digest.update(&entry.metadata().map_or(0, |file| file.len()).to_le_bytes());
        }
    }
    format!("{:08x}", digest.finalize())
}

fn origin_of(folder: &Path) -> String {
    let stated = read_file(&folder.join(ORIGIN_FILE));
    stated.map_or_else(|_| home::name_of(folder), |bytes| text::decode_verbatim(&bytes, None))
}

/// How many names two paths end in alike.
fn common_ending(first: &Path, second: &Path) -> usize {
    first.iter().rev().zip(second.iter().rev()).take_while(|(first, second)| first == second).count()
}

/// Saves are listed by their times. A copy is good without its original's.
pub fn copy_time(from: &Path, to: &Path) {
    let copy = || File::options().write(true).open(to)?.set_modified(from.metadata()?.modified()?);
    _ = copy();
}
