//! The level loader: it builds a platformer's levels and posters from its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::effects::{EffectScope, GameEffects};
use super::game::{LevelPaths, MountedPlatformer, PlatformerGame, PosterPaths};
use super::level_assets::LevelAssetsBuilder;
use super::references::LevelReferences;
use crate::base::{BoxError, Palette, Rgb, Song};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::cycle::Cycle;
use crate::formats::level_text::LevelContext;
use crate::formats::map::{LEVEL_FORMATS, Map, MapSettings, PlacedEffect};
use crate::formats::{palette, picture};
use crate::game::effects::Color;
use crate::import::assets::formats::{BITMAP_FORMATS, MUSIC_FORMATS, PALETTE_FORMATS};
use crate::import::assets::names::stems_in;
use crate::import::assets::{best_file, candidates, load_song};
use crate::import::location::Location;
use crate::import::picture::{GameTables, Indexer, backdrop};
use crate::platformer::{
    EffectsBuilder, GameInfo, Level, LevelEffectsFile, LevelMusic, LevelPalettes, LevelSource, LevelTheme,
    LoadReport, Poster, PosterKind, Rules,
};
use crate::vfs::path::stem_of;
use crate::vfs::path::{extension, file_name};
use crate::vfs::{FileError, Vfs};

/// Opens whichever platformer is at a location.
type OpenPlatformer = fn(&Location) -> Result<Box<dyn LevelSource>, BoxError>;

#[derive(Debug, thiserror::Error)]
enum LevelError {
    #[error("there is no level {number}; it has {levels:?}")]
    UnknownLevel { number: u32, levels: Vec<u32> },
    #[error("level {number} needs {stem}.txt, .tmx or .tmj")]
    MissingMap { number: u32, stem: String },
    #[error("there is no palette at {0}")]
    MissingPalette(String),
    #[error("its picture {0} is missing")]
    MissingPicture(String),
}

pub struct LevelLoader {
    location: Location,
    /// The game's own path, which for a lone level is not the location's.
    base: PathBuf,
    open: OpenPlatformer,
    game: Box<dyn PlatformerGame>,
    files: Vfs,
    /// What is odd about the files, whatever the level.
    remarks: Vec<String>,
    tables: GameTables,
    info: GameInfo,
    rules: Arc<Rules>,
    effects: GameEffects,
    lone_map: Option<Map>,
    /// The layer of the folder that came with the lone level.
    level_folder_layer: Option<usize>,
}

/// A level's map, and where it was read.
struct LoadedMap {
    map: Map,
    /// In the game's tree. A lone level has none.
    path: Option<String>,
}

/// What a map itself says of effects.
struct OwnEffects {
    ambient: Option<Rgb>,
    placed: Vec<PlacedEffect>,
}

impl LevelLoader {
    pub fn new(
        mounted: MountedPlatformer,
        location: &Location,
        base: PathBuf,
        open: OpenPlatformer,
    ) -> Result<Self, FileError> {
        let MountedPlatformer { game, files, remarks } = mounted;
        let mut loader = Self {
            location: location.clone(),
            base,
            open,
            info: game.info(),
            rules: game.rules(),
            effects: GameEffects::default(),
            game,
            files,
            remarks,
            tables: GameTables::default(),
            lone_map: None,
            level_folder_layer: None,
        };
        if let Some(path) = location.lone_level() {
            loader.read_lone_level(path)?;
        }
        loader.tables = GameTables::of(&loader.files);
        loader.read_effects()?;
        Ok(loader)
    }

    fn read_effects(&mut self) -> Result<(), FileError> {
        self.effects = GameEffects::read(&self.files, self.game.built_in_effects())?;
        let own = self.game.info();
        let name_of = |stem: String| self.game.short_name(&stem).to_owned();
        let palette_of = |&number| self.game.level_paths(number, &MapSettings::default()).palette;
        let palettes =
            own.levels.iter().map(palette_of).map(name_of).chain(stems_in(&self.files, "palettes"));
        let lone_levels =
            own.custom_levels.iter().chain(&self.info.lone_level).map(|name| stem_of(name).into());
        let levels = own.levels.iter().map(|&number| name_of(self.game.map_stem(number)));
        let levels = levels.chain(lone_levels).chain(stems_in(&self.files, "levels"));
        let remarks =
            self.effects.unknown_names(&Vec::from_iter(palettes), &Vec::from_iter(levels), &self.files);
        self.remarks.extend(remarks);
        Ok(())
    }

    /// Gives a level the game's effects, and over them those of its own map.
    fn add_effects(
        &self,
        level: &mut Level,
        own: OwnEffects,
        paths: &LevelPaths,
        map_path: Option<&str>,
        report: &mut LoadReport,
    ) -> Result<(), FileError> {
        let map_stem = self.game.map_stem(level.number);
        let scope = EffectScope {
            palette: self.game.short_name(&paths.palette),
            level: self.info.lone_level.as_deref().map_or(self.game.short_name(&map_stem), stem_of),
            map_layer: map_path.and_then(|path| self.files.layer(path)),
        };
        let mut builder = EffectsBuilder::new(level);
        report.remarks.extend(self.effects.add_to(&mut builder, &scope, &self.files));
        builder
            .add_file(&LevelEffectsFile { ambient: own.ambient.map(Color), ..LevelEffectsFile::default() });

        let mut remarks = Vec::new();
        let effects = builder.finish(&own.placed, &mut remarks);
        level.effects = effects.map_err(|cause| self.blame_map(map_path, cause))?;
        report.remarks.extend(remarks.into_iter().map(|remark| self.blame_map(map_path, remark).to_string()));
        Ok(())
    }

    /// Puts a lone level in the place of the game's own levels.
    fn read_lone_level(&mut self, path: &Path) -> Result<(), FileError> {
        let bytes = self.files.read_outside(path)?;
        let parsed = self.references(None).parse_map(&bytes, &extension(path));
        let mut map = parsed.map_err(|cause| FileError::new(path, cause))?;
        let base_level = self.game.base_level(&map.settings).map_err(|cause| FileError::new(path, cause))?;
        self.info.levels = vec![base_level];
        self.info.lone_level = Some(file_name(path));

        let top_layer_before = self.top_layer();
        self.remarks.extend(self.game.mount_level_extras(path, &mut map, &mut self.files)?);
        if self.top_layer() != top_layer_before {
            self.level_folder_layer = self.top_layer();
        }
        self.lone_map = Some(map);
        Ok(())
    }

    fn top_layer(&self) -> Option<usize> {
        self.files.files_under("").filter_map(|path| self.files.layer(path)).max()
    }

    fn references<'a>(&'a self, map_path: Option<&'a str>) -> LevelReferences<'a> {
        LevelReferences {
            files: &self.files,
            rules: &self.rules,
            stored_folder: self.location.lone_level().and_then(Path::parent),
            game_folder: map_path.and_then(|path| path.rsplit_once('/')).map_or("", |(folder, _)| folder),
        }
    }

    /// An error about a level's own file.
    fn blame_map(&self, map_path: Option<&str>, cause: impl Into<BoxError>) -> FileError {
        match map_path {
            Some(path) => self.files.blame(path, cause),
            None => FileError::new(&self.location.game, cause),
        }
    }

    fn load_map(&self, number: u32) -> Result<LoadedMap, FileError> {
        if !self.info.levels.contains(&number) {
            let levels = self.info.levels.clone();
            return Err(FileError::new(&self.location.game, LevelError::UnknownLevel { number, levels }));
        }
        if let Some(map) = &self.lone_map {
            return Ok(LoadedMap { map: map.clone(), path: None });
        }
        let stem = self.game.map_stem(number);
        let Some(file) = best_file(&self.files, &[&stem], &LEVEL_FORMATS) else {
            return Err(FileError::new(&self.location.game, LevelError::MissingMap { number, stem }));
        };
        let references = self.references(Some(&file.path));
        let map = self.files.load(&file.path, |bytes| references.parse_map(bytes, file.format))?;
        Ok(LoadedMap { map, path: Some(file.path) })
    }

    /// A mod's palette of fewer than 256 colours is fitted to `original`, if there is one.
    fn load_palette(&self, stem: &str, original: Option<&Palette>) -> Result<Option<Palette>, FileError> {
        let Some(file) = best_file(&self.files, &[stem], &PALETTE_FORMATS) else { return Ok(None) };
        let colors = self.files.load(&file.path, |bytes| palette::parse(bytes, file.format))?;
        Ok(Some(match original {
            Some(original) => original.restyled(&colors),
            None => Palette::new(&colors),
        }))
    }

    fn load_palettes(
        &self,
        paths: &LevelPaths,
        original: Option<&Palette>,
        map_path: Option<&str>,
    ) -> Result<LevelPalettes, FileError> {
        let required = |stem: &str| {
            let palette = self.load_palette(stem, original)?;
            palette.ok_or_else(|| self.blame_map(map_path, LevelError::MissingPalette(stem.into())))
        };
        let level = required(&paths.palette)?;
        let dusk = paths.dusk_palette.as_deref().map(required).transpose()?;
        let hero = self.load_palette(&paths.hero_palette, Some(&level))?;
        Ok(LevelPalettes { level, dusk, hero })
    }

    /// The cycles that a palette's file states.
    fn load_cycles(&self, stem: &str, report: &mut LoadReport) -> Result<Vec<Cycle>, FileError> {
        let Some(file) = best_file(&self.files, &[stem], &PALETTE_FORMATS) else { return Ok(Vec::new()) };
        let bytes = self.files.read(&file.path)?;
        report.remarks.extend(self.files.remarks_on(&file.path, palette::remarks(&bytes)));
        Ok(palette::cycles(&bytes))
    }

    /// The colours that the art was drawn in, under all mods.
    fn original_palette(&self, stems: &[impl AsRef<str>], formats: &[&'static str]) -> Option<Palette> {
        let originals = candidates(stems, formats)
            .filter_map(|file| Some((self.files.read_original(&file.path)?, file.format)));
        let (original, format) = originals.min_by_key(|(original, _)| original.layer)?;
        let colors = palette::parse(&original.bytes, format).ok()?;
        Some(Palette::new(&colors))
    }

    fn load_song(&self, stems: &[String], report: &mut LoadReport) -> Option<Arc<Song>> {
        let song = load_song(&self.files, stems, |remark| report.remarks.push(remark))?;
        report.unless_broken(song).map(Arc::new)
    }

    fn load_music(&self, paths: &LevelPaths, report: &mut LoadReport) -> LevelMusic {
        if let Some(stem) = paths.music.last()
            && best_file(&self.files, &paths.music, &MUSIC_FORMATS).is_none()
        {
            report.remarks.push(format!("there is no music at {stem}"));
        }
        LevelMusic {
            level: self.load_song(&paths.music, report),
            power_up: self.load_song(&paths.power_up_music, report),
            boss: self.load_song(&paths.boss_music, report),
            title: self.load_song(&paths.title_music, report),
            ending: self.load_song(&paths.ending_music, report),
        }
    }

    /// Adds the tiles that a Tiled map cuts from its own pictures.
    fn add_map_tiles(
        &self,
        map: &Map,
        map_path: Option<&str>,
        assets: &mut LevelAssetsBuilder,
        report: &mut LoadReport,
    ) -> Result<(), FileError> {
        for picture in &map.art.pictures {
            let file = &picture.path;
            let Some(bytes) = self.references(map_path).read(file) else {
                return Err(self.blame_map(map_path, LevelError::MissingPicture(file.clone())));
            };
            let mut remarks = Vec::new();
            let added = assets.add_tiles(picture, &bytes, &mut remarks);
            added.map_err(|cause| self.blame_map(map_path, FileError::new(file, cause)))?;
            report.remarks.extend(remarks.iter().map(|remark| format!("{file}: {remark}")));
        }
        Ok(())
    }

    fn load_poster(
        &self,
        paths: &PosterPaths,
        backdrop_path: &str,
        atlas: &mut Atlas,
        group: &ImageGroup,
        report: &mut LoadReport,
    ) -> Result<Poster, FileError> {
        // What is drawn over the backdrop was painted in the colours of the game's own backdrop.
        let has_sprites = !paths.asset_folders.is_empty();
        let original =
            if has_sprites { self.original_palette(&paths.backdrop, &BITMAP_FORMATS) } else { None };

        let bitmap = self.files.load(backdrop_path, picture::parse)?;
        let mut remarks = Vec::new();
        let (image, palette) = backdrop::split(bitmap, original.as_ref(), &mut remarks);
        report.remarks.extend(self.files.remarks_on(backdrop_path, remarks));

        let mut assets = LevelAssetsBuilder::new(Indexer::new(&palette, &[], &self.tables), atlas, group);
        assets.add_backdrop(&image).map_err(|cause| self.files.blame(backdrop_path, cause))?;
        if let Some(original) = &original {
            assets.recolor_pids(original, &palette);
        }
        let added = assets.add_folders(&self.files, &paths.asset_folders, report);
        report.unless_broken(added);
        Ok(Poster { assets: assets.finish(), palette, music: self.load_song(&paths.music, report) })
    }
}

impl LevelSource for LevelLoader {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn files(&self) -> &Vfs {
        &self.files
    }

    fn level_name(&self, number: u32) -> String {
        self.game.map_stem(number).to_lowercase()
    }

    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        report: &mut LoadReport,
    ) -> Result<Level, BoxError> {
        let LoadedMap { mut map, path } = self.load_map(number)?;
        let map_path = path.as_deref();
        report.remarks.extend_from_slice(&self.remarks);

        let paths = self.game.level_paths(number, &map.settings);
        let original = self.original_palette(&[&paths.palette], &PALETTE_FORMATS);
        let palettes = self.load_palettes(&paths, original.as_ref(), map_path)?;

        let painted_in = original.as_ref().unwrap_or(&palettes.level);
        let cycles = &map.settings.cycles;
        let indexer = Indexer::new(painted_in, cycles, &self.tables).shown_in(&palettes.level, cycles);
        let mut assets = LevelAssetsBuilder::new(indexer, atlas, group);
        assets.level_folder_layer = self.level_folder_layer;
        self.add_map_tiles(&map, map_path, &mut assets, report)?;
        assets.add_folders(&self.files, &paths.asset_folders, report)?;

        report
            .remarks
            .extend(map.remarks.drain(..).map(|remark| self.blame_map(map_path, remark).to_string()));
        map.settings.cycles.splice(..0, self.load_cycles(&paths.palette, report)?);
        let music = self.load_music(&paths, report);
        let theme = LevelTheme { number, assets: assets.finish(), palettes, music };
        let own_effects =
            OwnEffects { ambient: map.settings.ambient, placed: std::mem::take(&mut map.effects) };
        let mut level = Level::new(map, theme, Arc::clone(&self.rules))
            .map_err(|cause| self.blame_map(map_path, cause))?;
        self.add_effects(&mut level, own_effects, &paths, map_path, report)?;
        Ok(level)
    }

    fn poster(
        &self,
        kind: PosterKind,
        atlas: &mut Atlas,
        group: &ImageGroup,
        report: &mut LoadReport,
    ) -> Option<Poster> {
        let is_lone_level = self.lone_map.is_some();
        let paths = self.game.poster_paths(kind, is_lone_level)?;
        let backdrop = best_file(&self.files, &paths.backdrop, &BITMAP_FORMATS)?;
        let poster = self.load_poster(&paths, &backdrop.path, atlas, group, report);
        report.unless_broken(poster)
    }

    fn reopen(&self) -> Result<Box<dyn LevelSource>, BoxError> {
        (self.open)(&self.location)
    }

    fn switch(&self, custom_level: Option<&str>) -> Result<Box<dyn LevelSource>, BoxError> {
        let base = self.base.clone();
        let location = match custom_level.and_then(|name| self.game.custom_level(name)) {
            Some(level) => Location { game: level, data: Some(base), ..self.location.clone() },
            None => Location { game: base, data: None, ..self.location.clone() },
        };
        (self.open)(&location)
    }
}
