//! Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::budget::MapBudget;
use super::error::{Result, TiledError};
use super::node::{MAX_DEPTH, Node};
use crate::base::BoxError;
use crate::formats::{FormatError, text};

pub fn parse(xml: &str, budget: &mut MapBudget) -> Result<Node> {
    let mut reader = Reader::from_str(xml);
    reader.expand_empty_elements(true);
    read_tree(&mut reader, budget)
        .map_err(|cause| FormatError::at_line(text::line_at(xml, reader.buffer_position()), cause).into())
}

fn damaged(cause: impl Into<BoxError>) -> FormatError {
    FormatError::undecodable("XML")(cause)
}

/// An element whose end has not come yet.
#[derive(Default)]
struct OpenElement {
    node: Node,
    text: String,
}

fn read_tree(reader: &mut Reader<&[u8]>, budget: &mut MapBudget) -> Result<Node> {
    // From the root to the innermost.
    let mut open: Vec<OpenElement> = Vec::new();
    loop {
        let event = reader.read_event().map_err(damaged)?;
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::Start(tag), Some(parent)) if is_cell(&tag, &parent.node) => {
                parent.node.gids.push(gid_of(&tag)?);
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            (Event::Start(_), _) if depth == MAX_DEPTH => return Err(TiledError::TooDeep),
            (Event::Start(tag), _) => {
                open.push(OpenElement { node: node_of(&tag, budget)?, text: String::new() })
            }
            (Event::Text(more), Some(element)) => element.text.push_str(&more.unescape().map_err(damaged)?),
            (Event::CData(more), Some(element)) => element.text.push_str(&String::from_utf8_lossy(&more)),
            (Event::End(_), Some(_)) => {
                let closed = open.pop().unwrap_or_default();
                let Some(parent) = open.last_mut() else { return Ok(closed.node) };
                attach(closed, &mut parent.node);
            }
            (Event::Eof, _) => {
                return Err(
                    FormatError::Inconsistent { what: "XML", problem: "the file stops half way" }.into()
                );
            }
            _ => {}
        }
    }
}

/// A cell with no gid is empty.
fn gid_of(cell: &BytesStart) -> Result<u32> {
    let Some(gid) = cell.try_get_attribute("gid").map_err(damaged)? else { return Ok(0) };
    Ok(String::from_utf8_lossy(&gid.value).parse().map_err(damaged)?)
}

fn is_cell(tag: &BytesStart, parent: &Node) -> bool {
    tag.name().as_ref() == b"tile" && matches!(parent.name.as_str(), "data" | "chunk")
}

fn node_of(tag: &BytesStart, budget: &mut MapBudget) -> Result<Node> {
    budget.spend_items(1)?;
    let mut node = Node { name: String::from_utf8_lossy(tag.name().as_ref()).into(), ..Node::default() };
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        budget.spend_items(1)?;
        let attribute = attribute.map_err(damaged)?;
        node.set(
            &String::from_utf8_lossy(attribute.key.as_ref()),
            attribute.unescape_value().map_err(damaged)?,
        );
    }
    Ok(node)
}

/// Puts an element where JSON has it.
fn attach(OpenElement { mut node, text }: OpenElement, parent: &mut Node) {
    match node.name.as_str() {
        "properties" | "animation" => parent.children.append(&mut node.children),
        "data" => {
            parent.attributes.append(&mut node.attributes);
            parent.children.append(&mut node.children);
            parent.gids = node.gids;
            parent.set("data", text);
        }
        "image" => {
            for (from, to) in [("source", "image"), ("trans", "transparentcolor")] {
                if let Some(value) = node.get(from) {
                    parent.set(to, value);
                }
            }
        }
        "chunk" => {
            node.set("data", text);
            parent.children.push(node);
        }
        "text" => {
            node.set("text", text);
            parent.children.push(node);
        }
        // A value of several lines is the element's text. That of a class or a list is only indentation.
        "property" | "item"
            if node.get("value").is_none() && !matches!(node.get("type"), Some("class" | "list")) =>
        {
            node.set("value", text);
            parent.children.push(node);
        }
        _ => parent.children.push(node),
    }
}
