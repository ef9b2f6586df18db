//! Gathers a level's effects from the game's files and from its own map.

mod cells;
mod crowds;

use std::collections::BTreeMap;

use glam::IVec2;

use self::cells::EffectCells;
use super::{Key, KeyMap, Level, LevelEffect, LevelEffects, LevelEffectsFile, Site};
use crate::base::Rect;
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
    named: BTreeMap<String, LevelEffect>,
    sites_on_cells: usize,
}

impl<'a> EffectsBuilder<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, effects: LevelEffects::default(), named: BTreeMap::new(), sites_on_cells: 0 }
    }

    /// What it states replaces what earlier files have. Returns remarks on what in it cannot show.
    pub fn add_file(&mut self, file: &LevelEffectsFile) -> Vec<String> {
        let effects = &mut self.effects;
        effects.ambient = file.ambient.unwrap_or(effects.ambient);
        effects.lit_from_speed = file.lit_from_speed.map(|percent| percent.get()).or(effects.lit_from_speed);
        effects.lightning = file.lightning.or(effects.lightning);
        if let Some(glowing) = &file.glowing {
            effects.glowing.clone_from(glowing);
        }

        let mut remarks = Vec::new();
        for (name, effect) in &file.effects {
            let mut effect = effect.clone();
            let faults = self.prepare(&mut effect);
            remarks.extend(faults.into_iter().map(|fault| format!("effect `{name}`: {fault}")));
            self.named.insert(name.to_lowercase(), effect);
        }
        remarks
    }

    /// Fits an effect to the level's assets, and returns what in it cannot show.
    fn prepare(&self, effect: &mut LevelEffect) -> Vec<String> {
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
        faults.extend(effect.particles.prepare(assets, !effect.events.is_empty()));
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
                EffectSource::Named(name) => match places.get(&name.to_lowercase()) {
                    Some(&place) if self.effects.all[place].can_be_placed() => Ok(place),
                    Some(_) => {
                        Err(format!("`{name}` has no `light`, `particles`, `lines` or `ambient` to place"))
                    }
                    None => {
                        Err(UnknownWord::new("effect", name, places.keys().map(String::as_str)).to_string())
                    }
                },
                EffectSource::Table(table) => match LevelEffect::from_table(table) {
                    Ok(mut effect) => {
                        for fault in &self.prepare(&mut effect) {
                            remark(fault);
                        }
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
        remarks.extend(crowds::remarks(&self.effects, self.level.rules.world.half_wide_view));
        Ok(self.effects)
    }

    /// Returns its place in the level's list.
    fn add_effect(&mut self, effect: LevelEffect) -> Result<usize, TooManyEffects> {
        let place = self.effects.all.len();
        for frames in &effect.images {
            list_once(&mut self.effects.by_image_set, frames.set, place);
        }
        for event in &effect.events {
            list_once(&mut self.effects.by_event, Key::of(event), place);
        }
        if !effect.images.is_empty()
            && let Some(births) = effect.particles.birth_area(Rect::default(), false)
        {
            let reach = births.min().abs().max(births.max().abs()).max_element();
            self.effects.borne_reach = self.effects.borne_reach.max(Some(reach));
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
        let LevelEffect { light, particles, lines, ambient, .. } = &self.effects.all[effect];
        let needs_points = light.is_some() || !particles.is_empty();
        let boxes = if lines.is_some() || ambient.is_some() { cells.boxes() } else { Vec::new() };
        self.sites_on_cells += boxes.len() + if needs_points { cells.points().count() } else { 0 };
        check_count(self.sites_on_cells, MAX_SITES, "places on cells")?;

        for point in cells.points().take_while(|_| needs_points) {
            self.add_point(Site::new(effect, Rect::with_size(point, IVec2::ONE)));
        }
        for (area, is_covered) in boxes.into_iter().filter(|(area, _)| !area.is_empty()) {
            self.add_box(Site { is_covered, ..Site::new(effect, area) });
        }
        Ok(())
    }

    fn add_area(&mut self, effect: usize, area: Rect) {
        let site = Site::new(effect, area);
        self.add_point(site);
        self.add_box(site);
    }

    fn add_point(&mut self, site: Site) {
        let effects = &mut self.effects;
        let effect = &effects.all[site.effect];
        if let Some(light) = effect.light {
            let area = Rect::with_size(site.bearer.centre() + light.offset.as_ivec2(), IVec2::ONE);
            effects.lights.add(Site { area, ..site });
        }
        if let Some(area) = effect.particles.birth_area(site.bearer, false) {
            effects.emitters.add(Site { area, ..site });
        }
    }

    fn add_box(&mut self, site: Site) {
        let effects = &mut self.effects;
        let effect = &effects.all[site.effect];
        if effect.lines.is_some() && site.area.size() != IVec2::ONE {
            effects.lines.add(site);
        }
        if effect.ambient.is_some() {
            effects.ambients.push(site);
        }
    }
}

fn list_once(index: &mut KeyMap<Vec<usize>>, key: Key, place: usize) {
    let places = index.entry(key).or_default();
    if places.last() != Some(&place) {
        places.push(place);
    }
}
