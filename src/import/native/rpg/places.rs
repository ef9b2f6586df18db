//! The files in `places/`: maps, and the events on them.

use std::collections::HashSet;
use std::sync::Arc;

use glam::IVec2;
use toml::Spanned;

use super::legend::Legend;
use super::linker::{Kind, Linker, Parsed, TextFile, at_offset, in_place_of};
use super::maps;
use super::mistakes::Mistake;
use super::schema::{self, EventArea, Name};
use crate::base::Rect;
use crate::formats::tiled::MapBudget;
use crate::rpg::content::{Event, Id, Map, Op, Place};
use crate::rpg::world::GameData;
use crate::vfs::path::stem_of;

/// The camera does not roam over a battlefield that is no wider than this many cells.
const FIELD_IN_VIEW: i32 = 11;
/// Of all places together: 128 of the largest.
const MAX_CELLS: i32 = 1 << 23;

pub fn read(places: &[Parsed<schema::Place>], legend: &Legend, content: &mut GameData, linker: &mut Linker) {
    // Every place's map comes first, since events lead to the marks of others.
    let mut budget = MapBudget::default();
    let mut total_cells = 0;
    for Parsed { file, value: place } in places {
        linker.file = file.clone();
        let id = linker.declare(Kind::Place, &at_offset(0, name_of(file)));
        let (map, marks) = maps::read(place, legend, 2 * content.style.iso.half, &mut budget, linker);
        total_cells += map.size.element_product();
        if total_cells > MAX_CELLS {
            linker.mistake(&place.map, Mistake::TooManyCells { limit: MAX_CELLS });
            return;
        }
        content.fields.insert(id, Arc::new(as_battlefield(&map)));
        content.maps.insert(id, map.into());
        linker.marks.insert(id, marks);
    }

    for Parsed { file, value: place } in places {
        linker.file = file.clone();
        define_place(&name_of(file), place, content, linker);
    }
}

/// A place is named by its file.
fn name_of(file: &TextFile) -> String {
    stem_of(&file.path["places/".len()..]).to_lowercase()
}

fn as_battlefield(map: &Map) -> Map {
    let roam = ((map.size - FIELD_IN_VIEW).max(IVec2::ZERO) + 1) / 2;
    Map { camera: Rect::around(map.size / 2, roam), ..map.clone() }
}

fn define_place(name: &str, entry: &schema::Place, content: &mut GameData, linker: &mut Linker) {
    let id = Id::of(name);
    let place = Place {
        name: entry.name.clone(),
        music: linker.optional_id(Kind::Music, &entry.music),
        weather: linker.optional_id(Kind::Effect, &entry.weather),
        misty: entry.mist,
        ..Place::default()
    };
    content.tables.places.define(id, place);

    let mut keys = HashSet::new();
    for (key, event) in &entry.event {
        if !keys.insert(Id::of(key.get_ref())) {
            linker.remark(key, "another event has this name in another letter case, and only one is kept");
        }
        define_event(&format!("{name}.{}", key.get_ref()), id, event, content, linker);
    }
}

/// `name` is the place's and the event's own, joined with a dot. An event that fires once sets a flag of
/// that name.
fn define_event(name: &str, place: Id, entry: &schema::Event, content: &mut GameData, linker: &mut Linker) {
    let area = area_of(&entry.at, place, linker);
    if !content.maps[&place].bounds.overlaps(area) {
        linker.mistake(&entry.at, Mistake::OffTheMap);
    }
    remark_on_overridden_shorthand(entry, linker);

    // `go` and `holds` are short for scripts.
    let journey = entry.go.as_ref().map(|to| Op::journey(linker.destination(to), None)).unwrap_or_default();
    let journey = add_implied_script(&format!("{name} step"), journey, content);
    let gifts = entry.holds.iter().map(|(item, &count)| Op::Give(linker.id(Kind::Item, item), count.into()));
    let chest = add_implied_script(&format!("{name} talk"), gifts.collect(), content);

    let when = entry.when.iter().map(|term| flag_condition(term, linker)).collect();
    let spent_flag = (entry.once || chest.is_some()).then(|| linker.provide(Kind::Flag, name));
    let inert = Event {
        blocks: entry.blocks.unwrap_or(entry.person.is_some() || entry.picture.is_some()),
        area: Some(area),
        cell: area.centre(),
        when,
        sheet: linker.optional_id(Kind::Picture, &entry.picture).unwrap_or_default(),
        person: linker.optional_id(Kind::Role, &entry.person).map(|role| (role, entry.facing)),
        label: entry.label.clone(),
        ..Event::default()
    };

    let mut live = Event {
        on_talk: linker.optional_id(Kind::Script, &entry.talk).or(chest),
        on_step: linker.optional_id(Kind::Script, &entry.step).or(journey),
        on_item: linker.optional_id(Kind::Script, &entry.item),
        effect: linker.optional_id(Kind::Effect, &entry.effect),
        spends: spent_flag,
        ..inert.clone()
    };
    if let Some(flag) = spent_flag {
        live.when.push((flag, false));
    }
    content.tables.events.define((place, Id::of(name)), live);

    // A chest that has been emptied stays, and shows its picture's next frame.
    if let Some(flag) = spent_flag
        && chest.is_some()
        && entry.picture.is_some()
    {
        let mut emptied = Event { shown: 1, ..inert };
        emptied.when.push((flag, true));
        content.tables.events.define((place, Id::of(&format!("{name}.spent"))), emptied);
    }
}

pub fn area_of(at: &Spanned<EventArea>, place: Id, linker: &mut Linker) -> Rect {
    match at.get_ref() {
        EventArea::Mark(mark) => linker.mark(place, &in_place_of(at, mark)),
        &EventArea::Cell([x, y]) => [x, y, x, y].map(i32::from).into(),
        EventArea::Region(corners) => corners.map(i32::from).into(),
    }
}

fn remark_on_overridden_shorthand(entry: &schema::Event, linker: &mut Linker) {
    if let Some(talk) = &entry.talk
        && !entry.holds.is_empty()
    {
        linker.remark(talk, "`talk` takes the place of `holds`; `give` the items in its script");
    }
    if let Some(step) = &entry.step
        && entry.go.is_some()
    {
        linker.remark(step, "`step` takes the place of `go`; put the `go` in its script");
    }
}

/// `None` if there is nothing for it to do.
fn add_implied_script(name: &str, ops: Vec<Op>, content: &mut GameData) -> Option<Id> {
    if ops.is_empty() {
        return None;
    }
    let id = Id::of(name);
    content.scripts.insert(id, ops.into());
    Some(id)
}

/// From `FLAG` or `not FLAG`: the flag, and whether it must be set.
fn flag_condition(term: &Name, linker: &mut Linker) -> (Id, bool) {
    match term.get_ref().trim().strip_prefix("not ") {
        Some(flag) => (linker.flag(&in_place_of(term, flag.trim())), false),
        None => (linker.flag(term), true),
    }
}
