//! What each character of a map stands for.

use std::collections::BTreeMap;

use glam::IVec2;

use super::art::Sheets;
use super::linker::{Kind, Linker, Marks, in_place_of};
use super::mistakes::Mistake;
use super::schema::{self, Name, Named};
use crate::rpg::content::{Decor, Footing, Id};

const MAX_FOOTPRINT: u8 = 16;

/// The picture of a cell's ground or prop.
#[derive(Clone, Copy)]
pub struct CellPicture {
    pub sheet: Id,
    pub frame: FrameChoice,
}

#[derive(Clone, Copy)]
pub enum FrameChoice {
    Exactly(i32),
    /// Each cell picks one of this many, by its position.
    AnyOf(i32),
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub ground: Option<CellPicture>,
    pub prop: Option<CellPicture>,
    /// The side of the square that its prop covers, in cells.
    pub footprint: u8,
    pub footing: Footing,
    /// No other ground's fringe grows over it.
    pub is_crisp: bool,
}

impl Cell {
    pub fn ground_sheet(&self) -> Option<Id> {
        Some(self.ground?.sheet)
    }
}

/// A map as it was written, before it has a floor and fringes.
#[derive(Default)]
pub struct WrittenMap {
    pub size: IVec2,
    /// Row by row.
    pub cells: Vec<Cell>,
    pub marks: Marks,
    /// Set if it is from Tiled.
    pub decor: Option<Decor>,
}

impl WrittenMap {
    /// `None` beyond its edge.
    pub fn index_of(&self, position: IVec2) -> Option<usize> {
        let is_inside = position.cmpge(IVec2::ZERO).all() && position.cmplt(self.size).all();
        is_inside.then(|| (position.y * self.size.x + position.x) as usize)
    }

    pub fn cell(&self, position: IVec2) -> Option<Cell> {
        Some(self.cells[self.index_of(position)?])
    }
}

/// The edge by which a ground grows over the cells beside it.
pub struct Fringe {
    pub ground: Id,
    /// It has a frame for each set of sides.
    pub edges: Id,
}

pub struct Legend<'a> {
    pub sheets: &'a Sheets,
    cells: BTreeMap<char, Cell>,
    /// Each grows over the grounds of those after it, and over all that have none.
    pub fringes: Vec<Fringe>,
}

impl<'a> Legend<'a> {
    pub fn new(fringed_grounds: &[Name], sheets: &'a Sheets, linker: &mut Linker) -> Self {
        let mut fringes = Vec::new();
        for name in fringed_grounds {
            let edges = in_place_of(name, format!("{}_edge", name.get_ref()));
            fringes.push(Fringe {
                ground: linker.picture("ground", name),
                edges: linker.picture("ground", &edges),
            });
        }
        Self { sheets, cells: BTreeMap::new(), fringes }
    }

    pub fn add_tiles(&mut self, tiles: &Named<schema::Tile>, linker: &mut Linker) {
        for (name, tile) in tiles {
            let ground = tile.ground.as_ref().map(|name| linker.picture("ground", name));
            let prop = linker.optional_id(Kind::Picture, &tile.prop);
            let cell = Cell {
                ground: ground.map(|sheet| self.any_frame_of(sheet)),
                prop: prop.map(|sheet| self.any_frame_of(sheet)),
                footprint: tile.size,
                footing: tile.footing,
                is_crisp: tile.crisp,
            };
            if let Ok(letter) = name.get_ref().parse()
                && cell.footprint <= MAX_FOOTPRINT
            {
                self.cells.insert(letter, cell);
            } else {
                linker.mistake(name, Mistake::BadTile);
            }
        }
    }

    fn any_frame_of(&self, sheet: Id) -> CellPicture {
        CellPicture { sheet, frame: FrameChoice::AnyOf(self.sheets.capacity(sheet)) }
    }

    pub fn get(&self, letter: char) -> Option<Cell> {
        self.cells.get(&letter).copied()
    }

    /// The tile of each of some letters.
    pub fn cells_of(&self, letters: &Name, linker: &mut Linker) -> Vec<Cell> {
        if let Some(letter) = letters.get_ref().chars().find(|&letter| self.get(letter).is_none()) {
            linker.mistake(letters, Mistake::UnknownTile(letter));
        }
        letters.get_ref().chars().filter_map(|letter| self.get(letter)).collect()
    }

    /// The first tile whose prop is this sheet or, if it has no prop, whose ground is.
    pub fn tile_showing(&self, sheet: Id) -> Option<Cell> {
        let shows_it = |cell: &Cell| cell.prop.or(cell.ground).is_some_and(|picture| picture.sheet == sheet);
        self.cells.values().copied().find(shows_it)
    }
}
