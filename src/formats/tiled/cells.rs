//! A tile layer's cells, in every encoding, whole or in chunks.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2, Vec2, ivec2};
use ruzstd::decoding::StreamingDecoder;

use super::budget::MapBudget;
use super::error::{Result, TiledError};
use super::node::Node;
use crate::base::Rect;
use crate::formats::FormatError;

/// Tiled's own chunks have this many cells. Starting a decompressor is the cost of a smaller one.
const LEAST_CELLS_CHARGED: u64 = 256;
const MAX_QUOTED_BYTES: usize = 20;
const EMPTY_GID: u32 = 0;
const WHAT: &str = "tile data";

/// A box of cells. A layer of fixed size is one.
pub struct Chunk {
    pub corner: IVec2,
    size: UVec2,
    gids: Vec<u32>,
}

impl Chunk {
    /// Each cell that has a tile, and the tile's gid.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = (self.corner.y..).zip(self.gids.chunks_exact(self.size.x.max(1) as usize));
        let cells =
            rows.flat_map(|(y, row)| (self.corner.x..).zip(row).map(move |(x, &gid)| (ivec2(x, y), gid)));
        cells.filter(|&(_, gid)| gid != EMPTY_GID)
    }

    /// `None` if it has no cells.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.gids.is_empty()).then(|| Rect::spanning(self.corner, self.corner + self.size.as_ivec2() - 1))
    }
}

/// How a layer writes its gids as text.
enum Encoding {
    Csv,
    Base64 { compression: String },
}

impl Encoding {
    fn of(layer: &Node) -> Result<Self> {
        match layer.word("encoding") {
            None | Some("csv") => Ok(Self::Csv),
            Some("base64") => {
                Ok(Self::Base64 { compression: layer.word("compression").unwrap_or_default().into() })
            }
            Some(other) => Err(FormatError::Unsupported(format!("the encoding `{other}`")).into()),
        }
    }
}

pub fn read(layer: &mut Node, budget: &mut MapBudget) -> Result<Vec<Chunk>> {
    let encoding = Encoding::of(layer)?;
    let has_own_data = !layer.gids.is_empty() || !data_of(layer).is_empty();
    if has_own_data {
        return Ok(vec![read_chunk(layer, IVec2::ZERO, &encoding, budget)?]);
    }
    let mut chunks = Vec::new();
    for node in layer.children.iter_mut().filter(|child| child.name == "chunk") {
        let corner = node.point(["x", "y"], Vec2::ZERO)?.as_ivec2();
        chunks.push(read_chunk(node, corner, &encoding, budget)?);
    }
    Ok(chunks)
}

fn data_of(node: &Node) -> &str {
    node.get("data").unwrap_or_default().trim()
}

fn read_chunk(node: &mut Node, corner: IVec2, encoding: &Encoding, budget: &mut MapBudget) -> Result<Chunk> {
    let size = UVec2::from(node.pair(["width", "height"])?);
    let count = size.as_u64vec2().element_product();
    budget.spend_cells(count.max(LEAST_CELLS_CHARGED))?;
    let gids = match (data_of(node), encoding) {
        ("", _) => std::mem::take(&mut node.gids),
        (text, Encoding::Csv) => parse_csv(text, count)?,
        (text, Encoding::Base64 { compression }) => unpack(text, compression, count)?,
    };
    if gids.len() as u64 != count {
        return Err(TiledError::WrongTileCount(count));
    }
    Ok(Chunk { corner, size, gids })
}

/// Reads no further than one past `count`.
fn parse_csv(csv: &str, count: u64) -> Result<Vec<u32>> {
    let words = csv.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
    let mut gids = Vec::new();
    for word in words.filter(|word| !word.is_empty()).take(count as usize + 1) {
        let Some(gid) = parse_digits(word) else {
            let start = &word[..word.len().min(MAX_QUOTED_BYTES)];
            return Err(TiledError::NotAGid(String::from_utf8_lossy(start).into()));
        };
        gids.push(gid);
    }
    Ok(gids)
}

/// A layer can have millions, so they are not first checked as UTF-8.
fn parse_digits(word: &[u8]) -> Option<u32> {
    word.iter()
        .try_fold(0_u32, |sum, &digit| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?))
}

/// Inflates no further than one past `count`.
fn unpack(base64: &str, compression: &str, count: u64) -> Result<Vec<u32>> {
    let digits = Vec::from_iter(base64.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    let packed = BASE64_STANDARD.decode(digits).map_err(FormatError::undecodable(WHAT))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(FormatError::undecodable(WHAT))?),
        other => return Err(FormatError::Unsupported(format!("the compression `{other}`")).into()),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count + 1)).read_to_end(&mut bytes).map_err(FormatError::undecodable(WHAT))?;
    let (gids, _) = bytes.as_chunks();
    Ok(gids.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
