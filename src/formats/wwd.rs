//! Monolith's WWD level: a header, then planes, objects and tile attributes, usually compressed.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use glam::{BVec2, IVec2, UVec2};

use super::map::{Attributes, Map, MapSettings, Object, Plane, PlaneStyle, TileKind};
use super::text::first_number;
use super::{FormatError, Reader, Result, check_limit};
use crate::base::Rect;

/// The logic of an object that the CrazyHook patch runs a Lua script for.
pub const SCRIPTED_LOGIC: &str = "CustomLogic";

/// The file begins with this number, which is its only signature.
const HEADER_BYTES: usize = 1524;
const PLANE_HEADER_BYTES: usize = 160;
/// An object's four strings follow these.
const OBJECT_BYTES: usize = 284;

/// The flags of a level.
const INTERLEAVES_OBJECTS: u32 = 1;
const COMPRESSED: u32 = 2;

/// The flags of a plane.
const MAIN: u32 = 1;
const HIDDEN: u32 = 2;
const WRAPS_X: u32 = 4;
const WRAPS_Y: u32 = 8;

/// The types of a tile's attributes.
pub const SINGLE_TILE: i32 = 1;
pub const DOUBLE_TILE: i32 = 2;
pub const MASK_TILE: i32 = 3;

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

/// The parts of the level's header that are of use.
struct Header {
    flags: u32,
    /// Its first number is that of the retail level whose art it uses.
    name: String,
    author: String,
    tile_folder: String,
    start: IVec2,
    plane_count: u32,
    planes_offset: usize,
    /// 0 if there are none.
    tile_kinds_offset: usize,
    checksum: u32,
}

impl Header {
    fn read(stored: &[u8]) -> Result<Self> {
        let mut header = Reader::new(stored, "the header");
        if header.usize()? != HEADER_BYTES {
            return Err(FormatError::NotA("a WWD level"));
        }
        // The rest of it must be there, used or not.
        header.bytes(HEADER_BYTES - header.offset())?;

        let field = |offset| header.at(offset, "the header");
        Ok(Self {
            flags: field(8).u32()?,
            name: field(16).text(64)?,
            author: field(80).text(64)?,
            tile_folder: field(464).text(128)?,
            start: field(720).i32s()?.into(),
            plane_count: field(732).u32()?,
            planes_offset: field(736).usize()?,
            tile_kinds_offset: field(740).usize()?,
            checksum: field(748).u32()?,
        })
    }
}

/// The parts of a plane's header that are of use.
struct PlaneHeader {
    flags: u32,
    name: String,
    tile_size: IVec2,
    /// In tiles.
    size: UVec2,
    movement_percent: IVec2,
    fill: i32,
    image_set_count: u32,
    object_count: u32,
    cells_offset: usize,
    image_sets_offset: usize,
    /// 0 if there are none.
    objects_offset: usize,
    z: i32,
}

impl PlaneHeader {
    fn read(file: &Reader, start: usize) -> Result<Self> {
        let field = |offset| file.at(start.saturating_add(offset), "a plane's header");
        let stated_bytes = field(0).u32()?;
        if stated_bytes as usize != PLANE_HEADER_BYTES {
            return Err(FormatError::invalid_value("the size of a plane's header", stated_bytes));
        }
        Ok(Self {
            flags: field(8).u32()?,
            name: field(16).text(64)?,
            tile_size: field(88).i32s()?.into(),
            size: UVec2::new(field(96).u32()?, field(100).u32()?),
            movement_percent: field(112).i32s()?.into(),
            fill: field(120).i32()?,
            image_set_count: field(124).u32()?,
            object_count: field(128).u32()?,
            cells_offset: field(132).usize()?,
            image_sets_offset: field(136).usize()?,
            objects_offset: field(140).usize()?,
            z: field(144).i32()?,
        })
    }

    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn style(&self) -> PlaneStyle {
        PlaneStyle {
            movement_percent: self.movement_percent,
            wraps: BVec2::new(self.has(WRAPS_X), self.has(WRAPS_Y)),
            hidden: self.has(HIDDEN),
            fill_index: self.fill as u8,
            ..PlaneStyle::at(self.z)
        }
    }
}

pub fn parse(stored: &[u8]) -> Result<Wwd> {
    let header = Header::read(stored)?;
    let whole =
        if header.flags & COMPRESSED == 0 { Cow::Borrowed(stored) } else { Cow::Owned(inflate(stored)?) };
    let file = Reader::new(&whole, "the level");

    let mut map = Map {
        start: header.start,
        interleaved: header.flags & INTERLEAVES_OBJECTS != 0,
        settings: MapSettings {
            base: Some(first_number(&header.name).unwrap_or(0) as u32),
            ..MapSettings::default()
        },
        ..Map::default()
    };
    let plane_count = check_limit("the number of planes", header.plane_count.into(), MAX_PLANES)?;
    let mut totals = Totals::default();
    let mut planes = Vec::new();
    for number in 0..plane_count {
        let plane =
            PlaneHeader::read(&file, header.planes_offset.saturating_add(number * PLANE_HEADER_BYTES))?;
        planes.push(add_plane(plane, &file, &mut totals, &mut map)?);
    }
    if header.tile_kinds_offset != 0 {
        map.tile_kinds = read_tile_kinds(file.at(header.tile_kinds_offset, "a tile's attributes"))?;
    }

    let Header { flags, name, author, tile_folder, checksum, .. } = header;
    Ok(Wwd { map, flags, name, author, tile_folder, checksum, planes })
}

/// Offsets count from the header, with the inflated body after it. Editors leave bytes after the stream.
fn inflate(stored: &[u8]) -> Result<Vec<u8>> {
    let (header, stream) = stored.split_at(HEADER_BYTES);
    let mut whole = header.to_vec();
    let mut body = ZlibDecoder::new(stream).take(MAX_BODY_BYTES + 1);
    let len = body.read_to_end(&mut whole).map_err(FormatError::undecodable("compressed data"))?;
    check_limit("the inflated size", len as u64, MAX_BODY_BYTES)?;
    Ok(whole)
}

/// Planes may share offsets, so the limits apply to their sum.
#[derive(Default)]
struct Totals {
    cells: u64,
    objects: u64,
    text_bytes: u64,
}

/// Adds a plane and its objects to the map.
fn add_plane(header: PlaneHeader, file: &Reader, totals: &mut Totals, map: &mut Map) -> Result<PlaneRecord> {
    let cell_count = header.size.as_u64vec2().element_product();
    totals.cells = totals.cells.saturating_add(cell_count);
    check_limit("the number of tiles", totals.cells, MAX_CELLS)?;
    let (cells, _) =
        file.at(header.cells_offset, "a plane's tiles").bytes(4 * cell_count as usize)?.as_chunks();

    let mut names = file.at(header.image_sets_offset, "an image set's name");
    let set_count = check_limit("the number of image sets", header.image_set_count.into(), MAX_IMAGE_SETS)?;
    let image_sets: Vec<_> = (0..set_count).map(|_| names.text_to_nul()).collect::<Result<_>>()?;
    let names_bytes = names.offset() - header.image_sets_offset;

    let object_count = if header.objects_offset == 0 { 0 } else { header.object_count };
    totals.objects += u64::from(object_count);
    check_limit("the number of objects", totals.objects, MAX_OBJECTS)?;
    let stored_objects =
        read_objects(file.at(header.objects_offset, "an object"), object_count, &mut map.objects)?;
    totals.text_bytes += (stored_objects.len() + names_bytes) as u64;
    check_limit("the size of the objects and names", totals.text_bytes, MAX_BODY_BYTES)?;

    if header.has(MAIN) && map.main_plane.is_none() {
        map.main_plane = Some(map.planes.len());
    }
    map.planes.push(Plane {
        style: header.style(),
        name: header.name,
        image_set: image_sets.first().cloned().unwrap_or_default(),
        tile_size: header.tile_size,
        size: header.size,
        cells: cells.iter().map(|&cell| u32::from_le_bytes(cell)).collect(),
        layer: None,
    });
    Ok(PlaneRecord {
        flags: header.flags,
        fill: header.fill,
        image_sets,
        object_count: object_count as usize,
        objects_crc32: crc32fast::hash(stored_objects),
    })
}

/// Returns the bytes that they are stored in.
fn read_objects<'a>(mut records: Reader<'a>, count: u32, objects: &mut Vec<Object>) -> Result<&'a [u8]> {
    let start = records.clone();
    for _ in 0..count {
        objects.push(read_object(&mut records)?);
    }
    Ok(&start.rest()[..records.offset() - start.offset()])
}

/// The fixed part of an object's record, whose fields are 32-bit numbers. Each method takes a byte's offset.
struct ObjectFields([i32; OBJECT_BYTES / 4]);

impl ObjectFields {
    fn bits(&self, offset: usize) -> i32 {
        self.0[offset / 4]
    }

    fn length(&self, offset: usize) -> usize {
        self.bits(offset).cast_unsigned() as usize
    }

    fn number(&self, offset: usize) -> i32 {
        self.bits(offset).clamp(-Object::MAX_FIELD, Object::MAX_FIELD)
    }

    fn pair(&self, offset: usize) -> IVec2 {
        IVec2::new(self.number(offset), self.number(offset + 4))
    }

    fn rect(&self, offset: usize) -> Rect {
        Rect::spanning(self.pair(offset), self.pair(offset + 8))
    }
}

fn read_object(records: &mut Reader) -> Result<Object> {
    let fields = ObjectFields(records.i32s()?);
    let name = records.text(fields.length(4))?;
    let logic = records.text(fields.length(8))?;
    let image_set = records.text(fields.length(12))?;
    let animation = records.text(fields.length(16))?;
    Ok(Object {
        text: if logic.trim() == SCRIPTED_LOGIC { name } else { String::new() },
        logic,
        image_set,
        animation,
        position: fields.pair(20),
        z: fields.number(28),
        frame: fields.number(32),
        dynamic_flags: fields.bits(40),
        draw_flags: fields.bits(44),
        powerup: fields.number(60),
        damage: fields.number(64),
        smarts: fields.number(68),
        health: fields.number(72),
        move_rect: fields.rect(76),
        hit_rect: fields.rect(92),
        attack_rect: fields.rect(108),
        clip_rect: fields.rect(124),
        user_rects: [fields.rect(140), fields.rect(156)],
        user: std::array::from_fn(|number| fields.number(172 + 4 * number)),
        limits: fields.rect(204),
        speed_xy: fields.pair(220),
        counter: fields.number(236),
        speed: fields.number(240),
        extent: fields.pair(244),
        direction: fields.number(252),
    })
}

fn read_tile_kinds(mut table: Reader) -> Result<Vec<TileKind>> {
    table.skip(8); // The size of this header, and a word that is 0.
    let count = check_limit("the number of tile kinds", table.u32()?.into(), MAX_TILE_KINDS)?;
    table.skip(20); // The rest of the header is unused.
    (0..count).map(|_| read_tile_kind(&mut table)).collect()
}

fn read_tile_kind(table: &mut Reader) -> Result<TileKind> {
    let [kind, _unused, width, height] = table.i32s()?;
    let attributes = match kind {
        SINGLE_TILE => Attributes::Single(table.i32()?),
        DOUBLE_TILE => {
            Attributes::Double { outside: table.i32()?, inside: table.i32()?, rect: table.i32s()?.into() }
        }
        MASK_TILE if width < 0 || height < 0 => {
            return Err(FormatError::invalid_value("a tile mask's side", width.min(height)));
        }
        MASK_TILE => {
            Attributes::Mask(table.bytes((width as usize).saturating_mul(height as usize))?.to_vec())
        }
        _ => return Err(FormatError::invalid_value("the type of a tile's attributes", kind)),
    };
    Ok(TileKind { size: IVec2::new(width, height), attributes })
}
