//! Gathers a level's effects from the game's files and from its own map.

mod cells;

use std::collections::BTreeMap;

use glam::IVec2;

use self::cells::EffectCells;
use super::{Effect, EffectsFile, Key, KeyMap, Level, LevelEffects, Site};
use crate::base::Rect;
use crate::draw::Light;
use crate::formats::map::{EffectSource, PlacedEffect};
use crate::formats::spelling::UnknownWord;

/// Each image set or attribute that an effect is on takes a search of the whole level.
const MAX_CELL_SEARCHES: usize = 64;
const MAX_NAMED_EFFECTS: usize = 1000;
/// Every frame looks at all of these.
const MAX_AMBIENT_BOXES: usize = 10_000;
/// Of lights, emitters and boxes on cells.
const MAX_SITES: usize = 2_000_000;

#[derive(Debug, thiserror::Error)]
#[error("its effects have more than {limit} {what}")]
pub struct TooManyEffects {
    what: &'static str,
    limit: usize,
}

fn check_count(count: usize, limit: usize, what: &'static str) -> Result<(), TooManyEffects> {
    if count > limit { Err(TooManyEffects { what, limit }) } else { Ok(()) }
}

pub struct EffectsBuilder<'a> {
    level: &'a Level,
    effects: LevelEffects,
    /// By their names in lower case.
    named: BTreeMap<String, Effect>,
    sites_on_cells: usize,
}

impl<'a> EffectsBuilder<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, effects: LevelEffects::default(), named: BTreeMap::new(), sites_on_cells: 0 }
    }

    /// What it states replaces what earlier files have. Returns remarks on what in it cannot show.
    pub fn add_file(&mut self, file: &EffectsFile) -> Vec<String> {
        let effects = &mut self.effects;
        effects.ambient = file.ambient.unwrap_or(effects.ambient);
        effects.lit_from_speed = file.lit_from_speed.map(|percent| percent.get()).or(effects.lit_from_speed);
        effects.lightning = file.lightning.or(effects.lightning);
        if let Some(glowing) = &file.glowing {
            effects.glowing = glowing.iter().map(|&[one, other]| [one.min(other), one.max(other)]).collect();
        }

        let mut remarks = Vec::new();
        for (name, effect) in &file.effects {
            remarks
                .extend(self.faults_of(effect).into_iter().map(|fault| format!("effect `{name}`: {fault}")));
            self.named.insert(name.to_lowercase(), effect.clone());
        }
        remarks
    }

    fn faults_of(&self, effect: &Effect) -> Vec<String> {
        let Level { assets, rules, .. } = self.level;
        let mut faults = Vec::from_iter(effect.idle_part().map(String::from));
        for frames in effect.images.iter().chain(&effect.tiles) {
            if !assets.images(frames.set).is_some_and(|set| set.has_any(&frames.numbers)) {
                faults.push(format!("the level has no such frames of `{}`", frames.name));
            }
        }
        for event in effect.events.iter().filter(|event| !rules.effects.contains_key(&Key::of(event))) {
            faults.push(format!("there is no effect `{event}` in rules/"));
        }
        for emitter in effect.particles.iter().map(|emitter| assets.with_picture(emitter)) {
            faults.extend(emitter.picture_name().map(|name| format!("there is no picture `{name}`")));
            faults.extend(emitter.check().err().map(|error| error.to_string()));
        }
        faults
    }

    /// `remarks` takes those on the level's own file.
    pub fn finish(
        mut self,
        placed: &[PlacedEffect],
        remarks: &mut Vec<String>,
    ) -> Result<LevelEffects, TooManyEffects> {
        let named = std::mem::take(&mut self.named);
        check_count(named.len(), MAX_NAMED_EFFECTS, "names")?;
        let searches =
            named.values().map(|effect| effect.tiles.len() + usize::from(effect.terrain.is_some()));
        check_count(searches.sum(), MAX_CELL_SEARCHES, "entries in `tiles` and `terrain`")?;

        let mut places = BTreeMap::new();
        for (name, effect) in named {
            places.insert(name, self.add_effect(effect)?);
        }
        for PlacedEffect { area, source } in placed {
            let mut remark = |fault: &dyn std::fmt::Display| {
                remarks.push(format!("the effect at {}, {}: {fault}", area.left, area.top));
            };
            let place = match source {
                EffectSource::Named(name) => places.get(&name.to_lowercase()).copied().ok_or_else(|| {
                    UnknownWord::new("effect", name, places.keys().map(String::as_str)).to_string()
                }),
                EffectSource::Table(table) => match Effect::from_table(table) {
                    Ok(effect) => {
                        self.faults_of(&effect).iter().for_each(|fault| remark(fault));
                        Ok(self.add_effect(effect)?)
                    }
                    Err(fault) => Err(fault),
                },
            };
            match place {
                Ok(place) if self.effects.all[place].lines.is_some() && area.size() == IVec2::ONE => {
                    remark(&"its `lines` need a width and a height");
                }
                Ok(place) => self.add_area(place, *area),
                Err(fault) => remark(&fault),
            }
        }
        check_count(self.effects.ambients.len(), MAX_AMBIENT_BOXES, "boxes with an `ambient`")?;
        remarks.extend(self.crowds());
        Ok(self.effects)
    }

    /// Returns its place in the level's list.
    fn add_effect(&mut self, effect: Effect) -> Result<usize, TooManyEffects> {
        let place = self.effects.all.len();
        for frames in &effect.images {
            list_once(&mut self.effects.by_image_set, frames.set, place);
        }
        for event in &effect.events {
            list_once(&mut self.effects.by_event, Key::of(event), place);
        }
        self.effects.all.push(effect.clone());
        for area in effect.areas().filter(|area| !area.is_empty()) {
            self.add_area(place, area);
        }
        if effect.is_on_cells() {
            self.add_cells(place, &EffectCells::new(&effect, self.level))?;
        }
        Ok(place)
    }

    fn add_cells(&mut self, effect: usize, cells: &EffectCells) -> Result<(), TooManyEffects> {
        let Effect { light, particles, lines, ambient, .. } = &self.effects.all[effect];
        let needs_points = light.is_some() || !particles.is_empty();
        let boxes = if lines.is_some() || ambient.is_some() { cells.boxes() } else { Vec::new() };
        self.sites_on_cells += boxes.len() + if needs_points { cells.points().count() } else { 0 };
        check_count(self.sites_on_cells, MAX_SITES, "places on cells")?;

        for point in cells.points().take_while(|_| needs_points) {
            self.add_point(Site { effect, area: Rect::with_size(point, IVec2::ONE), is_covered: false });
        }
        for (area, is_covered) in boxes.into_iter().filter(|(area, _)| !area.is_empty()) {
            self.add_box(Site { effect, area, is_covered });
        }
        Ok(())
    }

    fn add_area(&mut self, effect: usize, area: Rect) {
        let site = Site { effect, area, is_covered: false };
        self.add_point(site);
        self.add_box(site);
    }

    fn add_point(&mut self, site: Site) {
        let effects = &mut self.effects;
        let effect = &effects.all[site.effect];
        if let Some(light) = effect.light {
            let bearer = site.area.centre();
            // The box is where the light is, so that a search finds it however large its offset.
            let area = Rect::with_size(bearer + light.offset.as_ivec2(), IVec2::ONE);
            effects.lights.add(Site { area, ..site });
        }
        if !effect.particles.is_empty() {
            effects.emitters.add(site);
        }
    }

    fn add_box(&mut self, site: Site) {
        let effects = &mut self.effects;
        let effect = &effects.all[site.effect];
        if effect.lines.is_some() {
            effects.lines.add(site);
        }
        if effect.ambient.is_some() {
            effects.ambients.push(site);
        }
    }

    fn crowds(&self) -> impl Iterator<Item = String> {
        let half_view = self.level.rules.world.half_wide_view;
        let LevelEffects { lights, emitters, lines, .. } = &self.effects;
        let kinds = [
            (lights, Light::MAX_RADIUS as i32, LevelEffects::MAX_LIGHTS_IN_VIEW, "lights"),
            (emitters, LevelEffects::EMITTER_MARGIN_PX, LevelEffects::MAX_EMITTERS_IN_VIEW, "emitters"),
            (lines, 0, LevelEffects::MAX_BOXES_IN_VIEW, "boxes of line effects"),
        ];
        kinds.into_iter().filter_map(move |(sites, margin, limit, what)| {
            let IVec2 { x, y } = sites.crowd(half_view + margin, limit)?;
            Some(format!("there are more than {limit} {what} around {x}, {y}, and only so many are shown"))
        })
    }
}

fn list_once(index: &mut KeyMap<Vec<usize>>, key: Key, place: usize) {
    let places = index.entry(key).or_default();
    if places.last() != Some(&place) {
        places.push(place);
    }
}
