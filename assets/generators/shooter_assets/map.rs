//! The map, as Tiled saves one: a sea that repeats from left to right, with islands and the enemies' places.

use std::fmt::Write;

use glam::{IVec2, ivec2};

use crate::art::noise::{random_below, random_fraction};
use crate::tiles::{ALL_LAND, BEACON, COLUMNS, COUNT, FIRST_SEA, FIRST_WOOD, SEA_SPAN, SIDE, WOODS};

const CELLS: IVec2 = ivec2(120, 17);

/// Each is its middle cell, its half width and half height in cells, and what stands there.
const ISLANDS: [(IVec2, IVec2, &str); 13] = [
    (ivec2(6, 13), ivec2(5, 3), "beacon"),
    (ivec2(25, 2), ivec2(4, 3), "beacon"),
    (ivec2(38, 12), ivec2(4, 3), "turret"),
    (ivec2(47, 3), ivec2(5, 3), "turret"),
    (ivec2(53, 1), ivec2(4, 3), "beacon"),
    (ivec2(60, 14), ivec2(6, 3), "turret"),
    (ivec2(66, 12), ivec2(3, 3), "beacon"),
    (ivec2(73, 5), ivec2(3, 2), "turret"),
    (ivec2(84, 2), ivec2(6, 3), "turret"),
    (ivec2(86, 14), ivec2(5, 3), "turret"),
    (ivec2(91, 3), ivec2(3, 3), "beacon"),
    (ivec2(99, 9), ivec2(3, 3), "turret"),
    (ivec2(112, 14), ivec2(4, 2), "beacon"),
];
const FLIERS: [(IVec2, &str); 6] = [
    (ivec2(54, 9), "mine"),
    (ivec2(69, 3), "mine"),
    (ivec2(80, 9), "mine"),
    (ivec2(94, 13), "mine"),
    (ivec2(104, 4), "mine"),
    (ivec2(116, 8), "boss"),
];

pub fn to_tmx() -> String {
    let IVec2 { x: width, y: height } = CELLS;
    let [sheet_width, sheet_height] = [COLUMNS, (COUNT + COLUMNS - 1) / COLUMNS].map(|tiles| tiles * SIDE);
    let sea = layer(1, "sea", |cell| Some(FIRST_SEA + cell.y % SEA_SPAN * SEA_SPAN + cell.x % SEA_SPAN));
    let land = layer(2, "land", land_tile);
    let mut objects = String::new();
    for (id, (cell, class)) in (1..).zip(ISLANDS.map(|(cell, _, class)| (cell, class)).iter().chain(&FLIERS))
    {
        let IVec2 { x, y } = cell * SIDE + SIDE / 2;
        writeln!(objects, r#"  <object id="{id}" type="{class}" x="{x}" y="{y}"><point/></object>"#).unwrap();
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="{SIDE}" tileheight="{SIDE}">
 <tileset firstgid="1" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{COUNT}" columns="{COLUMNS}">
  <image source="images/tiles.{SIDE}x{SIDE}.png" width="{sheet_width}" height="{sheet_height}"/>
 </tileset>
{sea}{land} <objectgroup id="3" name="places">
{objects} </objectgroup>
</map>
"#
    )
}

fn layer(id: u8, name: &str, tile_at: fn(IVec2) -> Option<i32>) -> String {
    let IVec2 { x: width, y: height } = CELLS;
    let gid = |x, y| tile_at(ivec2(x, y)).map_or(0, |tile| tile + 1).to_string();
    let rows = Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|x| gid(x, y))).join(",")));
    let csv = rows.join(",\n");
    format!(
        r#" <layer id="{id}" name="{name}" width="{width}" height="{height}">
  <data encoding="csv">
{csv}
</data>
 </layer>
"#
    )
}

fn land_tile(cell: IVec2) -> Option<i32> {
    let corners = (0..4).map(|bit| i32::from(is_land(cell + ivec2(bit % 2, bit / 2))) << bit).sum();
    let standing = ISLANDS.iter().find(|(middle, ..)| *middle == cell).map(|(.., class)| *class);
    let variant = random_below(cell.x, cell.y, WOODS + 2);
    match (corners, standing) {
        (0, _) => None,
        (_, Some("beacon")) => Some(BEACON),
        (ALL_LAND, None) if variant < WOODS => Some(FIRST_WOOD + variant),
        _ => Some(corners),
    }
}

fn is_land(corner: IVec2) -> bool {
    ISLANDS.iter().any(|(middle, half_size, _)| {
        let offset = (corner.as_dvec2() - middle.as_dvec2() - 0.5) / half_size.as_dvec2();
        offset.length() < 0.75 + random_fraction(corner.x, corner.y) * 0.3
    })
}
