//! A file of `effects/`. `docs/effects.md` is the reference.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::IVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::EffectParticles;
use crate::base::Rect;
use crate::formats::map::{Attribute, Object};
use crate::formats::{FormatError, spelling, toml_text};
use crate::game::effects::{Bounded, Color, Flash, LightSource, LineEffect, Percent, read_as_table};
use crate::platformer::content::Key;

type Coordinate = Bounded<{ -Object::MAX_FIELD }, { Object::MAX_FIELD }>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelEffectsFile {
    /// If any are named, it applies only to levels in these palettes, and only to these levels.
    pub palettes: Vec<String>,
    pub levels: Vec<String>,
    pub ambient: Option<Color>,
    /// Ranges of indices that keep their colour in any light.
    #[serde(deserialize_with = "index_ranges")]
    pub glowing: Option<Vec<[u8; 2]>>,
    /// Light also shades the planes that scroll at this percentage of the camera's speed or more.
    pub lit_from_speed: Option<Bounded<0, 1000>>,
    pub lightning: Option<Lightning>,
    pub effects: BTreeMap<String, LevelEffect>,
}

impl LevelEffectsFile {
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        toml_text::parse(text)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Lightning {
    /// The ticks from one stroke to the next, on average.
    pub every: Bounded<120, 36_000>,
    /// The palette index of the bolt, and of the glare in the sky.
    pub index: u8,
    /// Shines from where the bolt enters the view.
    pub flash: Flash,
}

/// A glow in the air around a light.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Halo {
    /// The palette index whose colour is added.
    pub index: u8,
    pub radius: Bounded<1, 128>,
    /// At its centre.
    pub opacity: Percent,
}

/// Something to see, and where it is seen.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct LevelEffect {
    /// On objects that show these.
    pub images: Vec<EffectFrames>,
    /// On cells that show these, or are made of this.
    pub tiles: Vec<EffectFrames>,
    #[serde(deserialize_with = "attribute")]
    pub terrain: Option<Attribute>,
    /// Wherever the rules start the particles of one of these names.
    pub events: Vec<String>,
    at: Vec<[Coordinate; 2]>,
    boxes: Vec<[Coordinate; 4]>,

    /// Whether objects that bear it are shown as painted, in any light.
    pub unlit: bool,
    pub light: Option<LightSource>,
    pub halo: Option<Halo>,
    pub flash: Option<Flash>,
    pub particles: EffectParticles,
    pub lines: Option<LineEffect>,
    /// Takes the place of the level's while the camera is in its box, and fades over `fade` pixels outside.
    pub ambient: Option<Color>,
    pub fade: Option<Bounded<1, 30_000>>,

    /// A row of cells has a light and an emitter for this many tiles.
    pub spacing: Option<Bounded<1, 64>>,
    /// Where cells are open above, their lines start this many pixels further down.
    pub surface: Bounded<-512, 512>,
    /// The lines of cells end this many pixels below their top.
    pub depth: Option<Bounded<1, 30_000>>,
}

read_as_table!(Lightning, Halo, LevelEffect);

impl LevelEffect {
    /// One that a level describes where it places it.
    pub fn from_table(table: &toml::Table) -> Result<Self, String> {
        table.clone().try_into().map_err(|error: toml::de::Error| error.message().into())
    }

    pub fn is_on_cells(&self) -> bool {
        !self.tiles.is_empty() || self.terrain.is_some()
    }

    /// Whether it has anything to show where a level places it.
    pub fn can_be_placed(&self) -> bool {
        self.light.is_some() || !self.particles.is_empty() || self.lines.is_some() || self.ambient.is_some()
    }

    /// The points and boxes that it names itself.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        let point = |at: &[Coordinate; 2]| Rect::with_size(at.map(Bounded::get).into(), IVec2::ONE);
        self.at.iter().map(point).chain(self.boxes.iter().map(|edges| edges.map(Bounded::get).into()))
    }

    /// Says why some part of it can never show.
    pub fn idle_part(&self) -> Option<&'static str> {
        let is_borne = !self.images.is_empty() || !self.events.is_empty();
        let only_borne = is_borne && !self.is_on_cells() && self.areas().next().is_none();
        let faults = [
            (self.flash.is_some() && self.events.is_empty(), "a `flash` needs `events`"),
            (
                !self.events.is_empty() && self.flash.is_none() && self.particles.is_empty(),
                "`events` start only a `flash` and `particles`",
            ),
            (only_borne && self.images.is_empty() && self.light.is_some(), "`events` start no `light`"),
            (only_borne && self.lines.is_some(), "`lines` need `tiles`, `terrain` or `boxes`"),
            (only_borne && self.ambient.is_some(), "`ambient` needs `tiles`, `terrain` or `boxes`"),
            (!self.at.is_empty() && self.lines.is_some(), "`lines` need `boxes`, and `at` gives only points"),
            (
                self.events.is_empty() && self.particles.has_brief_timing,
                "a `timing` that ends needs `events`, since other particles stream without end",
            ),
            (self.halo.is_some() && self.light.is_none(), "a `halo` needs a `light`"),
            (self.unlit && self.images.is_empty(), "`unlit` needs `images`"),
            (self.fade.is_some() && self.ambient.is_none(), "`fade` needs an `ambient`"),
            (
                !self.is_on_cells()
                    && (self.spacing.is_some() || self.depth.is_some() || self.surface.get() != 0),
                "`spacing`, `surface` and `depth` need `tiles` or `terrain`",
            ),
            (self.areas().any(Rect::is_empty), "a box is `[left, top, right, bottom]`"),
        ];
        faults
            .into_iter()
            .find_map(|(is_so, fault)| is_so.then_some(fault))
            .or_else(|| self.lines?.idle_key())
    }
}

/// Some frames of an image set, typed as `torch`, `props 3` or `tiles 61-64`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct EffectFrames {
    pub name: String,
    pub set: Key,
    pub numbers: RangeInclusive<i32>,
}

impl TryFrom<String> for EffectFrames {
    type Error = spelling::BadNumber;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let (name, numbers) = match typed.trim().rsplit_once(' ') {
            Some((name, range)) if range.starts_with(|first: char| first.is_ascii_digit()) => {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let first = spelling::number(first, 0..=u16::MAX.into())?;
                (name, first..=spelling::number(last, first..=u16::MAX.into())?)
            }
            _ => (typed.as_str(), i32::MIN..=i32::MAX),
        };
        Ok(Self { name: name.trim().into(), set: Key::of(name), numbers })
    }
}

fn attribute<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Attribute>, D::Error> {
    let name = String::deserialize(deserializer)?;
    spelling::look_up("attribute", &name, &Attribute::NAMES).map(Some).map_err(D::Error::custom)
}

fn index_ranges<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<[u8; 2]>>, D::Error> {
    let ranges = Vec::<[u8; 2]>::deserialize(deserializer)?;
    if ranges.iter().any(|[first, last]| first > last) {
        return Err(D::Error::custom("a range in `glowing` must have its lesser index first"));
    }
    Ok(Some(ranges))
}
