//! The outline of an object.

use glam::{Vec2, vec2};

use super::error::{Result, TiledError};
use super::node::{MAX_COORDINATE, Node};

/// What kind of object it is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A box of the object's size. A tile object is one too.
    #[default]
    Rectangle,
    /// The ellipse inside that box.
    Ellipse,
    /// That box with its ends rounded.
    Capsule,
    /// Only a position.
    Point,
    /// The corners of a closed outline.
    Polygon(Vec<Vec2>),
    /// The points along an open line.
    Polyline(Vec<Vec2>),
    /// A box with these words in it.
    Text(String),
}

impl ObjectShape {
    /// `None` unless the object's node states one. Points are from the object's position.
    pub(super) fn read(object: &Node) -> Result<Option<Self>> {
        // XML has an empty element where JSON has a flag.
        let is = |kind| object.child(kind).is_some() || object.flag(kind) == Some(true);
        Ok(if let Some(text) = object.child("text") {
            Some(Self::Text(text.get("text").unwrap_or_default().into()))
        } else if is("polygon") {
            Some(Self::Polygon(read_points(object, "polygon")?))
        } else if is("polyline") {
            Some(Self::Polyline(read_points(object, "polyline")?))
        } else {
            let plain = [("ellipse", Self::Ellipse), ("capsule", Self::Capsule), ("point", Self::Point)];
            plain.into_iter().find(|(kind, _)| is(kind)).map(|(_, shape)| shape)
        })
    }

    /// Those of a polygon or a polyline. Other shapes have none.
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points,
            _ => &[],
        }
    }

    pub(super) fn with_points_moved(&self, move_point: impl Fn(Vec2) -> Vec2) -> Self {
        let moved = self.points().iter().copied().map(move_point).collect();
        match self {
            Self::Polygon(_) => Self::Polygon(moved),
            Self::Polyline(_) => Self::Polyline(moved),
            other => other.clone(),
        }
    }

    /// What a copy of it takes, beyond its own size.
    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            other => size_of_val(other.points()),
        }
    }
}

/// XML has one element that lists them, and JSON one for each.
fn read_points(object: &Node, kind: &'static str) -> Result<Vec<Vec2>> {
    match object.child(kind).and_then(|outline| outline.get("points")) {
        Some(list) => list.split_whitespace().map(read_point).collect(),
        None => object.children(kind).map(|point| point.point(["x", "y"], Vec2::ZERO)).collect(),
    }
}

fn read_point(pair: &str) -> Result<Vec2> {
    let coordinate = |text: &str| text.parse().ok().filter(|value: &f32| value.abs() <= MAX_COORDINATE);
    let point = pair.split_once(',').and_then(|(x, y)| Some(vec2(coordinate(x)?, coordinate(y)?)));
    point
        .ok_or_else(|| TiledError::NotANumber { attribute: "points", value: pair.chars().take(40).collect() })
}
