//! A level: its map, and the art, music and tables that it is played with.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use super::plane::PlaneError;
use super::rules::LogicConfig;
use super::{Key, LevelAssets, LevelEffects, Placement, Plane, Rules, Terrain};
use crate::base::{Matcher, Palette, Rgb, Song};
use crate::formats::cycle::Cycle;
use crate::formats::map::{Map, PlaneKind, TileAnimations, TileKind};

#[derive(Default)]
pub struct LevelMusic {
    pub level: Option<Arc<Song>>,
    pub power_up: Option<Arc<Song>>,
    pub boss: Option<Arc<Song>>,
    pub title: Option<Arc<Song>>,
    pub ending: Option<Arc<Song>>,
}

#[derive(Default)]
pub struct LevelPalettes {
    pub level: Palette,
    /// What that has turned into by the level's right end.
    pub dusk: Option<Palette>,
    /// For the hero alone.
    pub hero: Option<Palette>,
}

/// The art and music that a map is played with. A custom map borrows those of a retail level.
pub struct LevelTheme {
    /// The retail level, which selects the figures that vary between levels.
    pub number: u32,
    pub assets: LevelAssets,
    pub palettes: LevelPalettes,
    pub music: LevelMusic,
}

pub struct Level {
    pub number: u32,
    pub assets: LevelAssets,
    pub palettes: LevelPalettes,
    pub music: LevelMusic,
    pub rules: Arc<Rules>,
    pub title: String,
    pub cycles: Vec<Cycle>,
    pub weather: Option<Key>,
    pub effects: LevelEffects,
    pub start: IVec2,
    /// Back to front.
    pub planes: Vec<Plane>,
    pub main_plane: usize,
    /// Whether objects go between planes by their z. If not, all go just over the main plane.
    pub interleaved: bool,
    pub placements: Vec<Placement>,
    pub tile_animations: TileAnimations,
    /// The colour behind all planes, and the index that is nearest to it.
    pub background: Option<(Rgb, u8)>,
    tile_kinds: Vec<TileKind>,
}

#[derive(Debug, thiserror::Error)]
pub enum InvalidLevel {
    #[error("it has no main plane")]
    NoMainPlane,
    #[error("there is no effect `{0}` for the weather")]
    UnknownWeather(String),
    #[error(transparent)]
    Plane(#[from] PlaneError),
}

/// What a level names and cannot have, by name.
#[derive(Default)]
pub struct MissingContent {
    pub logics: BTreeMap<String, Mentions>,
    pub assets: BTreeMap<String, Mentions>,
}

/// How often a level names something, and where it first does.
pub struct Mentions {
    pub count: usize,
    pub first_at: IVec2,
}

fn mention(list: &mut BTreeMap<String, Mentions>, name: &str, at: IVec2) {
    list.entry(name.into()).or_insert(Mentions { count: 0, first_at: at }).count += 1;
}

impl Level {
    pub fn new(map: Map, theme: LevelTheme, rules: Arc<Rules>) -> Result<Self, InvalidLevel> {
        let LevelTheme { number, mut assets, palettes, music } = theme;
        assets.add_aliases(&rules.names);

        let main_plane = map.main_plane.ok_or(InvalidLevel::NoMainPlane)?;
        let mut planes = Vec::new();
        for plane in map.planes {
            planes.push(Plane::new(plane, &assets)?);
        }
        // The main plane moves with the camera, whatever the file says.
        planes[main_plane].style.movement_percent = IVec2::splat(100);
        if let Some(name) = &map.settings.weather
            && !rules.effects.contains_key(&Key::of(name))
        {
            return Err(InvalidLevel::UnknownWeather(name.clone()));
        }

        // The original drops objects outside the plane without a word, and many levels have some.
        let size = planes[main_plane].size_px();
        let mut placements = map.objects;
        placements
            .retain(|placed| placed.position.cmpge(IVec2::ZERO).all() && placed.position.cmplt(size).all());
        let background = map
            .background
            .map(|color| (color, nearest_still_index(color, &palettes.level, &map.settings.cycles)));
        Ok(Self {
            number,
            assets,
            palettes,
            music,
            rules,
            title: map.settings.title,
            cycles: map.settings.cycles,
            weather: map.settings.weather.as_deref().map(Key::of),
            effects: LevelEffects::default(),
            start: map.start.clamp(IVec2::ZERO, size),
            planes,
            main_plane,
            interleaved: map.interleaved,
            placements,
            tile_animations: map.art.animations,
            background,
            tile_kinds: map.tile_kinds,
        })
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain { plane: &self.planes[self.main_plane], kinds: &self.tile_kinds, holes: &[] }
    }

    /// Whether a colour or a picture is behind all else.
    pub fn has_backdrop(&self) -> bool {
        self.background.is_some() || matches!(self.planes[0].style.kind, PlaneKind::Backdrop { .. })
    }

    pub fn missing_content(&self) -> MissingContent {
        let mut missing = MissingContent::default();
        if self.assets.images(self.rules.hero.images).is_none() {
            mention(&mut missing.assets, "the hero's `images`", self.start);
        }
        let pictures = self.rules.effects.values().filter_map(|emitter| emitter.picture_name());
        for name in pictures.filter(|name| self.assets.images(Key::of(name)).is_none()) {
            mention(&mut missing.assets, name, self.start);
        }
        for placed in &self.placements {
            let Some(config) = self.rules.logics.get(placed.logic.trim()) else {
                mention(&mut missing.logics, placed.logic.trim(), placed.position);
                continue;
            };
            if let Some(entry) = missing_entry(placed.logic.trim(), config, &self.rules) {
                mention(&mut missing.assets, &entry, placed.position);
            }
            let has_images = self.assets.images(Key::of(&placed.image_set)).is_some();
            if config.is_drawn() && !placed.image_set.is_empty() && !has_images {
                mention(&mut missing.assets, &placed.image_set, placed.position);
            }
            // The field names a sound for some logics.
            let key = Key::of(&placed.animation);
            let has_animation = self.assets.animation(key).is_some() || self.assets.sound(key).is_some();
            if !placed.animation.is_empty() && !has_animation {
                mention(&mut missing.assets, &placed.animation, placed.position);
            }
        }
        missing
    }
}

/// Names the entry of the tables that a logic cannot be created without, if that is not there.
fn missing_entry(logic: &str, config: &LogicConfig, rules: &Rules) -> Option<String> {
    match config {
        LogicConfig::Enemy { like: None, .. } if !rules.enemies.contains_key(&Key::of(logic)) => {
            Some(format!("enemies.{logic}"))
        }
        LogicConfig::Enemy { like: Some(like), .. } if !rules.enemies.contains_key(like) => {
            Some(format!("the enemy that {logic} is like"))
        }
        LogicConfig::Eruption if !rules.eruptions.contains_key(&Key::of(logic)) => {
            Some(format!("eruptions.{logic}"))
        }
        LogicConfig::Shot { projectile } if !rules.projectiles.contains_key(projectile) => {
            Some(format!("the projectile of {logic}"))
        }
        _ => None,
    }
}

/// Among the indices that no cycle changes.
fn nearest_still_index(color: Rgb, palette: &Palette, cycles: &[Cycle]) -> u8 {
    let is_still = |index: &u8| !cycles.iter().any(|cycle| cycle.indices().contains(index));
    let still = (0..=u8::MAX).filter(is_still).map(|index| (palette[index], index));
    Matcher::new(still).nearest(color).unwrap_or_default()
}
