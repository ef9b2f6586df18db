//! The shapes that an install comes in: flat or in a remake's folders, with pictures merged or by scene.

use std::path::Path;

use walkdir::WalkDir;

use crate::formats::{FormatError, grp};
use crate::import::media::MUSIC_FORMATS;
use crate::import::mods::{self, Layout, Reading, has_format, name_of};
use crate::import::{Location, extension_of};
use crate::vfs::{FileError, Vfs};

/// Any of these shows that a folder is meant to be this game.
const SIGNS: [&str; 5] = ["ranger.grp", "allsin.grp", "kdef.grp", "mmap.grp", "z.dat"];
const FOLDERS: [&str; 3] = ["data", "resource", "save"];
const REQUIRED: [&str; 11] = [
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
const LAYOUT: Layout = Layout { locate, reading, example: "data" };

/// Looks no further than it must, since the launcher asks this of every folder.
pub fn is_in(path: &Path) -> bool {
    let is_one_of =
        |name: &std::ffi::OsStr, names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
    if extension_of(path) == "zip" && path.is_file() {
        let mut files = Vfs::default();
        return files.mount(path, locate).is_ok() && SIGNS.iter().any(|sign| files.contains(sign));
    }
    let walk = WalkDir::new(path).min_depth(1).max_depth(3).follow_links(true).into_iter();
    let mut found = walk
        .filter_entry(|entry| !entry.file_type().is_dir() || is_one_of(entry.file_name(), &FOLDERS))
        .flatten();
    found.any(|entry| is_one_of(entry.file_name(), &SIGNS))
}

/// Every file is known by its name alone.
fn locate(path: &str) -> Option<String> {
    path.rsplit('/').next().filter(|name| !name.starts_with('.')).map(String::from)
}

fn reading(file: &str) -> Option<Reading> {
    let name = name_of(file);
    // Many are numbered: by scene, fighter, slot or track.
    let series = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = series != name;
    Some(match (series, is_numbered) {
        ("GAME", true) => Reading::OneOf(&MUSIC_FORMATS),
        ("ATK" | "E", true) => Reading::Always(&["wav"]),
        ("SDX" | "SMP" | "WDX" | "WMP" | "FDX" | "FMP", _) if name == file => Reading::Always(&[""]),
        ("FIGHT" | "R" | "S" | "D", true) => Reading::Always(&["grp", "idx"]),
        _ => Reading::Always(match name {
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
        }),
    })
}

pub struct Install {
    pub files: Vfs,
}

impl Install {
    pub fn mount(location: &Location, remarks: &mut Vec<String>) -> Result<Self, FileError> {
        let mut files = Vfs::default();
        files.mount(&location.game, locate)?;
        remarks.extend(mods::mount(&mut files, &location.mods, &LAYOUT, true)?);
        // Whatever else lies in the folder, such as a screenshot, is no input and no part of the content.
        files.retain(|file| reading(file).is_some_and(|reading| has_format(file, reading.formats())));
        let install = Self { files };
        let mut missing = Vec::from_iter(
            REQUIRED.iter().filter(|name| !install.files.contains(name)).map(|name| name.to_uppercase()),
        );
        for name in
            REQUIRED_ARCHIVES.into_iter().chain(["talk"]).filter(|name| install.parts(name).is_empty())
        {
            let halves = ["idx", "grp"].map(|half| format!("{name}.{half}").to_uppercase());
            let is_plain_text = name == "talk"
                && ["oldtalk.grp", "talkutf8.txt"].iter().any(|text| install.files.contains(text));
            missing.extend(halves.into_iter().filter(|half| !install.files.contains(half) && !is_plain_text));
        }
        match missing.is_empty() {
            true => Ok(install),
            false => Err(FileError::new(
                &location.game,
                format!("Heroes of Jin Yong is not whole: it lacks {}", missing.join(", ")),
            )),
        }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.files.read(name)
    }

    /// The pairs of index and data that make up an archive.
    pub fn parts(&self, name: &str) -> Vec<[String; 2]> {
        let other = match name {
            "smap" => Some(["SDX".into(), "SMP".into()]),
            "wmap" => Some(["WDX".into(), "WMP".into()]),
            _ => name.strip_prefix("fight").map(|number| [format!("FDX{number}"), format!("FMP{number}")]),
        };
        let is_there = |pair: &[String; 2]| pair.iter().all(|half| self.files.contains(half));
        let whole = other.clone().into_iter().chain([["idx", "grp"].map(|half| format!("{name}.{half}"))]);
        if let Some(pair) = whole.filter(is_there).max_by_key(|pair| self.files.layer(&pair[1])) {
            return vec![pair];
        }
        let Some([index, data]) = other else { return Vec::new() };
        let numbers = self.files.files_under("").filter_map(|file| file.strip_prefix(&index));
        numbers
            .map(|number| [format!("{index}{number}"), format!("{data}{number}")])
            .filter(is_there)
            .collect()
    }

    /// Parses each entry of an archive. Retail keeps one for each scene, with the others' entries left empty.
    pub fn archive<T: Default>(
        &self,
        name: &str,
        mut parse: impl FnMut(&[u8]) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FileError> {
        let mut merged = Vec::new();
        for [index, data] in self.parts(name) {
            let index = self.read(&index)?;
            self.files.load(&data, |data| {
                let entries = grp::entries(&index, data)?;
                merged.resize_with(merged.len().max(entries.len()), || None);
                for (slot, entry) in
                    merged.iter_mut().zip(entries).filter(|(slot, entry)| slot.is_none() && !entry.is_empty())
                {
                    *slot = Some(parse(entry)?);
                }
                Ok::<_, FormatError>(())
            })?;
        }
        Ok(merged.into_iter().map(Option::unwrap_or_default).collect())
    }
}
