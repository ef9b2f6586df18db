//! What each character of a grid stands for.

use glam::IVec2;

use super::fields::{self, Field, split_words};
use super::planes::with_those_under;
use super::{Draft, Outcome};
use crate::formats::map::Attribute;
use crate::formats::text::{look_up, number, unknown};

const MAX_TILE_STYLES: usize = 1000;
const MAX_TILES_OVER_EACH_OTHER: usize = 8;

#[derive(Clone)]
pub enum Mark {
    Start,
    Tile(u16),
    Object(String, Vec<Field>),
}

/// Which neighbours choose a tile's frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Join {
    #[default]
    None,
    Across,
    Down,
    All,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Back,
    #[default]
    Main,
    Front,
    Cover,
}

#[derive(Clone, Copy)]
pub struct TileStyle {
    pub attribute: Attribute,
    pub frames: Option<(u32, u32)>,
    pub join: Join,
    /// The first of four frames for inner corners.
    pub corners: Option<u32>,
    pub layer: Layer,
    pub opacity: u8,
    /// It also fills the cells of objects, ladders and the like that stand in it.
    pub fills: bool,
    /// The style of another tile that is drawn in the same cell.
    pub over: Option<u16>,
}

impl Default for TileStyle {
    fn default() -> Self {
        Self {
            attribute: Attribute::Clear,
            frames: None,
            join: Join::None,
            corners: None,
            layer: Layer::Main,
            opacity: u8::MAX,
            fills: false,
            over: None,
        }
    }
}

impl Join {
    /// How many frames make one variant.
    pub fn frames(self) -> u32 {
        match self {
            Self::None => 1,
            Self::Across | Self::Down => 4,
            Self::All => 16,
        }
    }
}

/// The character is taken before the line is split, so that it may be `#` or `"`.
pub fn mark_and_words(rest: &str) -> Outcome<(char, Vec<String>)> {
    let mut letters = rest.chars();
    let mark = letters.next().filter(|_| letters.as_str().starts_with(char::is_whitespace));
    Ok((
        mark.ok_or("expected one character, a space, and what it stands for")?,
        split_words(letters.as_str())?,
    ))
}

impl Draft<'_> {
    pub(super) fn tile_mark(&mut self, rest: &str) -> Outcome {
        const FIELDS: [&str; 7] = ["frames", "join", "corners", "layer", "opacity", "fills", "over"];
        let (mark, words) = mark_and_words(rest)?;
        let (attribute, options) = words.split_first().ok_or("the tile's attribute is missing")?;
        let mut style = TileStyle {
            attribute: look_up("attribute", attribute, &Attribute::NAMES)?,
            ..TileStyle::default()
        };
        for field in options.iter().map(|word| Field::parse(word)) {
            let is_on = field.is_on();
            let Field { name, value } = field;
            match name.as_str() {
                "frames" => style.frames = Some(fields::range(&value, 60_000)?),
                "join" => {
                    style.join = look_up(
                        "join",
                        &value,
                        &[("across", Join::Across), ("down", Join::Down), ("all", Join::All)],
                    )?
                }
                "corners" => style.corners = Some(number(&value, 0, 60_000)?),
                "layer" => {
                    let layers = [
                        ("back", Layer::Back),
                        ("main", Layer::Main),
                        ("front", Layer::Front),
                        ("cover", Layer::Cover),
                    ];
                    style.layer = look_up("layer", &value, &layers)?;
                }
                "opacity" => style.opacity = (number(&value, 0, 100)? * 255 / 100_u32) as u8,
                "fills" => style.fills = is_on,
                "over" => match value.parse().ok().and_then(|mark| self.legend.get(&mark)) {
                    Some(&Mark::Tile(under)) => style.over = Some(under),
                    _ => return Err(format!("over: `{value}` is not the character of an earlier `tile`")),
                },
                _ => return Err(unknown("field", &name, FIELDS)),
            }
        }
        if style.frames.is_some_and(|(first, last)| (last - first + 1) % style.join.frames() != 0) {
            return Err(format!("that join needs a multiple of {} frames", style.join.frames()));
        }
        if with_those_under(&style, &self.styles).count() > MAX_TILES_OVER_EACH_OTHER {
            return Err(format!("at most {MAX_TILES_OVER_EACH_OTHER} tiles are drawn `over` each other"));
        }
        if self.styles.len() > MAX_TILE_STYLES {
            return Err(format!("a level has at most {MAX_TILE_STYLES} `tile` lines"));
        }
        self.legend.insert(mark, Mark::Tile(self.styles.len() as u16));
        self.styles.push(style);
        Ok(())
    }

    pub(super) fn object_mark(&mut self, rest: &str) -> Outcome {
        let (mark, words) = mark_and_words(rest)?;
        let (logic, fields) = self.recipe(&words)?;
        self.count_fields(&fields)?;
        self.legend.insert(mark, Mark::Object(logic, fields));
        Ok(())
    }

    /// Acts on one character of a grid, and returns its tile's style if it is a tile.
    pub(super) fn mark(&mut self, mark: char, centre: IVec2) -> Outcome<Option<u16>> {
        match self.legend.get(&mark).cloned() {
            Some(Mark::Tile(style)) => return Ok(Some(style)),
            Some(Mark::Start) if self.start.replace(centre).is_some() => {
                return Err("this is a second `@`".into());
            }
            Some(Mark::Start) => {}
            Some(Mark::Object(logic, fields)) => self.add_object(&logic, &fields, centre)?,
            // Word processors put these for spaces.
            None if mark == '\u{A0}' => return Ok(Some(0)),
            None if mark == '\t' => return Err("a tab has no fixed width; write `.` for empty cells".into()),
            None => {
                return Err(format!(
                    "`{mark}` is not in the legend; is a `use`, a `tile` or an `end` missing?"
                ));
            }
        }
        Ok(None)
    }
}
