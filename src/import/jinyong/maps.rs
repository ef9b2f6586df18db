//! The world, the scenes and the battlefields.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::install::Install;
use super::tables::Tables;
use crate::base::Rect;
use crate::formats::{FormatError, grp};
use crate::rpg::content::{Id, Map, Pic, Plane, Tile, cells_between};
use crate::rpg::dos::{WORLD_SHEET, frame};
use crate::vfs::FileError;

const WORLD_SIDE: i32 = 480;
const SIDE: i32 = 64;
const AREA: usize = 64 * 64;
pub const SCENE_BYTES: usize = 6 * 2 * AREA;

pub fn tiles(sheet: Id, tables: &Tables) -> Arc<[Tile]> {
    (0..=i32::from(i16::MAX) / 2)
        .map(|frame| Tile {
            pic: Pic { sheet, frame },
            footing: tables.footing(2 * frame, sheet == WORLD_SHEET),
        })
        .collect()
}

fn square(first: i32, last: i32) -> Rect {
    Rect::new(first, first, last, last)
}

pub fn world(install: &Install, tables: &Tables) -> Result<Map, FileError> {
    let layer = |name: &str| {
        install.files.load(&format!("{name}.002"), |bytes| {
            let whole = bytes.get(..2 * (WORLD_SIDE * WORLD_SIDE) as usize);
            whole.map(grp::words).ok_or(FormatError::Truncated { what: "the map", offset: bytes.len() })
        })
    };
    let mut map =
        Map { bounds: square(11, 458), ..Map::new(IVec2::splat(WORLD_SIDE), tiles(WORLD_SHEET, tables)) };
    for (plane, name) in [(Plane::Ground, "earth"), (Plane::Decal, "surface"), (Plane::Wall, "building")] {
        map.planes[plane as usize] = layer(name)?.into_iter().map(frame).collect();
    }
    // Each covered cell names its building's anchor, and the furthest gives the footprint's side.
    let (xs, ys) = (layer("buildx")?, layer("buildy")?);
    for (at, (x, y)) in (0..).zip(xs.into_iter().zip(ys)).filter(|entry| entry.1 != (0, 0)) {
        let (cell, anchor) = (ivec2(at % WORLD_SIDE, at / WORLD_SIDE), ivec2(x.into(), y.into()));
        let side = ((anchor - cell).element_sum() / 2 + 1).clamp(1, 16);
        for (cell, side) in [(cell, 1), (anchor, side)] {
            map.set(Plane::Cover, cell, map.get(Plane::Cover, cell).max(side) as i16);
        }
    }
    Ok(map)
}

/// A scene has six planes, and a battlefield the first two.
pub fn local(bytes: &[u8], tiles: &Arc<[Tile]>, camera_end: i32) -> Map {
    let mut map = Map {
        camera: square(11, camera_end),
        by_columns: true,
        ..Map::new(IVec2::splat(SIDE), tiles.clone())
    };
    for (number, (plane, bytes)) in map.planes.iter_mut().zip(bytes.chunks_exact(2 * AREA)).enumerate() {
        *plane = grp::words(bytes);
        if number < Plane::Mark as usize {
            plane.iter_mut().for_each(|word| *word = frame(*word));
        }
    }
    map.surround.extend(surround(&map).map(|ground| [ground, 0]));
    map
}

/// Out of doors, the ground that the painted part most often ends in. A cave is mostly unpainted, and stays so.
fn surround(map: &Map) -> Option<i16> {
    let ground = &map.planes[Plane::Ground as usize];
    if ground.iter().filter(|&&tile| tile != 0).count() < AREA / 2 {
        return None;
    }
    let mut counts = BTreeMap::<_, u32>::new();
    for cell in cells_between(IVec2::ZERO, map.size - 1) {
        let is_rim = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y]
            .iter()
            .any(|step| map.get(Plane::Ground, cell + step) == 0);
        *counts.entry(map.get(Plane::Ground, cell)).or_default() += u32::from(is_rim);
    }
    counts.into_iter().filter(|entry| entry.0 != 0).max_by_key(|entry| entry.1).map(|entry| entry.0 as i16)
}
