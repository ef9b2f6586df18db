//! Which folder has the saves of a game or a lone level.
//!
//! Several things can ask for one folder: two levels of one name, two installs of a classic, or a built-in
//! game and a copy of it. The first to save takes the folder, and the next take `NAME (2)` and so on.
//! A file in each says whose it is.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use crate::formats::text;
#[cfg(feature = "cli")]
use crate::import::{self, is_level};
use crate::runtime::home::{Home, first_unused};
use crate::vfs::FileError;
use crate::vfs::path::file_name;
use crate::vfs::storage::{self, OutputFolder};

pub const OWNER_FILE: &str = "owner.txt";
/// In a copy of a folder, this names the first of the folders that it comes from.
pub const ORIGIN_FILE: &str = "origin.txt";

/// How likely a folder is to be that of the game being played. A later variant is likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Unowned,
    /// Its owner is gone, and had the same files. The two paths end in this many of the same names.
    Moved {
        common_names: usize,
    },
    SamePath,
}

#[derive(Clone, Debug)]
pub struct SavePlace {
    /// The folder that goes by the name alone. It has the saves of version 1, whoever made them.
    pub shared: PathBuf,
    /// None if the name is enough: for a built-in game, and for one that has an id of its own.
    owner: Option<PathBuf>,
    /// The shared folder is a built-in game's.
    is_shared_reserved: bool,
    /// Tells the owner by its files, once it has been moved.
    fingerprint: fn(&Path) -> String,
}

impl SavePlace {
    /// For a game whose id is its own.
    pub fn named(home: &Home, game: &str) -> Self {
        Self {
            shared: home.saves().join(game),
            owner: None,
            is_shared_reserved: false,
            fingerprint: file_name,
        }
    }

    #[cfg(feature = "cli")]
    pub fn new(home: &Home, game: &str, played: &Path) -> Self {
        let real = storage::resolve(played).unwrap_or_else(|_| played.into());
        let named = Self { fingerprint: import::fingerprint, ..Self::named(home, game) };
        if is_level(played) {
            return Self { shared: named.shared.join(file_name(played)), owner: Some(real), ..named };
        }
        // Their installs differ, as a total conversion does from its base, and yet have the same id.
        if import::is_classic_id(game) {
            let install = import::install_of(&real);
            return Self { owner: Some(install.into()), ..named };
        }
        let is_copy = import::is_built_in_id(game) && !played.as_os_str().eq_ignore_ascii_case(game);
        Self { owner: is_copy.then_some(real), is_shared_reserved: is_copy, ..named }
    }

    /// Its own folder. Failing that, one that it had before a move, or that is nobody's. Failing that, a new one.
    pub fn folder(&self) -> PathBuf {
        let Some(path) = &self.owner else { return self.shared.clone() };
        let fingerprint = LazyCell::new(|| (self.fingerprint)(path));
        let mut candidates = Vec::new();
        for folder in self.existing_folders() {
            let likeness = match Owner::of(&folder) {
                None => Likeness::Unowned,
                Some(owner) if owner.is_at(path) => Likeness::SamePath,
                Some(owner) if !storage::exists(&owner.path) && owner.fingerprint == *fingerprint => {
                    Likeness::Moved { common_names: common_ending(&owner.path, path) }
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
        let latest = copies.max_by_key(|folder| storage::modified(folder));
        latest.unwrap_or(likeliest).clone()
    }

    /// Makes the folder, and marks it as taken. The caller keeps other instances out meanwhile.
    pub fn claim(&self) -> Result<PathBuf, FileError> {
        let mut folder = self.folder();
        storage::create_folder(&folder).map_err(|cause| FileError::new(&folder, cause))?;
        if let Some(path) = &self.owner {
            // The last owner may be another copy of the game, on a drive that is unplugged. So it keeps its folder.
            if Owner::of(&folder).is_some_and(|owner| !owner.is_at(path)) {
                folder = self.copy_of(&folder)?;
            }
            let owner = Owner { path: path.clone(), fingerprint: (self.fingerprint)(path) };
            if Owner::of(&folder).as_ref() != Some(&owner) {
                let lines = format!("{}\n{}\n", owner.path.display(), owner.fingerprint);
                storage::write(&folder.join(OWNER_FILE), lines.as_bytes())?;
            }
        }
        Ok(folder)
    }

    /// The folder that saves from another machine join. `note` is the file that said whose their folder was.
    pub fn folder_for_import(
        shared: PathBuf,
        note: Option<&[u8]>,
        is_of_other_copy: bool,
    ) -> Result<PathBuf, FileError> {
        let place = Self { shared, owner: None, is_shared_reserved: false, fingerprint: file_name };
        let latest_where = |is_wanted: &dyn Fn(&Path) -> bool| {
            place
                .existing_folders()
                .filter(|folder| is_wanted(folder))
                .max_by_key(|folder| storage::modified(folder))
        };
        if let Some(note) = note {
            let fingerprint = Owner::parse(note).fingerprint;
            let has_same_files =
                |folder: &Path| Owner::of(folder).is_some_and(|own| own.fingerprint == fingerprint);
            if let Some(folder) = latest_where(&has_same_files) {
                return Ok(folder);
            }
            // That copy will find the folder as if it had been moved.
            if is_of_other_copy {
                let folder = Self { is_shared_reserved: true, ..place }.new_folder();
                storage::write(&folder.join(OWNER_FILE), note)?;
                return Ok(folder);
            }
        }
        let name = file_name(&place.shared);
        Ok(latest_where(&|folder| origin_of(folder) == name).unwrap_or_else(|| place.shared.clone()))
    }

    fn copy_of(&self, folder: &Path) -> Result<PathBuf, FileError> {
        let place = self.new_folder();
        let copy = OutputFolder::create(&place)?;
        let files =
            Vec::from_iter(storage::children(folder).into_iter().filter(|path| storage::is_file(path)));
        for file in &files {
            copy.write(file_name(file).as_ref(), &storage::read(file)?)?;
        }
        if !storage::exists(&folder.join(ORIGIN_FILE)) {
            copy.write(ORIGIN_FILE.as_ref(), origin_of(folder).as_bytes())?;
        }
        copy.finish()?;
        for file in &files {
            copy_time(file, &place.join(file_name(file)));
        }
        Ok(place)
    }

    fn existing_folders(&self) -> impl Iterator<Item = PathBuf> {
        let numbered = format!("{} (", file_name(&self.shared));
        let mut folders =
            self.shared.parent().and_then(|parent| storage::list(parent).ok()).unwrap_or_default();
        folders.retain(|folder| file_name(folder).starts_with(&numbered) && Owner::of(folder).is_some());
        folders.sort();
        let shared =
            (!self.is_shared_reserved && storage::is_folder(&self.shared)).then(|| self.shared.clone());
        shared.into_iter().chain(folders)
    }

    fn new_folder(&self) -> PathBuf {
        if !self.is_shared_reserved && !storage::is_folder(&self.shared) {
            return self.shared.clone();
        }
        let name = file_name(&self.shared);
        first_unused((2..).map(|number| self.shared.with_file_name(format!("{name} ({number})"))))
    }
}

/// The two lines of the file that says whose a folder is.
#[derive(PartialEq, Eq)]
struct Owner {
    path: PathBuf,
    fingerprint: String,
}

impl Owner {
    /// The file holds text, so a path that is not Unicode is compared as it was written there.
    fn is_at(&self, path: &Path) -> bool {
        self.path == Path::new(path.to_string_lossy().as_ref())
    }

    fn of(folder: &Path) -> Option<Self> {
        Some(Self::parse(&storage::read(&folder.join(OWNER_FILE)).ok()?))
    }

    fn parse(bytes: &[u8]) -> Self {
        let text = text::decode(bytes);
        let (path, fingerprint) = text.trim_end().rsplit_once('\n').unwrap_or((text.trim_end(), ""));
        Self { path: path.into(), fingerprint: fingerprint.into() }
    }
}

/// An owner's file as it may leave this machine: the path may have the user's name in it.
pub fn without_path(owner_file: &[u8]) -> Vec<u8> {
    format!("\n{}\n", Owner::parse(owner_file).fingerprint).into()
}

fn origin_of(folder: &Path) -> String {
    match storage::read(&folder.join(ORIGIN_FILE)) {
        Ok(bytes) => text::decode_verbatim(&bytes, None),
        Err(_) => file_name(folder),
    }
}

/// How many names two paths end in alike.
fn common_ending(first: &Path, second: &Path) -> usize {
    first.iter().rev().zip(second.iter().rev()).take_while(|(first, second)| first == second).count()
}

/// Saves are listed by their times. A copy is good without its original's.
pub fn copy_time(from: &Path, to: &Path) {
    if let Some(modified) = storage::modified(from) {
        _ = storage::set_modified(to, modified);
    }
}
