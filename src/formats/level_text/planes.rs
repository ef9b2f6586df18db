//! Turns grids into planes: one that collides unseen, and as many as the legend needs to be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use glam::{IVec2, UVec2, ivec2};

use super::Grid;
use super::legend::{Join, Layer, TileStyle};
use crate::base::{Rect, mix};
use crate::formats::map::{Attribute, Attributes, Map, Plane, PlaneKind, PlaneStyle, TileKind};
use crate::formats::{Result, within_limit};

/// Of all planes that are drawn.
const MAX_LAYERED_CELLS: u64 = 48_000_000;

/// The plane that collides. Keeping it apart from those that are seen lets a ladder stand in water.
pub struct Collision(Plane);

impl Collision {
    const WET: u32 = Attribute::NAMES.len() as u32;

    pub fn new(size: UVec2, tile_size: IVec2) -> Self {
        let plane = Plane::empty("", size, tile_size, PlaneStyle { hidden: true, ..PlaneStyle::at(0) });
        Self(Plane { cells: vec![0; plane.cells.len()], ..plane })
    }

    pub fn add(&mut self, at: usize, attribute: Attribute) {
        let cell = &mut self.0.cells[at];
        *cell = match attribute {
            Attribute::Clear => *cell,
            Attribute::Water => *cell % Self::WET + Self::WET,
            _ => *cell / Self::WET * Self::WET + attribute as u32,
        };
    }

    /// Adds it to the map, and puts all planes in order.
    pub fn finish(self, map: &mut Map) {
        let size = self.0.tile_size;
        let kind = |outside: Attribute, inside: Attribute| {
            let rect = match inside {
                Attribute::Clear => Rect::new(-1, -1, -1, -1),
                Attribute::Ground => Rect::spanning(IVec2::ZERO, ivec2(size.x, size.y / 4)),
                Attribute::Death => Rect::spanning(ivec2(0, size.y / 2), size),
                _ => Rect::spanning(IVec2::ZERO, size),
            };
            TileKind {
                size,
                attributes: Attributes::Double { outside: outside as i32, inside: inside as i32, rect },
            }
        };
        map.tile_kinds = [Attribute::Clear, Attribute::Water]
            .iter()
            .flat_map(|&outside| Attribute::NAMES.map(|named| kind(outside, named.1)))
            .collect();
        map.planes.sort_by_key(|plane| plane.style.z);
        let main = map.planes.partition_point(|plane| plane.style.z <= 0);
        map.planes.insert(main, self.0);
        map.main_plane = Some(main);
    }
}

/// A cell's own style, and that of what it stands in.
type Cell<'a> = [Option<&'a TileStyle>; 2];

fn medium_of(cell: Cell<'_>) -> Option<&TileStyle> {
    cell.into_iter().flatten().find(|style| style.fills)
}

pub fn with_those_under<'a>(
    style: &'a TileStyle,
    styles: &'a [TileStyle],
) -> impl Iterator<Item = &'a TileStyle> {
    successors(Some(style), |style| Some(&styles[usize::from(style.over?)]))
}

/// Tiles that agree in this share a plane, and planes are drawn in its order.
fn plane_of(style: &TileStyle) -> (Layer, bool, bool, u8) {
    (style.layer, !style.fills, style.over.is_some(), style.opacity)
}

fn count_planes(grids: &[Grid], styles: &[TileStyle]) -> usize {
    let mut is_used = vec![false; styles.len()];
    for &style in grids.iter().flatten().flatten().flatten() {
        is_used[usize::from(style)] = true;
    }
    let used = styles.iter().zip(is_used).filter_map(|(style, is_used)| is_used.then_some(style));
    let drawn = used.flat_map(|style| with_those_under(style, styles)).filter(|style| style.frames.is_some());
    BTreeSet::from_iter(drawn.map(plane_of)).len()
}

pub fn build(
    grids: &[Grid],
    styles: &[TileStyle],
    tile_set: &str,
    tile_size: IVec2,
    map: &mut Map,
) -> Result<()> {
    let height = grids.iter().map(Vec::len).max().unwrap_or(0);
    let width: usize = grids.iter().map(|grid| grid[0].len()).sum();
    let layered_cells = (width * height) as u64 * count_planes(grids, styles) as u64;
    within_limit("the number of cells in all of its layers", layered_cells, MAX_LAYERED_CELLS)?;

    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for y in 0..height {
        rows.push(row_of(grids, y, height, styles, rows.last()));
    }
    let size = UVec2::new(width as u32, height as u32);
    let mut collision = Collision::new(size, tile_size);
    let mut planes = BTreeMap::new();
    for (at, cell) in rows.iter().flatten().enumerate() {
        let place = ivec2(at as i32 % size.x as i32, at as i32 / size.x as i32);
        cell.iter().flatten().for_each(|style| collision.add(at, style.attribute));
        // A surface does not reach the top of its cell, so the wall behind it goes on down.
        let is_surface = cell.iter().flatten().any(|style| style.fills && style.layer == Layer::Front);
        let above = rows.get((place.y - 1) as usize).and_then(|row| medium_of(row[place.x as usize]));
        let wall = above.filter(|style| is_surface && style.layer == Layer::Back);

        for style in
            cell.iter().copied().chain([wall]).flatten().flat_map(|style| with_those_under(style, styles))
        {
            let Some(frame) = frame_at(place, style, &rows, styles) else { continue };
            let new_plane = || {
                let (z, kind) = match style.layer {
                    Layer::Back => (-200, PlaneKind::Tiles),
                    Layer::Main => (-100, PlaneKind::Tiles),
                    Layer::Front => (5500, PlaneKind::Tiles),
                    Layer::Cover => (7500, PlaneKind::Cover),
                };
                Plane::empty(
                    tile_set,
                    size,
                    tile_size,
                    PlaneStyle { opacity: style.opacity, kind, ..PlaneStyle::at(z) },
                )
            };
            planes.entry(plane_of(style)).or_insert_with(new_plane).cells[at] = frame;
        }
    }
    map.planes.extend(planes.into_values());
    collision.finish(map);
    Ok(())
}

/// One row across all grids. A grid that is not this tall repeats its top row's walls upwards.
fn row_of<'a>(
    grids: &[Grid],
    y: usize,
    height: usize,
    styles: &'a [TileStyle],
    above: Option<&Vec<Cell<'a>>>,
) -> Vec<Cell<'a>> {
    let is_wall = |style: &u16| styles[usize::from(*style)].attribute == Attribute::Solid;
    let marks = grids.iter().flat_map(|grid| {
        let own = (y + grid.len()).checked_sub(height);
        grid[own.unwrap_or(0)]
            .iter()
            .map(move |&mark| if own.is_some() { mark } else { mark.filter(is_wall).or(Some(0)) })
    });
    let own: Vec<_> = marks.map(|mark| mark.map(|style| &styles[usize::from(style)])).collect();

    let stands_in_something = |style: &Option<&TileStyle>| {
        style
            .is_none_or(|style| !style.fills && style.frames.is_some() && style.attribute != Attribute::Solid)
    };
    let mut cells: Vec<Cell> = own.iter().map(|&style| [style, None]).collect();
    let mut start = 0;
    for run in own.chunk_by(|a, b| stands_in_something(a) == stands_in_something(b)) {
        let end = start + run.len();
        if stands_in_something(&run[0]) {
            let mut beside = [start.wrapping_sub(1), end].into_iter().filter_map(|at| *own.get(at)?);
            let beside = beside.find(|style| style.attribute != Attribute::Solid);
            for (at, cell) in (start..).zip(&mut cells[start..end]) {
                // Between two walls, it stands in what is above it.
                cell[1] = beside.or_else(|| medium_of(above?[at])).filter(|style| style.fills);
            }
        }
        start = end;
    }
    cells
}

fn frame_at(place: IVec2, style: &TileStyle, rows: &[Vec<Cell>], styles: &[TileStyle]) -> Option<u32> {
    let (first, last) = style.frames?;
    // Beyond the level everything goes on, and water runs up to a wall with no surface.
    let is_open = |x: i32, y: i32| {
        let cell = rows.get((place.y + y) as usize).and_then(|row| row.get((place.x + x) as usize));
        let joins = |other: &TileStyle| {
            other.frames == style.frames || (style.fills && other.attribute == Attribute::Solid)
        };
        let meets = |other: &&TileStyle| with_those_under(other, styles).any(joins);
        u32::from(cell.is_some_and(|cell| !cell.iter().flatten().any(meets)))
    };
    let shape = match style.join {
        Join::None => 0,
        Join::Across => is_open(1, 0) + 2 * is_open(-1, 0),
        Join::Down => is_open(0, -1) + 2 * is_open(0, 1),
        Join::All => is_open(0, -1) + 2 * is_open(1, 0) + 4 * is_open(0, 1) + 8 * is_open(-1, 0),
    };
    let corner = [(-1, -1), (1, -1), (-1, 1), (1, 1)].iter().position(|&(x, y)| is_open(x, y) == 1);
    if let (Some(corners), Some(corner), 0) = (style.corners, corner, shape) {
        return Some(corners + corner as u32);
    }
    let variant = mix(mix(place.x as u32) ^ place.y as u32) % ((last - first + 1) / style.join.frames());
    Some(first + variant * style.join.frames() + shape)
}
