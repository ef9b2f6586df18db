//! Monolith's WWD level: a header, then planes, objects and tile attributes, usually compressed.

mod object;

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use glam::{IVec2, UVec2};
pub use object::Object;

use super::{FormatError, Reader, Result, within_limit};
use crate::base::Rect;

const HEADER_LEN: usize = 1524;
const PLANE_HEADER_LEN: usize = 160;
const COMPRESSED: u32 = 2;

const MAX_BODY_BYTES: u64 = 256 << 20;
const MAX_PLANES: u64 = 256;
const MAX_CELLS: u64 = 48_000_000;
const MAX_OBJECTS: u64 = 250_000;
const MAX_IMAGE_SETS: u64 = 256;
const MAX_TILE_KINDS: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Wwd {
    pub flags: u32,
    pub name: String,
    pub author: String,
    pub tile_folder: String,
    pub start: IVec2,
    /// As stored. Editors disagree on the formula and the game never checks it.
    pub checksum: u32,
    /// Back to front.
    pub planes: Vec<Plane>,
    /// By tile id.
    pub tile_kinds: Vec<TileKind>,
}

#[derive(Clone, Debug, Default)]
pub struct Plane {
    pub name: String,
    pub flags: u32,
    pub tile_size: IVec2,
    /// In tiles.
    pub size: UVec2,
    pub movement_percent: IVec2,
    pub fill_index: i32,
    pub z: i32,
    pub cells: Vec<u32>,
    pub image_sets: Vec<String>,
    pub objects: Vec<Object>,
    /// Of the object records as stored.
    pub objects_crc32: u32,
}

#[derive(Clone, Debug)]
pub struct TileKind {
    pub size: IVec2,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum Attributes {
    Single(i32),
    Double { outside: i32, inside: i32, rect: Rect },
    Mask(Vec<u8>),
}

impl Wwd {
    pub const INTERLEAVES_OBJECTS: u32 = 1;

    /// Gruntz levels have the same signature.
    pub fn is_gruntz(&self) -> bool {
        self.tile_folder.to_ascii_uppercase().contains("TILEZ")
    }
}

impl Plane {
    pub const MAIN: u32 = 1;
    pub const HIDDEN: u32 = 2;
    pub const WRAPS_X: u32 = 4;
    pub const WRAPS_Y: u32 = 8;
    pub const EMPTY_CELL: u32 = 0xFFFF_FFFF;
    pub const FILLED_CELL: u32 = 0xEEEE_EEEE;
}

pub fn parse(stored: &[u8]) -> Result<Wwd> {
    let mut header = Reader::new(stored, "the header");
    if header.usize()? != HEADER_LEN {
        return Err(FormatError::NotA("a WWD level"));
    }
    header.bytes(HEADER_LEN - 4)?;
    let field = |offset| header.at(offset, "the header");
    let flags = field(8).u32()?;
    let whole = if flags & COMPRESSED == 0 { Cow::Borrowed(stored) } else { Cow::Owned(inflate(stored)?) };
    let body = Reader::new(&whole, "the level");

    let plane_count = within_limit("the number of planes", field(732).u32()?.into(), MAX_PLANES)?;
    let mut plane_headers = body.at(field(736).usize()?, "a plane's header");
    let mut totals = Totals::default();
    let mut planes = Vec::new();
    for _ in 0..plane_count {
        planes.push(plane(plane_headers.clone(), &mut totals)?);
        plane_headers.skip(PLANE_HEADER_LEN);
    }
    Ok(Wwd {
        flags,
        name: field(16).text(64)?,
        author: field(80).text(64)?,
        tile_folder: field(464).text(128)?,
        start: field(720).i32s()?.into(),
        checksum: field(748).u32()?,
        planes,
        tile_kinds: match field(740).usize()? {
            0 => Vec::new(),
            offset => tile_kinds(body.at(offset, "a tile's attributes"))?,
        },
    })
}

/// Offsets count from the header, with the inflated body after it. Editors leave bytes after the stream.
fn inflate(stored: &[u8]) -> Result<Vec<u8>> {
    let (header, stream) = stored.split_at(HEADER_LEN);
    let mut whole = header.to_vec();
    let mut body = ZlibDecoder::new(stream).take(MAX_BODY_BYTES + 1);
    let len = body.read_to_end(&mut whole).map_err(FormatError::damaged("compressed data"))?;
    within_limit("the inflated size", len as u64, MAX_BODY_BYTES)?;
    Ok(whole)
}

/// Planes may share offsets, so the limits apply to their sum.
#[derive(Default)]
struct Totals {
    cells: u64,
    objects: u64,
    text_bytes: u64,
}

fn plane(mut header: Reader, totals: &mut Totals) -> Result<Plane> {
    let header_len = header.u32()?;
    if header_len as usize != PLANE_HEADER_LEN {
        return Err(FormatError::invalid("the size of a plane's header", header_len));
    }
    let flags = header.skip(4).u32()?;
    let name = header.skip(4).text(64)?;
    let tile_size = header.skip(8).i32s()?.into();
    let size = UVec2::new(header.u32()?, header.u32()?);
    let movement_percent = header.skip(8).i32s()?.into();
    let (fill_index, set_count, object_count) = (header.i32()?, header.u32()?, header.u32()?);
    let (cells_at, sets_at, objects_at) = (header.usize()?, header.usize()?, header.usize()?);
    let z = header.i32()?;

    let cell_count = u64::from(size.x) * u64::from(size.y);
    totals.cells = totals.cells.saturating_add(cell_count);
    within_limit("the number of tiles", totals.cells, MAX_CELLS)?;
    let cells = header.at(cells_at, "a plane's tiles").bytes(4 * cell_count as usize)?;

    let mut names = header.at(sets_at, "an image set's name");
    let set_count = within_limit("the number of image sets", set_count.into(), MAX_IMAGE_SETS)?;
    let image_sets = (0..set_count).map(|_| names.text_to_nul()).collect::<Result<_>>()?;

    let object_count = if objects_at == 0 { 0 } else { object_count };
    totals.objects += u64::from(object_count);
    within_limit("the number of objects", totals.objects, MAX_OBJECTS)?;
    let mut records = header.at(objects_at, "an object");
    let stored = records.rest();
    let objects = (0..object_count).map(|_| Object::read(&mut records)).collect::<Result<_>>()?;
    let stored = &stored[..records.offset() - objects_at];
    totals.text_bytes += (stored.len() + names.offset() - sets_at) as u64;
    within_limit("the size of the objects and names", totals.text_bytes, MAX_BODY_BYTES)?;

    Ok(Plane {
        name,
        flags,
        tile_size,
        size,
        movement_percent,
        fill_index,
        z,
        cells: cells.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect(),
        image_sets,
        objects,
        objects_crc32: crc32fast::hash(stored),
    })
}

fn tile_kinds(mut table: Reader) -> Result<Vec<TileKind>> {
    let count = within_limit("the number of tile kinds", table.skip(8).u32()?.into(), MAX_TILE_KINDS)?;
    table.skip(20);
    (0..count).map(|_| tile_kind(&mut table)).collect()
}

fn tile_kind(table: &mut Reader) -> Result<TileKind> {
    let [kind, _, width, height] = table.i32s()?;
    let attributes = match kind {
        1 => Attributes::Single(table.i32()?),
        2 => Attributes::Double { outside: table.i32()?, inside: table.i32()?, rect: table.i32s()?.into() },
        3 if width < 0 || height < 0 => {
            return Err(FormatError::invalid("a tile mask's side", width.min(height)));
        }
        3 => Attributes::Mask(table.bytes((width as usize).saturating_mul(height as usize))?.to_vec()),
        _ => return Err(FormatError::invalid("the type of a tile's attributes", kind)),
    };
    Ok(TileKind { size: IVec2::new(width, height), attributes })
}
