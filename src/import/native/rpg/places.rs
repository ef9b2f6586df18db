//! The files in `places/`: maps, and the events on them.

use std::collections::HashSet;
use std::sync::Arc;

use glam::IVec2;
use toml::Spanned;

use super::linker::{File, Linker};
use super::maps::Legend;
use super::schema::{self, Name, Spot};
use crate::base::Rect;
use crate::rpg::content::{Event, Id, Map, Op, Place};
use crate::rpg::world::GameData;

/// The camera does not roam over a battlefield that is no wider than this.
const FIELD_IN_VIEW: i32 = 11;
/// Of all places together: 128 of the largest.
const MAX_CELLS: i32 = 1 << 23;

pub fn read(places: &[(File, schema::Place)], legend: &Legend, content: &mut GameData, linker: &mut Linker) {
    let name_of = |file: &File| file.path["places/".len()..file.path.len() - ".toml".len()].to_lowercase();
    let mut cells = 0;
    // Every place's marks come first, since events lead to those of others.
    for (file, place) in places {
        linker.file = file.clone();
        let id = linker.declare("place", &Spanned::new(0..0, name_of(file)));
        let (map, marks) = legend.map(place, 2 * content.style.iso.half, linker);
        cells += map.size.element_product();
        if cells > MAX_CELLS {
            return linker
                .fault(&place.map, &format!("with this map, the places have more than {MAX_CELLS} cells"));
        }
        let roam = ((map.size - FIELD_IN_VIEW).max(IVec2::ZERO) + 1) / 2;
        content.fields.insert(id, Arc::new(Map { camera: Rect::around(map.size / 2, roam), ..map.clone() }));
        content.maps.insert(id, map.into());
        linker.marks.insert(id, marks);
    }
    for (file, place) in places {
        linker.file = file.clone();
        let (name, id) = (name_of(file), Id::of(&name_of(file)));
        let (music, weather) = (linker.maybe("music", &place.music), linker.maybe("effect", &place.weather));
        content.tables.places.define(
            id,
            Place { name: place.name.clone(), music, weather, misty: place.mist, ..Place::default() },
        );
        let mut keys = HashSet::new();
        for (key, entry) in &place.event {
            if !keys.insert(Id::of(key.get_ref())) {
                linker
                    .remark(key, "another event has this name in another letter case, and only one is kept");
            }
            let name = format!("{name}.{}", key.get_ref());
            for (suffix, event) in ["", ".spent"].iter().zip(events(&name, id, entry, content, linker)) {
                content.tables.events.define((id, Id::of(&format!("{name}{suffix}"))), event);
            }
        }
    }
}

/// The event, and for a picture that fires once what is left of it: its next frame.
fn events(
    name: &str,
    place: Id,
    entry: &schema::Event,
    content: &mut GameData,
    linker: &mut Linker,
) -> Vec<Event> {
    let area = match *entry.at.get_ref() {
        Spot::Mark(ref mark) => linker.mark(place, &Spanned::new(entry.at.span(), mark.clone())),
        Spot::Cell([x, y]) => [x, y, x, y].map(i32::from).into(),
        Spot::Region(corners) => corners.map(i32::from).into(),
    };
    if !content.maps[&place].bounds.overlaps(area) {
        linker.fault(&entry.at, "this is not on the map");
    }
    if let Some(talk) = entry.talk.as_ref().filter(|_| !entry.holds.is_empty()) {
        linker.remark(talk, "`talk` takes the place of `holds`; `give` the items in its script");
    }
    if let Some(step) = entry.step.as_ref().filter(|_| entry.go.is_some()) {
        linker.remark(step, "`step` takes the place of `go`; put the `go` in its script");
    }
    let mut implied = |trigger: &str, ops: Vec<Op>| {
        let id = Some(Id::of(&format!("{name} {trigger}"))).filter(|_| !ops.is_empty())?;
        content.scripts.insert(id, ops.into());
        Some(id)
    };
    let journey =
        implied("step", entry.go.iter().flat_map(|to| Op::journey(linker.destination(to), None)).collect());
    let gifts = entry.holds.iter().map(|(item, &count)| Op::Give(linker.id("item", item), count.into()));
    let chest = implied("talk", gifts.collect());

    let condition = |term: &Name| match term.get_ref().trim().strip_prefix("not ") {
        Some(flag) => (linker.flag(&Spanned::new(term.span(), flag.trim().into())), false),
        None => (linker.flag(term), true),
    };
    let when = Vec::from_iter(entry.when.iter().map(condition));
    let spends = (entry.once || chest.is_some()).then(|| linker.provide("flag", name));
    let event = Event {
        blocks: entry.blocks.unwrap_or(entry.person.is_some() || entry.picture.is_some()),
        area: Some(area),
        cell: area.centre(),
        when,
        sheet: linker.maybe("picture", &entry.picture).unwrap_or_default(),
        person: linker.maybe("role", &entry.person).map(|role| (role, entry.facing)),
        label: entry.label.clone(),
        ..Event::default()
    };
    let given = |flag, is_set| event.when.iter().copied().chain([(flag, is_set)]).collect();
    let remains = spends.filter(|_| entry.picture.is_some() && chest.is_some()).map(|flag| Event {
        when: given(flag, true),
        shown: 1,
        ..event.clone()
    });
    let live = Event {
        on_talk: linker.maybe("script", &entry.talk).or(chest),
        on_step: linker.maybe("script", &entry.step).or(journey),
        on_item: linker.maybe("script", &entry.item),
        effect: linker.maybe("effect", &entry.effect),
        when: spends.map_or(event.when.clone(), |flag| given(flag, false)),
        spends,
        ..event.clone()
    };
    [live].into_iter().chain(remains).collect()
}
