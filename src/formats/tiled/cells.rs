//! A tile layer's cells, in every encoding, whole or in chunks.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2, Vec2, ivec2};
use ruzstd::decoding::StreamingDecoder;

use super::layer::Content;
use super::node::Node;
use super::{Budget, FormatError, Map, Result, fault};
use crate::base::Rect;

/// Tiled's own chunks have this many cells. Starting a decompressor is the cost of a smaller one.
const LEAST_CHARGE: u64 = 256;
const WHAT: &str = "tile data";

/// A box of cells. A layer of fixed size is one.
pub struct Chunk {
    corner: IVec2,
    size: UVec2,
    gids: Vec<u32>,
}

impl Chunk {
    /// Each cell that has a tile, and the tile's number.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = (self.corner.y..).zip(self.gids.chunks_exact(self.size.x.max(1) as usize));
        let cells =
            rows.flat_map(|(y, row)| (self.corner.x..).zip(row).map(move |(x, &gid)| (ivec2(x, y), gid)));
        cells.filter(|&(_, gid)| gid != 0)
    }
}

pub fn read(layer: &mut Node, budget: &mut Budget) -> Result<Vec<Chunk>> {
    let compression = layer.word("compression").unwrap_or_default().to_owned();
    let is_base64 = match layer.word("encoding") {
        None | Some("csv") => false,
        Some("base64") => true,
        Some(other) => return Err(FormatError::Unsupported(format!("the encoding `{other}`"))),
    };
    let has_own_data =
        !layer.gids.is_empty() || layer.get("data").is_some_and(|data| !data.trim().is_empty());
    let mut chunk = |node: &mut Node, corner: Vec2| {
        let size = UVec2::from(node.pair(["width", "height"], 0)?);
        let count = size.as_u64vec2().element_product();
        budget.spend_cells(count.max(LEAST_CHARGE))?;
        let gids = match node.get("data").unwrap_or_default().trim() {
            "" => std::mem::take(&mut node.gids),
            text if is_base64 => unpack(text, &compression, count)?,
            text => split(text, count)?,
        };
        if gids.len() as u64 != count {
            return Err(fault(format!("it does not have the {count} tiles that its size says")));
        }
        Ok(Chunk { corner: corner.as_ivec2(), size, gids })
    };
    if has_own_data {
        return Ok(vec![chunk(layer, Vec2::ZERO)?]);
    }
    let nodes = layer.children.iter_mut().filter(|child| child.name == "chunk");
    nodes.map(|node| node.point(["x", "y"], Vec2::ZERO).and_then(|corner| chunk(node, corner))).collect()
}

/// Reads no further than one past `count`.
fn split(csv: &str, count: u64) -> Result<Vec<u32>> {
    let words = csv.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
    let number = |word: &[u8]| {
        let add = |sum: u32, &digit: &u8| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
        let shown = || String::from_utf8_lossy(&word[..word.len().min(20)]);
        word.iter().try_fold(0, add).ok_or_else(|| fault(format!("`{}` is no tile's number", shown())))
    };
    words.filter(|word| !word.is_empty()).take(count as usize + 1).map(number).collect()
}

/// Inflates no further than one past `count`.
fn unpack(base64: &str, compression: &str, count: u64) -> Result<Vec<u32>> {
    let digits = Vec::from_iter(base64.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    let packed = BASE64_STANDARD.decode(digits).map_err(FormatError::damaged(WHAT))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(FormatError::damaged(WHAT))?),
        other => return Err(FormatError::Unsupported(format!("the compression `{other}`"))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count + 1)).read_to_end(&mut bytes).map_err(FormatError::damaged(WHAT))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}

/// Gives an infinite map a size, and moves its top left cell to 0, 0.
///
/// It starts where its chunks do. It ends with its last tile or object, so that the floor is at the
/// bottom, unless the size that it was created with is larger.
pub fn frame_infinite_map(map: &mut Map, is_isometric: bool) {
    // On an isometric map, Tiled measures along both axes in units of a tile's height.
    let unit = if is_isometric { IVec2::splat(map.tile_size.y) } else { map.tile_size }.as_vec2();
    let nothing = Rect::spanning(IVec2::MAX, IVec2::MIN);
    let mut chunks = nothing;
    let mut content = nothing;
    for layer in &map.layers {
        match &layer.content {
            Content::Tiles(list) => {
                for chunk in list.iter().filter(|chunk| !chunk.gids.is_empty()) {
                    chunks =
                        chunks.including(chunk.corner).including(chunk.corner + chunk.size.as_ivec2() - 1);
                    content = chunk.tiles().fold(content, |area, (cell, _)| area.including(cell));
                }
            }
            Content::Objects(objects) => {
                let cells = objects.iter().map(|object| (object.position / unit).floor().as_ivec2());
                // A tile object stands on its position, which is the top of the cell below it.
                let cells = cells.zip(objects).map(|(cell, object)| {
                    cell - IVec2::Y * i32::from(object.tile.is_some() && !is_isometric)
                });
                content = cells.fold(content, Rect::including);
            }
            Content::Picture { .. } => {}
        }
    }
    if content == nothing {
        return;
    }
    map.origin = chunks.min().min(content.min());
    let stated = map.size.min(UVec2::splat(i32::MAX as u32)).as_ivec2() - 1;
    let last = stated.min(chunks.max()).max(content.max());
    map.size = (last + 1 - map.origin).as_uvec2();

    let shift = map.origin.as_vec2() * unit;
    map.parallax_origin -= shift;
    for layer in &mut map.layers {
        match &mut layer.content {
            Content::Tiles(chunks) => {
                for chunk in chunks {
                    chunk.corner -= map.origin;
                }
            }
            Content::Objects(objects) => {
                for object in objects {
                    object.position -= shift;
                }
            }
            // The isometric reader places a picture from Tiled's own origin.
            Content::Picture { .. } if is_isometric => {}
            Content::Picture { .. } => layer.style.offset -= shift,
        }
    }
}
