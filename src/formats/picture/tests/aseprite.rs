use super::write::{aseprite, cel, cel_start, chunk, deflated, layer, palette, tags, words};
use super::{drawn, frame, refusal, rgba};
use crate::base::Rgb;
use crate::formats::picture::parse_document;

/// A layer's flags, kind, depth, blend mode and opacity.
const PLAIN: [u16; 5] = [1, 0, 0, 0, 255];
const COLORS: [[u8; 4]; 5] =
    [[9, 9, 9, 255], [200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255], [1, 1, 1, 128]];

pub fn samples() -> Vec<Vec<u8>> {
    vec![
        layered(),
        animated(),
        tiled(),
        translucent_group(),
        blended(12),
        old_palette(0x0004),
        old_palette(0x0011),
    ]
}

fn still(size: [u16; 2], bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    aseprite(size, bits, &[(100, [&[palette(5, 0, &COLORS)], chunks].concat())])
}

fn raw_cel(layer: u16, z_index: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    chunk(0x2005, &[cel_start(layer, [0, 0], 0, z_index), words(&[width, 1]), pixels.into()])
}

fn layered() -> Vec<u8> {
    let layers = [
        layer("back", [9, 0, 0, 0, 255]),
        layer("photo", [65, 0, 0, 0, 255]),
        layer("group", [1, 1, 0, 0, 255]),
        layer("inside", [1, 0, 1, 0, 255]),
        layer("hidden", [0, 0, 0, 0, 255]),
    ];
    let cels = [
        raw_cel(0, 0, 4, &[0, 1, 1, 1]),
        raw_cel(1, 0, 4, &[3; 4]),
        cel(3, [2, -1], [3, 2], &[3, 3, 3, 0, 2, 3]),
        raw_cel(4, 0, 1, &[3]),
    ];
    still([4, 1], 8, &[&layers[..], &cels].concat())
}

#[test]
fn an_indexed_file_keeps_its_indices_whichever_layers_are_shown() {
    let mut document = parse_document(&layered()).unwrap();
    let layers = Vec::from_iter(document.layers.iter().map(|layer| (layer.name.as_str(), layer.depth)));
    assert_eq!(layers, [("back", 0), ("group", 0), ("inside", 1), ("hidden", 0)]);
    assert_eq!(drawn(&document.frame(0).unwrap()), "0112");
    for (toggled, expected) in [(0, "...2"), (3, "3..2"), (1, "3...")] {
        document.layers[toggled].is_visible ^= true;
        assert_eq!(drawn(&document.frame(0).unwrap()), expected);
    }
}

fn animated() -> Vec<u8> {
    let link = |layer, z_index| chunk(0x2005, &[cel_start(layer, [0, 0], 1, z_index), words(&[0])]);
    let first = vec![
        palette(300, 0, &COLORS),
        layer("under", PLAIN),
        layer("over", PLAIN),
        tags(&[
            ("back", [0, 2], 1, 2),
            ("swing", [0, 9], 2, 0),
            ("gniws", [0, 2], 3, 0),
            ("gone", [3, 3], 0, 0),
        ]),
        raw_cel(0, 0, 2, &[1, 1]),
        raw_cel(1, 0, 2, &[0, 2]),
    ];
    let recolored = vec![palette(300, 1, &[[7, 7, 7, 255]]), link(0, 0)];
    aseprite([2, 1], 8, &[(50, first), (70, vec![link(0, 1), link(1, 0)]), (90, recolored)])
}

#[test]
fn frames_have_links_an_order_of_their_own_and_a_palette_that_changes() {
    let file = animated();
    assert_eq!([0, 1, 2].map(|index| drawn(&frame(&file, index))), ["12", "11", "11"]);
    assert_eq!([1, 2].map(|index| rgba(&frame(&file, index))[0]), [COLORS[1], [7, 7, 7, 255]]);
    let colors = crate::formats::palette::parse(&file, "ase").unwrap();
    assert_eq!((colors.len(), colors[1]), (300, Rgb(200, 0, 0)));
}

#[test]
fn tags_have_directions_and_repeats() {
    let document = parse_document(&animated()).unwrap();
    assert_eq!(Vec::from_iter(document.durations.iter().map(|time| time.as_millis())), [50, 70, 90]);
    let played = Vec::from_iter(document.tags.iter().map(|tag| (tag.sequence(), tag.repeats)));
    assert_eq!(played, [(vec![2, 1, 0], Some(2)), (vec![0, 1, 2, 1], None), (vec![2, 1, 0, 1], None)]);
    assert_eq!(document.remarks, ["the tag `gone` is past the last frame, and is left out"]);
}

fn tiled() -> Vec<u8> {
    const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
    let longs = |values: &[u32]| Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    let tiles = deflated(&[0, 0, 0, 0, 1, 2, 3, 0]);
    let tileset = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 16], longs(&[tiles.len() as u32]), tiles];
    let cells = [1, 1 | FLIPS[0], 1 | FLIPS[1], 1 | FLIPS[2], 1 | FLIPS[0] | FLIPS[2], 0];
    let map = [
        cel_start(0, [0, 0], 3, 0),
        words(&[6, 1, 32]),
        longs(&[0x1FFF_FFFF, FLIPS[0], FLIPS[1], FLIPS[2]]),
        vec![0; 10],
        deflated(&longs(&cells)),
    ];
    still([12, 2], 8, &[chunk(0x2023, &tileset), layer("map", [1, 2, 0, 0, 255]), chunk(0x2005, &map)])
}

#[test]
fn a_tile_map_flips_its_tiles() {
    assert_eq!(drawn(&frame(&tiled(), 0)), "12213.1331../3..3122..2..");
}

fn translucent_group() -> Vec<u8> {
    let inside = [1, 0, 1, 0, 255];
    let layers = [layer("group", [1, 1, 0, 0, 128]), layer("a", inside), layer("b", inside)];
    still([1, 1], 8, &[&layers[..], &[raw_cel(1, 0, 1, &[1]), raw_cel(2, 0, 1, &[2])]].concat())
}

#[test]
fn opacity_is_of_a_whole_group_a_layer_or_a_colour() {
    assert_eq!(rgba(&frame(&translucent_group(), 0)), [[0, 200, 0, 128]]);
    let layers = [layer("a", PLAIN), layer("b", [1, 0, 0, 0, 51])];
    let grey = still(
        [1, 1],
        16,
        &[&layers[..], &[raw_cel(0, 0, 1, &[100, 255]), raw_cel(1, 0, 1, &[200, 255])]].concat(),
    );
    assert_eq!(rgba(&frame(&grey, 0)), [[120, 120, 120, 255]]);
    assert_eq!(rgba(&frame(&still([1, 1], 8, &[layer("a", PLAIN), raw_cel(0, 0, 1, &[4])]), 0)), [COLORS[4]]);
}

/// The second pixel has nothing under it.
fn blended(mode: u16) -> Vec<u8> {
    let layers = [layer("under", PLAIN), layer("over", [1, 0, 0, mode, 255])];
    let cels = [raw_cel(0, 0, 1, &[204, 102, 51, 255]), raw_cel(1, 0, 2, &[51, 153, 255, 255].repeat(2))];
    still([2, 1], 32, &[layers, cels].concat())
}

#[test]
fn blend_modes_apply_only_over_something() {
    for (mode, [red, green, blue]) in [
        (1, [41, 61, 51]),
        (2, [214, 194, 255]),
        (3, [173, 122, 102]),
        (4, [51, 102, 51]),
        (6, [255, 255, 255]),
        (7, [0, 0, 51]),
        (10, [153, 51, 204]),
        (14, [44, 146, 248]),
        (15, [211, 109, 58]),
        (17, [153, 0, 0]),
        (18, [255, 170, 51]),
    ] {
        assert_eq!(rgba(&frame(&blended(mode), 0)), [[red, green, blue, 255], [51, 153, 255, 255]], "{mode}");
    }
}

#[test]
fn a_blend_mode_counts_in_part_over_a_translucent_pixel() {
    let layers = [layer("under", PLAIN), layer("multiply", [1, 0, 0, 1, 255])];
    let cels = [raw_cel(0, 0, 1, &[0, 128]), raw_cel(1, 0, 1, &[200, 255])];
    assert_eq!(rgba(&frame(&still([1, 1], 16, &[layers, cels].concat()), 0)), [[49, 49, 49, 255]]);
}

fn old_palette(kind: u16) -> Vec<u8> {
    aseprite([1, 1], 8, &[(0, vec![chunk(kind, &[words(&[2]), vec![0, 1, 63, 0, 0, 1, 1, 0, 63, 0]])])])
}

#[test]
fn an_old_palette_may_skip_colours_and_have_six_bits() {
    for (kind, full) in [(0x0004, 63), (0x0011, 255)] {
        let colors = crate::formats::palette::parse(&old_palette(kind), "ase").unwrap();
        assert_eq!(colors, [Rgb(full, 0, 0), Rgb::BLACK, Rgb(0, full, 0)]);
    }
}

#[test]
fn damage_and_excess_are_named() {
    let with_cel = |cel| still([1, 1], 32, &[layer("a", PLAIN), cel]);
    assert_eq!(refusal(&layered()[..200]), "a frame at byte 132 runs past the end of the file");
    assert_eq!(
        refusal(&with_cel(cel(0, [0, 0], [2, 2], &[0; 15]))),
        "damaged Aseprite file: a cel has too few pixels"
    );
    assert_eq!(
        refusal(&with_cel(cel(1, [0, 0], [1, 1], &[0; 4]))),
        "damaged Aseprite file: a cel has no layer"
    );
    assert!(
        refusal(&with_cel(cel(0, [0, 0], [65_535; 2], &[])))
            .starts_with("the number of pixels in a frame's layers")
    );
    assert!(
        refusal(&aseprite([8192; 2], 8, &vec![(1, Vec::new()); 33]))
            .starts_with("the number of pixels in all its")
    );
}
