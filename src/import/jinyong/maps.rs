//! The maps of the world, the scenes and the battlefields. Each plane of a map is a word for each cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::art::FIELD_ARCHIVE;
use super::install::Install;
use super::program::ProgramTables;
use crate::base::Rect;
use crate::formats::{FormatError, grp};
use crate::rpg::content::{Id, Map, Pic, Plane, Tile, cells_between};
use crate::rpg::dos::{WORLD_SHEET, frame, holds_pictures, picture_number};
use crate::vfs::FileError;

/// The world map's id, which is below the scenes' numbers.
pub const OVERWORLD: Id = Id(-1);
pub const FIELD_SHEET: Id = Id::of(FIELD_ARCHIVE);

const WORLD_SIDE: i32 = 480;
const WORLD_PLANE_BYTES: usize = 2 * (WORLD_SIDE * WORLD_SIDE) as usize;
/// The hero cannot walk beyond these cells.
const WORLD_BOUNDS: Rect = Rect::new(11, 11, 458, 458);
const MAX_BUILDING_SIDE: i32 = 16;

/// Of a scene or a battlefield.
const SIDE: i32 = 64;
const AREA: usize = (SIDE * SIDE) as usize;
const PLANE_BYTES: usize = 2 * AREA;
pub const SCENE_BYTES: usize = Plane::OF_SCENES.len() * PLANE_BYTES;
/// A battlefield has only ground and obstacles, though some files have a third plane.
const FIELD_BYTES: usize = 2 * PLANE_BYTES;
/// The cells that the original's camera can be on.
const SCENE_CAMERA: Rect = Rect::new(11, 11, 47, 47);
const FIELD_CAMERA: Rect = Rect::new(11, 11, 43, 43);

/// A tile for each frame that a word can name.
pub fn tiles(sheet: Id, program: &ProgramTables) -> Arc<[Tile]> {
    let tile = |frame| {
        let picture = picture_number(frame);
        let footing = if sheet == WORLD_SHEET {
            program.world_footing(picture)
        } else {
            program.scene_footing(picture)
        };
        Tile { pic: Pic { sheet, frame }, footing }
    };
    (0..=i32::from(frame(i16::MAX))).map(tile).collect()
}

pub fn world(install: &Install, program: &ProgramTables) -> Result<Map, FileError> {
    let mut map = Map::new(IVec2::splat(WORLD_SIDE), tiles(WORLD_SHEET, program));
    map.bounds = WORLD_BOUNDS;
    for (plane, name) in [(Plane::Ground, "earth"), (Plane::Decal, "surface"), (Plane::Wall, "building")] {
        map.planes[plane as usize] = world_plane(install, name)?.into_iter().map(frame).collect();
    }

    // Each covered cell names its building's anchor, and the furthest gives the footprint's side.
    let anchor_xs = world_plane(install, "buildx")?;
    let anchor_ys = world_plane(install, "buildy")?;
    for (index, (x, y)) in (0..).zip(anchor_xs.into_iter().zip(anchor_ys)) {
        let anchor = ivec2(x.into(), y.into());
        if anchor != IVec2::ZERO {
            let cell = ivec2(index % WORLD_SIDE, index / WORLD_SIDE);
            let side = (anchor - cell).element_sum() / 2 + 1;
            raise_cover(&mut map, cell, 1);
            raise_cover(&mut map, anchor, side.clamp(1, MAX_BUILDING_SIDE));
        }
    }
    Ok(map)
}

fn world_plane(install: &Install, name: &str) -> Result<Vec<i16>, FileError> {
    install.files.load(&format!("{name}.002"), |bytes| {
        let plane = bytes.get(..WORLD_PLANE_BYTES);
        plane.map(grp::words).ok_or(FormatError::Truncated { what: "the map", offset: bytes.len() })
    })
}

fn raise_cover(map: &mut Map, cell: IVec2, side: i32) {
    map.set(Plane::Cover, cell, map.get(Plane::Cover, cell).max(side) as i16);
}

pub fn scene(bytes: &[u8], tiles: &Arc<[Tile]>) -> Map {
    small_map(bytes, tiles, SCENE_CAMERA)
}

pub fn field(bytes: &[u8], tiles: &Arc<[Tile]>) -> Map {
    small_map(bytes.get(..FIELD_BYTES).unwrap_or(bytes), tiles, FIELD_CAMERA)
}

fn small_map(bytes: &[u8], tiles: &Arc<[Tile]>, camera: Rect) -> Map {
    let mut map = Map { camera, by_columns: true, ..Map::new(IVec2::splat(SIDE), tiles.clone()) };
    for (plane, bytes) in Plane::OF_SCENES.into_iter().zip(bytes.chunks_exact(PLANE_BYTES)) {
        let words = grp::words(bytes);
        map.planes[plane as usize] =
            if holds_pictures(plane) { words.into_iter().map(frame).collect() } else { words };
    }
    if let Some(ground) = surrounding_ground(&map) {
        map.surround.push([ground, 0]);
    }
    map
}

/// What a wide view shows beyond the map. Out of doors, that is the ground that the painted part most often
/// ends in. A cave is mostly unpainted, and stays so.
fn surrounding_ground(map: &Map) -> Option<i16> {
    const UNPAINTED: i32 = 0;

    let ground = &map.planes[Plane::Ground as usize];
    if ground.iter().filter(|&&tile| i32::from(tile) != UNPAINTED).count() < AREA / 2 {
        return None;
    }
    let mut rim_counts = BTreeMap::<i32, u32>::new();
    for cell in cells_between(IVec2::ZERO, map.size - 1) {
        let count = rim_counts.entry(map.get(Plane::Ground, cell)).or_default();
        let steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        if steps.iter().any(|step| map.get(Plane::Ground, cell + step) == UNPAINTED) {
            *count += 1;
        }
    }
    rim_counts.remove(&UNPAINTED);
    let (tile, _) = rim_counts.into_iter().max_by_key(|&(_, count)| count)?;
    Some(tile as i16)
}
