//! Maps as pictures. The sizes and places here are those that `tmxrasterizer` 1.8 gives.

use palcade::Rgb;
use palcade::glam::{UVec2, uvec2};
use palcade::internal::formats::Patch;
use palcade::internal::formats::tiled::{MapCanvas, picture};

use super::{BLUE, GREEN, RED, colors_of, indexed_png};

/// Its one tile is two pixels wide and one high: red, and then green.
const TILESET: &str =
    "<tileset firstgid='1' tilewidth='2' tileheight='1'><image source='tile.png'/></tileset>";

fn canvas(attributes: &str, body: &str) -> MapCanvas {
    let read_file =
        |path: &str| Some(if path == "tile.png" { indexed_png(2, &[1, 2]) } else { indexed_png(2, &[3, 0]) });
    picture::parse(format!("<map {attributes}>{TILESET}{body}</map>").as_bytes(), &read_file).unwrap()
}

fn layer(attributes: &str, [width, height]: [u32; 2], gids: &str) -> String {
    format!(
        "<layer width='{width}' height='{height}' {attributes}><data encoding='csv'>{gids}</data></layer>"
    )
}

fn whole(canvas: &MapCanvas) -> Vec<Option<Rgb>> {
    colors_of(&canvas.paint(Patch::of_whole(canvas.size, 1), &[]))
}

fn places_of(color: Rgb, canvas: &MapCanvas) -> Vec<[u32; 2]> {
    let pixels = (0..).zip(whole(canvas)).filter(|&(_, own)| own == Some(color));
    pixels.map(|(pixel, _)| [pixel % canvas.size.x, pixel / canvas.size.x]).collect()
}

#[test]
fn each_orientation_has_its_size_and_its_places() {
    for (kind, size, feet) in [
        ("'orthogonal'", [16, 8], [[0, 3], [8, 3], [0, 7], [8, 7]]),
        ("'isometric'", [16, 8], [[4, 3], [0, 5], [8, 5], [4, 7]]),
        ("'staggered' staggeraxis='y' staggerindex='odd'", [20, 6], [[0, 3], [8, 3], [4, 5], [12, 5]]),
        ("'staggered' staggeraxis='x' staggerindex='even'", [12, 10], [[4, 3], [0, 5], [4, 7], [0, 9]]),
        (
            "'hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='4'",
            [14, 10],
            [[0, 3], [6, 5], [0, 7], [6, 9]],
        ),
    ] {
        let attributes = format!("orientation={kind} width='2' height='2' tilewidth='8' tileheight='4'");
        let canvas = canvas(&attributes, &layer("", [2, 2], "1,1,1,1"));
        assert_eq!((canvas.size, places_of(RED, &canvas)), (size.into(), feet.into()), "{kind}");
    }
}

const TWO_CELLS: &str = "orientation='orthogonal' width='2' height='1' tilewidth='2' tileheight='2'";

#[test]
fn any_layer_s_offset_widens_the_picture_and_a_hidden_one_can_be_shown() {
    let flipped = layer("offsetx='-3' visible='0'", [2, 1], "2147483649,0");
    let mut canvas = canvas(TWO_CELLS, &(layer("offsety='1'", [2, 1], "0,1") + &flipped));
    assert_eq!((canvas.size, places_of(RED, &canvas)), (uvec2(7, 3), vec![[5, 2]]));
    canvas.layers[1].is_visible = true;
    assert_eq!(places_of(GREEN, &canvas), [[0, 1], [6, 2]]);
}

#[test]
fn an_infinite_map_ends_at_the_squares_of_sixteen_cells_that_have_tiles() {
    let chunks = "<layer><data encoding='csv'><chunk x='-4' y='8' width='1' height='1'>1</chunk>\
        <chunk x='64' y='0' width='1' height='1'>0</chunk></data></layer>";
    let canvas = canvas(&format!("{TWO_CELLS} infinite='1'"), chunks);
    assert_eq!((canvas.size, places_of(RED, &canvas)), (uvec2(32, 32), vec![[24, 17]]));
}

#[test]
fn pictures_repeat_and_objects_are_drawn_but_shapes_are_only_counted() {
    let body = "<imagelayer repeatx='1' offsetx='1'><image source='sky.png'/></imagelayer>\
        <objectgroup><object gid='1' x='2' y='2'/><object x='1' y='1' width='2' height='2'/></objectgroup>";
    let canvas = canvas(TWO_CELLS, body);
    assert_eq!((places_of(BLUE, &canvas), places_of(RED, &canvas)), (vec![[1, 0], [3, 0]], vec![[2, 1]]));
    assert_eq!(canvas.remarks, ["objects that are shapes, points or text are left out: it has 1"]);
}

#[test]
fn a_group_s_opacity_and_tint_mix_with_what_is_under_it() {
    let over = format!("<group opacity='0.5' tintcolor='#00ffff'>{}</group>", layer("", [2, 1], "1,1"));
    let canvas = canvas(TWO_CELLS, &(layer("", [2, 1], "1,0") + &over));
    let row = canvas.paint(Patch { corner: uvec2(0, 1), size: uvec2(2, 1), stride: 2 }, &[]);
    assert_eq!(colors_of(&row), [Some(Rgb(100, 30, 20)), Some(Rgb(0, 30, 20))]);
    assert_eq!(row.alpha, Some(vec![255, 128]));
}

#[test]
fn a_patch_is_the_same_as_that_part_of_the_whole() {
    let gids = Vec::from_iter((0..200 * 3).map(|cell| ["1", "0", "2147483649", "536870913"][cell % 7 % 4]))
        .join(",");
    let canvas = canvas(
        "orientation='orthogonal' width='200' height='3' tilewidth='3' tileheight='100'",
        &layer("", [200, 3], &gids),
    );
    let all = canvas.paint(Patch::of_whole(canvas.size, 1), &[]);
    for stride in 1..=4 {
        let patch = Patch { corner: uvec2(250, 99), size: UVec2::new(70, 200 / stride + 1), stride };
        let part = colors_of(&canvas.paint(patch, &[]));
        assert!(part.contains(&Some(GREEN)) && part == colors_of(&patch.cut_from(&all)), "{stride}");
    }
}
