//! A role-playing game of one's own: a folder or zip with an `rpg.toml`. Qingya is one, built into the program.

mod art;
mod linker;
mod maps;
mod places;
mod schema;
mod script;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use art::Pictures;
use include_dir::{Dir, include_dir};

use crate::base::BoxError;
use crate::base::{Pcm, Song};
use crate::formats::recording;
use crate::import::importer::PALETTE_FORMATS;
use crate::import::media::{MUSIC_FORMATS, first_of, song};
use crate::import::mods::{self, Layout, Reading, has_format};
use crate::import::{Location, extension_of, unwrap_path};
use crate::rpg::battle::SharedFormula;
use crate::rpg::content::{Decor, Id};
use crate::rpg::world::GameData;
use crate::rpg::{Cutout, Source};
use crate::vfs::{FileError, Vfs, find_child};

const BUILT_IN: &str = "qingya";
static QINGYA: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/qingya");

const MANIFEST: &str = "rpg.toml";
const FOLDERS: [&str; 7] = ["IMAGES", "MUSIC", "PALETTES", "PLACES", "SCRIPTS", "SOUNDS", "TABLES"];
const SOUND_FORMATS: [&str; 3] = ["ogg", "mp3", "wav"];
const LAYOUT: Layout = Layout { locate, reading, example: "images, tables or scripts" };

pub struct Story {
    location: Location,
    formula: SharedFormula,
    files: Vfs,
    pictures: Pictures,
    /// The names of the files in `sounds/` and `music/`.
    stems: BTreeMap<Id, String>,
    content: Arc<GameData>,
    remarks: Vec<String>,
}

/// The bare name is the built-in game, and `./qingya` is a folder.
pub fn is_built_in(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case(BUILT_IN)
}

pub fn built_in() -> Vfs {
    let mut files = Vfs::default();
    _ = files.mount_bundle(
        BUILT_IN.as_ref(),
        &crate::vfs::Bundle::from_embedded(&QINGYA),
        crate::vfs::in_place,
    );
    files
}

fn locate(path: &str) -> Option<String> {
    unwrap_path(path, |parts| match parts {
        [file] => [MANIFEST, tables::RULES].iter().any(|known| file.eq_ignore_ascii_case(known)),
        [folder, next, ..] => FOLDERS.contains(folder) && !FOLDERS.contains(next),
        [] => false,
    })
}

fn reading(path: &str) -> Option<Reading> {
    Some(match path.split('/').next()? {
        "IMAGES" => Reading::IfNeeded(&["png", "bmp", "pcx"]),
        "SOUNDS" => Reading::IfNeeded(&SOUND_FORMATS),
        "MUSIC" => Reading::IfNamed(&MUSIC_FORMATS),
        "PALETTES" => Reading::IfNamed(&PALETTE_FORMATS),
        "SCRIPTS" => Reading::Always(&["txt"]),
        "PLACES" if has_format(path, &mods::TILED_PARTS) => Reading::Always(&mods::TILED_PARTS),
        "PLACES" if has_format(path, &["tmx", "tmj"]) => Reading::IfNamed(&["tmx", "tmj"]),
        _ => Reading::Always(&["toml"]),
    })
}

fn mount(location: &Location) -> Result<Option<Vfs>, FileError> {
    let path = &location.game;
    let mut files = if is_built_in(path) { built_in() } else { Vfs::default() };
    if !is_built_in(path) && (extension_of(path) == "zip" || find_child(path, MANIFEST).is_some()) {
        files.mount(path, locate)?;
    }
    Ok(files.contains(MANIFEST).then_some(files))
}

/// `None` if there is no such game at the path.
pub fn open(location: &Location, formula: SharedFormula) -> Result<Option<Story>, BoxError> {
    let Some(mut files) = mount(location)? else { return Ok(None) };
    let mut remarks = mods::mount(&mut files, &location.mods, &LAYOUT, true)?;
    let pictures = Pictures::list(&files)?;
    let (content, about_tables) = tables::read(&files, &pictures, formula.clone())?;
    remarks.extend(about_tables);
    let stems = art::stems(&files, "sounds").chain(art::stems(&files, "music"));
    let stems = stems.map(|stem| (Id::of(&stem), stem)).collect();
    Ok(Some(Story {
        location: location.clone(),
        formula,
        files,
        pictures,
        stems,
        content: content.into(),
        remarks,
    }))
}

impl Story {
    fn decors(&self) -> impl Iterator<Item = &Decor> {
        self.content.maps.values().filter_map(|map| map.decor.as_deref())
    }
}

impl Source for Story {
    fn content(&self) -> &Arc<GameData> {
        &self.content
    }

    fn files(&self) -> &Vfs {
        &self.files
    }

    fn sheet(&self, id: Id) -> Option<Result<Vec<Cutout>, BoxError>> {
        let mut loader = self.pictures.loader(&self.files, &self.content.style);
        let frames = match self.pictures.get(id) {
            Some(file) => loader.sheet(file),
            None => loader.stamps(&self.decors().find(|decor| decor.sheet == id)?.art),
        };
        Some(frames.map_err(Into::into))
    }

    fn sound(&self, id: Id) -> Option<Result<Pcm, BoxError>> {
        let stem = self.stems.get(&id)?;
        Some(
            self.files
                .load(&first_of(&self.files, &format!("sounds/{stem}"), &SOUND_FORMATS)?, recording::parse)
                .map_err(Into::into),
        )
    }

    fn song(&self, id: Id) -> Option<Result<Song, BoxError>> {
        song(&self.files, &format!("music/{}", self.stems.get(&id)?))
    }

    fn remarks(&self) -> Vec<String> {
        // Pictures are loaded only when they are shown, so what is odd about them has to be looked for.
        let is_shipped = |path: &str| is_built_in(&self.location.game) && self.files.layer(path) == Some(0);
        let mut loader = self.pictures.loader(&self.files, &self.content.style);
        for file in self.pictures.files().filter(|file| !is_shipped(&file.path)) {
            // One that is broken is reported when it is needed.
            _ = loader.sheet(file);
        }
        let broken = self.decors().filter_map(|decor| loader.stamps(&decor.art).err());
        let mut remarks = BTreeSet::from_iter(broken.map(|fault| fault.to_string()));
        remarks.extend(loader.remarks);
        self.remarks.iter().cloned().chain(remarks).collect()
    }

    fn reopen(&self) -> Result<Box<dyn Source>, BoxError> {
        let story = open(&self.location, self.formula.clone())?;
        Ok(Box::new(
            story.ok_or_else(|| FileError::new(&self.location.game, format!("its {MANIFEST} is gone")))?,
        ))
    }
}
