use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use super::rules::LogicConfig;
use super::{Key, LevelAssets, Placement, Plane, Rules, Terrain};
use crate::base::{Matcher, Palette, Rgb, Song};
use crate::formats::map::{Cycle, Map, TileAnimations, TileKind};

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

/// What a map is dressed in. Custom maps borrow that of a retail level.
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

/// What a level names and cannot have: for each name, how often, and the first place.
#[derive(Default)]
pub struct MissingContent {
    pub logics: BTreeMap<String, (usize, IVec2)>,
    pub assets: BTreeMap<String, (usize, IVec2)>,
}

impl Level {
    pub fn new(map: Map, scenery: LevelTheme, rules: Arc<Rules>) -> Result<Self, String> {
        let LevelTheme { number, mut assets, palettes, music } = scenery;
        rules.names.iter().for_each(|(role, &name)| assets.alias(Key::of(role), name));
        let (main_plane, mut placements) = (map.main_plane.ok_or("it has no main plane")?, map.objects);
        let planes = map
            .planes
            .into_iter()
            .enumerate()
            .map(|(at, plane)| Plane::new(plane, at == main_plane, &assets));
        let planes = planes.collect::<Result<Vec<_>, _>>()?;
        if let Some(name) =
            map.mood.weather.as_ref().filter(|name| !rules.effects.contains_key(&Key::of(name)))
        {
            return Err(format!("there is no effect `{name}` for the weather"));
        }

        // The original drops objects outside the plane without a word, and many levels have some.
        let size = planes[main_plane].size_px();
        placements
            .retain(|placed| placed.position.cmpge(IVec2::ZERO).all() && placed.position.cmplt(size).all());
        let is_still = |index: &u8| !map.mood.cycles.iter().any(|cycle| cycle.indices().contains(index));
        let background = map.background.map(|color| {
            let still = (0..=255).filter(is_still).map(|index| (palettes.level[index], index));
            (color, Matcher::new(still).nearest(color).unwrap_or_default())
        });
        Ok(Self {
            number,
            assets,
            palettes,
            music,
            rules,
            title: map.mood.title,
            cycles: map.mood.cycles,
            weather: map.mood.weather.as_deref().map(Key::of),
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

    pub fn missing_content(&self) -> MissingContent {
        let mut gaps = MissingContent::default();
        if self.assets.images(self.rules.hero.images).is_none() {
            gaps.assets.insert("the hero's `images`".into(), (1, self.start));
        }
        for placed in &self.placements {
            let note = |list: &mut BTreeMap<String, (usize, IVec2)>, name: &str| {
                list.entry(name.into()).or_insert((0, placed.position)).0 += 1;
            };
            let Some(recipe) = self.rules.logics.get(placed.logic.trim()) else {
                note(&mut gaps.logics, placed.logic.trim());
                continue;
            };
            let (images, named) = (Key::of(&placed.image_set), Key::of(&placed.animation));
            let is_unseen = matches!(
                recipe,
                LogicConfig::SoundTrigger { .. }
                    | LogicConfig::Ambience { .. }
                    | LogicConfig::Secret
                    | LogicConfig::Stager
                    | LogicConfig::JumpSwitch
                    | LogicConfig::Tremor { .. }
            );
            if !is_unseen && !placed.image_set.is_empty() && self.assets.images(images).is_none() {
                note(&mut gaps.assets, &placed.image_set);
            }
            if !placed.animation.is_empty()
                && self.assets.animation(named).is_none()
                && self.assets.sound(named).is_none()
            {
                note(&mut gaps.assets, &placed.animation);
            }
        }
        gaps
    }
}
