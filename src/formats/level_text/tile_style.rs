//! What a `tile` line of the legend says of its character.

use std::iter::successors;

use super::error::{LevelTextError, Result};
use super::words::{self, Field};
use crate::formats::map::Attribute;
use crate::formats::spelling::{UnknownWord, look_up, number};

const MAX_FRAME: u32 = 60_000;
const FIELD_NAMES: [&str; 7] = ["frames", "join", "corners", "layer", "opacity", "fills", "over"];

/// A tile style's index in a level's list of them.
pub type StyleId = u16;
/// The first style of every level is that of an empty cell.
pub const EMPTY_STYLE: StyleId = 0;

/// Which neighbours choose a tile's frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Join {
    None,
    Across,
    Down,
    All,
}

impl Join {
    const NAMES: [(&str, Self); 3] = [("across", Self::Across), ("down", Self::Down), ("all", Self::All)];

    /// How many frames make one variant.
    pub fn shapes(self) -> u32 {
        match self {
            Self::None => 1,
            Self::Across | Self::Down => 4,
            Self::All => 16,
        }
    }
}

/// From back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileLayer {
    Back,
    Main,
    Front,
    Cover,
}

impl TileLayer {
    const NAMES: [(&str, Self); 4] =
        [("back", Self::Back), ("main", Self::Main), ("front", Self::Front), ("cover", Self::Cover)];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Frames {
    pub first: u32,
    pub count: u32,
}

#[derive(Clone, Copy)]
pub struct TileStyle {
    pub attribute: Attribute,
    /// A tile with none is not drawn.
    pub frames: Option<Frames>,
    pub join: Join,
    /// The first of four frames for inner corners.
    pub corners: Option<u32>,
    pub layer: TileLayer,
    pub opacity: u8,
    /// It also fills the cells of objects, ladders and the like that stand in it.
    pub fills: bool,
    /// Another tile that is drawn in the same cell.
    pub over: Option<StyleId>,
}

impl TileStyle {
    pub const EMPTY: Self = Self {
        attribute: Attribute::Clear,
        frames: None,
        join: Join::None,
        corners: None,
        layer: TileLayer::Main,
        opacity: u8::MAX,
        fills: false,
        over: None,
    };

    /// The words are an attribute and its fields. `earlier_tile` gives the style that a character stands for.
    pub fn parse(words: &[String], earlier_tile: impl Fn(char) -> Option<StyleId>) -> Result<Self> {
        let (attribute, fields) = words.split_first().ok_or(LevelTextError::NoAttribute)?;
        let mut style =
            Self { attribute: look_up("attribute", attribute, &Attribute::NAMES)?, ..Self::EMPTY };
        for field in fields.iter().map(|word| Field::parse(word)) {
            let value = field.value.as_str();
            match field.name.as_str() {
                "frames" => {
                    let (first, last) = words::range(value, MAX_FRAME)?.into_inner();
                    style.frames = Some(Frames { first, count: last - first + 1 });
                }
                "join" => style.join = look_up("join", value, &Join::NAMES)?,
                "corners" => style.corners = Some(number(value, 0..=MAX_FRAME)?),
                "layer" => style.layer = look_up("layer", value, &TileLayer::NAMES)?,
                "opacity" => {
                    let percent: u32 = number(value, 0..=100)?;
                    style.opacity = (percent * 255 / 100) as u8;
                }
                "fills" => style.fills = field.is_on(),
                "over" => {
                    let under = value.parse().ok().and_then(&earlier_tile);
                    style.over = Some(under.ok_or_else(|| LevelTextError::NotAnEarlierTile(value.into()))?);
                }
                name => return Err(UnknownWord::new("field", name, FIELD_NAMES).into()),
            }
        }

        let shapes = style.join.shapes();
        if style.frames.is_some_and(|frames| !frames.count.is_multiple_of(shapes)) {
            return Err(LevelTextError::WrongFrameCount(shapes));
        }
        Ok(style)
    }

    /// This style, the one that it is drawn over, and so on.
    pub fn with_those_under<'a>(&'a self, styles: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        successors(Some(self), |style| Some(&styles[usize::from(style.over?)]))
    }

    pub fn is_wall(&self) -> bool {
        self.attribute == Attribute::Solid
    }
}
