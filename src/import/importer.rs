//! Builds levels from a file tree. Games differ only in where their files are, which an [`Edition`] says.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;

use super::library::{self, Kind, Root, Shelf};
use super::picture::{GameTables, Indexer, backdrop};
use super::{Location, extension_of, media};
use crate::base::BoxError;
use crate::base::{Palette, Song};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::level_text::{self, Named, Surroundings};
use crate::formats::map::{Cycle, LEVEL_FORMATS, Map, Mood};
use crate::formats::{FormatError, palette, picture, tiled, wwd};
use crate::platformer::{
    About, Faults, Key, Level, LevelMusic, LevelPalettes, LevelSource, LevelTheme, Occasion, Poster, Rules,
};
use crate::vfs::{FileError, Vfs, find_path};

pub const PALETTE_FORMATS: [&str; 6] = ["gpl", "pal", "hex", "act", "txt", "png"];
pub const BACKDROP_FORMATS: [&str; 3] = ["png", "bmp", "pcx"];

/// Where a level's files are. Paths have no extension, and where there are several the first is preferred.
#[derive(Default)]
pub struct Places {
    pub roots: Vec<Root>,
    pub palette: String,
    pub dusk: Option<String>,
    pub hero_palette: String,
    pub music: Vec<String>,
    pub power_up_music: Vec<String>,
    pub boss_music: Vec<String>,
    pub title_music: Vec<String>,
    pub ending_music: Vec<String>,
}

pub trait Edition {
    fn about(&self) -> About;
    /// What is odd about the files of the game and its mods, whatever the level.
    fn remarks(&self) -> &[String];
    fn rules(&self) -> Arc<Rules>;
    fn map_path(&self, number: u32) -> String;
    /// Fails if a lone level cannot be played in this game.
    fn base_of(&self, mood: &Mood) -> Result<u32, String>;
    fn places(&self, number: u32, mood: &Mood) -> Places;

    fn poster(&self, _occasion: Occasion, _is_lone: bool) -> Option<PosterPlaces> {
        None
    }

    /// Where a custom level of this name is kept.
    fn custom_level(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Mounts whatever comes with a lone level, and returns what its player should know.
    fn adopt(&self, _path: &Path, _map: &mut Map, _files: &mut Vfs) -> Result<Option<String>, FileError> {
        Ok(None)
    }
}

/// Paths are as in [`Places`]. The backdrop's file has the palette too.
pub struct PosterPlaces {
    pub backdrop: Vec<String>,
    pub roots: Vec<Root>,
    pub music: Vec<String>,
}

pub struct Importer {
    location: Location,
    edition: Box<dyn Edition>,
    files: Vfs,
    tables: GameTables,
    about: About,
    rules: Arc<Rules>,
    lone_map: Option<Map>,
    /// The mount of the folder that came with the lone level.
    level_folder: Option<usize>,
    remark: Option<String>,
}

impl Importer {
    pub fn new(location: &Location, edition: Box<dyn Edition>, files: Vfs) -> Result<Self, FileError> {
        let (about, rules) = (edition.about(), edition.rules());
        let mut importer = Self {
            location: location.clone(),
            edition,
            files,
            tables: GameTables::default(),
            about,
            rules,
            lone_map: None,
            level_folder: None,
            remark: None,
        };
        if let Some(path) = location.lone_level() {
            let map =
                parse_map(&importer.files.read_outside(path)?, &extension_of(path), &importer.beside(""));
            let mut map = map.map_err(|cause| FileError::new(path, cause))?;
            importer.about.levels =
                vec![importer.edition.base_of(&map.mood).map_err(|cause| FileError::new(path, cause))?];
            importer.about.lone_level = path.file_name().map(|name| name.to_string_lossy().into());
            let top_layer = |files: &Vfs| files.files_under("").filter_map(|path| files.layer(path)).max();
            let top_before = top_layer(&importer.files);
            importer.remark = importer.edition.adopt(path, &mut map, &mut importer.files)?;
            importer.level_folder = top_layer(&importer.files).filter(|&top| Some(top) != top_before);
            importer.lone_map = Some(map);
        }
        importer.tables = GameTables::of(&importer.files);
        Ok(importer)
    }

    fn beside(&self, map_path: &str) -> Beside<'_> {
        let on_disk = self.location.lone_level().and_then(Path::parent).map(Path::to_owned);
        Beside {
            importer: self,
            on_disk,
            in_game: map_path.rsplit_once('/').map_or("", |split| split.0).into(),
        }
    }

    /// The file that the latest mod has at any of these places, in any of these formats.
    fn find(&self, places: &[String], formats: &[&'static str]) -> Option<(String, &'static str)> {
        let paths = places
            .iter()
            .flat_map(|place| formats.iter().map(move |&format| (format!("{place}.{format}"), format)));
        paths
            .filter(|(path, _)| self.files.contains(path))
            .min_by_key(|(path, _)| std::cmp::Reverse(self.files.layer(path)))
    }

    /// A mod's palette of fewer than 256 colours is fitted to `own`, if there is one.
    fn palette(&self, place: &str, own: Option<&Palette>) -> Result<Option<Palette>, FileError> {
        let Some((path, format)) = self.find(&[place.into()], &PALETTE_FORMATS) else { return Ok(None) };
        let colors = self.files.load(&path, |bytes| palette::parse(bytes, format))?;
        Ok(Some(own.map_or_else(|| Palette::new(&colors), |own| own.restyled(&colors))))
    }

    fn cycles(&self, place: &str) -> Result<Vec<Cycle>, FileError> {
        let Some((path, _)) = self.find(&[place.into()], &PALETTE_FORMATS) else { return Ok(Vec::new()) };
        Ok(palette::cycles(&self.files.read(&path)?))
    }

    /// The colours that the art was drawn in, under all mods.
    fn original_palette(&self, places: &[String], formats: &[&str]) -> Option<Palette> {
        let paths = places
            .iter()
            .flat_map(|place| formats.iter().map(move |format| (format!("{place}.{format}"), format)));
        let found = paths.filter_map(|(path, format)| Some((self.files.read_original(&path)?, format)));
        let (original, format) = found.min_by_key(|(original, _)| original.layer)?;
        palette::parse(&original.bytes, format).ok().map(|colors| Palette::new(&colors))
    }

    fn song(&self, places: &[String], faults: &mut Faults) -> Option<Arc<Song>> {
        let (path, _) = self.find(places, &media::MUSIC_FORMATS)?;
        let song = self.files.load(&path, media::parse_song);
        song.inspect_err(|fault| faults.broken.push(fault.to_string())).ok().map(Arc::new)
    }

    fn music(&self, places: &Places, faults: &mut Faults) -> LevelMusic {
        if let Some(place) =
            places.music.last().filter(|_| self.find(&places.music, &media::MUSIC_FORMATS).is_none())
        {
            faults.remarks.push(format!("there is no music at {place}"));
        }
        LevelMusic {
            level: self.song(&places.music, faults),
            power_up: self.song(&places.power_up_music, faults),
            boss: self.song(&places.boss_music, faults),
            title: self.song(&places.title_music, faults),
            ending: self.song(&places.ending_music, faults),
        }
    }

    /// A level's map, and the path of its file in the game, which is empty for a lone level.
    fn map(&self, number: u32) -> Result<(Map, String), FileError> {
        let no_level = |cause| FileError::new(&self.location.game, cause);
        if !self.about.levels.contains(&number) {
            return Err(no_level(format!("there is no level {number}; it has {:?}", self.about.levels)));
        }
        if let Some(map) = &self.lone_map {
            return Ok((map.clone(), String::new()));
        }
        let place = self.edition.map_path(number);
        let found = self.find(std::slice::from_ref(&place), &LEVEL_FORMATS);
        let (path, format) =
            found.ok_or_else(|| no_level(format!("level {number} needs {place}.txt, .tmx or .tmj")))?;
        Ok((self.files.load(&path, |bytes| parse_map(bytes, format, &self.beside(&path)))?, path))
    }
}

impl LevelSource for Importer {
    fn about(&self) -> &About {
        &self.about
    }

    fn files(&self) -> &Vfs {
        &self.files
    }

    fn level_name(&self, number: u32) -> String {
        self.edition.map_path(number).to_lowercase()
    }

    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        faults: &mut Faults,
    ) -> Result<Level, BoxError> {
        let (mut map, path) = self.map(number)?;
        let blame = |cause: String| {
            if path.is_empty() {
                FileError::new(&self.location.game, cause)
            } else {
                self.files.blame(&path, cause)
            }
        };
        faults.remarks.extend(self.edition.remarks().iter().chain(&self.remark).cloned());
        let places = self.edition.places(number, &map.mood);
        let original = self.original_palette(std::slice::from_ref(&places.palette), &PALETTE_FORMATS);
        let required = |place: &String| {
            self.palette(place, original.as_ref())?
                .ok_or_else(|| blame(format!("there is no palette at {place}")))
        };
        let level = required(&places.palette)?;
        let dusk = places.dusk.as_ref().map(required).transpose()?;
        let palettes = LevelPalettes { hero: self.palette(&places.hero_palette, Some(&level))?, dusk, level };

        let indexer =
            Indexer::new(original.as_ref().unwrap_or(&palettes.level), &map.mood.cycles, &self.tables)
                .shown_in(&palettes.level, &map.mood.cycles);
        let mut shelf = Shelf::new(indexer, atlas, group);
        shelf.level_folder = self.level_folder;
        let beside = self.beside(&path);
        for source in &map.art.pictures {
            let file = &source.path;
            let bytes = beside.read(file).ok_or_else(|| blame(format!("its picture {file} is missing")))?;
            let mut remarks = Vec::new();
            shelf
                .add_tiles(source, &bytes, &mut remarks)
                .map_err(|cause| blame(format!("{file}: {cause}")))?;
            faults.remarks.extend(remarks.iter().map(|remark| format!("{file}: {remark}")));
        }
        shelf.stock(&self.files, &places.roots, faults)?;
        faults.remarks.extend(map.remarks.drain(..).map(|remark| blame(remark).to_string()));
        map.mood.cycles.splice(..0, self.cycles(&places.palette)?);
        let scenery =
            LevelTheme { number, assets: shelf.library, palettes, music: self.music(&places, faults) };
        Ok(Level::new(map, scenery, Arc::clone(&self.rules)).map_err(blame)?)
    }

    fn poster(
        &self,
        occasion: Occasion,
        atlas: &mut Atlas,
        group: &ImageGroup,
        faults: &mut Faults,
    ) -> Option<Poster> {
        let places = self.edition.poster(occasion, self.lone_map.is_some())?;
        let (path, _) = self.find(&places.backdrop, &BACKDROP_FORMATS)?;
        // What is drawn over the backdrop was painted in the colours of the game's own.
        let original =
            self.original_palette(&places.backdrop, &BACKDROP_FORMATS).filter(|_| !places.roots.is_empty());
        let opened = self.files.load(&path, |bytes| {
            let mut remarks = Vec::new();
            let (image, palette) = backdrop::split(picture::parse(bytes)?, original.as_ref(), &mut remarks);
            faults
                .remarks
                .extend(remarks.into_iter().map(|remark| self.files.blame(&path, remark).to_string()));
            let mut shelf = Shelf::new(Indexer::new(&palette, &[], &self.tables), atlas, group);
            shelf.add_frame(Key::of("backdrop"), 1, &image, IVec2::ZERO, IVec2::ZERO)?;
            if let Some(original) = &original {
                shelf.recolor_pids(original, &palette);
            }
            let stocked = shelf.stock(&self.files, &places.roots, faults);
            faults.broken.extend(stocked.err().map(|fault| fault.to_string()));
            Ok::<_, FormatError>((shelf.library, palette))
        });
        let (library, palette) = opened.inspect_err(|fault| faults.broken.push(fault.to_string())).ok()?;
        Some(Poster { assets: library, palette, music: self.song(&places.music, faults) })
    }

    fn reopen(&self) -> Result<Box<dyn LevelSource>, BoxError> {
        super::open(&self.location)
    }

    fn switch(&self, custom_level: Option<&str>) -> Result<Box<dyn LevelSource>, BoxError> {
        let (base, mods) = (self.location.base()?, self.location.mods.clone());
        super::open(&match custom_level.and_then(|name| self.edition.custom_level(name)) {
            Some(level) => Location { game: level, data: Some(base), mods },
            None => Location { game: base, data: None, mods },
        })
    }
}

fn parse_map(bytes: &[u8], format: &str, beside: &Beside) -> Result<Map, FormatError> {
    match format {
        "txt" => level_text::parse(bytes, beside),
        _ if tiled::is_map_format(format) => tiled::level::parse(bytes, beside),
        _ => match wwd::parse(bytes)? {
            level if level.is_gruntz() => {
                Err(FormatError::Elsewhere("this is a Gruntz level, not one for Captain Claw".into()))
            }
            level => Ok(level.map),
        },
    }
}

/// What a level can refer to: files beside it, and then the game's.
struct Beside<'a> {
    importer: &'a Importer,
    on_disk: Option<PathBuf>,
    in_game: String,
}

impl Surroundings for Beside<'_> {
    fn logics(&self) -> Vec<&str> {
        self.importer.rules.logics.keys().map(String::as_str).collect()
    }

    fn loot_id(&self, name: &str) -> Option<i32> {
        self.importer.rules.loot_id(Key::of(name))
    }

    fn has_effect(&self, name: &str) -> bool {
        self.importer.rules.effects.contains_key(&Key::of(name))
    }

    fn names(&self, kind: Named) -> Vec<String> {
        let files = &self.importer.files;
        let stems = |folder: &str| {
            let stem = |path: &str| Some(path.get(folder.len() + 1..)?.rsplit_once('.')?.0.to_lowercase());
            files.files_under(folder).filter_map(stem).collect()
        };
        match kind {
            Named::Theme => stems("themes"),
            Named::Palette => stems("palettes"),
            Named::ImageSet => library::image_sets(files, &Root(Kind::Pictures, "IMAGES".into(), "")),
        }
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let on_disk = self
            .on_disk
            .as_ref()
            .and_then(|folder| self.importer.files.read_outside(&find_path(folder, path)?).ok());
        let in_game = |path: &str| self.importer.files.read(path).ok();
        on_disk.or_else(|| in_game(&format!("{}/{path}", self.in_game))).or_else(|| in_game(path))
    }
}
