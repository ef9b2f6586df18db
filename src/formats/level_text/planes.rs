//! Turns grids into planes: one that collides unseen, and as many as the legend needs to be drawn.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2, ivec2};

use super::collision::Collision;
use super::tile_style::{EMPTY_STYLE, Join, StyleId, TileLayer, TileStyle};
use crate::base::mix;
use crate::formats::map::{Map, Plane, PlaneKind, PlaneStyle};
use crate::formats::{Result, check_limit};

/// Of all planes that are drawn.
const MAX_LAYERED_CELLS: u64 = 48_000_000;
/// In the order of the frames for inner corners.
const DIAGONALS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];

/// Rows of cells, each with its tile's style. `None` is where an object stands.
pub type Grid = Vec<Vec<Option<StyleId>>>;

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
    check_limit("the number of cells in all of its layers", layered_cells, MAX_LAYERED_CELLS)?;

    let level = JoinedGrids::new(grids, height, styles);
    let size = UVec2::new(width as u32, height as u32);
    let mut collision = Collision::new(size, tile_size);
    let mut planes = BTreeMap::new();
    for (index, &cell) in level.rows.iter().flatten().enumerate() {
        let position = ivec2((index % width) as i32, (index / width) as i32);
        for style in cell.styles() {
            collision.add(index, style.attribute);
        }
        let stacked = cell.styles().chain(level.backing_of_surface(cell, position));
        for style in stacked.flat_map(|style| style.with_those_under(styles)) {
            if let Some(frame) = level.frame_at(position, style) {
                let key = PlaneKey::of(style);
                let plane =
                    planes.entry(key).or_insert_with(|| Plane::empty(tile_set, size, tile_size, key.style()));
                plane.cells[index] = frame;
            }
        }
    }
    map.planes.extend(planes.into_values());
    collision.finish(map);
    Ok(())
}

/// Tiles that agree in this share a plane, and planes are drawn in its order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PlaneKey {
    layer: TileLayer,
    /// What fills is behind what stands in it.
    does_not_fill: bool,
    is_over_another: bool,
    opacity: u8,
}

impl PlaneKey {
    fn of(style: &TileStyle) -> Self {
        Self {
            layer: style.layer,
            does_not_fill: !style.fills,
            is_over_another: style.over.is_some(),
            opacity: style.opacity,
        }
    }

    fn style(self) -> PlaneStyle {
        let z = match self.layer {
            TileLayer::Back => -200,
            TileLayer::Main => -100,
            TileLayer::Front => 5500,
            TileLayer::Cover => 7500,
        };
        let kind = if self.layer == TileLayer::Cover { PlaneKind::Cover } else { PlaneKind::Tiles };
        PlaneStyle { opacity: self.opacity, kind, ..PlaneStyle::at(z) }
    }
}

fn count_planes(grids: &[Grid], styles: &[TileStyle]) -> usize {
    let mut is_used = vec![false; styles.len()];
    for row in grids.iter().flatten() {
        for &style in row.iter().flatten() {
            is_used[usize::from(style)] = true;
        }
    }
    let used = styles.iter().zip(is_used).filter(|&(_, is_used)| is_used);
    let stacked = used.flat_map(|(style, _)| style.with_those_under(styles));
    let drawn = stacked.filter(|style| style.frames.is_some());
    BTreeSet::from_iter(drawn.map(PlaneKey::of)).len()
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    /// `None` where an object stands.
    own: Option<&'a TileStyle>,
    /// What fills the cell round that, such as the water that a ladder stands in.
    medium: Option<&'a TileStyle>,
}

impl<'a> Cell<'a> {
    fn styles(self) -> impl Iterator<Item = &'a TileStyle> {
        [self.own, self.medium].into_iter().flatten()
    }

    /// What fills it, whether that is its own tile or what it stands in.
    fn filling(self) -> Option<&'a TileStyle> {
        self.styles().find(|style| style.fills)
    }
}

/// All of a level's grids side by side, lined up at their bottoms.
struct JoinedGrids<'a> {
    rows: Vec<Vec<Cell<'a>>>,
    styles: &'a [TileStyle],
}

impl<'a> JoinedGrids<'a> {
    fn new(grids: &[Grid], height: usize, styles: &'a [TileStyle]) -> Self {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for y in 0..height {
            let tiles = tiles_of_row(grids, y, height, styles);
            rows.push(with_media(&tiles, rows.last().map(Vec::as_slice)));
        }
        Self { rows, styles }
    }

    fn get(&self, position: IVec2) -> Option<Cell<'a>> {
        let row = self.rows.get(usize::try_from(position.y).ok()?)?;
        row.get(usize::try_from(position.x).ok()?).copied()
    }

    /// A surface does not reach the top of its cell, so the wall behind it goes on down from the cell above.
    fn backing_of_surface(&self, cell: Cell, position: IVec2) -> Option<&'a TileStyle> {
        if !cell.styles().any(|style| style.fills && style.layer == TileLayer::Front) {
            return None;
        }
        self.get(position - IVec2::Y)?.filling().filter(|style| style.layer == TileLayer::Back)
    }

    /// Whether a tile of this style has an edge towards a cell. Beyond the level everything goes on, and water
    /// runs up to a wall with no surface.
    fn has_edge_to(&self, neighbour: IVec2, style: &TileStyle) -> bool {
        let Some(cell) = self.get(neighbour) else { return false };
        let mut others = cell.styles().flat_map(|other| other.with_those_under(self.styles));
        !others.any(|other| other.frames == style.frames || (style.fills && other.is_wall()))
    }

    fn frame_at(&self, position: IVec2, style: &TileStyle) -> Option<u32> {
        let frames = style.frames?;
        // Each of these sides that has an edge sets a bit of the shape, from the lowest.
        let sides: &[IVec2] = match style.join {
            Join::None => &[],
            Join::Across => &[IVec2::X, IVec2::NEG_X],
            Join::Down => &[IVec2::NEG_Y, IVec2::Y],
            Join::All => &[IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X],
        };
        let mut shape = 0;
        for (bit, side) in sides.iter().enumerate() {
            if self.has_edge_to(position + side, style) {
                shape |= 1 << bit;
            }
        }

        if shape == 0
            && let Some(first_corner) = style.corners
            && let Some(corner) = DIAGONALS.iter().position(|step| self.has_edge_to(position + step, style))
        {
            return Some(first_corner + corner as u32);
        }
        let shapes = style.join.shapes();
        let variant = mix(mix(position.x as u32) ^ position.y as u32) % (frames.count / shapes);
        Some(frames.first + variant * shapes + shape)
    }
}

/// One row across all grids. A grid that is not this tall repeats its top row's walls upwards.
fn tiles_of_row<'a>(
    grids: &[Grid],
    y: usize,
    height: usize,
    styles: &'a [TileStyle],
) -> Vec<Option<&'a TileStyle>> {
    let style_of = |cell: &Option<StyleId>| cell.map(|id| &styles[usize::from(id)]);
    let empty = &styles[usize::from(EMPTY_STYLE)];
    let mut tiles = Vec::new();
    for grid in grids {
        let top = height - grid.len();
        if y >= top {
            tiles.extend(grid[y - top].iter().map(style_of));
        } else {
            let walls = grid[0].iter().map(|cell| style_of(cell).filter(|style| style.is_wall()));
            tiles.extend(walls.map(|wall| wall.or(Some(empty))));
        }
    }
    tiles
}

/// Objects, ladders and the like.
fn can_stand_in_medium(tile: Option<&TileStyle>) -> bool {
    tile.is_none_or(|style| !style.fills && style.frames.is_some() && !style.is_wall())
}

/// Gives each run of what can stand in a medium the one beside it or, between two walls, the one above it.
fn with_media<'a>(tiles: &[Option<&'a TileStyle>], above: Option<&[Cell<'a>]>) -> Vec<Cell<'a>> {
    let mut cells = Vec::from_iter(tiles.iter().map(|&own| Cell { own, medium: None }));
    let mut start = 0;
    for run in tiles.chunk_by(|&left, &right| can_stand_in_medium(left) == can_stand_in_medium(right)) {
        let end = start + run.len();
        if can_stand_in_medium(run[0]) {
            let neighbours = tiles[..start].last().into_iter().chain(tiles.get(end));
            let beside = neighbours.flatten().copied().find(|style| !style.is_wall());
            for (x, cell) in (start..).zip(&mut cells[start..end]) {
                cell.medium = beside.or_else(|| above?[x].filling()).filter(|style| style.fills);
            }
        }
        start = end;
    }
    cells
}
