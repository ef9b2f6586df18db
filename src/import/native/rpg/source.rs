//! An open game: its tables, and its pictures and sounds as they are asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::art::Sheets;
use super::game_data;
use super::layout::{FORMAT, MANIFEST, QINGYA};
use crate::base::{BoxError, Pcm, Song};
use crate::import::assets::formats::{MUSIC_FORMATS, SOUND_FORMATS};
use crate::import::assets::names::stems_in;
use crate::import::assets::{best_file, load_song, load_sound, mount_mods, remark_on_song};
use crate::import::location::Location;
use crate::rpg::battle::SharedFormula;
use crate::rpg::content::{Decor, Id};
use crate::rpg::world::GameData;
use crate::rpg::{AnchoredImage, RpgSource};
use crate::vfs::{FileError, Vfs};

pub struct NativeRpg {
    location: Location,
    formula: SharedFormula,
    files: Vfs,
    sheets: Sheets,
    /// The names of the files in `sounds/` and `music/`.
    audio_stems: BTreeMap<Id, String>,
    content: Arc<GameData>,
    remarks: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("its {MANIFEST} is gone")]
struct ManifestGone;

/// `None` if there is no such game at the location.
pub fn open(location: &Location, formula: SharedFormula) -> Result<Option<NativeRpg>, BoxError> {
    let Some(mut files) = FORMAT.mount(&location.game, location)? else { return Ok(None) };
    let mut remarks = mount_mods(&mut files, location, &FORMAT.layout)?;
    let sheets = Sheets::list(&files)?;
    let content = game_data::read(&files, &sheets, formula.clone(), &mut remarks)?.into();
    let audio_stems = stems_in(&files, "sounds").chain(stems_in(&files, "music"));
    let audio_stems = audio_stems.map(|stem| (Id::of(&stem), stem)).collect();
    Ok(Some(NativeRpg { location: location.clone(), formula, files, sheets, audio_stems, content, remarks }))
}

impl NativeRpg {
    /// The art of each map from Tiled.
    fn decors(&self) -> impl Iterator<Item = &Decor> {
        self.content.maps.values().filter_map(|map| map.decor.as_deref())
    }

    fn is_built_in_file(&self, path: &str) -> bool {
        QINGYA.is_at(&self.location.game) && self.files.layer(path) == Some(0)
    }

    /// Pictures are decoded only when they are shown, so what is odd about them has to be looked for.
    fn remarks_on_pictures(&self) -> BTreeSet<String> {
        let mut decoder = self.sheets.decoder(&self.files, &self.content.style);
        for file in self.sheets.files().filter(|file| !self.is_built_in_file(&file.path)) {
            // One that is broken is reported when it is needed.
            _ = decoder.sheet(file);
        }
        let mut remarks = BTreeSet::new();
        for decor in self.decors() {
            if let Err(error) = decoder.stamps(&decor.art) {
                remarks.insert(error.to_string());
            }
        }
        remarks.extend(decoder.remarks);
        remarks
    }
}

impl RpgSource for NativeRpg {
    fn content(&self) -> &Arc<GameData> {
        &self.content
    }

    fn files(&self) -> &Vfs {
        &self.files
    }

    fn sheet(&self, id: Id) -> Option<Result<Vec<AnchoredImage>, BoxError>> {
        let mut decoder = self.sheets.decoder(&self.files, &self.content.style);
        let frames = match self.sheets.get(id) {
            Some(file) => decoder.sheet(file),
            None => decoder.stamps(&self.decors().find(|decor| decor.sheet == id)?.art),
        };
        Some(frames.map_err(Into::into))
    }

    fn sound(&self, id: Id) -> Option<Result<Pcm, BoxError>> {
        let stem = format!("sounds/{}", self.audio_stems.get(&id)?);
        Some(load_sound(&self.files, &stem, &SOUND_FORMATS)?.map_err(Into::into))
    }

    fn song(&self, id: Id) -> Option<Result<Song, BoxError>> {
        let stem = format!("music/{}", self.audio_stems.get(&id)?);
        // Bad loop points are among the game's remarks.
        Some(load_song(&self.files, &[stem], drop)?.map_err(Into::into))
    }

    fn remarks(&self) -> Vec<String> {
        let stems = self.audio_stems.values().map(|stem| format!("music/{stem}"));
        let on_songs = stems
            .filter_map(|stem| best_file(&self.files, &[stem], &MUSIC_FORMATS))
            .filter(|file| !self.is_built_in_file(&file.path))
            .filter_map(|file| remark_on_song(&self.files, &file));
        self.remarks.iter().cloned().chain(self.remarks_on_pictures()).chain(on_songs).collect()
    }

    fn reopen(&self) -> Result<Box<dyn RpgSource>, BoxError> {
        match open(&self.location, self.formula.clone())? {
            Some(game) => Ok(Box::new(game)),
            None => Err(FileError::new(&self.location.game, ManifestGone).into()),
        }
    }
}
