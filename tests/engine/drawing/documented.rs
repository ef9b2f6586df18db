//! Draws the pictures of `docs/drawing.md`. `PALCADE_BLESS=1` rewrites them.

use palcade::draw::{
    Align, Blend, DrawList, Fill, Font, Layout, Light, Scaling, Scanline, Sprite, Text, Tile, TileMap,
    Transform, Walls,
};
use palcade::glam::{BVec2, IVec2, UVec2, Vec2, i16vec2, uvec2, vec2};
use palcade::{Palette, Rgb};

use super::art::{Art, TILE};
use crate::pictures::Fixture;
use crate::support::golden::assert_documented;

const VIEW: UVec2 = uvec2(384, 128);
/// In the hero's image.
const HERO_MIDDLE: Vec2 = vec2(64.0, 46.0);
const HERO_FEET: Vec2 = vec2(64.0, 78.0);

/// Tiles, by their number on the sheet.
const STONE: usize = 0;
const STONE_TOP: usize = 1;
const PLANK: usize = 52;
const WATER_TOP: usize = 61;
const LAVA: usize = 64;

fn assert_drawn(name: &str, draw: impl Fn(&Art, &mut DrawList)) {
    let mut fixture = Fixture::default();
    let art = Art::load(&mut fixture.atlas);
    assert_documented(name, |renderer| {
        fixture.list.begin(Layout::new(VIEW * 2, VIEW, Scaling::Whole), &art.palette);
        draw(&art, &mut fixture.list);
        fixture.picture(renderer)
    });
}

fn backdrop(art: &Art, out: &mut DrawList) {
    out.sprite(Sprite::new(art.sky, vec2(-300.0, -150.0)));
}

fn hero_standing_at(art: &Art, feet: Vec2) -> Sprite {
    Sprite::new(art.hero, feet - HERO_FEET)
}

#[test]
fn transforms() {
    assert_drawn("transforms", |art, out| {
        backdrop(art, out);
        let about_middle = Transform::about(HERO_MIDDLE);
        let transforms = [
            about_middle.scale(0.5),
            about_middle,
            about_middle.turn(0.6),
            about_middle.stretch(vec2(-1.4, 0.7)),
            about_middle.scale(1.6).turn(-0.3),
        ];
        for (x, transform) in [30.0, 85.0, 155.0, 235.0, 325.0].into_iter().zip(transforms) {
            out.transformed(Sprite::new(art.hero, vec2(x, 64.0)), transform);
        }
    });
}

#[test]
fn text() {
    assert_drawn("text", |art, out| {
        let white = art.index(0xFFFFFF);
        let dark = art.index(0x301828);
        let story = "The tide has turned, and the crabs are back on the quay. Voilà: 12 más, ¡qué día!";
        out.set_background(Rgb(40, 70, 120));
        out.text(Text::new("Hello, 世界", vec2(8.0, 6.0), white));

        let small = |content, position| Text::new(content, position, white).font(&Font::small());
        out.text(
            small("Wave 3 ★", vec2(192.0, 30.0)).scale(2).align(Align::Center).outline(dark).shadow(dark),
        );
        out.text(small(story, vec2(192.0, 60.0)).wrap(220.0).align(Align::Center).shadow(dark));
        out.text(small("Score 4,096\n♥♥♥ 得分", vec2(376.0, 94.0)).align(Align::Right));
    });
}

#[test]
fn styles() {
    assert_drawn("styles", |art, out| {
        backdrop(art, out);
        let hero = |place: u8| hero_standing_at(art, vec2(32.0 + 63.0 * f32::from(place), 96.0));
        out.sprite(hero(0).silhouette(art.index(0x301828)));
        out.sprite(hero(1).opacity(128));
        out.sprite(hero(2).opacity(128).dithered());
        out.sprite(hero(3).blend(Blend::Add));
        out.sprite(hero(4).blend(Blend::Multiply));
        out.set_clip(vec2(320.0, 20.0), vec2(64.0, 50.0));
        out.sprite(hero(5));
    });
}

#[test]
fn lines_and_circles() {
    assert_drawn("fills", |art, out| {
        let [night, gold, teal, red] = [0x201828, 0xFFD050, 0x20A090, 0xD03030].map(|color| art.index(color));
        out.fill(Fill::new(Vec2::ZERO, VIEW.as_vec2(), night));
        for spoke in 0..14 {
            let end = vec2(64.0, 64.0) + (Vec2::from_angle(spoke as f32 * 0.4488) * 52.0).round();
            out.fill(Fill::line(vec2(64.0, 64.0), end, 1.0, gold));
        }
        out.fill(Fill::line(vec2(140.0, 108.0), vec2(190.0, 20.0), 7.0, red));
        out.fill(Fill::circle(vec2(236.0, 64.0), 30.0, teal));
        out.fill(Fill::circle(vec2(252.0, 80.0), 26.0, gold).opacity(96).dithered());
        for (radius, width) in [(42.0, 1.0), (32.0, 3.0), (20.0, 8.0)] {
            out.fill(Fill::ring(vec2(332.0, 64.0), radius, width, red));
        }
    });
}

#[test]
fn tile_maps() {
    assert_drawn("tile-maps", |art, out| {
        backdrop(art, out);
        // Five columns, which the view shows more than twice.
        let map = TileMap::new(uvec2(5, 4), TILE).wrap(BVec2::new(true, false));
        out.set_camera(vec2(1000.5, 0.0));
        out.tile_map(map, |cell| match (cell.x, cell.y) {
            (0..=2, 0) => Tile::animated(&art.coin, cell.x).inset(i16vec2(8, 14)),
            (0, 1) => Tile::new(art.tiles[PLANK]),
            (1, 1) => Tile::new(art.tiles[PLANK]).flip(BVec2::new(true, true)),
            (3, 2) => Tile::new(art.tiles[STONE_TOP]),
            (3, 3) => Tile::new(art.tiles[STONE]),
            (4, 3) => Tile::new(art.tiles[LAVA]),
            (_, 3) => Tile::new(art.tiles[WATER_TOP]),
            _ => Tile::default(),
        });
    });
}

#[test]
fn waves_and_a_reflection() {
    assert_drawn("reflection", |art, out| {
        const WATERLINE: f32 = 80.0;
        backdrop(art, out);
        out.sprite(Sprite::new(art.town, vec2(-100.0, -250.0)));
        out.sprite(hero_standing_at(art, vec2(120.0, WATERLINE)));

        let water = out.add_palette(&out.palette().towards(Rgb(10, 70, 150), 110));
        let mirror = out.add_raster(WATERLINE..128.0, |y| {
            let depth = y - WATERLINE;
            Scanline::scrolled(vec2((depth * 0.9).sin() * depth / 12.0, -2.0 * depth)).palette(water)
        });
        out.set_layer(1);
        out.set_clip(vec2(0.0, WATERLINE), vec2(384.0, 48.0));
        out.set_raster(Some(mirror));
        out.redraw(0..=0);
    });
}

#[test]
fn a_floor_in_perspective() {
    assert_drawn("floor", |art, out| {
        const HORIZON: f32 = 36.0;
        backdrop(art, out);
        let haze: Vec<_> = (0..8)
            .map(|step| out.add_palette(&out.palette().towards(Rgb(200, 225, 240), 224 - 32 * step)))
            .collect();
        let floor = out.add_raster(HORIZON + 4.0..128.0, |y| {
            let scale = (y - HORIZON) / 60.0;
            let ahead = Vec2::from_angle(0.5).rotate(vec2(0.0, -160.0 / scale));
            let line = Scanline::scrolled(ahead - vec2(0.0, y)).scale(scale).turn(0.5);
            line.palette(haze[((y - HORIZON) as usize / 5).min(7)])
        });
        out.set_clip(vec2(0.0, HORIZON + 4.0), VIEW.as_vec2());
        out.set_raster(Some(floor));
        let map = TileMap::new(uvec2(4, 4), TILE).wrap(BVec2::TRUE);
        out.tile_map(map, |cell| {
            Tile::new(art.tiles[if cell.x == 0 || cell.y == 0 { STONE_TOP } else { WATER_TOP - 1 }])
        });
    });
}

fn lit_room(art: &Art, out: &mut DrawList) {
    const ROOM: [&[u8; 12]; 4] = [b"............", b"....#.......", b"........#...", b"############"];
    let is_wall = |cell: IVec2| {
        let row = ROOM.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)) == Some(&b'#')
    };
    let map = TileMap::new(uvec2(12, 4), TILE);
    out.tile_map(map, |cell| Tile::new(art.tiles[if is_wall(cell.as_ivec2()) { STONE_TOP } else { STONE }]));
    out.sprite(hero_standing_at(art, vec2(210.0, 96.0)));
    out.sprite(Sprite::new(art.torch[0], vec2(72.0, 30.0)));

    out.set_ambient(Rgb(70, 65, 100));
    out.set_walls(Walls::new(TILE), is_wall);
    out.light(Light::new(vec2(80.0, 38.0), 170.0).color(Rgb(255, 180, 90)).intensity(1.6));
    out.light(Light::new(vec2(235.0, 30.0), 90.0).intensity(0.9));
    out.light(Light::new(vec2(335.0, 70.0), 110.0).color(Rgb(60, 200, 255)).intensity(1.6));
}

#[test]
fn light() {
    assert_drawn("light", lit_room);
}

#[test]
fn light_in_four_colours() {
    assert_drawn("light-in-four-colours", |art, out| {
        let greens = [0x0B1E1A, 0x2C5A40, 0x7FA650, 0xE4F0B0].map(Rgb::from_u32);
        let level_of = |Rgb(red, green, blue): Rgb| {
            (usize::from(red) + 2 * usize::from(green) + usize::from(blue)) / 200
        };
        *out.palette_mut() = Palette::from_fn(|index| greens[level_of(art.palette[index]).min(3)]);
        lit_room(art, out);
    });
}
