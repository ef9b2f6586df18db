//! A level's lights, line effects and emitters. No rule reads them, so they change only how it looks.

mod file;
mod line_budget;
mod particles;
mod sites;

pub use file::{Halo, LevelEffect, LevelEffectsFile, Lightning};
pub use line_budget::LineBudget;
pub use particles::EffectParticles;
pub use sites::Site;
use sites::Sites;

use super::{Key, KeyMap, Plane};
use crate::game::effects::Color;

#[derive(Default)]
pub struct LevelEffects {
    pub ambient: Color,
    pub glowing: Vec<[u8; 2]>,
    pub(super) lit_from_speed: Option<i32>,
    pub lightning: Option<Lightning>,
    /// Where each part of an effect is.
    pub lights: Sites,
    pub emitters: Sites,
    pub lines: Sites,
    pub ambients: Vec<Site>,
    /// How far from an object its particles may be born, if any images give some off.
    pub borne_reach: Option<i32>,
    pub(super) all: Vec<LevelEffect>,
    /// These hold places in `all`.
    pub(super) by_image_set: KeyMap<Vec<usize>>,
    pub(super) by_event: KeyMap<Vec<usize>>,
}

impl LevelEffects {
    /// The most of each that are shown at once. A level that places more in one view gets a warning.
    pub const MAX_LIGHTS_IN_VIEW: usize = 1024;
    pub const MAX_EMITTERS_IN_VIEW: usize = 256;
    pub const MAX_BOXES_IN_VIEW: usize = 64;
    /// An emitter runs while it is this near the widest view.
    pub const EMITTER_MARGIN_PX: i32 = 256;

    pub fn get(&self, place: usize) -> &LevelEffect {
        &self.all[place]
    }

    pub fn at(&self, site: &Site) -> &LevelEffect {
        self.get(site.effect)
    }

    /// Those that an object bears while it shows this frame, each with its place in the level's list.
    pub fn on_frame(&self, set: Key, number: i32) -> impl Iterator<Item = (usize, &LevelEffect)> {
        self.listed(&self.by_image_set, set).filter(move |(_, effect)| {
            effect.images.iter().any(|frames| frames.set == set && frames.numbers.contains(&number))
        })
    }

    /// A sky is far from any light, and so is all else that scrolls at a rate of its own.
    pub fn is_lit(&self, plane: &Plane) -> bool {
        plane.is_with_hero()
            || self.lit_from_speed.is_some_and(|least| plane.style.movement_percent.x >= least)
    }

    pub fn is_unlit(&self, set: Key, number: i32) -> bool {
        self.on_frame(set, number).any(|(_, effect)| effect.unlit)
    }

    pub fn on_event(&self, event: Key) -> impl Iterator<Item = &LevelEffect> {
        self.listed(&self.by_event, event).map(|(_, effect)| effect)
    }

    fn listed<'a>(
        &'a self,
        index: &'a KeyMap<Vec<usize>>,
        key: Key,
    ) -> impl Iterator<Item = (usize, &'a LevelEffect)> {
        index.get(&key).into_iter().flatten().map(|&place| (place, &self.all[place]))
    }
}
