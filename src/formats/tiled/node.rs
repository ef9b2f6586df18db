//! The tree that both of Tiled's syntaxes are read into.

use std::collections::BTreeMap;
use std::str::FromStr;

use glam::Vec2;
use unicode_normalization::UnicodeNormalization;

use super::error::{Result, TiledError};
use crate::base::Rgb;
use crate::formats::map::Object;

/// By name, in lower case.
pub type PropertyMap = BTreeMap<String, String>;

/// Keeps the readers within their stacks. Groups have all but a few of these levels.
pub const MAX_DEPTH: usize = 60;
/// Of a name, a class or a path, which are copied and quoted.
const MAX_NAME_BYTES: usize = 1024;
/// Of the name of a property that is a class, which is copied for each of its members.
const MAX_PREFIX_BYTES: usize = 128;

/// The farthest that anything may be from 0, which is small enough to do sums with.
pub const MAX_COORDINATE: f32 = Object::MAX_FIELD as f32;

pub struct Color {
    pub rgb: Rgb,
    pub alpha: u8,
}

impl Color {
    /// `#rrggbb` or `#aarrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let packed = u32::from_str_radix(digits, 16).ok()?;
        let alpha = match digits.len() {
            6 => u8::MAX,
            8 => (packed >> 24) as u8,
            _ => return None,
        };
        Some(Self { rgb: Rgb::from_u32(packed), alpha })
    }
}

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
        self.attributes.iter().find(|(own_name, _)| &**own_name == name).map(|(_, value)| &**value)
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

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(!matches!(self.get(name)?, "0" | "false"))
    }

    pub fn number<T: FromStr>(&self, attribute: &'static str) -> Result<Option<T>> {
        let Some(value) = self.word(attribute) else { return Ok(None) };
        match value.trim().parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(TiledError::NotANumber { attribute, value: value.into() }),
        }
    }

    /// Two whole numbers, each of which is 0 if it is absent.
    pub fn pair<T: FromStr + Default>(&self, [x, y]: [&'static str; 2]) -> Result<[T; 2]> {
        Ok([self.number(x)?.unwrap_or_default(), self.number(y)?.unwrap_or_default()])
    }

    /// A number that may have a fraction.
    pub fn real(&self, attribute: &'static str, default: f32) -> Result<f32> {
        let value = self.number(attribute)?.unwrap_or(default);
        if value.abs() <= MAX_COORDINATE {
            Ok(value)
        } else {
            Err(TiledError::OutOfRange { attribute, value, limit: MAX_COORDINATE })
        }
    }

    pub fn point(&self, [x, y]: [&'static str; 2], default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.real(x, default.x)?, self.real(y, default.y)?))
    }

    pub fn color(&self, attribute: &'static str) -> Result<Option<Color>> {
        let Some(value) = self.word(attribute) else { return Ok(None) };
        let color =
            Color::parse(value).ok_or_else(|| TiledError::NotAColor { attribute, value: value.into() })?;
        Ok(Some(color))
    }

    /// A member of a class is named `class.member`, and the items of a list `list.0` and so on.
    pub fn properties(&self) -> PropertyMap {
        let mut properties = PropertyMap::new();
        self.add_properties("", &mut properties);
        properties
    }

    fn add_properties(&self, prefix: &str, properties: &mut PropertyMap) {
        for property in self.children("property") {
            property.add_value(member_name(prefix, property.word("name").unwrap_or_default()), properties);
        }
    }

    /// Of a property or an item.
    fn add_value(&self, name: String, properties: &mut PropertyMap) {
        self.add_properties(&name, properties);
        for (number, item) in self.children("item").enumerate() {
            item.add_value(member_name(&name, &number.to_string()), properties);
        }
        properties.insert(name, self.get("value").unwrap_or_default().nfc().collect());
    }

    /// A tile set or a template names files from its own folder. This has them named from the map's.
    pub fn resolve_file_properties(&mut self, own_path: &str) {
        if self.get("type") == Some("file")
            && let Some((_, value)) = self.attributes.iter_mut().find(|(name, _)| &**name == "value")
            && !value.is_empty()
        {
            *value = super::paths::resolve(own_path, value).into();
        }
        for child in &mut self.children {
            child.resolve_file_properties(own_path);
        }
    }

    /// The built-in genres count in whole numbers and know no classes. This rounds every property at any depth,
    /// and takes its members away.
    pub fn simplify_properties(&mut self) {
        if self.name == "property" {
            self.children.clear();
            if self.get("type") == Some("float")
                && let Some((_, value)) = self.attributes.iter_mut().find(|(name, _)| &**name == "value")
                && let Ok(fraction) = value.parse::<f64>()
            {
                *value = fraction.round().to_string().into();
            }
        }
        for child in &mut self.children {
            child.simplify_properties();
        }
    }
}

fn member_name(prefix: &str, name: &str) -> String {
    let dot = if prefix.is_empty() { "" } else { "." };
    let prefix = &prefix[..prefix.floor_char_boundary(MAX_PREFIX_BYTES)];
    format!("{prefix}{dot}{}", name.trim().to_lowercase())
}
