//! Tiled's JSON: `.tmj`, `.tsj` and `.tj`.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::budget::MAX_CELLS;
use super::node::{MAX_DEPTH, Node, TOO_DEEP};
use super::{Budget, FormatError, Result, fault};

/// The lists of JSON, and what XML calls their members.
const LISTS: [(&str, &str); 7] = [
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("layers", "layer"),
    ("chunks", "chunk"),
    ("objects", "object"),
    ("properties", "property"),
    ("animation", "frame"),
];

pub fn parse(json: &str, budget: &mut Budget) -> Result<Node> {
    let mut top = Node::default();
    let mut reader = serde_json::Deserializer::from_str(json);
    let value = Value { parent: &mut top, key: "", depth: 0, is_listed: false, budget };
    value.deserialize(&mut reader).and_then(|()| reader.end()).map_err(|cause| {
        if cause.is_data() { fault(cause.to_string()) } else { FormatError::damaged("JSON")(cause) }
    })?;
    Ok(top.children.pop().unwrap_or_default())
}

/// Reads one value into the node that holds it.
struct Value<'a> {
    parent: &'a mut Node,
    key: &'a str,
    depth: usize,
    is_listed: bool,
    budget: &'a mut Budget,
}

impl Value<'_> {
    fn scalar<E: Error>(self, value: impl ToString) -> std::result::Result<(), E> {
        if self.is_listed && self.key == "data" {
            return Err(E::custom(format!("`{}` is no tile's number", value.to_string())));
        }
        // Nothing is made of the other lists of numbers, which are for the editor's terrain brush.
        if !self.is_listed {
            self.budget.spend_items(1).map_err(E::custom)?;
            self.parent.set(self.key, value.to_string());
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> std::result::Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> std::result::Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> std::result::Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> std::result::Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> std::result::Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> std::result::Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> std::result::Result<(), E> {
        match u32::try_from(value) {
            Ok(_) if self.parent.gids.len() as u64 == MAX_CELLS => {
                Err(E::custom(format!("a layer has more than {MAX_CELLS} tiles")))
            }
            Ok(gid) if self.is_listed && self.key == "data" => {
                self.parent.gids.push(gid);
                Ok(())
            }
            _ => self.scalar(value),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        let Self { parent, key, depth, budget, .. } = self;
        while list.next_element_seed(Value { parent, key, depth, is_listed: true, budget })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> std::result::Result<(), A::Error> {
        let Self { parent, key, depth, is_listed, budget } = self;
        if depth == MAX_DEPTH {
            return Err(A::Error::custom(TOO_DEEP));
        }
        budget.spend_items(1).map_err(A::Error::custom)?;
        let member = LISTS.iter().find(|list| list.0 == key).map(|list| list.1);
        let mut node = Node::default();
        while let Some(key) = members.next_key::<String>()? {
            if member.is_some() && !is_listed {
                return Err(A::Error::custom("this is the form of Tiled 1.1, so save it with a later one"));
            }
            members.next_value_seed(Value {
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
            // Only the names that are asked for are kept, so a long one is not copied for each of a list.
            (None, _) => key.chars().take(16).collect(),
        };
        parent.children.push(node);
        Ok(())
    }
}
