//! Tiled's JSON: `.tmj`, `.tsj` and `.tj`.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::budget::{MAX_CELLS, MapBudget};
use super::error::TiledError;
use super::node::{MAX_DEPTH, Node};
use crate::formats::FormatError;

/// A longer name would be copied for each member of a list.
const MAX_NAME_CHARS: usize = 64;

/// The key of a property's or an item's value.
const VALUE: &str = "value";

/// The lists of JSON, and what XML calls their members.
const LISTS: [(&str, &str); 8] = [
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("layers", "layer"),
    ("chunks", "chunk"),
    ("objects", "object"),
    ("properties", "property"),
    ("animation", "frame"),
    (VALUE, "item"),
];

pub fn parse(json: &str, budget: &mut MapBudget) -> Result<Node, TiledError> {
    let mut top = Node::default();
    let mut reader = serde_json::Deserializer::from_str(json);
    let value = ValueReader { parent: &mut top, key: "", depth: 0, is_listed: false, budget };
    value.deserialize(&mut reader).and_then(|()| reader.end()).map_err(|cause| {
        if cause.is_data() {
            TiledError::InJson(cause)
        } else {
            FormatError::undecodable("JSON")(cause).into()
        }
    })?;
    Ok(top.children.pop().unwrap_or_default())
}

/// Reads one value into the node that holds it.
struct ValueReader<'a> {
    parent: &'a mut Node,
    key: &'a str,
    depth: usize,
    /// Whether the value is a member of a list under the key.
    is_listed: bool,
    budget: &'a mut MapBudget,
}

impl ValueReader<'_> {
    fn is_gid(&self) -> bool {
        self.is_listed && self.key == "data"
    }

    fn scalar<E: Error>(self, value: impl ToString) -> Result<(), E> {
        if self.is_gid() {
            return Err(E::custom(TiledError::NotAGid(value.to_string())));
        }
        // Nothing is made of the other lists of numbers, which are for the editor's terrain brush.
        if !self.is_listed {
            self.budget.spend_items(1).map_err(E::custom)?;
            self.parent.set(self.key, value.to_string());
        } else if self.key == VALUE {
            self.budget.spend_items(2).map_err(E::custom)?;
            let mut item = Node { name: "item".into(), ..Node::default() };
            item.set(VALUE, value.to_string());
            self.parent.children.push(item);
        }
        Ok(())
    }

    /// Each member becomes a property, as in XML. Its name is the user's, and means nothing to Tiled.
    fn class<'de, A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { parent, depth, budget, .. } = self;
        while let Some(name) = members.next_key::<String>()? {
            budget.spend_items(1).map_err(A::Error::custom)?;
            let mut property = Node { name: "property".into(), ..Node::default() };
            property.set("name", name);
            members.next_value_seed(ValueReader {
                parent: &mut property,
                key: VALUE,
                depth: depth + 1,
                is_listed: false,
                budget,
            })?;
            parent.children.push(property);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        match u32::try_from(value) {
            Ok(_) if self.parent.gids.len() as u64 == MAX_CELLS => {
                Err(E::custom(TiledError::TooManyTiles(MAX_CELLS)))
            }
            Ok(gid) if self.is_gid() => {
                self.parent.gids.push(gid);
                Ok(())
            }
            _ => self.scalar(value),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { parent, key, depth, budget, .. } = self;
        while list.next_element_seed(ValueReader { parent, key, depth, is_listed: true, budget })?.is_some() {
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        if self.depth == MAX_DEPTH {
            return Err(A::Error::custom(TiledError::TooDeep));
        }
        if self.key == VALUE && !self.is_listed {
            return self.class(members);
        }
        let Self { parent, key, depth, is_listed, budget } = self;
        budget.spend_items(1).map_err(A::Error::custom)?;
        let member = LISTS.iter().find(|&&(list, _)| list == key).map(|&(_, member)| member);
        let mut node = Node::default();
        while let Some(key) = members.next_key::<String>()? {
            // What is now a list was then an object.
            if member.is_some() && !is_listed {
                return Err(A::Error::custom(TiledError::OldJson));
            }
            members.next_value_seed(ValueReader {
                parent: &mut node,
                key: &key,
                depth: depth + 1,
                is_listed: false,
                budget,
            })?;
        }
        node.name = match (member, node.get("type")) {
            (Some("layer"), Some(kind)) if kind != "tilelayer" => kind.into(),
            (Some(member), _) => member.into(),
            (None, _) => key.chars().take(MAX_NAME_CHARS).collect(),
        };
        parent.children.push(node);
        Ok(())
    }
}
