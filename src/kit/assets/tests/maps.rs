//! Tiled maps: their picture, their objects and their tiles.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2, vec2};

use super::*;
use crate::base::Rng;
use crate::draw::Scanline;
use crate::formats::{Patch, tiled};
use crate::kit::{Asset, Map, ObjectShape};

/// Four tiles of 8x8, the last of which is animated, and two of 8x16 from the same picture.
const TILESETS: &str = "<tileset firstgid='1' name='small' tilewidth='8' tileheight='8'><image source='../art/tiles.png'/>\
    <tile id='1' type='wall'><properties><property name='Friction' type='float' value='0.25'/></properties>\
    <objectgroup><object id='1' x='0' y='4' width='8' height='4'/></objectgroup></tile>\
    <tile id='3'><animation><frame tileid='0' duration='100'/><frame tileid='2' duration='100'/></animation></tile></tileset>\
    <tileset firstgid='5' name='tall' tilewidth='8' tileheight='16'><tileoffset x='2' y='-1'/><image source='../art/tiles.png'/></tileset>";

/// No two pixels agree, and some are holes.
fn tiles() -> Vec<u8> {
    picture(uvec2(16, 16), |x, y| ((x + 2 * y) % 7 != 0).then(|| palette()[(16 * y + x) as u8]))
}

fn palette() -> Palette {
    Palette::from_fn(|index| Rgb(index, 255 - index, 99))
}

fn xml(attributes: &str, layers: &str) -> String {
    format!("<map {attributes} width='9' height='7' tilewidth='8' tileheight='8'>{TILESETS}{layers}</map>")
}

fn orthogonal(layers: &str) -> String {
    xml("orientation='orthogonal'", layers)
}

/// Of any of the first `tile_count` tiles or none, with any flips.
fn random_layer(attributes: &str, tile_count: u32, rng: &mut Rng) -> String {
    let gids = (0..9 * 7).map(|_| match rng.bits() % (tile_count + 1) {
        0 => "0".into(),
        gid => (gid | (rng.bits() % 8) << 29).to_string(),
    });
    format!(
        "<layer {attributes} width='9' height='7'><data encoding='csv'>{}</data></layer>",
        Vec::from_iter(gids).join(",")
    )
}

fn load(text: &str) -> (Assets, Asset<Map>) {
    let mut assets = open([("maps/level.tmx", text.into()), ("art/tiles.png", tiles())]);
    assets.set_palette(palette());
    let map = assets.map("maps/level.tmx").unwrap();
    (assets, map)
}

fn seen_from(camera: IVec2, size: UVec2, ticks: u32, assets: &mut Assets, map: &Map) -> Vec<Rgb> {
    render(assets, size, &palette(), |out| {
        out.set_camera(camera.as_vec2());
        map.draw(out, ticks);
    })
}

/// Views of all of it and of parts, at both steps of its animation. No layer has an offset below zero.
fn assert_looks_as_its_picture(text: &str, tolerance: u8) {
    let (mut assets, map) = load(text);
    let canvas = tiled::picture::parse(text.as_bytes(), &|_| Some(tiles())).unwrap();
    let parts = (0..12).map(|step| Patch {
        corner: uvec2(5 * step, 7 * step) % (canvas.size - 9),
        size: uvec2(9, 9),
        stride: 1,
    });
    for (step, patch) in parts.chain([Patch::of_whole(canvas.size, 1); 2]).enumerate() {
        let expected = canvas.paint(patch, &[step % 2]);
        let camera = map.corner() + patch.corner.as_ivec2();
        let drawn = seen_from(camera, patch.size, 6 * step as u32, &mut assets, &map);
        for (pixel, drawn) in drawn.into_iter().enumerate() {
            let expected = Rgb::BLACK.towards(expected.pixels.color_at(pixel), expected.alpha_at(pixel));
            let error = (drawn.0.abs_diff(expected.0))
                .max(drawn.1.abs_diff(expected.1))
                .max(drawn.2.abs_diff(expected.2));
            assert!(
                error <= tolerance,
                "pixel {pixel} of {patch:?} is {drawn}, and not {expected}, in {text}"
            );
        }
    }
}

#[test]
fn a_map_of_any_orientation_looks_as_its_picture() {
    let mut rng = Rng::new(7);
    let loose = "<objectgroup name='things' offsetx='0.5'><object id='1' gid='5' x='30' y='40' width='16' height='20' rotation='30'/>\
        <object id='2' gid='2147483652' x='33.5' y='31'/><object id='3' gid='1' x='9' y='9' visible='0'/></objectgroup>";
    for attributes in [
        "orientation='orthogonal'",
        "orientation='orthogonal' renderorder='left-up'",
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='4'",
    ] {
        let layers = [
            "<imagelayer name='sky' offsetx='3' offsety='2' repeatx='1'><image source='../art/tiles.png'/></imagelayer>".into(),
            random_layer("name='ground'", 4, &mut rng),
            random_layer("name='hidden' visible='0'", 4, &mut rng),
            random_layer("name='trees' offsetx='5' offsety='3' tintcolor='#ff8040'", 6, &mut rng),
            loose.into(),
            "<imagelayer name='sign' offsetx='40' offsety='9'><image source='../art/tiles.png'/></imagelayer>".into(),
        ];
        assert_looks_as_its_picture(&xml(attributes, &layers.concat()), 0);
    }
}

#[test]
fn opacity_and_an_infinite_map_look_as_their_pictures() {
    let mut rng = Rng::new(8);
    let layers = [random_layer("opacity='0.5'", 4, &mut rng), random_layer("opacity='0.25'", 6, &mut rng)];
    assert_looks_as_its_picture(&orthogonal(&layers.concat()), 2);

    let chunks = "<layer name='a'><data encoding='csv'><chunk x='-3' y='-2' width='2' height='1'>1,2</chunk>\
        <chunk x='4' y='1' width='1' height='2'>3,4</chunk></data></layer>";
    let text = xml("orientation='orthogonal' infinite='1'", chunks);
    assert_looks_as_its_picture(&text, 0);
    let (_, map) = load(&text);
    assert_eq!(map.corner(), ivec2(-128, -128));
    assert_eq!(map.tile_at("a", vec2(-9.0, -9.0)).unwrap().class, "wall");
}

#[test]
fn a_layer_lags_by_its_parallax_from_where_the_view_is_centred() {
    let layer = |attributes| orthogonal(&random_layer(attributes, 4, &mut Rng::new(1)));
    let view = uvec2(16, 16);
    let (mut assets, far) = load(&layer("parallaxx='0.5' parallaxy='0'"));
    let drawn = seen_from(ivec2(32, 500), view, 0, &mut assets, &far);
    let (mut assets, plain) = load(&layer(""));
    assert_eq!(drawn, seen_from(ivec2((32 + 8) / 2 - 8, -8), view, 0, &mut assets, &plain));
}

#[test]
fn tiles_that_keep_to_their_cells_are_no_sprites_and_a_raster_moves_both_kinds() {
    for (tile_count, has_sprites) in [(4, false), (6, true)] {
        let (mut assets, map) =
            load(&orthogonal(&random_layer("name='water'", tile_count, &mut Rng::new(2))));
        let view = uvec2(8, 8);
        let mut out = DrawList::default();
        out.begin(Layout::unscaled(view), &palette());
        map.draw(&mut out, 0);
        assert_eq!(out.finish(assets.atlas(), &ParticlePool::default()).world.sprite_count > 0, has_sprites);

        let waved = render(&mut assets, view, &palette(), |out| {
            let raster = out.add_raster(0.0..8.0, |_| Scanline::scrolled(vec2(50.0, 0.0)));
            out.set_raster(Some(raster));
            map.draw_layer("water", out, 0);
        });
        assert_eq!(waved, seen_from(ivec2(50, 0), view, 0, &mut assets, &map));
    }
}

#[test]
fn a_tile_has_its_class_properties_and_shapes_at_a_point() {
    let cells = format!("1,{}{}", 2 | 1_u32 << 31, ",0".repeat(61));
    let (_, map) = load(&orthogonal(&format!(
        "<layer name='walls' offsetx='100' width='9' height='7'><data encoding='csv'>{cells}</data></layer>"
    )));
    assert_eq!((map.size(), map.tile_size(), map.size_in_cells()), (uvec2(72, 56), uvec2(8, 8), uvec2(9, 7)));

    let wall = map.tile_at("walls", vec2(108.0, 7.9)).unwrap();
    assert_eq!((&*wall.tileset, wall.id, &*wall.class, wall.flips.x), ("small", 1, "wall", true));
    assert_eq!(wall.properties.float("Friction"), Some(0.25));
    assert_eq!((wall.shapes[0].position, wall.shapes[0].size), (vec2(0.0, 4.0), vec2(8.0, 4.0)));
    assert_eq!(map.tile_at("walls", vec2(107.9, 0.0)).unwrap().class, "");
    for outside in [vec2(99.9, 0.0), vec2(116.0, 0.0), vec2(108.0, 8.0), Vec2::MAX, Vec2::NEG_INFINITY] {
        assert_eq!(map.tile_at("walls", outside), None, "{outside}");
    }
}

#[test]
fn a_cell_s_centre_is_in_that_cell_in_any_orientation() {
    for (attributes, centre) in [
        ("orientation='isometric'", vec2(24.0, 24.0)),
        ("orientation='staggered' staggeraxis='y' staggerindex='odd'", vec2(24.0, 16.0)),
        ("orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='4'", vec2(16.0, 32.0)),
    ] {
        let (_, map) = load(&xml(attributes, ""));
        for step in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            assert_eq!(map.cell_at(centre + 3.0 * step), ivec2(2, 3), "{attributes} {step}");
        }
    }
}

#[test]
fn objects_are_the_same_in_xml_and_json() {
    let in_xml = orthogonal(
        "<properties><property name='gravity' type='float' value='9.81'/></properties>\
        <objectgroup name='things' offsetx='100'>\
        <object id='1' name='boss' type='enemy' x='8' y='16' width='4' height='2'><properties>\
          <property name='hitPoints' type='int' value='30'/><property name='angry' type='bool' value='true'/>\
          <property name='glow' type='color' value='#ff102030'/>\
          <property name='gun' type='class'><properties><property name='rate' type='float' value='0.5'/></properties></property>\
        </properties><ellipse/></object>\
        <object id='2' name='route' x='10' y='20'><polyline points='0,0 4,-2.5'/></object>\
        <object id='3' name='door' gid='2' x='0' y='8'/>\
        <object id='4' name='note' x='0' y='0' width='9' height='9'><text>Hello</text></object></objectgroup>",
    );
    let in_json = r##"{"orientation":"orthogonal", "width":9, "height":7, "tilewidth":8, "tileheight":8,
        "properties":[{"name":"gravity", "type":"float", "value":9.81}],
        "tilesets":[{"firstgid":1, "name":"small", "tilewidth":8, "tileheight":8, "image":"../art/tiles.png",
          "tiles":[{"id":1, "type":"wall", "properties":[{"name":"Friction", "type":"float", "value":0.25}],
            "objectgroup":{"objects":[{"id":1, "x":0, "y":4, "width":8, "height":4}]}}]}],
        "layers":[{"type":"objectgroup", "name":"things", "offsetx":100, "objects":[
          {"id":1, "name":"boss", "type":"enemy", "x":8, "y":16, "width":4, "height":2, "ellipse":true, "properties":[
            {"name":"hitPoints", "type":"int", "value":30}, {"name":"angry", "type":"bool", "value":true},
            {"name":"glow", "type":"color", "value":"#ff102030"}, {"name":"gun", "type":"class", "value":{"rate":0.5}}]},
          {"id":2, "name":"route", "x":10, "y":20, "polyline":[{"x":0, "y":0}, {"x":4, "y":-2.5}]},
          {"id":3, "name":"door", "gid":2, "x":0, "y":8},
          {"id":4, "name":"note", "x":0, "y":0, "width":9, "height":9, "text":{"text":"Hello"}}]}]}"##;
    let (mut assets, map) = load(&in_xml);
    let (_, from_json) = load(in_json);
    assert_eq!(Vec::from_iter(map.objects()), Vec::from_iter(from_json.objects()));
    assert_eq!(map.properties(), from_json.properties());
    assert_eq!(map.properties().float("gravity"), Some(9.81));

    let objects = BTreeMap::from_iter(map.objects().map(|object| (object.name.as_str(), object)));
    let boss = objects["boss"];
    assert_eq!(
        (boss.position, boss.center, &boss.shape),
        (vec2(108.0, 16.0), vec2(110.0, 17.0), &ObjectShape::Ellipse)
    );
    assert_eq!(boss.properties.int("hitPoints"), Some(30));
    assert_eq!(boss.properties.bool("angry"), Some(true));
    assert_eq!(boss.properties.color("glow"), Some(Rgb(0x10, 0x20, 0x30)));
    assert_eq!(boss.properties.float("gun.rate"), Some(0.5));
    assert_eq!(objects["route"].shape.points(), [vec2(110.0, 20.0), vec2(114.0, 17.5)]);
    let door = objects["door"];
    assert_eq!((door.position, door.size, &*door.class), (vec2(100.0, 0.0), vec2(8.0, 8.0), "wall"));
    assert_eq!(objects["note"].shape, ObjectShape::Text("Hello".into()));
    assert_eq!(notices(&mut assets), ["maps/level.tmx: layer `things`: its text objects are not drawn"]);
}

#[test]
fn what_cannot_be_shown_or_found_is_told() {
    let (mut assets, map) =
        load(&orthogonal(&random_layer("name='water' mode='screen'", 4, &mut Rng::new(3))));
    assert_eq!(notices(&mut assets), ["maps/level.tmx: layer `water`: its blend mode `screen` is not shown"]);
    for expected in [&["maps/level.tmx: unknown layer `watr`; did you mean `water`?"][..], &[]] {
        map.draw_layer("watr", &mut DrawList::default(), 0);
        assert_eq!(notices(&mut assets), expected);
    }

    let text = orthogonal(&random_layer("name='water'", 4, &mut Rng::new(3)));
    let error = open([("level.tmx", text.into()), ("art/tiles.png", tiles())]).map("level.tmx").unwrap_err();
    let cause = "../art/tiles.png: this path leads out of the game's assets";
    assert_eq!(
        error.to_string(),
        format!("level.tmx: layer `water`: its picture ../art/tiles.png is missing ({cause})")
    );
}

#[test]
fn chunks_that_lie_too_far_apart_are_refused() {
    let chunk = |at| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>");
    let layer = format!("<layer name='a'><data encoding='csv'>{}{}</data></layer>", chunk(0), chunk(100_000));
    let mut assets = open([("level.tmx", xml("orientation='orthogonal' infinite='1'", &layer).into())]);
    assert!(assets.map("level.tmx").unwrap_err().to_string().contains("the number of tiles is 1000"));
}

/// With this tile in its first cell.
fn layer_of(attributes: &str, gid: u32) -> String {
    format!(
        "<layer {attributes} width='9' height='7'><data encoding='csv'>{gid}{}</data></layer>",
        ",0".repeat(62)
    )
}

#[test]
fn a_missing_picture_is_an_error_even_if_a_hidden_layer_has_it_first() {
    let hidden = layer_of("name='hidden' visible='0'", 1);
    let both = orthogonal(&(hidden.clone() + &layer_of("name='shown'", 1)));
    for text in [&both, &orthogonal(&hidden)] {
        let error = open([("maps/level.tmx", text.as_bytes().into())]).map("maps/level.tmx").unwrap_err();
        assert!(error.to_string().contains("its picture ../art/tiles.png is missing"), "{error}");
    }
    // The viewer does without what only hidden layers need.
    assert!(tiled::picture::parse(orthogonal(&hidden).as_bytes(), &|_| None).is_ok());
    let error = tiled::picture::parse(both.as_bytes(), &|_| None).err().unwrap();
    assert_eq!(error.to_string(), "layer `shown`: its picture ../art/tiles.png is missing");
}

#[test]
fn copies_of_a_tile_s_properties_and_shapes_count_towards_the_limit() {
    let properties = format!("<properties><property name='a' value='{}'/></properties>", "x".repeat(1 << 20));
    let tilesets =
        String::from_iter((1..=200).map(|gid| format!("<tileset firstgid='{gid}' source='set.tsx'/>")));
    let gids = Vec::from_iter((1..=200).map(|gid| gid.to_string())).join(",");
    let map = format!(
        "<map orientation='orthogonal' width='200' height='1' tilewidth='8' tileheight='8'>{tilesets}\
        <layer width='200' height='1'><data encoding='csv'>{gids}</data></layer></map>"
    );
    for tile in [format!("<objectgroup><object>{properties}</object></objectgroup>"), properties] {
        let tileset = format!(
            "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='0'>{tile}</tile></tileset>"
        );
        let mut assets =
            open([("a.tmx", map.as_bytes().into()), ("set.tsx", tileset.into()), ("tiles.png", tiles())]);
        let error = assets.map("a.tmx").unwrap_err().to_string();
        assert!(error.contains("the number of bytes"), "{error}");
    }
}

#[test]
fn a_tile_object_has_its_tile_and_is_where_that_is_drawn() {
    let (mut assets, map) = load(&orthogonal(&format!(
        "<objectgroup><object id='1' name='tree' gid='5' x='10' y='40' width='16' height='32'/>\
        <object id='2' name='wall' gid='{}' x='60' y='8'/><object id='3' name='spot'/></objectgroup>",
        2 | 1_u32 << 30
    )));
    let wall = map.object("wall").unwrap().tile.as_ref().unwrap();
    assert_eq!((&*wall.tileset, wall.id, wall.flips.y, wall.shapes.len()), ("small", 1, true, 1));
    assert_eq!(map.object("spot").unwrap().tile, None);

    let tree = map.object("tree").unwrap();
    assert_eq!((tree.position, tree.center), (vec2(14.0, 6.0), vec2(22.0, 22.0)));
    let drawn = indices_in(&mut assets, uvec2(40, 40), |out| map.draw(out, 0));
    let pixels = (0..40 * 40).filter(|&at| drawn[at as usize].is_some()).map(|at| ivec2(at % 40, at / 40));
    assert_eq!(pixels.reduce(IVec2::min), Some(tree.position.as_ivec2()));
}

#[test]
fn classes_and_lists_are_the_same_in_xml_and_json() {
    let (_, from_xml) = load(&orthogonal(
        "<properties>
          <property name='hero' type='class'>
            <properties>
              <property name='animation' type='class'>
                <properties> <property name='value' type='int' value='3'/> </properties>
              </property>
              <property name='data' type='list'> <item type='int' value='4'/> </property>
            </properties>
          </property>
          <property name='drops' type='list'>
            <item>two\nlines</item>
            <item type='class'> <properties> <property name='tiles' type='int' value='5'/> </properties> </item>
            <item type='list'> <item type='bool' value='true'/> </item>
          </property>
        </properties>",
    ));
    let (_, from_json) = load(
        r#"{"orientation":"orthogonal", "tilewidth":8, "tileheight":8, "properties":[
          {"name":"hero", "type":"class", "value":{"animation":{"value":3}, "data":[4]}},
          {"name":"drops", "type":"list", "value":[{"type":"string", "value":"two\nlines"},
            {"type":"class", "value":{"tiles":5}}, {"type":"list", "value":[{"type":"bool", "value":true}]}]}]}"#,
    );
    let expected = [
        ("drops", ""),
        ("drops.0", "two\nlines"),
        ("drops.1", ""),
        ("drops.1.tiles", "5"),
        ("drops.2", ""),
        ("drops.2.0", "true"),
        ("hero", ""),
        ("hero.animation", ""),
        ("hero.animation.value", "3"),
        ("hero.data", ""),
        ("hero.data.0", "4"),
    ];
    for map in [from_xml, from_json] {
        assert_eq!(Vec::from_iter(map.properties().iter()), expected);
    }
}

#[test]
fn a_group_with_the_name_of_a_layer_is_told_once() {
    let layers = [layer_of("name='walls'", 1), layer_of("name='decor'", 2)].concat();
    let (mut assets, map) = load(&orthogonal(&format!("<group name='walls'>{layers}</group>")));
    assert_eq!(map.tile_at("walls/walls", Vec2::ZERO).unwrap().id, 0);
    assert!(notices(&mut assets).is_empty());

    assert_eq!(map.layer("walls").unwrap().tile(IVec2::ZERO).unwrap().id, 0);
    assert_eq!(map.tile_at("walls", Vec2::ZERO).unwrap().id, 1);
    let remark = "maps/level.tmx: `walls` names both a group and the layer `walls/walls`, so rename one";
    assert_eq!(notices(&mut assets), [remark]);
}

#[test]
fn a_name_may_be_a_group_s_or_a_path_and_an_ambiguous_one_is_told() {
    let (mut assets, map) = load(&orthogonal(&format!(
        "<group name='back'>{}</group><group name='front' visible='0'>{}{}</group>",
        layer_of("name='ground'", 1),
        layer_of("name='ground'", 2),
        layer_of("name='marks' visible='0'", 3)
    )));
    let id_in = |name| map.tile_at(name, Vec2::ZERO).map(|tile| tile.id);
    assert_eq!(["back/ground", "front/ground", "marks", "front"].map(id_in), [0, 1, 2, 2].map(Some));
    assert_eq!(map.layer("front/ground").unwrap().tile(IVec2::ZERO).unwrap().id, 1);
    assert!(map.layer("front").is_none());

    let [group, layer] = ["front", "front/ground"]
        .map(|name| indices_in(&mut assets, uvec2(8, 8), |out| map.draw_layer(name, out, 0)));
    assert!(group == layer && group[0] == Some(8), "{group:?}");
    assert!(notices(&mut assets).is_empty());

    assert_eq!(["ground", "ground"].map(id_in), [Some(0); 2]);
    let remark =
        "maps/level.tmx: `ground` is taken as `back/ground`, and may be `front/ground`, so write which";
    assert_eq!(notices(&mut assets), [remark]);
}

#[test]
fn only_the_chosen_objects_are_drawn_whatever_their_order() {
    let key = |id, x, y| format!("<object id='{id}' gid='4' x='{x}' y='{y}' width='8' height='8'/>");
    let picture_of = |objects: &[String], taken: u32| {
        let (mut assets, map) =
            load(&orthogonal(&format!("<objectgroup name='keys'>{}</objectgroup>", objects.concat())));
        render(&mut assets, UVec2::splat(32), &palette(), |out| {
            map.draw_objects("keys", out, 7, |key| key.id != taken)
        })
    };
    let all = [key(1, 0, 30), key(2, 10, 20), key(3, 20, 10)];
    assert_eq!(picture_of(&all, 1), picture_of(&all[1..], 0));
    assert_ne!(picture_of(&all, 1), picture_of(&all, 0));
}

#[test]
fn a_file_that_a_property_names_is_found_from_the_map_s_folder() {
    let (_, map) = load(&orthogonal(""));
    assert_eq!(
        ["next.tmx", "../art/tiles.png"].map(|file| map.path_to(file)),
        ["maps/next.tmx", "art/tiles.png"]
    );
}
