//! Maps from Tiled look as they do there.

use std::fs;

use palcade::{Rgb, Screenshot};

use super::{in_repository, square};
use crate::support::program::{Sandbox, read_png};

const WHOLE_MAP: &str = "--renderer software --size 640x352 --view 640x352 --classic";
/// Of Saltwind's colours.
const RED: Rgb = Rgb(210, 57, 57);

/// Each pixel and its place, without the gauges at the top and the hero at the left.
fn scenery(picture: &Screenshot) -> impl Iterator<Item = ([u32; 2], Rgb)> {
    let places = (0..).map(|at| [at % picture.size.x, at / picture.size.x]);
    places.zip(picture.pixels.iter().copied()).filter(|&([x, y], _)| x >= 80 && y >= 40)
}

/// The map has a random mix of groups, offsets, tints, flips, margins and tile objects.
/// `tmxrasterizer --no-smoothing` 1.8.2 drew `in_tiled.png`, which is cropped to the map. Tiled wrote the JSON.
#[test]
fn a_map_looks_as_in_tiled_whether_it_is_xml_or_json() {
    let folder = in_repository("tests/engine/saltwind/layers");
    let sandbox = Sandbox::new();
    for file in walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|file| file.file_type().is_file())
    {
        sandbox.write(
            file.path().strip_prefix(&folder).unwrap().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    let wanted = read_png(&folder.join("in_tiled.png")).unwrap();
    for map in ["map.tmx", "map.tmj"] {
        let picture = sandbox.picture(&format!("{map} {WHOLE_MAP}"), "1\n");
        assert_eq!(picture.size, wanted.size);
        for ((place, got), (_, wanted)) in scenery(&picture).zip(scenery(&wanted)) {
            // Blends and tints are rounded in other ways.
            let error = got.0.abs_diff(wanted.0).max(got.1.abs_diff(wanted.1)).max(got.2.abs_diff(wanted.2));
            assert!(error <= 4, "{map} at {place:?}: {got}, and {wanted} in Tiled");
        }
    }
}

/// The first and last red pixel, and the last of all.
fn red_and_sky(attributes: &str, layer: &str) -> ([[u32; 2]; 2], Rgb) {
    let sandbox = Sandbox::new();
    sandbox.write("red.png", square(20, RED));
    sandbox.write(
        "map.tmx",
        format!(
            "<map orientation='orthogonal' width='20' height='11' tilewidth='32' tileheight='32' {attributes}>\
             <imagelayer offsetx='300' offsety='100' {layer}><image source='red.png'/></imagelayer>\
             <objectgroup><object type='start' x='20' y='60'/></objectgroup></map>"
        ),
    );
    let picture = sandbox.picture(&format!("map.tmx {WHOLE_MAP}"), "1\n");
    let red = Vec::from_iter(scenery(&picture).filter(|pixel| pixel.1 == RED).map(|pixel| pixel.0));
    ([red[0], red[red.len() - 1]], *picture.pixels.last().unwrap())
}

#[test]
fn an_image_layer_repeats_and_scrolls_only_as_it_says() {
    let once = [[300, 100], [319, 119]];
    assert_eq!(red_and_sky("", ""), (once, Rgb::BLACK));
    assert_eq!(red_and_sky("backgroundcolor='#64b4ff'", ""), (once, Rgb(100, 180, 255)));
    assert_eq!(red_and_sky("", "repeatx='1'").0, [[80, 100], [639, 119]]);
    assert_eq!(red_and_sky("", "repeaty='1'").0, [[300, 40], [319, 351]]);
    // The view's centre is 320 pixels right of the origin, and the layer lags by half of that.
    assert_eq!(red_and_sky("", "parallaxx='0.5'").0, [[460, 100], [479, 119]]);
    assert_eq!(red_and_sky("parallaxoriginx='320'", "parallaxx='0.5'").0, once);
}
