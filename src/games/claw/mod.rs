//! Captain Claw (1997), from the player's own data.

mod assets;
mod install;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Location;
use crate::base::Palette;
use crate::draw::{Atlas, ImageGroup};
use crate::formats::wwd::{self, Wwd};
use crate::formats::{palette, xmi};
use crate::game::GameError;
use crate::platformer::{Level, LevelSource, Music, Rules, Scenery};
use crate::vfs::{self, FileError, Vfs};

const LEVELS: u32 = 14;

pub fn rules() -> Rules {
    // Items come first: a bare key after a table's heading would belong to that table.
    const TABLES: &str = concat!(
        include_str!("../../../assets/claw/items.toml"),
        include_str!("../../../assets/claw/hero.toml"),
        include_str!("../../../assets/claw/world.toml"),
        include_str!("../../../assets/claw/logics.toml"),
        include_str!("../../../assets/claw/enemies.toml"),
        include_str!("../../../assets/claw/weapons.toml"),
        include_str!("../../../assets/claw/effects.toml"),
    );
    toml::from_str(TABLES).expect("the built-in tables are valid")
}

pub struct Claw {
    origin: PathBuf,
    files: Vfs,
    rules: Arc<Rules>,
    /// A lone level that is played in place of the campaign, and the retail level that it is built on.
    custom: Option<(Wwd, u32)>,
}

impl Claw {
    pub fn open(location: &Location) -> Result<Self, FileError> {
        let game = &location.game;
        let is_level = game.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wwd"));
        let custom = is_level.then(|| custom_level(game)).transpose()?;
        let data = match &location.data {
            Some(data) if is_level => data.clone(),
            _ if is_level => install::around(game)?,
            _ => game.clone(),
        };
        let claw = Self {
            origin: game.clone(),
            files: install::mount(&data, &location.mods)?,
            rules: rules().into(),
            custom,
        };
        if claw.retail_numbers().next().is_none() {
            return Err(FileError::new(data, format!("no game found: it has no {}", map_path(1))));
        }
        Ok(claw)
    }

    fn retail_numbers(&self) -> impl Iterator<Item = u32> {
        (1..=LEVELS).filter(|&number| self.files.contains(&map_path(number)))
    }

    fn music(&self, name: &str, warnings: &mut Vec<String>) -> Option<Arc<crate::base::Song>> {
        // The files that end in 0 are for General MIDI. The others select a bank of the game's own.
        let general = format!("{name}0.XMI");
        let path = if self.files.layer(&general) >= self.files.layer(&format!("{name}.XMI")) {
            general
        } else {
            format!("{name}.XMI")
        };
        let song = self.files.load(&path, xmi::parse).inspect_err(|error| warnings.push(error.to_string()));
        song.ok().map(|xmi| Arc::new(xmi.to_song()))
    }
}

fn map_path(number: u32) -> String {
    format!("LEVEL{number}/WORLDS/WORLD.WWD")
}

fn custom_level(path: &Path) -> Result<(Wwd, u32), FileError> {
    let map = wwd::parse(&vfs::read_file(path)?).map_err(|cause| FileError::new(path, cause))?;
    if map.is_gruntz() {
        return Err(FileError::new(path, "this is a Gruntz level, not one for Captain Claw"));
    }
    match assets::first_number(&map.name).filter(|base| (1..=LEVELS as i32).contains(base)) {
        Some(base) => Ok((map, base as u32)),
        None => Err(FileError::new(
            path,
            format!("its name, `{}`, gives no base level from 1 to {LEVELS}", map.name),
        )),
    }
}

impl LevelSource for Claw {
    fn id(&self) -> &str {
        "claw"
    }

    fn numbers(&self) -> Vec<u32> {
        self.custom.as_ref().map_or_else(|| self.retail_numbers().collect(), |(_, base)| vec![*base])
    }

    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        warnings: &mut Vec<String>,
    ) -> Result<Level, GameError> {
        if !self.numbers().contains(&number) {
            return Err(FileError::new(
                &self.origin,
                format!("there is no level {number}; it has {:?}", self.numbers()),
            )
            .into());
        }
        let map = match &self.custom {
            Some((map, _)) => map.clone(),
            None => self.files.load(&map_path(number), wwd::parse)?,
        };
        let colors = self
            .files
            .load(&format!("LEVEL{number}/PALETTES/MAIN.PAL"), |bytes| palette::parse(bytes, "pal"))?;
        let scenery = Scenery {
            number,
            library: assets::load(&self.files, number, atlas, group, warnings),
            palette: Palette::new(&colors),
            music: Music {
                level: self.music(&format!("LEVEL{number}/MUSIC/PLAY"), warnings),
                power_up: self.music("GAME/MUSIC/POWERUP", warnings),
            },
        };
        Level::new(map, scenery, Arc::clone(&self.rules)).map_err(|cause| match self.custom {
            Some(_) => FileError::new(&self.origin, cause).into(),
            None => self.files.blame(&map_path(number), cause).into(),
        })
    }
}
