//! The tree that both of Tiled's syntaxes are read into.

use std::str::FromStr;

use glam::Vec2;
use unicode_normalization::UnicodeNormalization;

use super::{Properties, Result, fault};
use crate::base::Rgb;
use crate::formats::map::Object;

/// Keeps the readers within their stacks. Groups have all but a few of these levels.
pub const MAX_DEPTH: usize = 60;
pub const TOO_DEEP: &str = "its groups are nested more than 50 deep";
/// Of a name, a class or a path, which are copied and quoted.
const MAX_NAME_BYTES: usize = 1024;

/// Named as in XML. As in JSON, nothing stands between an element and its properties, frames or chunks.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Node>,
    /// A layer's or a chunk's tiles, where they are listed one by one.
    pub gids: Vec<u32>,
}

impl Node {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| &*attribute.0 == name).map(|attribute| &*attribute.1)
    }

    pub fn set(&mut self, name: &str, value: impl Into<Box<str>>) {
        self.attributes.push((name.into(), value.into()));
    }

    /// `None` if it is absent or empty.
    pub fn word(&self, name: &str) -> Option<&str> {
        let value = self.get(name).filter(|value| !value.is_empty())?;
        Some(&value[..value.floor_char_boundary(MAX_NAME_BYTES)])
    }

    /// Tiled 1.9 alone calls an object's or a tile's type its class.
    pub fn class(&self) -> Option<&str> {
        self.word("class").or(self.word("type"))
    }

    pub fn children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child<'a>(&'a self, name: &'a str) -> Option<&'a Self> {
        self.children(name).next()
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |value| !matches!(value, "0" | "false"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.trim().parse().map_err(|_| fault(format!("`{name}` is `{value}`, which is not valid")))
        };
        self.word(name).map(parse).transpose()
    }

    pub fn pair<T: FromStr + Copy>(&self, [x, y]: [&str; 2], default: T) -> Result<[T; 2]> {
        Ok([self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)])
    }

    /// A number that may have a fraction, and that is small enough to do sums with.
    pub fn real(&self, name: &str, default: f32) -> Result<f32> {
        let most = Object::MAX_FIELD as f32;
        match self.number(name)?.unwrap_or(default) {
            value if value.abs() <= most => Ok(value),
            value => Err(fault(format!("`{name}` is {value}, and the limit is {most} either way"))),
        }
    }

    pub fn point(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.real(x, default.x)?, self.real(y, default.y)?))
    }

    /// `#rrggbb` or `#aarrggbb`, and its opacity.
    pub fn color(&self, name: &str) -> Result<Option<(Rgb, u8)>> {
        let Some(value) = self.word(name) else { return Ok(None) };
        let digits = value.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(packed)) => Ok(Some((Rgb::from_u32(packed), u8::MAX))),
            (8, Ok(packed)) => Ok(Some((Rgb::from_u32(packed), (packed >> 24) as u8))),
            _ => Err(fault(format!("`{name}` is `{value}`, which is no colour"))),
        }
    }

    /// The game counts in whole numbers, so fractions are rounded.
    pub fn properties(&self) -> Properties {
        let property = |node: &Self| {
            let value = node.get("value").unwrap_or_default();
            let fraction = value.parse::<f64>().ok().filter(|_| node.get("type") == Some("float"));
            let value =
                fraction.map_or_else(|| value.nfc().collect(), |fraction| fraction.round().to_string());
            (node.word("name").unwrap_or_default().trim().to_lowercase(), value)
        };
        self.children("property").map(property).collect()
    }
}
