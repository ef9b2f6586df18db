//! A place's map: read from rows of characters or from Tiled, and then given its floor and its fringes.

use std::collections::HashMap;

use glam::{IVec2, ivec2};
use toml::Spanned;

use super::legend::{Cell, CellPicture, FrameChoice, Legend, WrittenMap};
use super::linker::{Linker, Marks, at_offset};
use super::mistakes::Mistake;
use super::{schema, tiled_map};
use crate::base::{Rect, mix};
use crate::formats::text;
use crate::formats::tiled::isometric::MAX_SIDE;
use crate::formats::tiled::{self, MapBudget};
use crate::rpg::content::{Facing, Footing, Map, Pic, Plane, Tile, cells_between};

/// How many variants of each tile lie beyond a map.
const SURROUND_VARIANTS: u32 = 4;

/// `cell_size` is that of a cell's diamond. `budget` is for all maps from Tiled together.
pub fn read(
    place: &schema::Place,
    legend: &Legend,
    cell_size: IVec2,
    budget: &mut MapBudget,
    linker: &mut Linker,
) -> (Map, Marks) {
    let is_tiled =
        place.map.get_ref().rsplit_once('.').is_some_and(|(_, extension)| tiled::is_map_format(extension));
    let mut written = if is_tiled {
        tiled_map::read(&place.map, legend, cell_size, budget, linker)
    } else {
        read_rows(&place.map, legend, linker)
    };

    let floor = legend.cells_of(&place.floor, linker).first().copied().unwrap_or_default();
    let mut beyond =
        place.beyond.as_ref().map(|letters| legend.cells_of(letters, linker)).unwrap_or_default();
    for cell in written.cells.iter_mut().chain(&mut beyond).filter(|cell| cell.ground.is_none()) {
        cell.ground = floor.ground;
        cell.is_crisp |= floor.is_crisp;
    }

    let mut map = build(&written, &beyond, legend);
    map.decor = written.decor.map(Into::into);
    (map, written.marks)
}

fn read_rows(rows: &Spanned<String>, legend: &Legend, linker: &mut Linker) -> WrittenMap {
    let lines = Vec::from_iter(rows.get_ref().lines().map(str::trim).filter(|line| !line.is_empty()));
    let width = lines.first().map_or(0, |line| line.chars().count());
    let size = ivec2(width as i32, lines.len() as i32);
    if !(1..=MAX_SIDE).contains(&size.max_element()) {
        linker.mistake(rows, Mistake::MapSize);
        return WrittenMap::default();
    }

    let mut map = WrittenMap { size, ..WrittenMap::default() };
    let mut offset = rows.span().start;
    for (y, line) in (0..).zip(lines) {
        // A mistake is blamed on the row's own line of the file.
        offset += linker.file.text.get(offset..).and_then(|rest| rest.find(line)).unwrap_or(0);
        read_row(&at_offset(offset, line), y, legend, &mut map, linker);
        offset += line.len();
    }
    map
}

/// A capital or a digit that is no tile is a mark, and stands on the ground to its left.
fn read_row(row: &Spanned<&str>, y: i32, legend: &Legend, map: &mut WrittenMap, linker: &mut Linker) {
    let width = map.size.x as usize;
    let length = row.get_ref().chars().count();
    if length != width {
        linker.mistake(row, Mistake::RaggedRow { length, first: width });
    }

    let mut cells: Vec<Cell> = Vec::new();
    for (x, typed) in (0..map.size.x).zip(row.get_ref().chars()) {
        let letter = if legend.get(typed).is_some() { typed } else { text::narrow(typed).unwrap_or(typed) };
        if let Some(cell) = legend.get(letter) {
            cells.push(cell);
            continue;
        }
        let open_ground_to_left =
            cells.last().filter(|left| left.footing == Footing::Land && left.prop.is_none());
        cells.push(open_ground_to_left.copied().unwrap_or_default());
        if letter.is_ascii_uppercase() || letter.is_ascii_digit() {
            let marked = map.marks.entry(letter.into()).or_insert(Rect::new(x, y, x, y));
            *marked = marked.including(ivec2(x, y));
        } else {
            linker.mistake(row, Mistake::UnknownTileOrMark(letter));
        }
    }
    cells.resize(width, Cell::default());
    map.cells.extend(cells);
}

/// The different tiles of a map. Its planes hold their indices.
struct TileList {
    tiles: Vec<Tile>,
    /// By sheet, frame and footing.
    indices: HashMap<(i32, i32, u8), i16>,
}

impl TileList {
    /// Tile 0 is where there is nothing, and no one can walk.
    const NOTHING: i16 = 0;

    fn new() -> Self {
        Self { tiles: vec![Tile { footing: Footing::Blocked, ..Tile::default() }], indices: HashMap::new() }
    }

    /// `seed` picks among a picture's variants.
    fn index_of(&mut self, picture: Option<CellPicture>, footing: Footing, seed: u32) -> i16 {
        let Some(CellPicture { sheet, frame }) = picture else { return Self::NOTHING };
        let frame = match frame {
            FrameChoice::Exactly(frame) => frame,
            FrameChoice::AnyOf(variants) => (seed % variants.max(1) as u32) as i32,
        };
        *self.indices.entry((sheet.0, frame, footing as u8)).or_insert_with(|| {
            self.tiles.push(Tile { pic: Pic { sheet, frame }, footing });
            self.tiles.len() as i16 - 1
        })
    }
}

fn build(written: &WrittenMap, beyond: &[Cell], legend: &Legend) -> Map {
    let mut map = Map::new(written.size, [].into());
    let mut tiles = TileList::new();
    for position in cells_between(IVec2::ZERO, written.size - 1) {
        let cell = written.cell(position).unwrap_or_default();
        let seed = mix(((position.x << 16) | position.y) as u32 + 1);
        map.set(Plane::Ground, position, tiles.index_of(cell.ground, cell.footing, seed));
        map.set(Plane::Wall, position, tiles.index_of(cell.prop, Footing::Land, seed >> 8));
        for covered in cells_between(position + 1 - i32::from(cell.footprint), position) {
            map.set(Plane::Cover, covered, cell.footprint.into());
        }
        if let Some(fringe) = fringe_over(position, &cell, written, legend) {
            map.set(Plane::Decal, position, tiles.index_of(Some(fringe), Footing::Land, 0));
        }
    }
    for cell in beyond {
        for seed in 0..SURROUND_VARIANTS {
            let ground = tiles.index_of(cell.ground, cell.footing, seed);
            map.surround.push([ground, tiles.index_of(cell.prop, Footing::Land, seed)]);
        }
    }
    Map { tiles: tiles.tiles.into(), ..map }
}

/// The edge of the strongest ground beside a cell, if that is stronger than its own.
fn fringe_over(position: IVec2, cell: &Cell, written: &WrittenMap, legend: &Legend) -> Option<CellPicture> {
    if cell.is_crisp {
        return None;
    }
    let grounds_beside = Facing::ALL.map(|side| written.cell(position + side.step())?.ground_sheet());
    let mut stronger = legend.fringes.iter().take_while(|fringe| Some(fringe.ground) != cell.ground_sheet());
    let fringe = stronger.find(|fringe| grounds_beside.contains(&Some(fringe.ground)))?;
    // The frame has a bit for each side that the ground is on.
    let sides = grounds_beside.iter().enumerate().filter(|&(_, &ground)| ground == Some(fringe.ground));
    Some(CellPicture {
        sheet: fringe.edges,
        frame: FrameChoice::Exactly(sides.map(|(side, _)| 1 << side).sum()),
    })
}
