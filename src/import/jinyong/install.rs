//! The shapes that an install comes in: flat or in a remake's folders, with pictures merged or by scene.

use std::path::Path;

use crate::formats::{FormatError, grp};
use crate::import::assets::formats::MUSIC_FORMATS;
use crate::import::assets::layout::{FileLayout, Usage};
use crate::import::assets::names::asset_name;
use crate::import::assets::{mount_game, mount_mods};
use crate::import::location::Location;
use crate::vfs::path::has_extension;
use crate::vfs::storage::{self, Kind, WalkEntry, WalkOptions};
use crate::vfs::{FileError, Vfs};

/// Any of these shows that a folder is meant to be this game.
const TELLTALE_FILES: [&str; 5] = ["ranger.grp", "allsin.grp", "kdef.grp", "mmap.grp", "z.dat"];
/// The folders that remakes keep the files in.
const REMAKE_FOLDERS: [&str; 3] = ["data", "resource", "save"];
const MAX_FILE_DEPTH: usize = 3;
const REQUIRED_FILES: [&str; 11] = [
    "ranger.idx",
    "ranger.grp",
    "allsin.grp",
    "alldef.grp",
    "war.sta",
    "mmap.col",
    "earth.002",
    "surface.002",
    "building.002",
    "buildx.002",
    "buildy.002",
];
const REQUIRED_ARCHIVES: [&str; 6] = ["kdef", "warfld", "mmap", "smap", "wmap", "hdgrp"];
/// The dialog is in this archive, or else in one of the two plain files that remakes have.
pub const TALK_ARCHIVE: &str = "talk";
pub const TALK_IN_CODEPAGE: &str = "oldtalk.grp";
pub const TALK_IN_UTF8: &str = "talkutf8.txt";

const LAYOUT: FileLayout = FileLayout { locate, usage, example_folders: "data" };

#[derive(Debug, thiserror::Error)]
#[error("Heroes of Jin Yong is not whole: it lacks {}", .0.join(", ").to_uppercase())]
struct MissingFiles(Vec<String>);

/// Looks no further than it must, since the launcher asks this of every folder.
pub fn is_at(location: &Location) -> bool {
    let path = &location.game;
    if location.bundle.is_none() && !(has_extension(path, &["zip"]) && storage::is_file(path)) {
        return has_telltale_file(path);
    }
    mount_game(path, location, &LAYOUT)
        .is_ok_and(|files| TELLTALE_FILES.iter().any(|name| files.contains(name)))
}

fn has_telltale_file(folder: &Path) -> bool {
    let is_one_of =
        |entry: &WalkEntry, names: &[&str]| entry.depth > 0 && names.iter().any(|name| entry.is_named(name));
    let options = WalkOptions { max_depth: MAX_FILE_DEPTH, follow_links: true };
    let entries = storage::walk(folder, options, |entry| {
        entry.depth == 0 || entry.kind != Kind::Folder || is_one_of(entry, &REMAKE_FOLDERS)
    });
    entries.flatten().any(|entry| is_one_of(&entry, &TELLTALE_FILES))
}

/// Every file is known by its name alone.
fn locate(path: &str) -> Option<String> {
    path.rsplit('/').next().filter(|name| !name.starts_with('.')).map(String::from)
}

fn usage(file: &str) -> Option<Usage> {
    let name = asset_name(file);
    let has_no_extension = name == file;
    // Many are numbered: by scene, fighter, slot or track.
    let series = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = series != name;
    Some(match series {
        "GAME" if is_numbered => Usage::OneOf(&MUSIC_FORMATS),
        "ATK" | "E" if is_numbered => Usage::Always(&["wav"]),
        "SDX" | "SMP" | "WDX" | "WMP" | "FDX" | "FMP" if has_no_extension => Usage::Always(&[""]),
        "FIGHT" | "R" | "S" | "D" if is_numbered => Usage::Always(&["grp", "idx"]),
        _ => Usage::Always(formats_of_single_file(name)?),
    })
}

fn formats_of_single_file(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "MMAP" => &["grp", "idx", "col"],
        "RANGER" | "ALLSIN" | "ALLDEF" | "KDEF" | "TALK" | "OLDTALK" | "WARFLD" | "SMAP" | "WMAP"
        | "HDGRP" | "EFT" | "CLOUD" | "ENDWORD" | "KEND" => &["grp", "idx"],
        "EARTH" | "SURFACE" | "BUILDING" | "BUILDX" | "BUILDY" => &["002"],
        "TITLE" | "DEAD" => &["big"],
        "3_SHADOW" => &["msk"],
        "ENDCOL" => &["col"],
        "WAR" => &["sta"],
        "Z" => &["dat", "exe"],
        "TALKUTF8" => &["txt"],
        "PALCADE" => &["toml"],
        _ => return None,
    })
}

/// The two files of an archive, or of one part of it.
#[derive(Clone)]
struct ArchiveFiles {
    index: String,
    data: String,
}

impl ArchiveFiles {
    fn usual(archive: &str) -> Self {
        Self { index: format!("{archive}.idx"), data: format!("{archive}.grp") }
    }

    /// Archives of pictures have a second pair of names, with no extension.
    fn short(archive: &str) -> Option<Self> {
        Some(match archive {
            "smap" => Self { index: "SDX".into(), data: "SMP".into() },
            "wmap" => Self { index: "WDX".into(), data: "WMP".into() },
            _ => Self { index: "FDX".into(), data: "FMP".into() }.numbered(archive.strip_prefix("fight")?),
        })
    }

    fn numbered(&self, number: &str) -> Self {
        Self { index: format!("{}{number}", self.index), data: format!("{}{number}", self.data) }
    }

    fn are_in(&self, files: &Vfs) -> bool {
        files.contains(&self.index) && files.contains(&self.data)
    }
}

pub struct Install {
    pub files: Vfs,
}

impl Install {
    pub fn mount(location: &Location, remarks: &mut Vec<String>) -> Result<Self, FileError> {
        let mut files = mount_game(&location.game, location, &LAYOUT)?;
        remarks.extend(mount_mods(&mut files, location, &LAYOUT)?);
        // Whatever else lies in the folder, such as a screenshot, is no input and no part of the content.
        files.retain(|file| usage(file).is_some_and(|usage| has_extension(file, usage.formats())));

        let install = Self { files };
        let missing = install.missing_files();
        if !missing.is_empty() {
            return Err(FileError::new(&location.game, MissingFiles(missing)));
        }
        Ok(install)
    }

    fn missing_files(&self) -> Vec<String> {
        let mut archives = REQUIRED_ARCHIVES.to_vec();
        if !self.files.contains(TALK_IN_CODEPAGE) && !self.files.contains(TALK_IN_UTF8) {
            archives.push(TALK_ARCHIVE);
        }
        let mut needed = Vec::from(REQUIRED_FILES.map(String::from));
        for archive in archives.into_iter().filter(|archive| !self.has_archive(archive)) {
            let ArchiveFiles { index, data } = ArchiveFiles::usual(archive);
            needed.extend([index, data]);
        }
        needed.retain(|name| !self.files.contains(name));
        needed
    }

    pub fn has_archive(&self, name: &str) -> bool {
        !self.parts_of(name).is_empty()
    }

    /// The latest mod's whole archive, under either pair of names. Failing that, its numbered parts.
    fn parts_of(&self, archive: &str) -> Vec<ArchiveFiles> {
        let short = ArchiveFiles::short(archive);
        let whole = short.clone().into_iter().chain([ArchiveFiles::usual(archive)]);
        let whole =
            whole.filter(|pair| pair.are_in(&self.files)).max_by_key(|pair| self.files.layer(&pair.data));
        if let Some(whole) = whole {
            return vec![whole];
        }
        let Some(short) = short else { return Vec::new() };
        let numbers = self.files.files_under("").filter_map(|file| file.strip_prefix(&short.index));
        numbers.map(|number| short.numbered(number)).filter(|part| part.are_in(&self.files)).collect()
    }

    /// Parses each entry of an archive. Retail keeps a part for each scene, with the others' entries left empty.
    /// An entry that no part has is the default.
    pub fn archive<T: Default>(
        &self,
        name: &str,
        mut parse: impl FnMut(&[u8]) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FileError> {
        let mut merged = Vec::new();
        for part in self.parts_of(name) {
            let index = self.files.read(&part.index)?;
            self.files
                .load(&part.data, |data| merge(&grp::entries(&index, data)?, &mut merged, &mut parse))?;
        }
        Ok(merged.into_iter().map(Option::unwrap_or_default).collect())
    }
}

/// Fills the gaps in `merged` from one part's entries.
fn merge<T>(
    entries: &[&[u8]],
    merged: &mut Vec<Option<T>>,
    mut parse: impl FnMut(&[u8]) -> Result<T, FormatError>,
) -> Result<(), FormatError> {
    if merged.len() < entries.len() {
        merged.resize_with(entries.len(), || None);
    }
    for (slot, entry) in merged.iter_mut().zip(entries) {
        if slot.is_none() && !entry.is_empty() {
            *slot = Some(parse(entry)?);
        }
    }
    Ok(())
}
