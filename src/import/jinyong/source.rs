//! An open install: its tables, and its pictures and sounds as they are asked for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::install::{self, Install};
use super::{art, game_data, old_saves};
use crate::base::{BoxError, Pcm, Song};
use crate::import::assets::formats::MUSIC_FORMATS;
use crate::import::assets::{best_file, load_song, load_sound, remark_on_song};
use crate::import::location::Location;
use crate::rpg::content::Id;
use crate::rpg::dos::EFFECT_SOUNDS;
use crate::rpg::world::{GameData, GameState};
use crate::rpg::{AnchoredImage, RpgSource};
use crate::vfs::path::stem_of;
use crate::vfs::{FileError, Vfs};

/// The opening asks for this swing, which the game was sold without.
const MISSING_SWING: i32 = 24;

pub struct JinYong {
    location: Location,
    install: Install,
    content: Arc<GameData>,
    remarks: Vec<String>,
}

/// `None` if the location has none of this game's files.
pub fn open(location: &Location) -> Result<Option<JinYong>, FileError> {
    if install::is_at(location) { JinYong::read(location).map(Some) } else { Ok(None) }
}

impl JinYong {
    fn read(location: &Location) -> Result<Self, FileError> {
        let mut remarks = Vec::new();
        let install = Install::mount(location, &mut remarks)?;
        let content = game_data::read(&install, &mut remarks)?.into();
        Ok(Self { location: location.clone(), install, content, remarks })
    }

    fn wav(&self, stem: &str) -> Option<Result<Pcm, FileError>> {
        load_sound(&self.install.files, stem, &["wav"])
    }
}

impl RpgSource for JinYong {
    fn content(&self) -> &Arc<GameData> {
        &self.content
    }

    fn files(&self) -> &Vfs {
        &self.install.files
    }

    fn sheet(&self, id: Id) -> Option<Result<Vec<AnchoredImage>, BoxError>> {
        let name = self.content.names.get(&id)?;
        Some(art::sheet(name, &self.install, &self.content.style.palette)?.map_err(Into::into))
    }

    fn sound(&self, Id(number): Id) -> Option<Result<Pcm, BoxError>> {
        let sound = match number {
            MISSING_SWING => self.wav(&format!("atk{number}")).or_else(|| self.wav("e00")),
            ..EFFECT_SOUNDS => self.wav(&format!("atk{number:02}")),
            _ => self.wav(&format!("e{:02}", number - EFFECT_SOUNDS)),
        };
        Some(sound?.map_err(Into::into))
    }

    fn song(&self, Id(number): Id) -> Option<Result<Song, BoxError>> {
        // Scripts count the songs from 0, and the files from 1.
        let stem = format!("game{:02}", number.checked_add(1)?);
        // Bad loop points are among the game's remarks.
        Some(load_song(&self.install.files, &[stem], drop)?.map_err(Into::into))
    }

    fn remarks(&self) -> Vec<String> {
        let files = &self.install.files;
        let songs =
            BTreeSet::from_iter(files.files_under("").filter(|path| path.starts_with("GAME")).map(stem_of));
        let on_songs = songs
            .into_iter()
            .filter_map(|stem| remark_on_song(files, &best_file(files, &[stem], &MUSIC_FORMATS)?));
        self.remarks.iter().cloned().chain(on_songs).collect()
    }

    fn reopen(&self) -> Result<Box<dyn RpgSource>, BoxError> {
        Ok(Box::new(Self::read(&self.location)?))
    }

    fn import(&self, slot: u8) -> Result<GameState, BoxError> {
        Ok(old_saves::read(slot, &self.install, &self.content)?)
    }
}
