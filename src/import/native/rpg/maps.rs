//! A place's map, from rows of characters or from Tiled.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{IVec2, ivec2};
use toml::Spanned;

use super::art::Sheets as Pictures;
use super::linker::Linker;
use super::schema::{self, Name, Named};
use crate::base::{Rect, mix};
use crate::formats::text;
use crate::formats::tiled::isometric::{self, Role};
use crate::formats::tiled::{self, Budget};
use crate::rpg::content::{Decor, Facing, Footing, Id, Map, Pic, Plane, Tile, cells_between};
use crate::vfs::Vfs;

const MAX_FOOTPRINT: u8 = 16;
/// No sheet has this frame, so nothing is drawn for it.
const UNSEEN: i32 = -1;

/// A sheet, and either one frame of it or how many there are to pick from.
#[derive(Clone, Copy, Default)]
struct Look {
    sheet: Id,
    frame: Option<i32>,
    variants: i32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    ground: Option<Look>,
    prop: Option<Look>,
    size: u8,
    footing: Footing,
    crisp: bool,
}

type Marks = BTreeMap<String, Rect>;

/// A map as it was written, before it has a floor and fringes.
#[derive(Default)]
struct Grid {
    size: IVec2,
    cells: Vec<Cell>,
    marks: Marks,
    decor: Option<Arc<Decor>>,
}

pub struct Legend<'a> {
    pictures: &'a Pictures,
    cells: BTreeMap<char, Cell>,
    /// Grounds and their fringes. Each grows over those after it, and over all that have none.
    fringes: Vec<(Id, Id)>,
    /// For all maps from Tiled together.
    budget: RefCell<Budget>,
}

impl<'a> Legend<'a> {
    pub fn new(fringes: &[Name], pictures: &'a Pictures, linker: &mut Linker) -> Self {
        let edge = |name: &Name| Spanned::new(name.span(), format!("{}_edge", name.get_ref()));
        let fringes = fringes
            .iter()
            .map(|name| (linker.picture("ground/", name), linker.picture("ground/", &edge(name))))
            .collect();
        Self { pictures, cells: BTreeMap::new(), fringes, budget: RefCell::default() }
    }

    pub fn extend(&mut self, tiles: &Named<schema::Tile>, linker: &mut Linker) {
        for (name, tile) in tiles {
            let mut look = |folder, name: &Option<Name>| {
                let sheet = linker.picture(folder, name.as_ref()?);
                Some(Look { sheet, frame: None, variants: self.pictures.capacity(sheet) })
            };
            let (ground, prop) = (look("ground/", &tile.ground), look("", &tile.prop));
            match name.get_ref().chars().collect::<Vec<_>>()[..] {
                [letter] if tile.size <= MAX_FOOTPRINT => {
                    _ = self.cells.insert(
                        letter,
                        Cell { ground, prop, size: tile.size, footing: tile.footing, crisp: tile.crisp },
                    )
                }
                _ => linker.fault(name, "a tile is named by one character, and is at most 16 cells across"),
            }
        }
    }

    fn cells_of(&self, letters: &Name, linker: &mut Linker) -> Vec<Cell> {
        if let Some(letter) = letters.get_ref().chars().find(|letter| !self.cells.contains_key(letter)) {
            linker.fault(letters, &format!("`{letter}` is no tile"));
        }
        letters.get_ref().chars().filter_map(|letter| self.cells.get(&letter).copied()).collect()
    }

    /// `cell_size` is that of a cell's diamond.
    pub fn map(&self, place: &schema::Place, cell_size: IVec2, linker: &mut Linker) -> (Map, Marks) {
        let is_tiled = place.map.get_ref().rsplit_once('.').is_some_and(|(_, end)| tiled::is_map_format(end));
        let Grid { size, mut cells, marks, decor } =
            if is_tiled { self.tiled(&place.map, cell_size, linker) } else { self.rows(&place.map, linker) };
        let floor = self.cells_of(&place.floor, linker).first().copied().unwrap_or_default();
        let floored = |cell: Cell| Cell {
            ground: cell.ground.or(floor.ground),
            crisp: cell.crisp || cell.ground.is_none() && floor.crisp,
            ..cell
        };
        cells.iter_mut().for_each(|cell| *cell = floored(*cell));
        let beyond = place
            .beyond
            .iter()
            .flat_map(|letters| self.cells_of(letters, linker))
            .map(floored)
            .collect::<Vec<_>>();
        (Map { decor, ..self.paint(size, &cells, &beyond) }, marks)
    }

    /// A capital or a digit that is no tile is a mark, and stands on the ground to its left.
    fn rows(&self, rows: &Spanned<String>, linker: &mut Linker) -> Grid {
        let lines = Vec::from_iter(rows.get_ref().lines().map(str::trim).filter(|line| !line.is_empty()));
        let size = ivec2(lines.first().map_or(0, |line| line.chars().count()) as i32, lines.len() as i32);
        if !(1..=isometric::MAX_SIDE as i32).contains(&size.max_element()) {
            linker.fault(rows, "each side of a map must be 1 to 256 cells");
            return Default::default();
        }
        let (mut cells, mut marks, mut offset) = (Vec::<Cell>::new(), Marks::new(), rows.span().start);
        for (y, line) in (0..).zip(lines) {
            offset += linker.file.text.get(offset..).and_then(|rest| rest.find(line)).unwrap_or(0);
            let at = Spanned::new(offset..offset, ());
            offset += line.len();
            if line.chars().count() != size.x as usize {
                linker.fault(
                    &at,
                    &format!("this row is {} cells long, and the first is {}", line.chars().count(), size.x),
                );
            }
            for (x, letter) in (0..size.x).zip(line.chars().map(Some).chain(std::iter::repeat(None))) {
                let letter = letter.map(|letter| {
                    text::narrow(letter).filter(|_| !self.cells.contains_key(&letter)).unwrap_or(letter)
                });
                let left = cells
                    .last()
                    .copied()
                    .filter(|left| x > 0 && left.footing == Footing::Land && left.prop.is_none());
                cells.push(
                    letter.and_then(|letter| self.cells.get(&letter)).copied().or(left).unwrap_or_default(),
                );
                match letter.filter(|letter| !self.cells.contains_key(letter)) {
                    Some(mark @ ('A'..='Z' | '0'..='9')) => {
                        let area = marks.entry(mark.into()).or_insert(Rect::new(x, y, x, y));
                        *area = Rect::spanning(area.min().min(ivec2(x, y)), area.max().max(ivec2(x, y)));
                    }
                    Some(other) => linker
                        .fault(&at, &format!("`{other}` is no tile, and a mark is a capital or a digit")),
                    None => {}
                }
            }
        }
        Grid { size, cells, marks, decor: None }
    }

    /// The legend's tile for a picture says what footing it gives, and how much it covers.
    fn tiled(&self, name: &Name, cell_size: IVec2, linker: &mut Linker) -> Grid {
        let files = linker.files;
        let path = format!("places/{}", name.get_ref().replace('\\', "/"));
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let game = AroundMap { files, folder, pictures: self.pictures, cell_size };
        let parsed = files.load(&path, |bytes| isometric::parse(bytes, &game, &mut self.budget.borrow_mut()));
        let Ok(mut map) = parsed.inspect_err(|error| linker.fault(name, &error.to_string())) else {
            return Grid::default();
        };
        linker
            .remarks
            .extend(map.remarks.iter().map(|remark| files.blame(&path, remark.as_str()).to_string()));
        for picture in &mut map.art.pictures {
            picture.path = game.locate(&picture.path);
        }

        let own_sheet = Id::of(&path);
        let like = |sheet: Id| {
            let shows_it = |cell: &&Cell| cell.prop.or(cell.ground).is_some_and(|look| look.sheet == sheet);
            (sheet, self.cells.values().find(shows_it).copied().unwrap_or_default())
        };
        let sheets = Vec::from_iter(map.sheets.iter().map(|name| like(Id::of(name))));
        let whole = Rect::spanning(IVec2::ZERO, map.size - 1);
        let mut cells = vec![Cell::default(); map.size.element_product() as usize];
        for tile in map.layers.iter().flat_map(|layer| &layer.tiles).filter(|tile| whole.contains(tile.cell))
        {
            let (sheet, like) = tile.sheet.map_or((own_sheet, Cell::default()), |at| sheets[usize::from(at)]);
            let look = Some(Look { sheet, frame: Some(UNSEEN), variants: 1 });
            let cell = &mut cells[(tile.cell.y * map.size.x + tile.cell.x) as usize];
            match tile.role {
                Role::Ground => {
                    *cell = Cell { ground: look, footing: like.footing, crisp: like.crisp, ..*cell }
                }
                Role::Prop => *cell = Cell { prop: look, size: like.size, ..*cell },
                Role::Scenery | Role::Underlay | Role::Overlay => {}
            }
        }
        let decor = Decor { sheet: own_sheet, art: map.art, layers: map.layers };
        Grid { size: map.size, cells, marks: map.marks.into_iter().collect(), decor: Some(decor.into()) }
    }

    fn paint(&self, size: IVec2, cells: &[Cell], beyond: &[Cell]) -> Map {
        let (mut map, mut tiles) =
            (Map::new(size, [].into()), vec![Tile { footing: Footing::Blocked, ..Tile::default() }]);
        let mut numbers = HashMap::new();
        let mut number = |look: Option<Look>, footing, luck: u32| {
            let Some(Look { sheet, frame, variants }) = look else { return 0 };
            let tile = Tile {
                pic: Pic { sheet, frame: frame.unwrap_or((luck % variants.max(1) as u32) as i32) },
                footing,
            };
            *numbers.entry((tile.pic.sheet, tile.pic.frame, footing as u8)).or_insert_with(|| {
                tiles.push(tile);
                tiles.len() as i16 - 1
            })
        };
        for at in cells_between(IVec2::ZERO, size - 1) {
            let (cell, luck) = (cells[(at.y * size.x + at.x) as usize], mix((at.x << 16 | at.y) as u32 + 1));
            map.set(Plane::Ground, at, number(cell.ground, cell.footing, luck));
            map.set(Plane::Wall, at, number(cell.prop, Footing::Land, luck >> 8));
            for covered in cells_between(at + 1 - i32::from(cell.size), at) {
                map.set(Plane::Cover, covered, cell.size.into());
            }
            let beside = Facing::ALL.map(|side| {
                map.index(at + side.step()).and_then(|index| cells[index].ground).map(|look| look.sheet)
            });
            let stronger =
                self.fringes.iter().take_while(|fringe| Some(fringe.0) != cell.ground.map(|look| look.sheet));
            if let Some(&(ground, sheet)) =
                stronger.filter(|_| !cell.crisp).find(|fringe| beside.contains(&Some(fringe.0)))
            {
                let sides = (0..4).filter(|&side| beside[side] == Some(ground)).map(|side| 1 << side).sum();
                map.set(
                    Plane::Decal,
                    at,
                    number(Some(Look { sheet, frame: Some(sides), variants: 1 }), Footing::Land, 0),
                );
            }
        }
        for (cell, luck) in beyond.iter().flat_map(|cell| (0..4).map(move |luck| (cell, luck))) {
            map.surround
                .push([number(cell.ground, cell.footing, luck), number(cell.prop, Footing::Land, luck)]);
        }
        Map { tiles: tiles.into(), ..map }
    }
}

/// The game's files, as a map in one of its folders sees them.
struct AroundMap<'a> {
    files: &'a Vfs,
    folder: &'a str,
    pictures: &'a Pictures,
    cell_size: IVec2,
}

impl AroundMap<'_> {
    /// A path that starts with a slash is from the game's root.
    fn locate(&self, path: &str) -> String {
        if path.starts_with('/') { path.into() } else { format!("{}/{path}", self.folder) }
    }
}

impl isometric::Game for AroundMap<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.read(&self.locate(path)).ok()
    }

    /// A sheet is known by its name, so a map shows a mod's picture whatever its format and size.
    /// A picture that is kept with the map is the map's own, whatever it is called.
    fn sheet(&self, path: &str) -> Option<isometric::Sheet> {
        let path = path.to_lowercase();
        if !path.contains("images/") && self.files.contains(&self.locate(&path)) {
            return None;
        }
        let crate::import::assets::names::SheetName { name, cell } =
            crate::import::assets::names::SheetName::parse(
                path.rsplit_once('.')?.0.rsplit("images/").next()?,
            );
        let file = self.pictures.get(Id::of(name))?;
        Some(isometric::Sheet {
            name: name.into(),
            is_ground: name.starts_with("ground/"),
            path: format!("/{}", file.path),
            new_frame_size: (file.cell != cell).then(|| file.cell.unwrap_or(file.size)),
        })
    }

    fn cell_size(&self) -> IVec2 {
        self.cell_size
    }
}
