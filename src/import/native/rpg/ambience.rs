//! The files in `effects/`: light, line effects and particles, which change only how a game looks.

use std::collections::BTreeMap;

use glam::{I16Vec2, IVec2, ivec2};
use serde::Deserialize;
use toml::Spanned;

use super::art::Sheets;
use super::linker::{Kind, Linker, Parsed, id_of, in_place_of};
use super::mistakes::Mistake;
use super::schema::{EventArea, Name, Named};
use super::{places, tables};
use crate::base::Rect;
use crate::game::effects::{Bounded, Color, Flash, LightSource, LineEffect, Percent, read_as_table};
use crate::rpg::content::{Effect, Fixture, Id, PlaceAmbience, PlaceLight, WallHeight};
use crate::rpg::world::GameData;

/// A prop may stand on every cell of a map, which multiplies these.
const MAX_FIXTURES_OF_PICTURE: usize = 16;

/// Any file in `effects/` may have any of these.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AmbienceFile {
    glowing: Option<Spanned<Vec<[u8; 2]>>>,
    place: Named<PlaceTable>,
    picture: Named<Vec<Spanned<FixtureTable>>>,
    /// These parts are added to any that `tables/` gives the effect.
    effect: Named<Vec<Effect>>,
    flash: Named<Flash>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlaceTable {
    ambient: Color,
    torch: Option<LightSource>,
    shadows: bool,
    wall_height: WallHeight,
    fixture_intensity: Option<Percent>,
    weather: Option<Name>,
    fixture: Vec<Spanned<FixtureTable>>,
}

#[derive(Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
struct FixtureTable {
    at: Option<Spanned<EventArea>>,
    offset: I16Vec2,
    light: Option<LightSource>,
    effect: Option<Name>,
    ornament: Option<Name>,
    lines: Option<LineEffect>,
    /// The width and height of the box of `lines`, which stands on the fixture.
    area: Option<[Bounded<1, 512>; 2]>,
}
read_as_table!(FixtureTable);

pub fn declare_names(file: &AmbienceFile, linker: &mut Linker) {
    for name in file.effect.keys() {
        // One that `tables/` has still belongs to the game or mod that defined it there.
        if !linker.has(Kind::Effect, name.get_ref()) {
            linker.provide(Kind::Effect, name.get_ref());
        }
    }
}

/// The places and the tables must have been read. An entry replaces one of the same name in an earlier file.
/// One is dropped if a later mod has replaced the place or the effect that it was made for.
pub fn define(
    files: Vec<Parsed<AmbienceFile>>,
    sheets: &Sheets,
    content: &mut GameData,
    linker: &mut Linker,
) {
    let mut added_parts = BTreeMap::new();
    let mut origins = Origins::default();
    for Parsed { file, mut value } in files {
        linker.file = file;
        value.place.retain(|name, _| !linker.is_replaced(Kind::Place, name));
        value.effect.retain(|name, _| !linker.is_replaced(Kind::Effect, name));
        value.flash.retain(|name, _| !linker.is_replaced(Kind::Effect, name));

        if let Some(glowing) = value.glowing {
            origins.note("list", &in_place_of(&glowing, "glowing"), linker);
            if glowing.get_ref().iter().any(|[first, last]| first > last) {
                linker.mistake(&glowing, Mistake::BackwardGlowing);
            }
            content.ambience.glowing = glowing.into_inner();
        }
        for (name, table) in &value.place {
            origins.note("place", name, linker);
            let id = linker.id(Kind::Place, name);
            let place = place(table, id, content, linker);
            content.ambience.places.insert(id, place);
        }
        for (name, tables) in &value.picture {
            origins.note("picture", name, linker);
            let count = tables.len();
            let limit = MAX_FIXTURES_OF_PICTURE;
            if count > limit {
                linker.mistake(name, Mistake::TooManyFixtures { count, limit });
            }
            let fixtures = tables.iter().map(|table| fixture_of_picture(table, linker)).collect();
            content.ambience.pictures.insert(linker.id(Kind::Picture, name), fixtures);
        }
        for (name, parts) in value.effect {
            origins.note("effect", &name, linker);
            tables::check_parts(&name, &parts, sheets, linker);
            added_parts.insert(id_of(&name), parts);
        }
        for (name, flash) in value.flash {
            origins.note("flash", &name, linker);
            content.ambience.flashes.insert(linker.id(Kind::Effect, &name), flash);
        }
    }
    for (effect, parts) in added_parts {
        content.effects.entry(effect).or_default().extend(parts);
    }
}

/// The game or mod that last defined each entry, by its kind and its name.
#[derive(Default)]
struct Origins(BTreeMap<(&'static str, Id), Option<usize>>);

impl Origins {
    /// A mod may define an entry again, but one game or mod may not.
    fn note(&mut self, kind: &'static str, name: &Name, linker: &mut Linker) {
        let layer = linker.files.layer(&linker.file.path);
        if self.0.insert((kind, id_of(name)), layer) == Some(layer) {
            linker.mistake(name, Mistake::DefinedTwice { kind, name: name.get_ref().clone() });
        }
    }
}

fn place(table: &PlaceTable, id: Id, content: &GameData, linker: &mut Linker) -> PlaceAmbience {
    let mut fixtures = Vec::new();
    for entry in &table.fixture {
        let Some(at) = &entry.get_ref().at else {
            linker.mistake(entry, Mistake::FixtureNeedsCell);
            continue;
        };
        let cell = places::area_of(at, id, linker).centre();
        if content.maps.get(&id).is_some_and(|map| !map.bounds.contains(cell)) {
            linker.mistake(at, Mistake::OffTheMap);
        }
        fixtures.push((cell, fixture(entry, linker)));
    }
    let PlaceTable { ambient, torch, shadows, wall_height, fixture_intensity, .. } = *table;
    let fixture_intensity = fixture_intensity.unwrap_or(PlaceLight::default().fixture_intensity);
    PlaceAmbience {
        lighting: PlaceLight { ambient, torch, shadows, wall_height, fixture_intensity },
        weather: linker.optional_id(Kind::Effect, &table.weather),
        fixtures,
    }
}

fn fixture_of_picture(entry: &Spanned<FixtureTable>, linker: &mut Linker) -> Fixture {
    if let Some(at) = &entry.get_ref().at {
        linker.mistake(at, Mistake::PictureHasNoCell);
    }
    fixture(entry, linker)
}

fn fixture(entry: &Spanned<FixtureTable>, linker: &mut Linker) -> Fixture {
    let table = entry.get_ref();
    if table.lines.is_some() != table.area.is_some() {
        linker.mistake(entry, Mistake::LinesWithoutArea);
    } else if matches!(table, FixtureTable { light: None, effect: None, ornament: None, lines: None, .. }) {
        linker.mistake(entry, Mistake::EmptyFixture);
    }
    if let Some(remark) = table.lines.and_then(|lines| lines.idle_key()) {
        linker.remark(entry, remark);
    }
    let area = table.area.map(|sides| {
        let size = IVec2::from(sides.map(Bounded::get));
        Rect::with_size(ivec2(-size.x / 2, -size.y), size)
    });
    Fixture {
        light: table.light,
        effect: linker.optional_id(Kind::Effect, &table.effect),
        ornament: linker.optional_id(Kind::Picture, &table.ornament),
        lines: table.lines.zip(area),
        offset: table.offset,
    }
}
