//! Builds a level from its statements and grids.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{IVec2, ivec2};

use super::context::{LevelContext, NameKind};
use super::effects::{self, EffectKind};
use super::error::{LevelTextError, Result, check_count};
use super::fields::{self, ObjectTemplate};
use super::lint::{self, Lint};
use super::planes::{self, Grid};
use super::tile_style::{EMPTY_STYLE, StyleId, TileStyle};
use super::words::{self, Field, only_word, split_keyword, split_symbol, split_words};
use crate::base::Rect;
use crate::formats::cycle::{Cycle, MAX_CYCLES};
use crate::formats::map::{Map, Object, Plane};
use crate::formats::spelling::{self, UnknownWord, names_in, number};
use crate::formats::text;

const MAX_CELLS: usize = 16_000_000;
const MAX_OBJECTS: usize = 250_000;
const MAX_EFFECTS: usize = 20_000;
const MAX_NESTING: usize = 8;
const MAX_USES: usize = 1000;
const MAX_BACKDROPS: usize = 256;
const MAX_TILE_STYLES: usize = 1000;
const MAX_TILES_OVER_EACH_OTHER: usize = 8;
/// These two count a file each time that it is used.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_STATEMENTS: usize = 500_000;
/// Of all objects' fields together. One long sign in the legend can stand on every cell.
const MAX_FIELD_BYTES: usize = 64 << 20;

pub const BACKDROP_Z: i32 = -1000;
pub const FOREGROUND_Z: i32 = 9000;
const DEFAULT_TILE_SIDE_PX: i32 = 32;
/// Word processors put these for spaces.
const NO_BREAK_SPACE: char = '\u{A0}';

/// All but `grid`, which takes many lines.
#[derive(Clone, Copy)]
enum Statement {
    Title,
    Base,
    Palette,
    Dusk,
    Music,
    Weather,
    Ambient,
    Use,
    Cycle,
    TileSet,
    Backdrop,
    Tile,
    Object,
    Define,
    Place,
}

const STATEMENTS: [(&str, Statement); 15] = [
    ("title", Statement::Title),
    ("base", Statement::Base),
    ("palette", Statement::Palette),
    ("dusk", Statement::Dusk),
    ("music", Statement::Music),
    ("weather", Statement::Weather),
    ("ambient", Statement::Ambient),
    ("use", Statement::Use),
    ("cycle", Statement::Cycle),
    ("tileset", Statement::TileSet),
    ("backdrop", Statement::Backdrop),
    ("tile", Statement::Tile),
    ("object", Statement::Object),
    ("define", Statement::Define),
    ("place", Statement::Place),
];

/// What a character of a grid stands for.
#[derive(Clone)]
enum Symbol {
    Start,
    Tile(StyleId),
    Object(ObjectTemplate),
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// What has been read so far, in all files.
#[derive(Default)]
struct Totals {
    uses: usize,
    text_bytes: usize,
    statements: usize,
    field_bytes: usize,
}

/// A level as far as it has been read. Tiled maps use it too, for their properties and objects.
pub struct LevelBuilder<'a> {
    context: &'a dyn LevelContext,
    pub map: Map,
    pub tile_size: IVec2,
    tile_set: String,
    styles: Vec<TileStyle>,
    legend: HashMap<char, Symbol>,
    /// What the game has of each kind that has been asked about, in lower case.
    game_names: HashMap<NameKind, BTreeSet<String>>,
    /// The game's logics and what `define` has made, by their names in lower case.
    templates: BTreeMap<String, ObjectTemplate>,
    grids: Vec<Grid>,
    /// In cells: of all grids so far, and of all but the last.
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

impl<'a> LevelBuilder<'a> {
    pub fn new(context: &'a dyn LevelContext) -> Self {
        // Of two logics that differ only in letter case, the first is meant.
        let mut templates = BTreeMap::new();
        for logic in context.logics() {
            templates.entry(logic.to_lowercase()).or_insert(ObjectTemplate::new(logic, None));
        }
        for kind in EffectKind::ALL {
            templates.entry(kind.name().into()).or_insert(ObjectTemplate::new(kind.name(), Some(kind)));
        }
        Self {
            context,
            map: Map { interleaved: true, ..Map::default() },
            tile_size: IVec2::splat(DEFAULT_TILE_SIDE_PX),
            tile_set: String::new(),
            styles: vec![TileStyle::EMPTY],
            legend: [
                ('.', Symbol::Tile(EMPTY_STYLE)),
                (' ', Symbol::Tile(EMPTY_STYLE)),
                ('@', Symbol::Start),
            ]
            .into(),
            game_names: HashMap::new(),
            templates,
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

    pub(super) fn finish(mut self) -> Result<Map> {
        if self.grids.is_empty() {
            return Err(LevelTextError::NoGrid);
        }
        planes::build(&self.grids, &self.styles, &self.tile_set, self.tile_size, &mut self.map)?;

        // Grids line up at their bottoms, so heights were counted from there.
        let height_px = self.height as i32 * self.tile_size.y;
        for object in &mut self.map.objects {
            fields::move_down(object, height_px);
        }
        for effect in &mut self.map.effects {
            effect.area = effect.area.moved(IVec2::Y * height_px);
        }
        self.map.start = self.start.ok_or(LevelTextError::NoStart)? + IVec2::Y * height_px;
        Ok(self.map)
    }

    /// Reads the level's own file, or one that it uses.
    pub(super) fn read_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.totals.text_bytes += bytes.len();
        check_count(self.totals.text_bytes, MAX_TEXT_BYTES, "bytes of text, with all that it uses")?;
        if let Some(ambiguity) = text::ambiguity(bytes, None) {
            self.map.remarks.push(lint::in_used_file(&self.using, &ambiguity.to_string()));
        }

        let text = text::decode(bytes);
        let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim_end() });
        let mut lines = lines.filter(|line| !line.text.is_empty());
        while let Some(line) = lines.next() {
            let (keyword, rest) = split_keyword(line.text);
            if keyword.starts_with('#') {
                continue;
            }
            let at_line = |error: LevelTextError| error.at_line(line.number);
            self.totals.statements += 1;
            check_count(self.totals.statements, MAX_STATEMENTS, "statements").map_err(at_line)?;

            let keyword = keyword.to_ascii_lowercase();
            self.map.remarks.extend(self.lint.check(&self.using, line.number, &keyword, rest));
            if keyword == "grid" {
                self.add_grid(&rows_up_to_end(&mut lines).map_err(at_line)?)?;
            } else {
                self.statement(&keyword, rest).map_err(at_line)?;
            }
        }
        Ok(())
    }

    /// Those that [`Self::statement`] takes.
    pub fn keywords() -> impl Iterator<Item = &'static str> {
        names_in(&STATEMENTS)
    }

    pub fn statement(&mut self, keyword: &str, rest: &str) -> Result<()> {
        let Some(statement) = spelling::find(keyword, &STATEMENTS) else {
            return Err(UnknownWord::new("statement", keyword, Self::keywords().chain(["grid"])).into());
        };
        match statement {
            Statement::Title => self.map.settings.title = words::title(rest),
            Statement::Base => self.map.settings.base = Some(number(&only_word(rest)?, 1..=99)?),
            Statement::Palette => self.map.settings.palette = Some(self.palette_name(rest)?),
            Statement::Dusk => self.map.settings.dusk = Some(self.palette_name(rest)?),
            Statement::Music => self.map.settings.music = Some(only_word(rest)?),
            Statement::Weather => self.map.settings.weather = Some(self.effect_name(rest)?),
            Statement::Ambient => self.map.settings.ambient = Some(words::only_color(rest)?),
            Statement::Use => self.use_file(rest)?,
            Statement::Cycle => self.add_cycle(rest)?,
            Statement::TileSet => self.set_tile_set(rest)?,
            Statement::Backdrop => self.add_backdrop(rest)?,
            Statement::Tile => self.define_tile_symbol(rest)?,
            Statement::Object => self.define_object_symbol(rest)?,
            Statement::Define => self.define_template(rest)?,
            Statement::Place => self.place(rest)?,
        }
        Ok(())
    }

    fn check_name(&mut self, kind: NameKind, what: &'static str, name: &str) -> Result<()> {
        let list = || self.context.names(kind).iter().map(|name| name.to_lowercase()).collect();
        let known = self.game_names.entry(kind).or_insert_with(list);
        if known.is_empty() || known.contains(&name.to_lowercase()) {
            return Ok(());
        }
        Err(UnknownWord::new(what, name, known.iter().map(String::as_str)).into())
    }

    fn palette_name(&mut self, rest: &str) -> Result<String> {
        let name = only_word(rest)?;
        self.check_name(NameKind::Palette, "palette", &name)?;
        Ok(name)
    }

    fn effect_name(&self, rest: &str) -> Result<String> {
        let name = only_word(rest)?;
        if self.context.has_effect(&name) { Ok(name) } else { Err(LevelTextError::NoEffect(name)) }
    }

    fn use_file(&mut self, rest: &str) -> Result<()> {
        let name = only_word(rest)?;
        self.totals.uses += 1;
        check_count(self.totals.uses, MAX_USES, "`use` lines, with those in all that it uses")?;

        let candidates = [name.clone(), format!("themes/{name}.txt")];
        let found = candidates.into_iter().find_map(|path| Some((self.context.read(&path)?, path)));
        let Some((bytes, path)) = found else {
            self.check_name(NameKind::Theme, "theme", &name)?;
            return Err(LevelTextError::NoUsedFile(name));
        };
        if self.using.contains(&path) {
            return Err(LevelTextError::UsesItself(name));
        }
        if self.using.len() == MAX_NESTING {
            return Err(LevelTextError::UsedTooDeep { limit: MAX_NESTING });
        }

        self.using.push(path.clone());
        self.read_file(&bytes).map_err(|cause| LevelTextError::InUsedFile { path, cause: cause.into() })?;
        self.using.pop();
        self.lint.return_to(self.using.len());
        Ok(())
    }

    fn add_cycle(&mut self, rest: &str) -> Result<()> {
        let cycle: Cycle = split_words(rest)?.join(" ").parse()?;
        let cycles = &mut self.map.settings.cycles;
        check_count(cycles.len() + 1, MAX_CYCLES, "cycles")?;
        cycles.push(cycle);
        Ok(())
    }

    fn set_tile_set(&mut self, rest: &str) -> Result<()> {
        let [name, side] = &split_words(rest)?[..] else {
            return Err(LevelTextError::WrongWords { example: "tileset NAME 32" });
        };
        self.check_name(NameKind::ImageSet, "tile set", name)?;
        let size = IVec2::splat(number(side, 8..=256)?);
        if size != self.tile_size && !self.grids.is_empty() {
            return Err(LevelTextError::TileSizeAfterGrid);
        }
        self.tile_set = name.clone();
        self.tile_size = size;
        Ok(())
    }

    fn add_backdrop(&mut self, rest: &str) -> Result<()> {
        let words = split_words(rest)?;
        let (image_set, fields) = words.split_first().ok_or(LevelTextError::NoBackdropImage)?;
        self.check_name(NameKind::ImageSet, "picture", image_set)?;

        let mut speed_percent = 0;
        let mut drift = 0;
        for field in fields.iter().map(|word| Field::parse(word)) {
            let value = number(&field.value, -1000..=1000)?;
            match field.name.as_str() {
                "speed" => speed_percent = value,
                "drift" => drift = value,
                name => return Err(UnknownWord::new("field", name, ["speed", "drift"]).into()),
            }
        }

        check_count(self.map.planes.len() + 1, MAX_BACKDROPS, "backdrops")?;
        // What moves faster than the hero is nearer than he is.
        let z = if speed_percent > 100 { FOREGROUND_Z } else { BACKDROP_Z };
        self.map.planes.push(Plane::backdrop(image_set, speed_percent, drift, z));
        Ok(())
    }

    fn define_tile_symbol(&mut self, rest: &str) -> Result<()> {
        let (symbol, words) = split_symbol(rest)?;
        let style = TileStyle::parse(&words, |earlier| match self.legend.get(&earlier) {
            Some(&Symbol::Tile(style)) => Some(style),
            _ => None,
        })?;
        if style.with_those_under(&self.styles).count() > MAX_TILES_OVER_EACH_OTHER {
            return Err(LevelTextError::TooManyOverEachOther { limit: MAX_TILES_OVER_EACH_OTHER });
        }
        // The empty style has no line, so this counts the lines with the new one.
        check_count(self.styles.len(), MAX_TILE_STYLES, "`tile` lines")?;
        self.legend.insert(symbol, Symbol::Tile(self.styles.len() as StyleId));
        self.styles.push(style);
        Ok(())
    }

    fn define_object_symbol(&mut self, rest: &str) -> Result<()> {
        let (symbol, words) = split_symbol(rest)?;
        let template = self.resolve(&words)?;
        self.count_fields(&template)?;
        self.legend.insert(symbol, Symbol::Object(template));
        Ok(())
    }

    fn define_template(&mut self, rest: &str) -> Result<()> {
        let words = split_words(rest)?;
        let Some((name, body)) = words.split_first() else {
            return Err(LevelTextError::WrongWords { example: "define NAME LOGIC field=value" });
        };
        let template = self.resolve(body)?;
        self.count_fields(&template)?;
        self.templates.insert(name.to_lowercase(), template);
        Ok(())
    }

    /// Columns and rows count from 1, at the top left of the last grid.
    fn place(&mut self, rest: &str) -> Result<()> {
        let words = split_words(rest)?;
        let [name, column, row, fields @ ..] = &words[..] else {
            return Err(LevelTextError::WrongWords { example: "place NAME COLUMN ROW" });
        };
        let grid_height = self.grids.last().ok_or(LevelTextError::PlaceBeforeGrid)?.len();
        let grid_width = self.width - self.last_grid_left;
        let column = number(column, 1..=grid_width as u32)? as usize - 1;
        let row = number(row, 1..=grid_height as u32)? as usize - 1;
        self.place_object(name, fields, self.centre_of(column, row, grid_height))
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.templates.get(&name.to_lowercase()).is_some_and(|template| template.effect.is_none())
    }

    pub fn has_effect(&self, name: &str) -> bool {
        self.templates.get(&name.to_lowercase()).is_some_and(|template| template.effect.is_some())
    }

    /// The game's logics as it spells them, and what `define` has made.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.templates.iter().filter(|(_, template)| template.effect.is_none()).map(|(name, template)| {
            if template.logic.eq_ignore_ascii_case(name) { template.logic.as_str() } else { name.as_str() }
        })
    }

    /// The words are an object's name and its fields.
    fn resolve(&self, words: &[String]) -> Result<ObjectTemplate> {
        let (name, fields) = words.split_first().ok_or(LevelTextError::NoObjectName)?;
        self.template_with(name, fields)
    }

    /// The template of this name, with more fields.
    fn template_with(&self, name: &str, fields: &[String]) -> Result<ObjectTemplate> {
        let Some(mut template) = self.templates.get(&name.to_lowercase()).cloned() else {
            let names = self.object_names().chain(EffectKind::ALL.map(EffectKind::name));
            return Err(UnknownWord::new("object", name, names).into());
        };
        for word in fields {
            template.set(Field::parse(word))?;
        }
        // A wrong value is blamed on this line, and not on a grid that uses it.
        if let Some(kind) = template.effect {
            effects::build(kind, &template.fields, Rect::default(), self.tile_size, self.context)?;
        } else {
            template.build(IVec2::ZERO, self.tile_size, self.context)?;
        }
        Ok(template)
    }

    fn count_fields(&mut self, template: &ObjectTemplate) -> Result<()> {
        self.totals.field_bytes += template.field_bytes();
        check_count(self.totals.field_bytes, MAX_FIELD_BYTES, "bytes in its objects' fields")
    }

    /// Each of `fields` is a word such as `health=3`.
    pub fn place_object(&mut self, name: &str, fields: &[String], position: IVec2) -> Result<()> {
        let template = self.template_with(name, fields)?;
        self.add_object(&template, position)
    }

    /// As [`Self::place_object`], for a name that places an effect.
    pub fn place_effect(&mut self, name: &str, fields: &[String], area: Rect) -> Result<()> {
        let template = self.template_with(name, fields)?;
        match template.effect {
            Some(kind) => self.add_effect(kind, &template, area),
            None => Err(UnknownWord::new("effect", name, EffectKind::ALL.map(EffectKind::name)).into()),
        }
    }

    fn add_effect(&mut self, kind: EffectKind, template: &ObjectTemplate, area: Rect) -> Result<()> {
        check_count(self.map.effects.len() + 1, MAX_EFFECTS, "effects")?;
        self.count_fields(template)?;
        let effect = effects::build(kind, &template.fields, area, self.tile_size, self.context)?;
        self.map.effects.push(effect);
        Ok(())
    }

    fn add_object(&mut self, template: &ObjectTemplate, position: IVec2) -> Result<()> {
        if let Some(kind) = template.effect {
            return self.add_effect(kind, template, Rect::with_size(position, IVec2::ONE));
        }
        check_count(self.map.objects.len() + 1, MAX_OBJECTS, "objects")?;
        self.count_fields(template)?;
        self.map.objects.push(template.build(position, self.tile_size, self.context)?);
        Ok(())
    }

    /// Of a cell in the last grid. Until the level's height is known, y counts from its bottom.
    fn centre_of(&self, column: usize, row: usize, grid_height: usize) -> IVec2 {
        let cell = ivec2((self.last_grid_left + column) as i32, row as i32 - grid_height as i32);
        cell * self.tile_size + self.tile_size / 2
    }

    fn add_grid(&mut self, rows: &[Line]) -> Result<()> {
        let indent = rows.iter().map(|row| indent_of(row.text)).min().unwrap_or(0);
        let grid_width = rows.iter().map(|row| row.text.chars().count() - indent).max().unwrap_or(0);
        self.last_grid_left = self.width;
        self.width += grid_width;
        self.height = self.height.max(rows.len());

        let max_side = Object::MAX_FIELD as usize / self.tile_size.x as usize;
        if self.width.max(self.height) > max_side || self.width * self.height > MAX_CELLS {
            let first_line = rows.first().map_or(1, |row| row.number);
            return Err(LevelTextError::GridTooLarge { max_cells: MAX_CELLS, max_side }.at_line(first_line));
        }

        let mut grid = vec![vec![Some(EMPTY_STYLE); grid_width]; rows.len()];
        for (row, line) in rows.iter().enumerate() {
            for (column, symbol) in line.text.chars().skip(indent).enumerate() {
                let style = self.read_symbol(symbol, self.centre_of(column, row, rows.len()));
                grid[row][column] = style.map_err(|cause| {
                    LevelTextError::InColumn { column: indent + column + 1, cause: cause.into() }
                        .at_line(line.number)
                })?;
            }
        }
        if grid_width > 0 {
            self.grids.push(grid);
        }
        Ok(())
    }

    /// Acts on one character of a grid, and returns its tile's style if it is a tile.
    fn read_symbol(&mut self, symbol: char, centre: IVec2) -> Result<Option<StyleId>> {
        match self.legend.get(&symbol).cloned() {
            Some(Symbol::Tile(style)) => return Ok(Some(style)),
            Some(Symbol::Start) if self.start.is_some() => return Err(LevelTextError::SecondStart),
            Some(Symbol::Start) => self.start = Some(centre),
            Some(Symbol::Object(template)) => self.add_object(&template, centre)?,
            None if symbol == NO_BREAK_SPACE => return Ok(Some(EMPTY_STYLE)),
            None if symbol == '\t' => return Err(LevelTextError::Tab),
            None => return Err(LevelTextError::NotInLegend(symbol)),
        }
        Ok(None)
    }
}

/// In characters.
fn indent_of(row: &str) -> usize {
    row.chars().take_while(|letter| letter.is_whitespace()).count()
}

/// The `end` is needed, since a file that is only half saved most likely stops within a grid.
fn rows_up_to_end<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
    let mut rows = Vec::new();
    for line in lines {
        let (word, rest) = split_keyword(line.text);
        if word.eq_ignore_ascii_case("end") && (rest.is_empty() || rest.starts_with('#')) {
            return Ok(rows);
        }
        rows.push(line);
    }
    Err(LevelTextError::NoEnd)
}
