//! Reads the DOS tables into the engine's.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::install::Install;
use super::presentation::{TITLE_MUSIC, ending, flourishes, palette, style};
use super::tables::Tables;
use super::{maps, routines, talk};
use crate::formats::codepage::Codepage;
use crate::formats::{FormatError, grp};
use crate::rpg::battle::Classic;
use crate::rpg::content::{
    self, Bag, Battle, Code, Event, Facing, Figure, Id, Item, Pic, Place, Plane, Strip, Table, Team,
    cells_between,
};
use crate::rpg::dos::{HEAD_SHEET, HERO, Record, SCENE_SHEET, WORLD_SHEET, frame};
use crate::rpg::world::{Boat, CellEdit, CellMotion, GameData, GameState, World};
use crate::vfs::FileError;

const OVERWORLD: Id = Id(-1);
const FIELD_SHEET: Id = Id::of("wmap");
const SHEETS: [&str; 11] = [
    "mmap",
    "smap",
    "wmap",
    "hdgrp",
    "eft",
    "cloud",
    "endword",
    "kend",
    "title.big",
    "dead.big",
    "3_shadow.msk",
];
const EVENTS_IN_A_SCENE: usize = 200;
const BATTLE_BYTES: usize = 186;

pub fn content(install: &Install, remarks: &mut Vec<String>) -> Result<GameData, FileError> {
    let tables = Tables::read(install, remarks)?;
    let sections = sections(install, "ranger.grp")?;
    // An item's description is most of its text.
    let descriptions = sections[2].chunks_exact(2 * Item::WORDS).map(|item| &item[42..72]);
    let codepage = tables.encoding.unwrap_or_else(|| Codepage::detect(descriptions));
    let (lines, script) = talk::lines(install, tables.encoding)?;

    let mut content = GameData {
        id: "jinyong".into(),
        style: style(palette(install, "mmap.col")?, script),
        rules: Box::new(Classic {
            levels: tables.levels.iter().map(|&total| total.into()).collect(),
            pairs: tables
                .pairs
                .iter()
                .map(|pair| (Id(pair[0].into()), Id(pair[1].into()), pair[2].into()))
                .collect(),
        }),
        tables: records(&sections, &install.files.read("alldef.grp")?, codepage, &tables),
        overworld: OVERWORLD,
        money: Id(174),
        compass: Some(Id(182)),
        battles: numbered(
            install.files.read("war.sta")?.chunks_exact(BATTLE_BYTES).map(|record| battle(record, codepage)),
        ),
        leave_scripts: tables
            .companions
            .iter()
            .map(|&role| Id(role.into()))
            .zip((tables.first_farewell.into()..).step_by(2).map(Id))
            .collect(),
        endings: [(Id(0), ending(install)?)].into(),
        flourishes: flourishes(&tables),
        effects: tables.effects.iter().map(|(name, parts)| (Id::of(name), parts.clone())).collect(),
        old_saves: (1..=9)
            .filter(|slot| {
                ["r", "s", "d"].iter().all(|part| install.files.contains(&format!("{part}{slot}.grp")))
            })
            .collect(),
        names: SHEETS.map(|name| (Id::of(name), name.into())).into(),
        codepage,
        ..GameData::default()
    };

    let scripts = install.archive("kdef", |bytes| Ok(grp::words(bytes)))?;
    content.scripts = numbered(scripts.into_iter().map(|words| Code::Dos(words.into())));
    let routines = routines::all(&lines, content.tables.roles.iter().map(|role| role.0));
    content.scripts.extend(routines.into_iter().map(|(id, ops)| (id, ops.into())));
    content.lines = lines;

    let (scene_tiles, field_tiles) = (maps::tiles(SCENE_SHEET, &tables), maps::tiles(FIELD_SHEET, &tables));
    let (scenes, count) = (install.files.read("allsin.grp")?, content.tables.places.iter().count());
    content.maps = numbered(
        scenes
            .chunks_exact(maps::SCENE_BYTES)
            .take(count)
            .map(|bytes| maps::local(bytes, &scene_tiles, 47).into()),
    );
    content.maps.insert(OVERWORLD, maps::world(install, &tables)?.into());
    let field = |bytes: &[u8]| {
        Ok(Arc::new(maps::local(&bytes[..bytes.len().min(maps::SCENE_BYTES / 3)], &field_tiles, 43)))
    };
    content.fields = numbered(install.archive("warfld", field)?);

    let heads = install.archive("hdgrp", |_| Ok(()))?.len() as i32;
    for head in (0..heads).chain(content.tables.roles.iter().map(|role| role.1.figure.0)) {
        let (name, portrait) = (
            format!("fight{head:03}"),
            Some(Pic { sheet: HEAD_SHEET, frame: head }).filter(|_| head < heads),
        );
        let stance = Strip { sheet: FIELD_SHEET, first: 2553 + 4 * head, len: 1 };
        content.figures.insert(Id(head), Figure { portrait, stance, swings: Some(Id::of(&name)) });
        content.names.insert(Id::of(&name), name);
    }

    let [place, x, y, picture] = tables.start;
    let (place, hero, pose) =
        (Id(place.into()), CellMotion::at(ivec2(x.into(), y.into())), Some(frame(picture).into()));
    if !content.maps.contains_key(&place) || !content.tables.roles.contains(HERO) {
        return Err(install
            .files
            .blame("allsin.grp", format!("the game starts in scene {}, which it does not have", place.0)));
    }
    content.start =
        GameState { place, hero, pose, facing: Facing::Right, ..header(&grp::words(&sections[0])) };
    Ok(content)
}

pub fn numbered<T, C: FromIterator<(Id, T)>>(records: impl IntoIterator<Item = T>) -> C {
    (0..).map(Id).zip(records).collect()
}

/// The header, roles, items, scenes, skills and shops. Saves are cut by the same index.
fn sections(install: &Install, name: &str) -> Result<Vec<Vec<u8>>, FileError> {
    let index = install.files.read("ranger.idx")?;
    install.files.load(name, |data| match grp::entries(&index, data)? {
        sections if sections.len() >= 6 && sections[0].len() >= 36 => {
            Ok(sections.into_iter().map(Vec::from).collect())
        }
        _ => Err(FormatError::NotA("a table of six sections, as RANGER.IDX should make it")),
    })
}

fn parse<T: Record + Default>(bytes: &[u8], codepage: Codepage) -> impl Iterator<Item = (Id, T)> {
    (0..).map(Id).zip(
        bytes
            .chunks_exact(2 * T::WORDS)
            .map(move |record| T::default().with_words(&grp::words(record), codepage)),
    )
}

fn records(sections: &[Vec<u8>], events: &[u8], codepage: Codepage, tables: &Tables) -> content::Tables {
    let item = |(id, item): (Id, Item)| {
        (
            id,
            Item {
                icon: Some(Pic { sheet: WORLD_SHEET, frame: 3501 + id.0 }),
                unmans: matches!(id.0, 78 | 93),
                ..item
            },
        )
    };
    let places: Table<_> = parse(&sections[3], codepage)
        .map(|(id, place)| (id, Place { dark: tables.caves.contains(&id), ..place }))
        .collect();
    content::Tables {
        roles: parse(&sections[1], codepage).collect(),
        items: parse(&sections[2], codepage).map(item).collect(),
        skills: parse(&sections[4], codepage).collect(),
        shops: parse(&sections[5], codepage).collect(),
        events: self::events(events, codepage).take_while(|event| places.contains(event.0.0)).collect(),
        places,
    }
}

fn events(bytes: &[u8], codepage: Codepage) -> impl Iterator<Item = ((Id, Id), Event)> {
    let count = EVENTS_IN_A_SCENE as i32;
    parse(bytes, codepage).map(move |(Id(number), event)| ((Id(number / count), Id(number % count)), event))
}

/// The party, the bag and the boat, with the hero on the world map.
fn header(words: &[i16]) -> GameState {
    let (cell, facing) = (
        |at: usize| ivec2(words[at].into(), words[at + 1].into()),
        |at: usize| Facing::numbered(words[at].into()),
    );
    let slots = words[18..]
        .as_chunks()
        .0
        .iter()
        .filter_map(|&[item, count]| Some((Id::numbered(item)?, count.into())));
    GameState {
        party: [HERO]
            .into_iter()
            .chain(words[13..18].iter().filter(|&&role| role > 0).map(|&role| Id(role.into())))
            .collect(),
        bag: Bag(slots.filter(|slot| slot.1 > 0).collect()),
        place: OVERWORLD,
        hero: CellMotion::at(cell(2)),
        outside: cell(2),
        facing: facing(6),
        boat: Some(Boat { cell: cell(7), stern: cell(9), facing: facing(11), boarded: words[0] == 1 }),
        shade: World::BLACK,
        music: Some(TITLE_MUSIC),
        ..GameState::default()
    }
}

/// A DOS save is whole copies of three files. Only their differences from the game's are kept.
pub fn old_save(slot: u8, install: &Install, content: &GameData) -> Result<GameState, FileError> {
    fn update<T: Record + Default + PartialEq>(table: &mut Table<T>, bytes: &[u8], codepage: Codepage) {
        for (id, record) in (0..).map(Id).zip(bytes.chunks_exact(2 * T::WORDS)) {
            table.set(id, table[id].clone().with_words(&grp::words(record), codepage));
        }
    }
    let (sections, codepage) = (sections(install, &format!("r{slot}.grp"))?, content.codepage);
    let mut saved = GameState { tables: content.tables.clone(), ..header(&grp::words(&sections[0])) };
    update(&mut saved.tables.roles, &sections[1], codepage);
    update(&mut saved.tables.places, &sections[3], codepage);
    update(&mut saved.tables.shops, &sections[5], codepage);

    let places = content.maps.len() - 1;
    let whole = |name: String, record_bytes: usize| {
        install.files.load(&name, |bytes| {
            let records = bytes.get(..places * record_bytes);
            records.map(Vec::from).ok_or(FormatError::Truncated { what: "a scene", offset: bytes.len() })
        })
    };
    let events = whole(format!("d{slot}.grp"), 2 * Event::WORDS * EVENTS_IN_A_SCENE)?;
    self::events(&events, codepage).for_each(|(key, event)| saved.tables.events.set(key, event));
    let scenes = whole(format!("s{slot}.grp"), maps::SCENE_BYTES)?;
    for ((place, own), bytes) in content.maps.range(Id(0)..).zip(scenes.chunks_exact(maps::SCENE_BYTES)) {
        let map = maps::local(bytes, &own.tiles, 0);
        let cells = Plane::OF_SCENES
            .into_iter()
            .flat_map(|plane| cells_between(IVec2::ZERO, map.size - 1).map(move |cell| (plane, cell)));
        let changed = cells.filter(|&(plane, cell)| map.get(plane, cell) != own.get(plane, cell));
        saved.edits.insert(
            *place,
            changed.map(|(plane, cell)| CellEdit(plane, cell, map.get(plane, cell) as i16)).collect(),
        );
    }
    Ok(saved)
}

fn battle(record: &[u8], codepage: Codepage) -> Battle {
    let words = grp::words(record);
    let roles = |at: usize| Vec::from_iter(words[at..at + 6].iter().filter_map(|&role| Id::numbered(role)));
    let cell = |x: usize, y: usize| ivec2(words[x].into(), words[y].into());
    Battle {
        name: codepage.decode(&record[2..12]).into(),
        field: Id(words[6].into()),
        experience: words[7].into(),
        music: Id::numbered(words[8]),
        team: if roles(15).is_empty() { Team::Chosen(roles(9)) } else { Team::Fixed(roles(15)) },
        posts: (0..6).map(|post| cell(21 + post, 27 + post)).collect(),
        enemies: (0..20)
            .filter_map(|at| Some((Id::numbered(words[33 + at])?, cell(53 + at, 73 + at))))
            .collect(),
        ..Battle::default()
    }
}
