//! The light, line effects and particles of a game's places. No rule reads any of it, and no save holds it.

use std::collections::BTreeMap;

use glam::{I16Vec2, IVec2};

use super::{Id, Map, Plane};
use crate::base::Rect;
use crate::game::effects::{Bounded, Color, Flash, LightSource, LineEffect, Percent};

#[derive(Default)]
pub struct Ambience {
    /// Runs of palette indices that no darkness dims.
    pub glowing: Vec<[u8; 2]>,
    pub places: BTreeMap<Id, PlaceAmbience>,
    /// The light of every place that is [dark](super::Place::dark).
    pub dark: PlaceLight,
    /// What each sheet gives off, wherever it stands as a prop or an event.
    pub pictures: BTreeMap<Id, Vec<Fixture>>,
    /// By the effect that each comes with.
    pub flashes: BTreeMap<Id, Flash>,
}

#[derive(Default)]
pub struct PlaceAmbience {
    pub lighting: PlaceLight,
    /// It falls as well as the place's own.
    pub weather: Option<Id>,
    /// Each with its cell.
    pub fixtures: Vec<(IVec2, Fixture)>,
}

/// The default shows every colour as painted.
#[derive(Clone, Copy)]
pub struct PlaceLight {
    pub ambient: Color,
    /// The hero carries it.
    pub torch: Option<LightSource>,
    /// Whether tall props block light.
    pub shadows: bool,
    /// In pixels. So much of a wall's picture is its face, which the torch lights from in front.
    pub wall_height: WallHeight,
    /// The share of their light that fixtures give. By day, all of it would bleach the ground.
    pub fixture_intensity: Percent,
}

pub type WallHeight = Bounded<0, 256>;

const FULL_INTENSITY: Percent = Percent::of::<100>();

impl Default for PlaceLight {
    fn default() -> Self {
        Self {
            ambient: Color::default(),
            torch: None,
            shadows: false,
            wall_height: WallHeight::default(),
            fixture_intensity: FULL_INTENSITY,
        }
    }
}

/// What something gives off. Positions are from the middle of its cell.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub light: Option<LightSource>,
    pub effect: Option<Id>,
    /// A sheet whose first frame is drawn there. It is in no one's way.
    pub ornament: Option<Id>,
    /// With the box that it covers.
    pub lines: Option<(LineEffect, Rect)>,
    /// It moves all of these.
    pub offset: I16Vec2,
}

impl Ambience {
    pub fn of_picture(&self, sheet: Id) -> &[Fixture] {
        self.pictures.get(&sheet).map_or(&[], Vec::as_slice)
    }

    /// Those of the prop on a cell.
    pub fn of_prop(&self, map: &Map, cell: IVec2) -> &[Fixture] {
        match map.get(Plane::Wall, cell) {
            0 => &[],
            tile => self.of_picture(map.tile(tile).pic.sheet),
        }
    }
}
