//! Places from Tiled.

use palcade::{Rgb, Screenshot};
use serde_json::json;

use crate::support::program::Sandbox;

const GAME: &str = "qingya --name A --mod mod --renderer software --size 640x360";
const GRASS: u32 = 1;
const BOAT: u32 = 20;
const FLIPPED: u32 = 1 << 31;

/// A place on the screen, and its colour.
type Pixel = ([u32; 2], Rgb);

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mod/places/yard.toml", "floor = '+'\nmap = 'yard.tmj'");
    sandbox.write("mod/scripts/yard.txt", "script prologue\ngo yard A\nfade in");
    sandbox
}

/// A row of six cells with the hero on the first, and a layer with this tile on the fourth.
fn write_map(sandbox: &Sandbox, gid: u32, mut layer: serde_json::Value) {
    let tileset = |first, image: &str, [width, height]: [i32; 2]| {
        let offset = json!({ "x": 24 - width / 2, "y": 0 });
        json!({ "firstgid": first, "image": image, "tilewidth": width, "tileheight": height, "tileoffset": offset })
    };
    let ground = json!({ "type": "tilelayer", "width": 6, "height": 1, "data": vec![GRASS; 6] });
    layer["type"] = json!("group");
    layer["layers"] = json!([{ "type": "tilelayer", "width": 6, "height": 1, "data": [0, 0, 0, gid, 0, 0] }]);
    let map = json!({
        "orientation": "isometric", "width": 6, "height": 1, "tilewidth": 48, "tileheight": 24,
        "tilesets": [
            tileset(GRASS, "../images/ground/grass.48x24.png", [48, 24]),
            tileset(BOAT, "../images/props/boat.96x128.png", [96, 128]),
        ],
        "layers": [ground, layer, { "type": "objectgroup", "objects": [{ "name": "A", "x": 6, "y": 6 }] }],
    });
    sandbox.write("mod/places/yard.tmj", map.to_string());
}

/// The pixels that such a layer changes, and where they are.
fn drawn(sandbox: &Sandbox, gid: u32, layer: serde_json::Value) -> Vec<Pixel> {
    let picture = |gid, layer| {
        write_map(sandbox, gid, layer);
        sandbox.picture(GAME, "100\n")
    };
    let with = picture(gid, layer);
    let without = picture(0, json!({}));
    let mut changed = Vec::new();
    for (at, (color, background)) in (0..).zip(with.pixels.into_iter().zip(without.pixels)) {
        if color != background {
            changed.push(([at % 640, at / 640], color));
        }
    }
    changed
}

/// Whether `actual` has nearly all of `plain`, changed in this way. It cannot have all: where the boat has the
/// grass's own colour, it changes nothing.
fn is_mostly(actual: &[Pixel], plain: &[Pixel], change: impl Fn(Pixel) -> Pixel) -> bool {
    let found = plain.iter().filter(|&&pixel| actual.contains(&change(pixel))).count();
    found * 100 > plain.len() * 97
}

#[test]
fn a_layer_is_flipped_moved_tinted_and_hidden_as_in_tiled() {
    let sandbox = sandbox();
    let plain = drawn(&sandbox, BOAT, json!({}));
    assert!(plain.len() > 1000);

    // The hero's cell is at the view's centre, and the boat's is 72 pixels to the right.
    let boat_x = 320 + 72;
    let flipped = drawn(&sandbox, BOAT | FLIPPED, json!({}));
    assert!(is_mostly(&flipped, &plain, |([x, y], color)| ([2 * boat_x - 1 - x, y], color)));

    let moved = drawn(&sandbox, BOAT, json!({ "offsetx": 5, "offsety": -7 }));
    assert!(is_mostly(&moved, &plain, |([x, y], color)| ([x + 5, y - 7], color)));

    let tinted = drawn(&sandbox, BOAT, json!({ "tintcolor": "#ff0000" }));
    assert!(is_mostly(&tinted, &plain, |(place, color)| (place, Rgb(color.0, 0, 0))));

    assert_eq!(drawn(&sandbox, BOAT, json!({ "visible": false })), []);
}

#[test]
fn a_prop_blocks_its_cell_unless_it_is_hidden() {
    let sandbox = sandbox();
    for (visible, last) in [(true, 2), (false, 5)] {
        write_map(&sandbox, BOAT, json!({ "visible": visible }));
        assert_eq!(sandbox.play(GAME, "100\n100 right\n")[1]["cell"], json!([last, 0]));
    }
}

#[test]
fn a_map_shows_a_mod_s_picture_of_another_size() {
    let sandbox = sandbox();
    let square = Screenshot { size: [10, 10].into(), pixels: vec![Rgb::WHITE; 100] };
    sandbox.write("mod/images/props/boat.png", palcade::internal::formats::png::encode(&square).unwrap());
    let pixels = drawn(&sandbox, BOAT, json!({}));
    assert_eq!(pixels.len(), 100);
    assert_eq!([pixels[0].0[0], pixels[99].0[0]], [387, 396]);
}

#[test]
fn a_picture_beside_a_map_is_shown_even_if_the_game_has_one_of_that_name() {
    let sandbox = sandbox();
    let white = Screenshot { size: [96, 128].into(), pixels: vec![Rgb::WHITE; 96 * 128] };
    let picture = |name: &str| {
        sandbox
            .write(&format!("mod/places/{name}"), palcade::internal::formats::png::encode(&white).unwrap());
        write_map(&sandbox, BOAT, json!({}));
        let map = std::fs::read_to_string(sandbox.path("mod/places/yard.tmj")).unwrap();
        sandbox.write("mod/places/yard.tmj", map.replace("../images/props/boat.96x128.png", name));
        sandbox.picture(GAME, "100\n")
    };
    assert!(picture("icons.png") == picture("mine.png"));
}
