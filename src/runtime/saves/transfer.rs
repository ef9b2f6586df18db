//! Takes saves from one machine to another, as the files that they are.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::SaveFolder;
use super::place::{ORIGIN_FILE, OWNER_FILE, SavePlace, without_path};
use crate::base::{BoxError, time};
use crate::formats::map::LEVEL_FORMATS;
use crate::game::save;
use crate::runtime::home::{Home, numbered_path};
use crate::vfs::path::{file_name, has_extension, is_hidden, stem_of};
use crate::vfs::storage::{self, Kind, WalkOptions};
use crate::vfs::{Bundle, FileError, Vfs, in_place, unpack};

pub const EXTENSION: &str = "save";
const BACKUP_EXTENSION: &str = "bak";
/// The coarsest file systems keep times to this.
const FILE_TIME_STEP: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
#[error("it holds no saves")]
struct NoSaves;

/// What came of an import.
#[derive(Default)]
pub struct Imported {
    pub added: usize,
    /// How many were here already.
    pub known: usize,
    pub refused: Vec<FileError>,
}

/// Makes a zip of the player's folder of saves, and returns where they find it.
pub fn export(home: &Home) -> Result<PathBuf, FileError> {
    let saves = home.saves();
    let zip = zip_of(&saves).map_err(|cause| FileError::new(&saves, cause))?;
    storage::export(&numbered_path(home.path(), "palcade-saves", "zip"), &zip)
}

fn zip_of(saves: &Path) -> Result<Vec<u8>, BoxError> {
    let options = WalkOptions { follow_links: true, ..WalkOptions::default() };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut has_save = false;
    if storage::exists(saves) {
        for entry in storage::walk(saves, options, |entry| !is_hidden(&entry.path)) {
            let entry = entry?;
            if entry.kind == Kind::File {
                has_save |= has_extension(&entry.path, &[EXTENSION]);
                let name = Path::new("saves").join(entry.path.strip_prefix(saves)?);
                zip.start_file_from_path(name, SimpleFileOptions::default())?;
                let bytes = storage::read(&entry.path)?;
                zip.write_all(&if entry.is_named(OWNER_FILE) { without_path(&bytes) } else { bytes })?;
            }
        }
    }
    if !has_save {
        return Err(NoSaves.into());
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether a path is a save, or a folder or a zip that has any.
pub fn holds_saves(path: &Path) -> bool {
    open(path).is_ok_and(|files| !saves_in(&files).is_empty())
}

/// Adds a save, or all those in a folder or a zip, to the player's own. None of theirs is lost.
pub fn import(home: &Home, path: &Path) -> Result<Imported, FileError> {
    let files = open(path)?;
    let mut imported = Imported::default();
    let mut saves = Vec::new();
    for slot in saves_in(&files) {
        match Incoming::examine(&files, slot, &file_to_import(&files, slot), path) {
            Ok(save) => saves.push(save),
            Err(error) => imported.refused.push(error),
        }
    }
    if saves.is_empty() && imported.refused.is_empty() {
        return Err(FileError::new(path, NoSaves));
    }

    // Continue takes the latest file, and a slot the last that is put in it. Both should have the most play.
    saves.sort_by_key(|save| save.played_ticks);
    let now = time::wall_clock();
    for (later_saves, save) in (0..saves.len()).rev().zip(saves) {
        match save.add_to(home, &files) {
            Ok(Some(path)) => {
                _ = storage::set_modified(&path, now - FILE_TIME_STEP * later_saves as u32);
                imported.added += 1;
            }
            Ok(None) => imported.known += 1,
            Err(error) => imported.refused.push(error),
        }
    }
    Ok(imported)
}

fn open(path: &Path) -> Result<Vfs, FileError> {
    let mut files = Vfs::default();
    if has_extension(path, &[EXTENSION]) {
        let lone = Bundle::from_files([(file_name(path), storage::read(path)?)]);
        files.mount_bundle(path.parent().unwrap_or(path), &lone, in_place)?;
    } else {
        files.mount(path, in_place)?;
    }
    Ok(files)
}

/// The name of each slot's save, even if only its backup is there.
fn saves_in(files: &Vfs) -> BTreeSet<&str> {
    let names = files.files_under("").map(save_of_backup);
    names.filter(|name| has_extension(name, &[EXTENSION]) && !is_hidden(name.as_ref())).collect()
}

/// A slot's save, or its backup if the save is missing or damaged. One from a newer palcade is neither.
fn file_to_import(files: &Vfs, slot: &str) -> String {
    let backup = format!("{slot}.{BACKUP_EXTENSION}");
    let check = |bytes: &[u8]| save::decode(bytes, &save::game_of(bytes)?).map(drop);
    let is_damaged = files.read(slot).is_ok_and(|bytes| check(&bytes).is_err_and(|cause| cause.is_damage()));
    if files.contains(&backup) && (is_damaged || !files.contains(slot)) { backup } else { slot.into() }
}

/// Any other name stays as it is.
fn save_of_backup(name: &str) -> &str {
    if has_extension(name, &[BACKUP_EXTENSION]) { stem_of(name) } else { name }
}

/// A whole save that is to be imported.
struct Incoming<'a> {
    /// Its name among the incoming files.
    slot: &'a Path,
    /// The file that is whole: that one, or its backup.
    name: String,
    game: String,
    /// Within the folder of saves, with no number after its folder's name.
    place: PathBuf,
    /// Its own folder was such as `claw (2)`, and was not made by moving the game.
    is_of_other_copy: bool,
    played_ticks: u64,
}

impl<'a> Incoming<'a> {
    /// `source` is the folder, the zip or the lone save that `files` are of.
    fn examine(files: &Vfs, slot: &'a str, name: &str, source: &Path) -> Result<Self, FileError> {
        let bytes = files.read(name)?;
        let game = save::game_of(&bytes).map_err(|cause| files.blame(name, cause))?;
        let run = save::decode(&bytes, &game).map_err(|cause| files.blame(name, cause))?.provenance.run;

        let source = storage::absolute(source).map_err(|cause| FileError::new(source, cause))?;
        let root = if storage::is_folder(&source) { &source } else { source.parent().unwrap_or(&source) };
        let spelling = format!("{}/{}", root.display(), files.spelling(name).unwrap_or(name));
        let mut upwards = spelling.rsplit(['/', '\\']);
        let [file, folder, above] = std::array::from_fn(|_| upwards.next().unwrap_or_default());
        let file = save_of_backup(file);
        let plain_folder = without_number(folder);

        // A custom level's saves are in a folder of its file's name, within its game's.
        let slot = Path::new(slot);
        let has_owner = read(files, &slot.with_file_name(OWNER_FILE)).is_some();
        let is_of_level = has_extension(plain_folder, &LEVEL_FORMATS) && (above == game || has_owner);
        let place =
            if is_of_level { format!("{game}/{plain_folder}/{file}") } else { format!("{game}/{file}") };
        let is_moved = read(files, &slot.with_file_name(ORIGIN_FILE))
            .is_some_and(|origin| origin == plain_folder.as_bytes());
        Ok(Self {
            slot,
            name: name.into(),
            place: unpack::destination(&place).map_err(|cause| files.blame(name, cause))?,
            game,
            is_of_other_copy: plain_folder != folder && !is_moved,
            played_ticks: run.map_or(0, |run| run.ticks),
        })
    }

    /// Returns its path, or `None` if the player has it already.
    fn add_to(&self, home: &Home, files: &Vfs) -> Result<Option<PathBuf>, FileError> {
        let note = read(files, &self.slot.with_file_name(OWNER_FILE));
        let shared = home.saves().join(self.place.parent().unwrap_or(&self.place));
        let folder = SavePlace::folder_for_import(shared, note.as_deref(), self.is_of_other_copy)?;
        let path = folder.join(file_name(&self.place));

        let bytes = files.read(&self.name)?;
        let thumbnail = read(files, &self.slot.with_extension("png"));
        let is_new = SaveFolder::named(home, &self.game).adopt(&path, &bytes, thumbnail.as_deref())?;
        Ok(is_new.then_some(path))
    }
}

fn read(files: &Vfs, name: &Path) -> Option<Vec<u8>> {
    files.read(&name.to_string_lossy()).ok()
}

/// `claw (2)` gives `claw`.
fn without_number(folder: &str) -> &str {
    match folder.strip_suffix(')').and_then(|open| open.rsplit_once(" (")) {
        Some((name, number)) if number.parse::<u32>().is_ok() => name,
        _ => folder,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::save::{Provenance, Run};

    fn save_of(game: &str, caption: &str, ticks: u64) -> Vec<u8> {
        let provenance = Provenance { mods: Vec::new(), run: Some(Run { id: 1, ticks }) };
        save::encode(game, caption, &provenance, b"{}".into())
    }

    fn home_with(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for (path, bytes) in files {
            storage::write(&home.saves().join(path), bytes).unwrap();
        }
        (folder, home)
    }

    /// Each slot with its caption, the latest first.
    fn listed(home: &Home, game: &str) -> Vec<String> {
        let slots = SaveFolder::named(home, game).list().into_iter();
        slots.map(|slot| format!("{} {}", slot.name, slot.caption.unwrap())).collect()
    }

    #[test]
    fn exported_saves_come_in_whole_and_once_and_those_in_their_way_are_set_aside() {
        let deep = save_of("claw", "Deep", 5);
        let (_here, from) = home_with(&[
            ("claw/a.save", &save_of("claw", "Early", 10)),
            ("claw/b.save", &save_of("claw", "Late", 900)),
            ("claw/owner.txt", b"/elsewhere\n1"),
            ("claw/海盗.WWD (2)/a.save", &deep),
            ("claw/海盗.WWD (2)/owner.txt", b"/elsewhere\n2"),
        ]);
        let (_there, to) = home_with(&[("claw/a.save", &save_of("claw", "Mine", 50))]);
        storage::set_modified(&to.saves().join("claw/a.save"), time::SystemTime::UNIX_EPOCH).unwrap();

        let zip = export(&from).unwrap();
        assert_eq!(import(&to, &zip).unwrap().added, 3);
        assert_eq!(listed(&to, "claw"), ["b Late", "a Early", "kept1 Mine"]);
        assert_eq!(storage::read(&to.saves().join("claw/海盗.WWD (2)/a.save")).unwrap(), deep);
        let has_owner = |folder: &str| storage::exists(&to.saves().join(folder).join(OWNER_FILE));
        assert_eq!(["claw", "claw/海盗.WWD (2)"].map(has_owner), [false, true]);

        for again in [zip, from.saves(), from.saves().join("claw")] {
            let imported = import(&to, &again).unwrap();
            assert_eq!((imported.added, imported.known), (0, 3));
        }
    }

    #[test]
    fn a_lone_save_goes_to_its_game_and_a_bad_one_is_named_and_stops_no_other() {
        let mut damaged = save_of("saltwind", "Damaged", 1);
        damaged.push(b'!');
        let (_here, from) = home_with(&[
            ("good.save", &save_of("qingya", "Good", 1)),
            ("damaged.save", &damaged),
            ("escaping.save", &save_of("../out", "Escaping", 1)),
        ]);
        let (_there, to) = home_with(&[]);
        assert_eq!(import(&to, &from.saves().join("good.save")).unwrap().added, 1);
        assert_eq!(listed(&to, "qingya"), ["good Good"]);

        let imported = import(&to, &from.saves()).unwrap();
        let refused = Vec::from_iter(imported.refused.iter().map(FileError::to_string));
        assert!(refused[0].contains("damaged.save") && refused[1].contains("escaping.save"), "{refused:?}");
        assert_eq!((imported.known, refused.len()), (1, 2));
        assert_eq!(storage::children(to.path()), [to.saves()]);
    }

    #[test]
    fn saves_join_the_folder_that_a_moved_game_uses_now() {
        let (_there, to) = home_with(&[
            ("claw/owner.txt", b"/old\n1"),
            ("claw (2)/owner.txt", b"/new\n1"),
            ("claw (2)/origin.txt", b"claw"),
            ("claw (3)/owner.txt", b"/conversion\n2"),
        ]);
        let (_here, from) = home_with(&[
            ("claw/a.save", &save_of("claw", "Same files", 1)),
            ("claw/owner.txt", b"/files\n1"),
            ("claw (7)/b.save", &save_of("claw", "Of the conversion", 2)),
            ("claw (7)/owner.txt", b"/other\n2"),
            ("claw (1)/c.save", &save_of("claw", "In a duplicated folder", 3)),
        ]);
        assert_eq!(import(&to, &from.saves()).unwrap().added, 3);
        for path in ["claw (2)/a.save", "claw (3)/b.save", "claw (2)/c.save"] {
            assert!(storage::is_file(&to.saves().join(path)), "{path}");
        }
    }

    #[test]
    fn a_backup_stands_in_for_its_save_and_a_moved_game_s_saves_are_for_any_copy() {
        let (_here, from) = home_with(&[
            ("claw (2)/a.save", b"damaged"),
            ("claw (2)/a.save.bak", &save_of("claw", "Behind damage", 2)),
            ("claw (2)/b.save.bak", &save_of("claw", "Alone", 1)),
            ("claw (2)/owner.txt", b"/home/someone/claw\n1"),
            ("claw (2)/origin.txt", b"claw"),
        ]);
        let zip = export(&from).unwrap();
        assert_eq!(open(&zip).unwrap().read("saves/claw (2)/owner.txt").unwrap(), b"\n1\n");
        let (_there, to) = home_with(&[]);
        let imported = import(&to, &zip).unwrap();
        assert!(imported.refused.is_empty(), "{:?}", imported.refused);
        assert_eq!(listed(&to, "claw"), ["a Behind damage", "b Alone"]);
    }

    #[test]
    fn a_custom_level_s_save_stays_the_level_s_even_by_itself() {
        let (_here, from) = home_with(&[("claw/cove.wwd/a.save", &save_of("claw", "Cove", 1))]);
        for source in ["claw/cove.wwd", "claw/cove.wwd/a.save"] {
            let (_there, to) = home_with(&[]);
            import(&to, &from.saves().join(source)).unwrap();
            assert!(storage::is_file(&to.saves().join("claw/cove.wwd/a.save")), "{source}");
        }
    }

    #[test]
    fn a_newer_save_is_refused_whatever_its_backup_and_a_dated_folder_is_no_level_s() {
        let newer = String::from_utf8(save_of("claw", "Newer", 2)).unwrap().replacen(" 2 ", " 99 ", 1);
        let (_here, from) = home_with(&[
            ("claw 2025.01.03/a.save", newer.as_bytes()),
            ("claw 2025.01.03/a.save.bak", &save_of("claw", "Older", 1)),
            ("claw 2025.01.03/b.save", &save_of("claw", "Whole", 1)),
            ("claw 2025.01.03/owner.txt", b"/claw\n1"),
        ]);
        let (_there, to) = home_with(&[]);
        assert!(import(&to, &from.saves()).unwrap().refused[0].to_string().contains("newer"));
        assert_eq!(listed(&to, "claw"), ["b Whole"]);
    }

    #[test]
    fn having_no_saves_is_said() {
        let (_here, home) = home_with(&[("claw/owner.txt", b"")]);
        for error in [export(&home).err(), import(&home, &home.saves()).err()] {
            assert!(error.unwrap().to_string().ends_with("it holds no saves"));
        }
    }
}
