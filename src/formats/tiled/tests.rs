//! Small maps, in each of the forms that Tiled writes.

use std::collections::BTreeMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::{IVec2, ivec2, uvec2};

use super::isometric::{self, TileRole};
use super::{MapBudget, level};
use crate::base::{Rect, Rgb, Screenshot};
use crate::formats::level_text::{LevelContext, NameKind};
use crate::formats::map::{Attribute, Map, Object, Plane};
use crate::formats::png;

/// A row of four tiles, of which the first is solid and the second a sign.
const TILESET: &str = "<tileset firstgid='1' name='four' tilewidth='8' tileheight='8'><image source='four.png'/>\
    <tile id='0' type='solid'/><tile id='1' class='sign'><properties><property name='text' value='Hello'/>\
    </properties></tile></tileset>";
const START: &str = "<objectgroup name='Start'><object type='start' x='4' y='4'/></objectgroup>";

/// A game with crabs and signs, and the files beside a map.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    fn with_tileset_picture() -> Self {
        Self::default().with("four.png", picture(32, 8))
    }

    fn parse(&self, text: &str) -> Result<Map, String> {
        level::parse(text.as_bytes(), self).map_err(|error| error.to_string())
    }

    /// Parses a map of 4 by 2 cells that has this body.
    fn level(&self, body: &str) -> Map {
        self.parse(&map_xml("orientation='orthogonal'", body)).unwrap()
    }

    fn error_of(&self, body: &str) -> String {
        self.parse(&map_xml("orientation='orthogonal'", body)).unwrap_err()
    }
}

impl LevelContext for Files {
    fn logics(&self) -> Vec<&str> {
        vec!["crab", "sign"]
    }

    fn loot_id(&self, _: &str) -> Option<i32> {
        None
    }

    fn has_effect(&self, _: &str) -> bool {
        false
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.get(path).cloned()
    }

    fn names(&self, _: NameKind) -> Vec<String> {
        Vec::new()
    }
}

impl isometric::IsoContext for Files {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.get(path).cloned()
    }

    fn sheet(&self, _: &str) -> Option<isometric::GameSheet> {
        None
    }

    fn cell_size(&self) -> IVec2 {
        ivec2(8, 8)
    }
}

pub fn picture(width: u32, height: u32) -> Vec<u8> {
    let pixels = vec![Rgb::WHITE; (width * height) as usize];
    png::encode(&Screenshot { size: uvec2(width, height), pixels }).unwrap()
}

/// Only its header can be read.
fn huge_picture() -> Vec<u8> {
    let mut file = Vec::new();
    drop(::png::Encoder::new(&mut file, 8192, 8192).write_header().unwrap());
    file
}

fn map_xml(attributes: &str, body: &str) -> String {
    format!(
        "<map {attributes} width='4' height='2' tilewidth='8' tileheight='8'>{TILESET}{body}{START}</map>"
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!("<layer name='Land' width='4' height='2' {attributes}><data encoding='csv'>{csv}</data></layer>")
}

fn objects(body: &str) -> String {
    format!("<objectgroup name='Things'>{body}</objectgroup>")
}

fn attribute_at(map: &Map, point: IVec2) -> Attribute {
    let plane = &map.planes[map.main_plane.unwrap()];
    let cell = point / plane.tile_size;
    let tile = plane.cells[(cell.y * plane.size.x as i32 + cell.x) as usize];
    map.tile_kinds[tile as usize].at(point % plane.tile_size)
}

/// The smallest box around every solid pixel.
fn solid_box(map: &Map) -> Option<Rect> {
    let size = map.planes[map.main_plane.unwrap()].size.as_ivec2() * 8;
    let points = (0..size.element_product()).map(|at| ivec2(at % size.x, at / size.x));
    let solid = points.filter(|&point| attribute_at(map, point) == Attribute::Solid);
    solid.map(|point| Rect::spanning(point, point)).reduce(Rect::union)
}

/// The bytes in Base64, with each compression that Tiled has, after its name.
fn base64_forms(raw: &[u8]) -> [(&'static str, String); 4] {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(raw).unwrap();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(raw).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(raw, ruzstd::encoding::CompressionLevel::Fastest);
    [
        ("", BASE64_STANDARD.encode(raw)),
        ("zlib", BASE64_STANDARD.encode(zlib.finish().unwrap())),
        ("gzip", BASE64_STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", BASE64_STANDARD.encode(zstd)),
    ]
}

fn xml_map_of(data: &str) -> String {
    map_xml("orientation='orthogonal'", &format!("<layer name='Land' width='4' height='2'>{data}</layer>"))
}

fn json_map_of(data: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{{"firstgid": 1, "image": "four.png", "tilewidth": 8, "tileheight": 8}}],
        "layers": [{{{data}, "name": "Land", "type": "tilelayer", "class": "solid", "width": 4, "height": 2}},
        {{"type": "objectgroup", "objects": [{{"type": "start", "x": 4, "y": 4}}]}}]}}"#
    )
}

/// A map of 4 by 2 cells with these tiles, as XML and as JSON, in every encoding.
fn maps_in_every_encoding(gids: &[u32]) -> Vec<String> {
    let csv = Vec::from_iter(gids.iter().map(u32::to_string)).join(",\r\n");
    let tags = String::from_iter(gids.iter().map(|gid| format!("<tile gid='{gid}'/>")));
    let mut maps = vec![
        xml_map_of(&format!("<data encoding='csv'>{csv}</data>")),
        xml_map_of(&format!("<data>{tags}</data>")),
        json_map_of(&format!(r#""data": [{csv}]"#)),
    ];
    let raw = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    for (name, text) in base64_forms(&raw) {
        maps.push(xml_map_of(&format!("<data encoding='base64' compression='{name}'>\n {text}\n</data>")));
        maps.push(json_map_of(&format!(
            r#""encoding": "base64", "compression": "{name}", "data": "{text}""#
        )));
    }
    maps
}

#[test]
fn every_encoding_gives_the_same_cells() {
    for text in maps_in_every_encoding(&[0, 0, 0, 0, 0, 1, 0, 0]) {
        let map = Files::with_tileset_picture().parse(&text).unwrap();
        assert_eq!(solid_box(&map), Some(Rect::new(8, 8, 15, 15)), "{text}");
    }
}

#[test]
fn every_encoding_must_have_as_many_cells_as_the_size_says() {
    for count in [7, 9] {
        for text in maps_in_every_encoding(&vec![0; count]) {
            let error = Files::with_tileset_picture().parse(&text).unwrap_err();
            assert_eq!(error, "layer `Land`: it does not have the 8 tiles that its size says", "{text}");
        }
    }
}

#[test]
fn a_layer_collides_where_its_offsets_put_it_even_if_it_is_hidden() {
    for offset in [ivec2(0, 0), ivec2(16, -8), ivec2(3, -5), ivec2(8, -1)] {
        for visible in [0, 1] {
            let inner =
                layer(&format!("offsetx='{}' offsety='{}'", offset.x - 5, offset.y), "0,0,0,0,0,1,0,0");
            let map = Files::with_tileset_picture()
                .level(&format!("<group offsetx='5' visible='{visible}'>{inner}</group>"));
            assert_eq!(solid_box(&map), Some(Rect::new(8, 8, 15, 15).moved(offset)), "{offset}");
            assert_eq!(map.planes.iter().filter(|plane| !plane.style.hidden).count(), visible);
        }
    }
    assert_eq!(
        solid_box(&Files::with_tileset_picture().level(&layer("parallaxx='0.5'", "1,1,1,1,1,1,1,1"))),
        None
    );
}

#[test]
fn an_infinite_map_is_framed_around_its_chunks() {
    let chunk = |x: i32, csv: &str| format!("<chunk x='{x}' y='-3' width='2' height='3'>{csv}</chunk>");
    let chunks = chunk(-4, "0,0,0,1,0,0") + &chunk(4, "0,0,3,0,0,0");
    let body = format!("<layer><data encoding='csv'>{chunks}</data></layer>");
    let map = Files::with_tileset_picture()
        .parse(&map_xml("orientation='orthogonal' infinite='1'", &body))
        .unwrap();
    assert_eq!(map.planes[0].size, uvec2(9, 4));
    assert_eq!(solid_box(&map), Some(Rect::new(8, 8, 15, 15)));
    assert_eq!(map.start, ivec2(36, 28));
    assert_ne!(map.planes[0].cells[9 + 8], Plane::EMPTY_CELL);
}

#[test]
fn an_object_takes_what_it_does_not_state_from_its_template_and_then_its_tile() {
    let files = Files::with_tileset_picture()
        .with("sets/four.tsx", TILESET.replace("four.png", "../four.png"))
        .with("kit/sign.tx", "<template><tileset firstgid='7' source='../sets/four.tsx'/><object gid='8'/></template>")
        .with(
            "kit/crab.tj",
            r#"{"type": "template", "object": {"type": "crab", "width": 8, "height": 4, "properties":
            [{"name": "health", "type": "float", "value": 6.6}, {"name": "damage", "type": "int", "value": 2}]}}"#,
        );
    let map = files.level(&objects(
        "<object gid='2' x='8' y='8'/><object template='kit/sign.tx' x='16' y='16'/>\
         <object gid='2147483650' x='8' y='8' rotation='90'><properties><property name='Text'>a \"b\"\n#c</property></properties></object>\
         <object template='kit\\crab.tj' x='8' y='8'><properties><property name='damage' value='3'/></properties></object>",
    ));
    let found =
        map.objects.iter().map(|object| (object.logic.as_str(), object.position, object.text.as_str()));
    let wanted = [
        ("sign", ivec2(12, 4), "Hello"),
        ("sign", ivec2(20, 12), "Hello"),
        ("sign", ivec2(12, 12), "a \"b\"\n#c"),
        ("crab", ivec2(12, 10), ""),
    ];
    assert_eq!(Vec::from_iter(found), wanted);
    assert_eq!(map.objects[2].draw_flags, Object::MIRRORED);
    assert_eq!(map.objects[3].health, 7);
    assert_eq!(map.objects[3].damage, 3);
    assert_eq!(map.remarks, [""; 0]);
}

#[test]
fn what_is_left_out_is_named_and_the_map_still_loads() {
    let property = |name: &str| format!("<properties><property name='{name}' value='me'/></properties>");
    for (body, remark, object_count) in [
        (property("author"), "unknown property `author`", 0),
        (property("musik"), "did you mean `music`?", 0),
        (
            objects(&format!("<object type='crab'>{}</object>", property("note"))),
            "unknown property `note`",
            1,
        ),
        (objects("<object name='crab'><text>add one</text></object>"), "text objects", 0),
        (objects("<object width='4' height='4'/>"), "no class and no name", 0),
        (objects("<object type='camera bounds'/>"), "`camera bounds` is none of the game's objects", 0),
        (objects("<object type='trap'/>"), "`trap` is none of the game's objects", 0),
        (objects("<object type='crab' visible='0'/>"), "`crab` is hidden", 0),
        (format!("<group visible='0'>{}</group>", objects("<object type='crab'/>")), "`crab` is hidden", 0),
        (objects("<object id='3' type='crab' x='99'/>"), "object 3 is beyond the map's edge", 1),
        (layer("mode='multiply'", "0,0,0,0,0,0,0,0"), "blend mode `multiply`", 0),
        (layer("", "0,0,0,0,0,0,0,5"), "tile 4 of `four` is in no picture", 0),
    ] {
        let map = Files::with_tileset_picture().level(&body);
        assert!(matches!(&map.remarks[..], [only] if only.contains(remark)), "{body}: {:?}", map.remarks);
        assert_eq!(map.objects.len(), object_count, "{body}");
    }
}

#[test]
fn a_title_is_kept_as_it_is_typed() {
    let map = Files::with_tileset_picture()
        .level("<properties><property name='title' value='No. #1: \"cove\"'/></properties>");
    assert_eq!(map.settings.title, "No. #1: \"cove\"");
}

#[test]
fn a_part_of_a_picture_is_fitted_to_its_cell_if_the_tile_set_says_so() {
    for (fit, bounds) in [
        ("", Rect::new(0, -8, 15, -1)),
        ("tilerendersize='grid'", Rect::new(0, -8, 7, -1)),
        ("tilerendersize='grid' fillmode='preserve-aspect-fit'", Rect::new(0, -6, 7, -3)),
    ] {
        let tile = "<tile id='2' x='8' y='0' width='16' height='8'><image source='four.png'/></tile>";
        let map = Files::with_tileset_picture()
            .level(&format!("<tileset firstgid='5' {fit}>{tile}</tileset>{}", layer("", "7,0,0,0,0,0,0,0")));
        let stamp = &map.art.pictures[0].stamps[0];
        assert_eq!(stamp.area, Rect::new(8, 0, 23, 7), "{fit}");
        assert_eq!(stamp.bounds, bounds, "{fit}");
    }
}

#[test]
fn an_animation_keeps_each_frame_s_own_time() {
    let frames = "<frame tileid='1' duration='100'/><frame tileid='0' duration='50'/>";
    let set = format!(
        "<tileset firstgid='5' tilewidth='8' tileheight='8'><image source='four.png'/>\
         <tile id='0'><animation>{frames}</animation></tile></tileset>"
    );
    let map = Files::with_tileset_picture().level(&(set + &layer("", "5,0,0,0,0,0,0,0")));
    let left_at = |tick| {
        let number = map.art.animations.stamp(map.planes[0].cells[0] as u16, tick);
        map.art.pictures[0].stamps.iter().find(|stamp| stamp.number == number).unwrap().area.left
    };
    assert_eq!([0, 5, 6, 8, 9].map(left_at), [8, 8, 0, 0, 8]);
}

#[test]
fn what_loops_nests_or_multiplies_is_refused_with_the_cause() {
    let long_text =
        format!("<properties><property name='text' value='{}'/></properties>", "a".repeat(1 << 20));
    let mut files = Files::with_tileset_picture()
        .with("loop.tx", "<template><object template='loop.tx'/></template>")
        .with("long.tx", format!("<template><object type='sign'>{long_text}</object></template>"))
        .with("dot.png", picture(1, 1))
        .with("photo.jpg", [0xFF, 0xD8, 0xFF, 0xE0]);
    for number in 0..3 {
        files = files.with(&format!("{number}.png"), huge_picture());
    }
    let image = |attributes: &str, path: &str| {
        format!("<imagelayer {attributes}><image source='{path}'/></imagelayer>")
    };
    for (body, cause) in [
        (objects("<object template='loop.tx'/>"), "loop.tx: a template cannot use a template"),
        (objects("<object template='lost.tx'/>"), "its template lost.tx is missing"),
        (objects(&"<object template='long.tx'/>".repeat(200)), "the number of bytes"),
        ("<group>".repeat(20_000) + &"</group>".repeat(20_000), "nested more than 50 deep"),
        (objects(&"<object/>".repeat(500_001)), "the number of objects"),
        ("<objectgroup/>".repeat(1001), "the number of layers is 1001"),
        (
            "<layer width='9000' height='9000'><data encoding='base64'>AAAA</data></layer>".into(),
            "number of tiles",
        ),
        (
            String::from_iter((0..3).map(|number| image("", &format!("{number}.png")))),
            "pixels in all pictures",
        ),
        (objects("<object gid='3' width='99999' height='99999'/>"), "pixels in all pictures"),
        (objects(&"<object gid='3' width='2000' height='2000'/>".repeat(200)), "pixels drawn over"),
        (image("repeatx='1' repeaty='1'", "dot.png").repeat(3), "pixels drawn over"),
        (image("", "photo.jpg"), "photo.jpg: a picture in JPEG format is not supported"),
        (objects("<object x='NaN'/>"), "`x` is NaN"),
    ] {
        let error = files.error_of(&body);
        assert!(error.contains(cause), "{cause}: {error}");
    }
    let nested = r#"{"layers": ["#.repeat(20_000) + &"]}".repeat(20_000);
    assert!(files.parse(&nested).unwrap_err().contains("nested more than 50 deep"));
    assert_eq!(files.parse(r#"{"tick": 3}"#).unwrap_err(), "not a Tiled map");
    // The deepest nesting that is allowed still loads.
    files.level(
        &("<group>".repeat(50) + &objects(&format!("<object>{long_text}</object>")) + &"</group>".repeat(50)),
    );
}

#[test]
fn an_isometric_layer_s_offset_moves_its_props_and_marks() {
    let files = Files::with_tileset_picture().with("tall.png", picture(8, 24));
    let set = "<tileset firstgid='5' tilewidth='8' tileheight='24'><image source='tall.png'/></tileset>";
    let moved =
        layer("", "5,0,0,0,0,0,0,0") + &objects("<object name='A' x='1' y='1' width='14' height='2'/>");
    let body = format!("{set}{}<group offsetx='4' offsety='4'>{moved}</group>", layer("", "0,0,0,0,0,0,0,1"));
    let text = map_xml("orientation='isometric'", &body);
    let map = isometric::parse(text.as_bytes(), &files, &mut MapBudget::default()).unwrap();
    let tiles = map.layers.iter().flat_map(|layer| &layer.tiles).map(|tile| (tile.role, tile.cell));
    assert_eq!(Vec::from_iter(tiles), [(TileRole::Ground, ivec2(3, 1)), (TileRole::Prop, ivec2(1, 0))]);
    assert_eq!(map.marks, [("A".into(), Rect::new(1, 0, 2, 0))]);
}
