//! A platformer's level, whichever format it came from.

mod art;
mod effect;
mod object;

pub use art::{LayerAppearance, Stamp, TileAnimations, TileArt, TileFrame, TilePicture};
pub use effect::{EffectSource, PlacedEffect};
use glam::{BVec2, IVec2, UVec2};
pub use object::Object;

use super::cycle::Cycle;
use crate::base::{Rect, Rgb};

/// What a level's file may be called, best first. Tiled wrote `.json` before it had `.tmj`.
pub const LEVEL_FORMATS: [&str; 5] = ["txt", "tmx", "tmj", "json", "wwd"];

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub start: IVec2,
    /// Back to front.
    pub planes: Vec<Plane>,
    /// The plane that collides.
    pub main_plane: Option<usize>,
    /// Whether objects go between planes by their z. If not, all go just over the main plane.
    pub interleaved: bool,
    /// By the main plane's tile ids.
    pub tile_kinds: Vec<TileKind>,
    pub objects: Vec<Object>,
    pub effects: Vec<PlacedEffect>,
    pub settings: MapSettings,
    /// Its stamps are the frames of [`Map::OWN_TILES`].
    pub art: TileArt,
    /// The colour behind all planes.
    pub background: Option<Rgb>,
    /// What its file has that play leaves out.
    pub remarks: Vec<String>,
}

impl Map {
    /// No file gives this name, since the slashes of paths become underscores.
    pub const OWN_TILES: &str = "TILED/ART";
}

/// How a level looks and sounds. Whatever is not named is the game's default.
#[derive(Clone, Debug, Default)]
pub struct MapSettings {
    pub title: String,
    /// The retail level whose art and figures a Claw level borrows.
    pub base: Option<u32>,
    pub palette: Option<String>,
    /// The palette that the first has turned into by the level's right end.
    pub dusk: Option<String>,
    pub cycles: Vec<Cycle>,
    pub music: Option<String>,
    /// An effect that fills the view.
    pub weather: Option<String>,
    /// The light that is everywhere.
    pub ambient: Option<Rgb>,
}

#[derive(Clone, Debug)]
pub struct Plane {
    pub name: String,
    pub image_set: String,
    pub tile_size: IVec2,
    /// In tiles.
    pub size: UVec2,
    pub cells: Vec<u32>,
    pub style: PlaneStyle,
    /// Set if it comes from Tiled.
    pub layer: Option<LayerAppearance>,
}

/// How a plane scrolls and shows.
#[derive(Clone, Copy, Debug)]
pub struct PlaneStyle {
    pub movement_percent: IVec2,
    pub wraps: BVec2,
    pub hidden: bool,
    pub fill_index: u8,
    pub z: i32,
    pub opacity: u8,
    pub kind: PlaneKind,
}

impl PlaneStyle {
    /// Opaque tiles that move with the hero.
    pub fn at(z: i32) -> Self {
        Self {
            movement_percent: IVec2::splat(100),
            wraps: BVec2::FALSE,
            hidden: false,
            fill_index: 0,
            z,
            opacity: u8::MAX,
            kind: PlaneKind::Tiles,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaneKind {
    Tiles,
    /// It thins while the hero is behind it.
    Cover,
    /// One picture, whose height is spread over the level's, and which drifts at this many px/s.
    Backdrop {
        drift: i32,
    },
}

impl Plane {
    pub const EMPTY_CELL: u32 = 0xFFFF_FFFF;
    /// A block of the plane's fill colour.
    pub const FILLED_CELL: u32 = 0xEEEE_EEEE;

    pub fn empty(image_set: &str, size: UVec2, tile_size: IVec2, style: PlaneStyle) -> Self {
        Self {
            name: image_set.into(),
            image_set: image_set.into(),
            tile_size,
            size,
            cells: vec![Self::EMPTY_CELL; size.x as usize * size.y as usize],
            style,
            layer: None,
        }
    }

    /// Its tile size is that of its picture, and is filled in when the level is loaded.
    pub fn backdrop(image_set: &str, percent: i32, drift: i32, z: i32) -> Self {
        let style = PlaneStyle {
            movement_percent: IVec2::new(percent, 0),
            wraps: BVec2::new(true, false),
            kind: PlaneKind::Backdrop { drift },
            ..PlaneStyle::at(z)
        };
        Self { cells: vec![1], ..Self::empty(image_set, UVec2::ONE, IVec2::ONE, style) }
    }
}

#[derive(Clone, Debug)]
pub struct TileKind {
    pub size: IVec2,
    pub attributes: Attributes,
}

impl TileKind {
    /// What a pixel of the tile is made of.
    #[inline]
    pub fn at(&self, within: IVec2) -> Attribute {
        Attribute::from_code(match &self.attributes {
            Attributes::Single(code) => *code,
            Attributes::Double { inside, rect, .. } if rect.contains(within) => *inside,
            Attributes::Double { outside, .. } => *outside,
            Attributes::Mask(codes) if within.cmplt(self.size).all() => {
                codes[within.y as usize * self.size.x as usize + within.x as usize].into()
            }
            Attributes::Mask(_) => 0,
        })
    }
}

/// The codes are those of [`Attribute`].
#[derive(Clone, Debug)]
pub enum Attributes {
    Single(i32),
    Double { outside: i32, inside: i32, rect: Rect },
    Mask(Vec<u8>),
}

/// What a pixel of the main plane is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Clear,
    Solid,
    /// A floor that can be jumped through from below.
    Ground,
    Climb,
    Death,
    /// Not in Claw, whose hero treats it as clear.
    Water,
}

impl Attribute {
    /// In the order of their codes.
    pub const NAMES: [(&str, Self); 6] = [
        ("clear", Self::Clear),
        ("solid", Self::Solid),
        ("ground", Self::Ground),
        ("climb", Self::Climb),
        ("death", Self::Death),
        ("water", Self::Water),
    ];

    pub fn from_code(code: i32) -> Self {
        Self::NAMES.get(code as usize).map_or(Self::Clear, |&(_, attribute)| attribute)
    }
}
