//! Levels as text: statements, a legend, and grids of characters. `docs/levels.md` is the reference.

mod fields;
mod legend;
mod lint;
mod planes;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(super) use fields::NAMES as FIELDS;
use fields::{Field, split_words};
use glam::{IVec2, ivec2};
use legend::{Mark, TileStyle};
use lint::Lint;
pub(super) use planes::Collision;

use super::map::{Cycle, Map, Object, Plane};
use super::text::{self, look_up, number, unknown};
use super::{FormatError, Result};

const MAX_CELLS: usize = 16_000_000;
const MAX_OBJECTS: usize = 250_000;
const MAX_NESTING: usize = 8;
const MAX_USES: usize = 1000;
const MAX_BACKDROPS: usize = 256;
const MAX_CYCLES: usize = 256;
/// These two count a file each time that it is used.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_STATEMENTS: usize = 500_000;
/// Of all objects' fields together. One long sign in the legend can stand on every cell.
const MAX_FIELD_BYTES: usize = 64 << 20;
pub(super) const BACKDROP_Z: i32 = -1000;
pub(super) const FOREGROUND_Z: i32 = 9000;

type Action<'a> = fn(&mut Draft<'a>, &str) -> Outcome;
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
    planes::build(&draft.grids, &draft.styles, &draft.tile_set, draft.tile_size, &mut draft.map)?;
    // Grids line up at their bottoms, so heights were counted from there.
    let down = IVec2::Y * draft.height as i32 * draft.tile_size.y;
    draft.map.objects.iter_mut().for_each(|object| fields::shift(object, down));
    draft.map.start = draft.start.ok_or_else(|| fault("it has no `@` for the hero to start on"))? + down;
    Ok(draft.map)
}

/// Rows of cells, each with its style's number. `None` is where an object stands.
type Grid = Vec<Vec<Option<u16>>>;

/// A level as far as it has been read. Tiled maps use it too, for their properties and objects.
pub(super) struct Draft<'a> {
    surroundings: &'a dyn Surroundings,
    pub map: Map,
    pub tile_size: IVec2,
    tile_set: String,
    styles: Vec<TileStyle>,
    legend: HashMap<char, Mark>,
    /// What the game has of each kind, in lower case.
    names: [OnceCell<BTreeSet<String>>; 3],
    /// By lower-case name: a logic and the fields that it starts with.
    prefabs: BTreeMap<String, (String, Vec<Field>)>,
    grids: Vec<Grid>,
    /// Of all grids so far, and of all but the last.
    width: usize,
    last_grid_left: usize,
    /// Of the tallest grid.
    height: usize,
    start: Option<IVec2>,
    /// The files that are being read for a `use`, the outermost first.
    using: Vec<String>,
    totals: Totals,
    lint: Lint,
}

#[derive(Default)]
struct Totals {
    uses: usize,
    text_bytes: usize,
    statements: usize,
    field_bytes: usize,
}

fn count(total: &mut usize, more: usize, limit: usize, what: &str) -> Outcome {
    *total += more;
    if *total > limit { Err(format!("a level has at most {limit} {what}")) } else { Ok(()) }
}

impl<'a> Draft<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        // Of two logics that differ only in letter case, the first is meant.
        let logics = surroundings.logics().into_iter().rev();
        Self {
            surroundings,
            map: Map { interleaved: true, ..Map::default() },
            tile_size: IVec2::splat(32),
            tile_set: String::new(),
            styles: vec![TileStyle::default()],
            legend: [('.', Mark::Tile(0)), (' ', Mark::Tile(0)), ('@', Mark::Start)].into(),
            names: Default::default(),
            prefabs: logics.map(|logic| (logic.to_lowercase(), (logic.into(), Vec::new()))).collect(),
            grids: Vec::new(),
            width: 0,
            last_grid_left: 0,
            height: 0,
            start: None,
            using: Vec::new(),
            totals: Totals::default(),
            lint: Lint::default(),
        }
    }

    fn read(&mut self, bytes: &[u8]) -> Result<()> {
        count(
            &mut self.totals.text_bytes,
            bytes.len(),
            MAX_TEXT_BYTES,
            "bytes of text, with all that it uses",
        )
        .map_err(FormatError::Elsewhere)?;
        self.map.remarks.extend(text::doubt(bytes, None).map(|doubt| lint::within(&self.using, &doubt)));
        let text = text::decode(bytes);
        let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, text)| !text.is_empty());
        while let Some((line, text)) = lines.next() {
            let mistake = |cause| FormatError::Line { line, cause };
            let (keyword, rest) = first_word(text);
            if keyword.starts_with('#') {
                continue;
            }
            count(&mut self.totals.statements, 1, MAX_STATEMENTS, "statements").map_err(mistake)?;
            let keyword = keyword.to_ascii_lowercase();
            self.map.remarks.extend(self.lint.statement(&self.using, line, &keyword, rest));
            match keyword.as_str() {
                "grid" => {
                    // A file that is only half saved most likely stops within a grid.
                    let rows = rows_up_to_end(&mut lines)
                        .ok_or_else(|| mistake("this `grid` has no `end`".into()))?;
                    self.grid(&rows)?;
                }
                "title" => self.map.mood.title = title(rest),
                _ => self.statement(&keyword, rest).map_err(mistake)?,
            }
        }
        Ok(())
    }

    const STATEMENTS: [(&'static str, Action<'a>); 14] = [
        ("title", |draft, rest| set(&mut draft.map.mood.title, rest.into())),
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

    pub fn keywords() -> impl Iterator<Item = &'static str> {
        Self::STATEMENTS.into_iter().map(|entry| entry.0)
    }

    pub fn statement(&mut self, keyword: &str, rest: &str) -> Outcome {
        let known = || Self::keywords().chain(["grid"]);
        look_up("", keyword, &Self::STATEMENTS).map_err(|_| unknown("statement", keyword, known()))?(
            self, rest,
        )
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.prefabs.contains_key(&name.to_lowercase())
    }

    /// The game's logics, and what `define` has made.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.prefabs
            .iter()
            .map(|(name, (logic, _))| if logic.eq_ignore_ascii_case(name) { logic } else { name }.as_str())
    }

    fn check(&self, kind: Named, what: &str, name: &str) -> Outcome {
        let list = || self.surroundings.names(kind).iter().map(|name| name.to_lowercase()).collect();
        let known = self.names[kind as usize].get_or_init(list);
        if known.is_empty() || known.contains(&name.to_lowercase()) {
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
        count(&mut self.totals.uses, 1, MAX_USES, "`use` lines, with those in all that it uses")?;
        let candidates = [name.clone(), format!("themes/{name}.txt")];
        let found = candidates.iter().find_map(|path| Some((path, self.surroundings.read(path)?)));
        let Some((path, bytes)) = found else {
            self.check(Named::Theme, "theme", &name)?;
            return Err(format!("there is no themes/{name}.txt, and no `{name}` beside the level"));
        };
        if self.using.contains(path) {
            return Err(format!("`{name}` uses itself"));
        }
        if self.using.len() == MAX_NESTING {
            return Err(format!("files use each other at most {MAX_NESTING} deep"));
        }
        self.using.push(path.clone());
        self.read(&bytes).map_err(|cause| format!("in {path}, {cause}"))?;
        self.using.pop();
        self.lint.return_to(self.using.len());
        Ok(())
    }

    fn cycle(&mut self, rest: &str) -> Outcome {
        let [range, ticks] = &split_words(rest)?[..] else {
            return Err("write it as `cycle 224-231 6`".into());
        };
        let (first, last) = fields::range(range, 255)?;
        if self.map.mood.cycles.len() >= MAX_CYCLES {
            return Err(format!("a level has at most {MAX_CYCLES} cycles"));
        }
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
        if self.map.planes.len() >= MAX_BACKDROPS {
            return Err(format!("a level has at most {MAX_BACKDROPS} backdrops"));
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
        let (logic, fields) = self.recipe(recipe)?;
        self.count_fields(&fields)?;
        self.prefabs.insert(name.to_lowercase(), (logic, fields));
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
        let prefab = self.prefabs.get(&name.to_lowercase()).cloned();
        let (logic, mut fields) = prefab.ok_or_else(|| unknown("object", name, self.object_names()))?;
        for field in own.iter().map(|word| Field::parse(word)) {
            field.check_name()?;
            fields.retain(|earlier| earlier.name != field.name);
            fields.push(field);
        }
        fields::build(&logic, &fields, IVec2::ZERO, self.tile_size, self.surroundings)?;
        Ok((logic, fields))
    }

    fn count_fields(&mut self, fields: &[Field]) -> Outcome {
        let bytes = fields.iter().map(|field| field.name.len() + field.value.len()).sum();
        count(&mut self.totals.field_bytes, bytes, MAX_FIELD_BYTES, "bytes in its objects' fields")
    }

    pub fn add_object(&mut self, logic: &str, fields: &[Field], position: IVec2) -> Outcome {
        if self.map.objects.len() == MAX_OBJECTS {
            return Err(format!("a level has at most {MAX_OBJECTS} objects"));
        }
        self.count_fields(fields)?;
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
        self.last_grid_left = self.width;
        self.width += width;
        self.height = self.height.max(rows.len());
        let longest_side = Object::MAX_FIELD as usize / self.tile_size.x as usize;
        if self.width.max(self.height) > longest_side || self.width * self.height > MAX_CELLS {
            let cause = format!(
                "this grid makes the level too large: it has at most {MAX_CELLS} tiles, and {longest_side} along a side"
            );
            return Err(FormatError::Line { line: rows.first().map_or(1, |row| row.0), cause });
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

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// `None` if there is no `end`.
fn rows_up_to_end<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Option<Vec<(usize, &'a str)>> {
    let mut rows = Vec::new();
    loop {
        let (line, row) = lines.next()?;
        let (word, rest) = first_word(row);
        if word.eq_ignore_ascii_case("end") && (rest.is_empty() || rest.starts_with('#')) {
            return Some(rows);
        }
        rows.push((line, row));
    }
}

/// All that is between a pair of quotes, or else the rest of the line.
fn title(rest: &str) -> String {
    let quoted = rest.strip_prefix(['"', '“']).and_then(|rest| rest.split_once(['"', '”']));
    match quoted {
        Some((title, after)) if after.is_empty() || after.trim_start().starts_with('#') => title.into(),
        _ => text::without_comment(rest),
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
