//! Monolith's WWD level: a header, then planes, objects and tile attributes, usually compressed.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use glam::{BVec2, IVec2, UVec2};

use super::map::{Attributes, Map, Mood, Object, Plane, PlaneStyle, TileKind};
use super::text::first_number;
use super::{FormatError, Reader, Result, within_limit};
use crate::base::Rect;

/// The logic of an object that the CrazyHook patch runs a Lua script for.
pub const SCRIPTED_LOGIC: &str = "CustomLogic";

const HEADER_LEN: usize = 1524;
const PLANE_HEADER_LEN: usize = 160;
const INTERLEAVES_OBJECTS: u32 = 1;
const COMPRESSED: u32 = 2;

const MAIN: u32 = 1;
const HIDDEN: u32 = 2;
const WRAPS_X: u32 = 4;
const WRAPS_Y: u32 = 8;

const MAX_BODY_BYTES: u64 = 256 << 20;
const MAX_PLANES: u64 = 256;
const MAX_CELLS: u64 = 48_000_000;
const MAX_OBJECTS: u64 = 250_000;
const MAX_IMAGE_SETS: u64 = 256;
const MAX_TILE_KINDS: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Wwd {
    pub map: Map,
    pub flags: u32,
    pub name: String,
    pub author: String,
    pub tile_folder: String,
    /// As stored. Editors disagree on the formula and the game never checks it.
    pub checksum: u32,
    pub planes: Vec<PlaneRecord>,
}

/// What the file says of a plane, beyond what play needs.
#[derive(Clone, Debug)]
pub struct PlaneRecord {
    pub flags: u32,
    pub fill: i32,
    pub image_sets: Vec<String>,
    pub object_count: usize,
    /// Of the object records as stored.
    pub objects_crc32: u32,
}

impl Wwd {
    /// Gruntz levels have the same signature.
    pub fn is_gruntz(&self) -> bool {
        self.tile_folder.to_ascii_uppercase().contains("TILEZ")
    }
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
    let name = field(16).text(64)?;
    let mut map = Map {
        start: field(720).i32s()?.into(),
        interleaved: flags & INTERLEAVES_OBJECTS != 0,
        mood: Mood { base: Some(first_number(&name).unwrap_or(0) as u32), ..Mood::default() },
        ..Map::default()
    };
    let mut planes = Vec::new();
    for _ in 0..plane_count {
        planes.push(plane(plane_headers.clone(), &mut totals, &mut map)?);
        plane_headers.skip(PLANE_HEADER_LEN);
    }
    if let offset @ 1.. = field(740).usize()? {
        map.tile_kinds = tile_kinds(body.at(offset, "a tile's attributes"))?;
    }
    let (author, tile_folder) = (field(80).text(64)?, field(464).text(128)?);
    Ok(Wwd { map, flags, name, author, tile_folder, checksum: field(748).u32()?, planes })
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

fn plane(mut header: Reader, totals: &mut Totals, map: &mut Map) -> Result<PlaneRecord> {
    let header_len = header.u32()?;
    if header_len as usize != PLANE_HEADER_LEN {
        return Err(FormatError::invalid("the size of a plane's header", header_len));
    }
    let flags = header.skip(4).u32()?;
    let name = header.skip(4).text(64)?;
    let tile_size = header.skip(8).i32s()?.into();
    let size = UVec2::new(header.u32()?, header.u32()?);
    let movement_percent = header.skip(8).i32s()?.into();
    let (fill, set_count, object_count) = (header.i32()?, header.u32()?, header.u32()?);
    let (cells_at, sets_at, objects_at) = (header.usize()?, header.usize()?, header.usize()?);
    let z = header.i32()?;

    let cell_count = u64::from(size.x) * u64::from(size.y);
    totals.cells = totals.cells.saturating_add(cell_count);
    within_limit("the number of tiles", totals.cells, MAX_CELLS)?;
    let cells = header.at(cells_at, "a plane's tiles").bytes(4 * cell_count as usize)?;

    let mut names = header.at(sets_at, "an image set's name");
    let set_count = within_limit("the number of image sets", set_count.into(), MAX_IMAGE_SETS)?;
    let image_sets: Vec<_> = (0..set_count).map(|_| names.text_to_nul()).collect::<Result<_>>()?;

    let object_count = if objects_at == 0 { 0 } else { object_count };
    totals.objects += u64::from(object_count);
    within_limit("the number of objects", totals.objects, MAX_OBJECTS)?;
    let mut records = header.at(objects_at, "an object");
    let stored = records.rest();
    for _ in 0..object_count {
        map.objects.push(object(&mut records)?);
    }
    let stored = &stored[..records.offset() - objects_at];
    totals.text_bytes += (stored.len() + names.offset() - sets_at) as u64;
    within_limit("the size of the objects and names", totals.text_bytes, MAX_BODY_BYTES)?;

    let has = |flag| flags & flag != 0;
    map.main_plane = map.main_plane.or(has(MAIN).then_some(map.planes.len()));
    map.planes.push(Plane {
        name,
        image_set: image_sets.first().cloned().unwrap_or_default(),
        tile_size,
        size,
        cells: cells.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect(),
        layer: None,
        style: PlaneStyle {
            movement_percent,
            wraps: BVec2::new(has(WRAPS_X), has(WRAPS_Y)),
            hidden: has(HIDDEN),
            fill_index: fill as u8,
            ..PlaneStyle::at(z)
        },
    });
    Ok(PlaneRecord {
        flags,
        fill,
        image_sets,
        object_count: object_count as usize,
        objects_crc32: crc32fast::hash(stored),
    })
}

fn object(records: &mut Reader) -> Result<Object> {
    let words: [i32; 71] = records.i32s()?;
    let mut text = |offset: usize| records.text(words[offset / 4] as u32 as usize);
    let (name, logic, image_set, animation) = (text(4)?, text(8)?, text(12)?, text(16)?);

    let number = |offset: usize| words[offset / 4].clamp(-Object::MAX_FIELD, Object::MAX_FIELD);
    let pair = |offset| IVec2::new(number(offset), number(offset + 4));
    let rect = |offset| Rect::spanning(pair(offset), pair(offset + 8));
    Ok(Object {
        text: if logic.trim() == SCRIPTED_LOGIC { name } else { String::new() },
        logic,
        image_set,
        animation,
        position: pair(20),
        z: number(28),
        frame: number(32),
        dynamic_flags: words[40 / 4],
        draw_flags: words[44 / 4],
        powerup: number(60),
        damage: number(64),
        smarts: number(68),
        health: number(72),
        move_rect: rect(76),
        hit_rect: rect(92),
        attack_rect: rect(108),
        clip_rect: rect(124),
        counter: number(236),
        user_rects: [rect(140), rect(156)],
        user: std::array::from_fn(|at| number(172 + 4 * at)),
        limits: rect(204),
        speed_xy: pair(220),
        speed: number(240),
        extent: pair(244),
        direction: number(252),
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
