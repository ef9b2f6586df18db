//! Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::node::{MAX_DEPTH, Node, TOO_DEEP};
use super::{Budget, FormatError, Result, fault, text};

pub fn parse(xml: &str, budget: &mut Budget) -> Result<Node> {
    let mut reader = Reader::from_str(xml);
    reader.expand_empty_elements(true);
    read(&mut reader, budget).map_err(|cause| FormatError::Line {
        line: text::line_at(xml, reader.buffer_position()),
        cause: cause.to_string(),
    })
}

fn damaged(cause: impl ToString) -> FormatError {
    FormatError::damaged("XML")(cause)
}

fn read(reader: &mut Reader<&[u8]>, budget: &mut Budget) -> Result<Node> {
    // The elements that are open, each with its text so far.
    let mut open: Vec<(Node, String)> = Vec::new();
    loop {
        let event = reader.read_event().map_err(damaged)?;
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::Start(tag), Some((parent, _))) if is_cell(&tag, parent) => {
                let gid = tag.try_get_attribute("gid").map_err(damaged)?;
                let gid = gid.map_or(Ok(0), |gid| String::from_utf8_lossy(&gid.value).parse());
                parent.gids.push(gid.map_err(damaged)?);
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            (Event::Start(_), _) if depth == MAX_DEPTH => return Err(fault(TOO_DEEP)),
            (Event::Start(tag), _) => open.push((element(&tag, budget)?, String::new())),
            (Event::Text(more), Some((_, text))) => text.push_str(&more.unescape().map_err(damaged)?),
            (Event::CData(more), Some((_, text))) => text.push_str(&String::from_utf8_lossy(&more)),
            (Event::End(_), Some(_)) => {
                let (node, text) = open.pop().unwrap_or_default();
                let Some((parent, _)) = open.last_mut() else { return Ok(node) };
                adopt(parent, node, text);
            }
            (Event::Eof, _) => return Err(damaged("the file stops half way")),
            _ => {}
        }
    }
}

fn is_cell(tag: &BytesStart, parent: &Node) -> bool {
    tag.name().as_ref() == b"tile" && matches!(parent.name.as_str(), "data" | "chunk")
}

fn element(tag: &BytesStart, budget: &mut Budget) -> Result<Node> {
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
fn adopt(parent: &mut Node, mut node: Node, text: String) {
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
        name => {
            match name {
                "chunk" => node.set("data", text),
                "property" if node.get("value").is_none() => node.set("value", text),
                _ => {}
            }
            parent.children.push(node);
        }
    }
}
