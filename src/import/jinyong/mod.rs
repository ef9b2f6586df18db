//! Heroes of Jin Yong (金庸群侠传, 1996), from the player's own DOS files.

mod art;
mod import;
mod install;
mod maps;
mod presentation;
mod routines;
mod tables;
mod talk;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use install::Install;

use super::Location;
use super::assets::{load_song, load_sound};
use crate::base::BoxError;
use crate::base::{Pcm, Song};
use crate::rpg::content::Id;
use crate::rpg::dos::EFFECT_SOUNDS;
use crate::rpg::world::{GameData, GameState};
use crate::rpg::{Cutout, Source};
use crate::vfs::Vfs;

pub const ID: &str = "jinyong";

pub struct JinYong {
    location: Location,
    install: Install,
    content: Arc<GameData>,
    remarks: Vec<String>,
}

pub fn open(location: &Location) -> Result<Option<JinYong>, BoxError> {
    if install::is_at(location) { read(location).map(Some) } else { Ok(None) }
}

fn read(location: &Location) -> Result<JinYong, BoxError> {
    let mut remarks = Vec::new();
    let install = Install::mount(location, &mut remarks)?;
    let content = import::content(&install, &mut remarks)?.into();
    Ok(JinYong { location: location.clone(), install, content, remarks })
}

impl Source for JinYong {
    fn content(&self) -> &Arc<GameData> {
        &self.content
    }

    fn files(&self) -> &Vfs {
        &self.install.files
    }

    fn sheet(&self, id: Id) -> Option<Result<Vec<Cutout>, BoxError>> {
        art::sheet(self.content.names.get(&id)?, &self.install, &self.content.style.palette)
            .map(|sheet| Ok(sheet?))
    }

    fn sound(&self, Id(number): Id) -> Option<Result<Pcm, BoxError>> {
        let names = match number {
            // The opening asks for a swing that the game was sold without.
            24 => vec!["atk24".into(), "e00".into()],
            ..EFFECT_SOUNDS => vec![format!("atk{number:02}")],
            _ => vec![format!("e{:02}", number - EFFECT_SOUNDS)],
        };
        Some(
            names
                .iter()
                .find_map(|name| load_sound(&self.install.files, name, &["wav"]))?
                .map_err(Into::into),
        )
    }

    fn song(&self, Id(number): Id) -> Option<Result<Song, BoxError>> {
        Some(
            load_song(&self.install.files, &[format!("game{:02}", number.checked_add(1)?)])?
                .map_err(Into::into),
        )
    }

    fn remarks(&self) -> Vec<String> {
        self.remarks.clone()
    }

    fn reopen(&self) -> Result<Box<dyn Source>, BoxError> {
        Ok(Box::new(read(&self.location)?))
    }

    fn import(&self, slot: u8) -> Result<GameState, BoxError> {
        Ok(import::old_save(slot, &self.install, &self.content)?)
    }
}
