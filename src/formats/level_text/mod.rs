//! Levels as text: statements, a legend, and grids of characters. `docs/levels.md` is the reference.

mod fields;
mod legend;
mod planes;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use fields::{Field, split_words};
use glam::{IVec2, ivec2};
use legend::{Mark, TileStyle};
pub(super) use planes::Collision;

use super::map::{Cycle, Map, Object, Plane};
use super::text::{self, look_up, number, unknown};
use super::{FormatError, Result};

const MAX_CELLS: usize = 16_000_000;
const MAX_OBJECTS: usize = 250_000;
const MAX_NESTING: usize = 8;
pub(super) const BACKDROP_Z: i32 = -1000;
pub(super) const FOREGROUND_Z: i32 = 9000;

type Outcome<T = ()> = std::result::Result<T, String>;

/// What a level may refer to beyond itself.
pub trait Surroundings {
    fn logics(&self) -> Vec<&str>;
    fn loot_id(&self, name: &str) -> Option<i32>;
    fn has_effect(&self, name: &str) -> bool;
    /// A file beside the level or in the game, by a relative path.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// What the game has of a kind. If it lists none, any name is taken on trust.
    fn names(&self, kind: Named) -> Vec<String>;
}

#[derive(Clone, Copy)]
pub enum Named {
    Theme,
    Palette,
    ImageSet,
}

pub fn parse(bytes: &[u8], surroundings: &dyn Surroundings) -> Result<Map> {
    let mut draft = Draft::new(surroundings);
    draft.read(bytes)?;
    let fault = |cause: &str| FormatError::damaged("level")(cause.to_owned());
    if draft.grids.is_empty() {
        return Err(fault("it has no `grid`"));
    }
    let height = draft.grids.iter().map(|grid| grid.len()).max().unwrap_or(0);
    if height * draft.width > MAX_CELLS {
        return Err(fault(&format!("it has more than {MAX_CELLS} tiles")));
    }
    planes::build(&draft.grids, &draft.styles, &draft.tile_set, draft.tile_size, &mut draft.map);
    // Grids line up at their bottoms, so heights were counted from there.
    let down = IVec2::Y * height as i32 * draft.tile_size.y;
    draft.map.objects.iter_mut().for_each(|object| fields::shift(object, down));
    draft.map.start = draft.start.ok_or_else(|| fault("it has no `@` for the hero to start on"))? + down;
    Ok(draft.map)
}

/// Rows of cells, each with its style's number. `None` is where an object stands.
type Grid = Vec<Vec<Option<usize>>>;

/// A level as far as it has been read. Tiled maps use it too, for their properties and objects.
pub(super) struct Draft<'a> {
    surroundings: &'a dyn Surroundings,
    pub map: Map,
    pub tile_size: IVec2,
    tile_set: String,
    styles: Vec<TileStyle>,
    legend: HashMap<char, Mark>,
    /// By lower-case name: a logic and the fields that it starts with.
    prefabs: BTreeMap<String, (String, Vec<Field>)>,
    grids: Vec<Grid>,
    /// Of all grids so far, and of all but the last.
    width: usize,
    last_grid_left: usize,
    start: Option<IVec2>,
    nesting: usize,
}

impl<'a> Draft<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self {
            surroundings,
            map: Map { interleaved: true, ..Map::default() },
            tile_size: IVec2::splat(32),
            tile_set: String::new(),
            styles: vec![TileStyle::default()],
            legend: [('.', Mark::Tile(0)), (' ', Mark::Tile(0)), ('@', Mark::Start)].into(),
            prefabs: BTreeMap::new(),
            grids: Vec::new(),
            width: 0,
            last_grid_left: 0,
            start: None,
            nesting: 0,
        }
    }

    fn read(&mut self, bytes: &[u8]) -> Result<()> {
        let text = text::decode(bytes);
        let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, text)| !text.is_empty());
        while let Some((line, text)) = lines.next() {
            let mistake = |cause| FormatError::Line { line, cause };
            let (keyword, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
            if keyword.eq_ignore_ascii_case("grid") {
                let mut is_closed = false;
                let rows = Vec::from_iter(lines.by_ref().take_while(|(_, row)| {
                    is_closed = row.trim().eq_ignore_ascii_case("end");
                    !is_closed
                }));
                // A file that is only half saved most likely stops within a grid.
                if !is_closed {
                    return Err(mistake("this `grid` has no `end`".into()));
                }
                self.grid(&rows)?;
            } else if !keyword.starts_with('#') {
                self.statement(keyword, rest.trim()).map_err(mistake)?;
            }
        }
        Ok(())
    }

    pub fn statement(&mut self, keyword: &str, rest: &str) -> Outcome {
        type Action<'a> = fn(&mut Draft<'a>, &str) -> Outcome;
        let statements: [(&str, Action); 14] = [
            ("title", |draft, rest| set(&mut draft.map.mood.title, rest.trim_matches('"').into())),
            ("base", |draft, rest| set(&mut draft.map.mood.base, Some(number(&only_word(rest)?, 1, 99)?))),
            ("palette", |draft, rest| draft.palette(rest).map(|name| draft.map.mood.palette = Some(name))),
            ("dusk", |draft, rest| draft.palette(rest).map(|name| draft.map.mood.dusk = Some(name))),
            ("music", |draft, rest| set(&mut draft.map.mood.music, Some(only_word(rest)?))),
            ("weather", Self::weather),
            ("use", Self::include),
            ("cycle", Self::cycle),
            ("tileset", Self::tile_set),
            ("backdrop", Self::backdrop),
            ("tile", Self::tile_mark),
            ("object", Self::object_mark),
            ("define", Self::define),
            ("place", Self::place),
        ];
        let known = || statements.iter().map(|entry| entry.0).chain(["grid"]);
        look_up("", keyword, &statements).map_err(|_| unknown("statement", keyword, known()))?(self, rest)
    }

    fn check(&self, kind: Named, what: &str, name: &str) -> Outcome {
        let known = self.surroundings.names(kind);
        if known.is_empty() || known.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
            return Ok(());
        }
        Err(unknown(what, name, known.iter().map(String::as_str)))
    }

    fn palette(&self, rest: &str) -> Outcome<String> {
        let name = only_word(rest)?;
        self.check(Named::Palette, "palette", &name).map(|()| name)
    }

    fn weather(&mut self, rest: &str) -> Outcome {
        let name = only_word(rest)?;
        if !self.surroundings.has_effect(&name) {
            return Err(format!("there is no effect `{name}` in rules/"));
        }
        set(&mut self.map.mood.weather, Some(name))
    }

    fn include(&mut self, rest: &str) -> Outcome {
        let name = only_word(rest)?;
        let candidates = [name.clone(), format!("themes/{name}.txt")];
        let found = candidates.iter().find_map(|path| Some((path, self.surroundings.read(path)?)));
        let Some((path, bytes)) = found else {
            self.check(Named::Theme, "theme", &name)?;
            return Err(format!("there is no themes/{name}.txt, and no `{name}` beside the level"));
        };
        if self.nesting == MAX_NESTING {
            return Err(format!("`{name}` uses itself"));
        }
        self.nesting += 1;
        self.read(&bytes).map_err(|cause| format!("in {path}, {cause}"))?;
        self.nesting -= 1;
        Ok(())
    }

    fn cycle(&mut self, rest: &str) -> Outcome {
        let [range, ticks] = &split_words(rest)?[..] else {
            return Err("write it as `cycle 224-231 6`".into());
        };
        let (first, last) = fields::range(range, 255)?;
        self.map.mood.cycles.push(Cycle {
            first: first as u8,
            last: last as u8,
            ticks: number(ticks, 1, 3600)?,
        });
        Ok(())
    }

    fn tile_set(&mut self, rest: &str) -> Outcome {
        let [name, side] = &split_words(rest)?[..] else {
            return Err("write it as `tileset NAME 32`".into());
        };
        self.check(Named::ImageSet, "tile set", name)?;
        let size = IVec2::splat(number(side, 8, 256)?);
        if size != self.tile_size && !self.grids.is_empty() {
            return Err("the size of tiles cannot change after a grid".into());
        }
        (self.tile_set, self.tile_size) = (name.clone(), size);
        Ok(())
    }

    fn backdrop(&mut self, rest: &str) -> Outcome {
        let words = split_words(rest)?;
        let (name, options) = words.split_first().ok_or("`backdrop` needs an image set")?;
        self.check(Named::ImageSet, "picture", name)?;
        let (mut percent, mut drift) = (0, 0);
        for Field { name, value } in options.iter().map(|word| Field::parse(word)) {
            *if look_up("field", &name, &[("speed", true), ("drift", false)])? {
                &mut percent
            } else {
                &mut drift
            } = number(&value, -1000, 1000)?;
        }
        self.map.planes.push(Plane::backdrop(
            name,
            percent,
            drift,
            if percent > 100 { FOREGROUND_Z } else { BACKDROP_Z },
        ));
        Ok(())
    }

    fn define(&mut self, rest: &str) -> Outcome {
        let words = split_words(rest)?;
        let (name, recipe) = words.split_first().ok_or("write it as `define NAME LOGIC field=value`")?;
        let recipe = self.recipe(recipe)?;
        self.prefabs.insert(name.to_lowercase(), recipe);
        Ok(())
    }

    /// Columns and rows count from 1, at the top left of the last grid.
    fn place(&mut self, rest: &str) -> Outcome {
        let words = split_words(rest)?;
        let [name, column, row, fields @ ..] = &words[..] else {
            return Err("write it as `place NAME COLUMN ROW`".into());
        };
        let height = self.grids.last().ok_or("`place` must come after a grid")?.len();
        let cell = (number(column, 1, self.width - self.last_grid_left)? - 1, number(row, 1, height)? - 1);
        let (logic, fields) = self.recipe(&[std::slice::from_ref(name), fields].concat())?;
        self.add_object(&logic, &fields, self.centre_of(cell, height))
    }

    /// Resolves a name and its fields to a logic and all of its fields, and checks them.
    pub fn recipe(&self, words: &[String]) -> Outcome<(String, Vec<Field>)> {
        let (name, own) = words.split_first().ok_or("an object's name is missing")?;
        let logics = self.surroundings.logics();
        let plain = logics
            .iter()
            .find(|logic| logic.eq_ignore_ascii_case(name))
            .map(|&logic| (logic.to_owned(), Vec::new()));
        let known = || self.prefabs.keys().map(String::as_str).chain(logics.iter().copied());
        let (logic, mut fields) = self
            .prefabs
            .get(&name.to_lowercase())
            .cloned()
            .or(plain)
            .ok_or_else(|| unknown("object", name, known()))?;
        fields.extend(own.iter().map(|word| Field::parse(word)));
        fields::build(&logic, &fields, IVec2::ZERO, self.tile_size, self.surroundings)?;
        Ok((logic, fields))
    }

    pub fn add_object(&mut self, logic: &str, fields: &[Field], position: IVec2) -> Outcome {
        if self.map.objects.len() == MAX_OBJECTS {
            return Err(format!("a level has at most {MAX_OBJECTS} objects"));
        }
        self.map.objects.push(fields::build(logic, fields, position, self.tile_size, self.surroundings)?);
        Ok(())
    }

    /// Of a cell in the last grid. Until the level's height is known, y counts from its bottom.
    fn centre_of(&self, (column, row): (usize, usize), height: usize) -> IVec2 {
        ivec2((self.last_grid_left + column) as i32, row as i32 - height as i32) * self.tile_size
            + self.tile_size / 2
    }

    fn grid(&mut self, rows: &[(usize, &str)]) -> Result<()> {
        let indent = rows
            .iter()
            .map(|(_, row)| row.chars().take_while(|mark| mark.is_whitespace()).count())
            .min()
            .unwrap_or(0);
        let width = rows.iter().map(|(_, row)| row.chars().count() - indent).max().unwrap_or(0);
        (self.last_grid_left, self.width) = (self.width, self.width + width);
        let longest_side = self.width.max(rows.len()).saturating_mul(self.tile_size.x as usize);
        if width * rows.len() > MAX_CELLS || longest_side > Object::MAX_FIELD as usize {
            return Err(FormatError::Line {
                line: rows[0].0,
                cause: "this grid makes the level too large".into(),
            });
        }
        let mut grid = vec![vec![Some(0); width]; rows.len()];
        for (row, &(line, text)) in rows.iter().enumerate() {
            for (column, mark) in text.chars().skip(indent).enumerate() {
                let mistake = |cause| FormatError::Line { line, cause };
                grid[row][column] = self
                    .mark(mark, self.centre_of((column, row), rows.len()))
                    .map_err(|cause| mistake(format!("column {}: {cause}", indent + column + 1)))?;
            }
        }
        self.grids.extend((width > 0).then_some(grid));
        Ok(())
    }
}

fn set<T>(place: &mut T, value: T) -> Outcome {
    *place = value;
    Ok(())
}

fn only_word(rest: &str) -> Outcome<String> {
    let [word] = split_words(rest)?.try_into().map_err(|_| format!("expected one name, not `{rest}`"))?;
    Ok(word)
}
